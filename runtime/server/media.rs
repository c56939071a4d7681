//! What mods bring for the eye and ear: art, sounds, translations and `presentation.toml`.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use axum::body::Bytes;
use serde::{Deserialize, Serialize};

use toml::Spanned;

use crate::files::{extension, media_extensions};
use crate::formats::{image_size, raster_type};
use crate::mods::Mod;
use crate::present::Translation;
use crate::rules::{Diagnostic, Fault, Problems, did_you_mean};

/// A picture with fewer pixels across than a cell has is taken for pixel art.
const CELL_PIXELS: u32 = 64;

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

    /// Offers a picture. The address of pixel art ends in `#pixels`, which tells a page not to smooth it.
    fn add_picture(&self, bytes: &[u8], extension: &str) -> String {
        let has_sharp_pixels = raster_type(bytes).is_some_and(|media_type| media_type != "image/jpeg");
        let is_small = image_size(bytes).is_some_and(|[width, height]| width.min(height) < CELL_PIXELS);
        self.add(bytes, extension) + if has_sharp_pixels && is_small { "#pixels" } else { "" }
    }
}

/// The folders of a mod that pages are told of.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Folder {
    Art,
    Sounds,
    Locale,
}

impl Folder {
    /// The one that a file lies in, and its path from there.
    pub fn of(path: &str) -> Option<(Self, &str)> {
        let (folder, rest) = path.split_once('/')?;
        let names = [("art", Self::Art), ("sounds", Self::Sounds), ("locale", Self::Locale)];
        names.into_iter().find(|name| name.0.eq_ignore_ascii_case(folder)).map(|name| (name.1, rest))
    }

    /// The types of file that count in it.
    pub fn extensions(self) -> Vec<&'static str> {
        match self {
            Self::Art => media_extensions("image"),
            Self::Sounds => media_extensions("audio"),
            Self::Locale => vec!["ftl"],
        }
    }
}

/// The folder of a file that is a picture, a sound or a translation, and the name that it has there.
pub(super) fn media_name(path: &str) -> Option<(Folder, &str)> {
    let (folder, rest) = Folder::of(path)?;
    Some((folder, rest.rsplit_once('.')?.0)).filter(|_| folder.extensions().contains(&&*extension(path)))
}

#[derive(Clone, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Media {
    /// Addresses by `mod:name`, and by the bare name for the last mod that has it.
    art: BTreeMap<String, String>,
    sounds: BTreeMap<String, String>,

    /// By `section/mod:name`, and by `section/name`.
    cues: BTreeMap<String, Cue>,
    /// The field of a cell that holds the seat whose ground it is.
    territory: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Presentation {
    abilities: BTreeMap<String, Cue>,
    kinds: BTreeMap<String, Cue>,
    events: BTreeMap<String, Cue>,
    board: BoardLook,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct BoardLook {
    territory: Option<String>,
}

/// How something looks and sounds. Once read, its names have become addresses.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Cue {
    #[cfg_attr(test, ts(as = "Option<String>"))]
    projectile: Option<Spanned<String>>,
    #[cfg_attr(test, ts(as = "Vec<String>"))]
    frames: Vec<Spanned<String>>,
    #[cfg_attr(test, ts(as = "Option<String>"))]
    sound: Option<Spanned<String>>,
    aims: Option<Aim>,
    confirm: Option<Confirm>,
}

/// When a page asks before it gives a command.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS))]
enum Confirm {
    Always,
    /// If a piece that it makes would have a harmful status.
    IfHarmful,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS))]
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
            let added = media.add_cues(each, &mut problems);
            problems.keep(added);
        }
        (media, problems)
    }

    /// Whether there is a picture with a name such as `mod:name`.
    pub fn has_art(&self, id: &str) -> bool {
        self.art.contains_key(id)
    }

    fn add_file(&mut self, owner: &Mod, path: &str, bytes: &[u8], assets: &Assets) -> Result<(), Fault> {
        let id = &owner.manifest.id;
        let Some((folder, name)) = media_name(path) else { return Ok(()) };
        let (addresses, address) = match folder {
            Folder::Art => (&mut self.art, assets.add_picture(bytes, &extension(path))),
            Folder::Sounds => (&mut self.sounds, assets.add(bytes, &extension(path))),
            Folder::Locale => {
                return owner.source(path).map_or(Ok(()), |source| Translation::parse(name, &source?).map(drop));
            }
        };
        // Ids are in lower case, and the names of files often are not.
        for name in [name, &name.to_lowercase()] {
            addresses.extend([(format!("{id}:{name}"), address.clone()), (name.into(), address.clone())]);
        }
        Ok(())
    }

    fn add_cues(&mut self, owner: &Mod, problems: &mut Problems) -> Result<(), Fault> {
        let Some(source) = owner.source("presentation.toml").transpose()? else { return Ok(()) };
        let Presentation { abilities, kinds, events, board } = toml::from_str(&source.text)
            .map_err(|error| Diagnostic::new(error.message()).at(&source.span(error.span().unwrap_or(0..0))))?;
        self.territory = board.territory.or(self.territory.take());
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
                let art = cue.projectile.iter_mut().chain(&mut cue.frames).map(|art| resolve(art, &self.art, "art"));
                let found = art.chain(cue.sound.iter_mut().map(|sound| resolve(sound, &self.sounds, "sounds")));
                if found.filter_map(Result::err).map(|fault| problems.push(fault)).count() > 0 {
                    continue;
                }
                // Built-in events have no mod in their names.
                self.cues.insert(format!("{section}/{id}:{name}"), cue.clone());
                self.cues.insert(format!("{section}/{name}"), cue);
            }
        }
        Ok(())
    }
}
