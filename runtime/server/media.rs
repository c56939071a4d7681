//! What mods bring for the eye and ear: art, sounds, translations and `presentation.toml`.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use serde::{Deserialize, Serialize};
use toml::Spanned;

use super::sheet::SpriteSheet;
use crate::files::{Bundled, MediaFolder, extension, media_name};
use crate::formats::{image_size, raster_type};
use crate::mods::Mod;
use crate::present::Translation;
use crate::rules::{Diagnostic, Fault, Problems, Source, did_you_mean};

/// A picture with fewer pixels across than a cell has is taken for pixel art.
const CELL_PIXELS: u32 = 64;
const PIXELS: &str = "#pixels";

/// The files that pages have been told of, by the hashes of their contents. An edited picture so
/// gets a new address, and no other file of a mod can be asked for.
#[derive(Clone, Default)]
pub struct Assets(Arc<Mutex<BTreeMap<String, Bytes>>>);

type Bytes = Arc<[u8]>;

impl Assets {
    pub fn names(&self) -> Vec<String> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).keys().cloned().collect()
    }

    pub fn get(&self, name: &str) -> Option<Bytes> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).get(name).cloned()
    }

    /// Offers a file, and returns its address.
    pub fn add(&self, bytes: &[u8], extension: &str) -> String {
        let name = format!("{}.{extension}", &blake3::hash(bytes).to_hex()[..32]);
        let address = format!("/asset/{name}");
        self.0.lock().unwrap_or_else(PoisonError::into_inner).entry(name).or_insert_with(|| bytes.into());
        address
    }

    /// Offers a picture. The address of pixel art ends in `#pixels`, which tells a page not to smooth it.
    fn add_picture(&self, bytes: &[u8], extension: &str) -> String {
        let is_sharp = image_size(bytes).is_some_and(|[width, height]| is_pixel_art(bytes, width.min(height)));
        self.add(bytes, extension) + if is_sharp { PIXELS } else { "" }
    }

    fn at(&self, address: &str) -> Option<Bytes> {
        self.get(address.trim_start_matches("/asset/").trim_end_matches(PIXELS))
    }
}

/// Whether a picture is pixel art, if so many of its pixels are shown across a cell.
pub(super) fn is_pixel_art(bytes: &[u8], across: u32) -> bool {
    across < CELL_PIXELS && raster_type(bytes).is_some_and(|media_type| media_type != "image/jpeg")
}

#[derive(Clone, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Media {
    /// Addresses by `mod:name`, and by the bare name for the last mod that has it.
    art: BTreeMap<String, String>,
    /// The addresses of the runtime's own pictures, for what the mods do not draw.
    stock: BTreeMap<String, String>,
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
    terrain: BTreeMap<String, Look>,
    edges: BTreeMap<String, Look>,
    statuses: BTreeMap<String, Look>,
    board: BoardLook,
}

/// The entry of something that has a picture and does nothing.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Look {
    art: Option<Spanned<String>>,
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
    art: Option<Spanned<String>>,
    sheet: Option<SpriteSheet>,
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
        let stock = problems.keep(Bundled::scripts()).map(|scripts| scripts.folder("art/"));
        for (path, bytes) in stock.iter().flat_map(|stock| stock.files()) {
            media.stock.extend(path.strip_suffix(".svg").map(|name| (name.into(), assets.add(bytes, "svg"))));
        }
        for each in mods {
            for (path, bytes) in each.files.files() {
                problems.keep(media.add_file(each, path, bytes, assets));
            }
        }
        for each in mods {
            let added = media.add_cues(each, assets, &mut problems);
            problems.keep(added);
        }
        (media, problems)
    }

    /// Whether there is a picture with a name such as `mod:name`.
    pub fn has_art(&self, id: &str) -> bool {
        self.art.contains_key(id)
    }

    /// Whether `presentation.toml` gives a picture to the definition with this id.
    pub fn assigns_art(&self, section: &str, id: &str) -> bool {
        self.cues.get(&format!("{section}/{id}")).is_some_and(|cue| cue.art.is_some())
    }

    pub fn has_stock(&self, name: &str) -> bool {
        self.stock.contains_key(name)
    }

    fn add_file(&mut self, owner: &Mod, path: &str, bytes: &[u8], assets: &Assets) -> Result<(), Fault> {
        let id = &owner.manifest.id;
        let Some((folder, name)) = media_name(path) else { return Ok(()) };
        let (addresses, address) = match folder {
            MediaFolder::Art => (&mut self.art, assets.add_picture(bytes, &extension(path))),
            MediaFolder::Sounds => (&mut self.sounds, assets.add(bytes, &extension(path))),
            MediaFolder::Locale => {
                return owner.source(path).map_or(Ok(()), |source| Translation::parse(name, &source?).map(drop));
            }
        };
        // Ids are in lower case, and the names of files often are not.
        for name in [name, &name.to_lowercase()] {
            addresses.extend([(format!("{id}:{name}"), address.clone()), (name.into(), address.clone())]);
        }
        Ok(())
    }

    fn add_cues(&mut self, owner: &Mod, assets: &Assets, problems: &mut Problems) -> Result<(), Fault> {
        let Some(source) = owner.source("presentation.toml").transpose()? else { return Ok(()) };
        let Presentation { abilities, kinds, events, terrain, edges, statuses, board } =
            toml::from_str(&source.text)
                .map_err(|error| Diagnostic::new(error.message()).at(&source.span(error.span().unwrap_or(0..0))))?;
        self.territory = board.territory.or(self.territory.take());
        let as_cues = |looks: BTreeMap<String, Look>| {
            looks.into_iter().map(|(name, Look { art })| (name, Cue { art, ..Cue::default() })).collect()
        };
        let sections = [
            ("abilities", abilities),
            ("kinds", kinds),
            ("events", events),
            ("terrain", as_cues(terrain)),
            ("edges", as_cues(edges)),
            ("statuses", as_cues(statuses)),
        ];
        let id = &owner.manifest.id;
        for (section, cues) in sections {
            for (name, mut cue) in cues {
                let faults = Resolver { media: self, assets, source: &source, id }.cue(section, &name, &mut cue);
                if faults.is_empty() {
                    // Built-in events have no mod in their names.
                    self.cues.insert(format!("{section}/{id}:{name}"), cue.clone());
                    self.cues.insert(format!("{section}/{name}"), cue);
                }
                faults.into_iter().for_each(|fault| problems.push(fault));
            }
        }
        Ok(())
    }
}

/// Turns the names in one mod's `presentation.toml` into addresses.
struct Resolver<'a> {
    media: &'a Media,
    assets: &'a Assets,
    source: &'a Arc<Source>,
    /// That of the mod.
    id: &'a str,
}

impl Resolver<'_> {
    /// Returns all that is wrong with the cue.
    fn cue(&self, section: &str, name: &str, cue: &mut Cue) -> Vec<Fault> {
        let misplaced = |key: &Spanned<String>, why: &str| Diagnostic::new(why).at(&self.source.span(key.span()));
        let mut faults = Vec::new();
        if let Some(art) = cue.art.as_ref().filter(|_| section == "events") {
            faults.push(misplaced(art, "an event has no `art`; give it `frames`"));
        }
        if let Some(sheet) = cue.sheet.as_ref().filter(|_| section != "kinds") {
            faults.push(misplaced(&sheet.art, "only a kind of piece has a `sheet`"));
        }
        for art in cue.art.iter_mut().chain(&mut cue.projectile).chain(&mut cue.frames) {
            faults.extend(self.art(art).map(|address| *art.get_mut() = address).err());
        }
        if let Some(sound) = &mut cue.sound {
            let found = self.find(sound, &[&self.media.sounds], "sounds");
            faults.extend(found.map(|address| *sound.get_mut() = address).err());
        }
        faults.extend(self.sheet(name, cue).err());
        faults
    }

    fn sheet(&self, kind: &str, cue: &mut Cue) -> Result<(), Fault> {
        let Some(sheet) = &mut cue.sheet else { return Ok(()) };
        let (address, span) = (self.art(&sheet.art)?, sheet.art.span());
        let bytes = self.assets.at(&address).unwrap_or_default();
        let first_frame = sheet.cut(&bytes).map_err(|fault| fault.at(&self.source.span(span.clone())))?;
        let mark = if is_pixel_art(&bytes, sheet.size) { PIXELS } else { "" };
        *sheet.art.get_mut() = format!("{}{mark}", address.trim_end_matches(PIXELS));
        if cue.art.is_none() && self.lookup(kind, &self.media.art).is_none_or(|own| *own == address) {
            cue.art = Some(Spanned::new(span, self.assets.add(first_frame.as_bytes(), "svg")));
        }
        Ok(())
    }

    fn art(&self, name: &Spanned<String>) -> Result<String, Fault> {
        self.find(name, &[&self.media.art, &self.media.stock], "art")
    }

    fn find(&self, name: &Spanned<String>, sets: &[&BTreeMap<String, String>], folder: &str) -> Result<String, Fault> {
        sets.iter().find_map(|known| self.lookup(name.get_ref(), known)).cloned().ok_or_else(|| {
            let known = sets.iter().flat_map(|known| known.keys()).filter(|key| !key.contains(':'));
            Diagnostic::new(format!("there is no `{name}` in {folder}/"))
                .at(&self.source.span(name.span()))
                .help(did_you_mean(name.get_ref(), known))
        })
    }

    fn lookup<'k>(&self, name: &str, known: &'k BTreeMap<String, String>) -> Option<&'k String> {
        known.get(&format!("{}:{name}", self.id)).or_else(|| known.get(name))
    }
}
