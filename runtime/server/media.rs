//! What mods bring for the eye and ear: art, sounds, translations and `presentation.toml`.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use axum::body::Bytes;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;
use toml::Spanned;

use super::fluent;
use crate::mods::Mod;
use crate::rules::{Diagnostic, Fault, Problems, did_you_mean};

/// The files that pages have been told of, by the hashes of their contents. An edited picture so
/// gets a new address, and no other file of a mod can be asked for.
#[derive(Clone, Default)]
pub(super) struct Assets(Arc<Mutex<BTreeMap<String, Bytes>>>);

impl Assets {
    pub fn get(&self, name: &str) -> Option<Bytes> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).get(name).cloned()
    }

    /// Offers a file, and returns its address.
    pub fn add(&self, bytes: &[u8], extension: &str) -> String {
        let name = format!("{}.{extension}", &blake3::hash(bytes).to_hex()[..32]);
        let address = format!("/asset/{name}");
        self.0.lock().unwrap_or_else(PoisonError::into_inner).entry(name).or_insert_with(|| bytes.to_vec().into());
        address
    }
}

#[derive(Default, Serialize)]
pub(super) struct Media {
    /// Addresses by `mod:name`, and by the bare name for the last mod that has it.
    art: BTreeMap<String, String>,
    sounds: BTreeMap<String, String>,
    /// Messages by language, then by mod.
    locales: BTreeMap<String, BTreeMap<String, Json>>,
    /// By `section/mod:name`, and by `section/name`.
    cues: BTreeMap<String, Cue>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Presentation {
    abilities: BTreeMap<String, Cue>,
    kinds: BTreeMap<String, Cue>,
    events: BTreeMap<String, Cue>,
}

/// How something looks and sounds. Once read, its names have become addresses.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Cue {
    projectile: Option<Spanned<String>>,
    frames: Vec<Spanned<String>>,
    sound: Option<Spanned<String>>,
    aims: Option<Aim>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Aim {
    Column,
    Row,
}

impl Media {
    /// All that is sound in some mods, given in load order, and what is wrong with the rest.
    pub fn of(mods: &[Mod], assets: &Assets) -> (Self, Problems) {
        let (mut media, mut problems) = (Self::default(), Problems::default());
        for each in mods {
            for (path, bytes) in each.files.files() {
                problems.keep(media.add_file(each, path, bytes, assets));
            }
        }
        for each in mods {
            problems.keep(media.add_cues(each));
        }
        (media, problems)
    }

    /// The messages of one mod, for each language that it has.
    pub fn translations<'a>(&'a self, id: &'a str) -> impl Iterator<Item = (&'a String, &'a Json)> {
        self.locales.iter().filter_map(move |(language, by_mod)| Some((language, by_mod.get(id)?)))
    }

    /// Whether there is a picture with a name such as `mod:name`.
    pub fn has_art(&self, id: &str) -> bool {
        self.art.contains_key(id)
    }

    fn add_file(&mut self, owner: &Mod, path: &str, bytes: &[u8], assets: &Assets) -> Result<(), Fault> {
        let id = &owner.manifest.id;
        let Some(((folder, name), extension)) =
            path.rsplit_once('.').and_then(|(stem, extension)| Some((stem.split_once('/')?, extension)))
        else {
            return Ok(());
        };
        let extension = &*extension.to_ascii_lowercase();
        let addresses = match (folder, extension) {
            ("art", "svg" | "png") => &mut self.art,
            ("sounds", "wav" | "ogg") => &mut self.sounds,
            ("locale", "ftl") => {
                let messages = owner.source(path).transpose()?.map(|source| fluent::compile(&source)).transpose()?;
                self.locales.entry(name.into()).or_default().extend(messages.map(|messages| (id.clone(), messages)));
                return Ok(());
            }
            _ => return Ok(()),
        };
        let address = assets.add(bytes, extension);
        addresses.extend([(format!("{id}:{name}"), address.clone()), (name.into(), address)]);
        Ok(())
    }

    fn add_cues(&mut self, owner: &Mod) -> Result<(), Fault> {
        let Some(source) = owner.source("presentation.toml").transpose()? else { return Ok(()) };
        let Presentation { abilities, kinds, events } = toml::from_str(&source.text)
            .map_err(|error| Diagnostic::new(error.message()).at(&source.span(error.span().unwrap_or(0..0))))?;
        let id = &owner.manifest.id;
        let resolve = |name: &mut Spanned<String>, known: &BTreeMap<String, String>, folder: &str| {
            let found = known.get(&format!("{id}:{name}")).or_else(|| known.get(name.get_ref())).ok_or_else(|| {
                let help = did_you_mean(name.get_ref(), known.keys().filter(|key| !key.contains(':')));
                Diagnostic::new(format!("there is no `{name}` in {folder}/")).at(&source.span(name.span())).help(help)
            })?;
            name.get_mut().clone_from(found);
            Ok::<_, Fault>(())
        };
        for (section, cues) in [("abilities", abilities), ("kinds", kinds), ("events", events)] {
            for (name, mut cue) in cues {
                cue.projectile.iter_mut().chain(&mut cue.frames).try_for_each(|art| resolve(art, &self.art, "art"))?;
                cue.sound.iter_mut().try_for_each(|sound| resolve(sound, &self.sounds, "sounds"))?;
                // Built-in events have no mod in their names.
                self.cues.insert(format!("{section}/{id}:{name}"), cue.clone());
                self.cues.insert(format!("{section}/{name}"), cue);
            }
        }
        Ok(())
    }
}
