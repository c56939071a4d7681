//! The copy of the player that makes agents' decisions. It has no files but the mods that it is sent.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::files::Tree;
use crate::formats::SavedFile;
use crate::mods::{CustomMap, Mod, Pack};
use crate::rules::Problems;
use crate::session::{Decision, Thinker, Thought};

#[derive(Serialize, Deserialize)]
pub(super) struct SentErrand {
    pub decision: Decision,
    /// None if the mods are those of the last errand.
    pub parcel: Option<Parcel>,
}

/// A pack as JSON can hold it.
#[derive(Serialize, Deserialize)]
pub(super) struct Parcel {
    mods: Vec<Vec<SavedFile>>,
    map: Vec<SavedFile>,
}

impl Parcel {
    /// Rules can depend on the size of a picture, but on no sound.
    pub fn of(pack: &Pack) -> Self {
        let is_sound = |path| crate::files::media_type(path).is_some_and(|sort| sort.starts_with("audio"));
        let mods = pack.mods().iter().map(|each| {
            let files = each.files.files().filter(|file| !is_sound(file.0));
            files.map(|(path, bytes)| SavedFile::new(path, bytes)).collect()
        });
        Self { mods: mods.collect(), map: pack.map().map(CustomMap::to_saved).unwrap_or_default() }
    }

    fn open(&self) -> Result<Pack, Problems> {
        let open = |(number, files): (usize, &Vec<SavedFile>)| {
            let files = files.iter().map(|file| file.bytes().map(|bytes| (&file.name, bytes)));
            Mod::new(Tree::in_memory(&number.to_string(), files.collect::<Result<Vec<_>, _>>()?))
        };
        Pack::of(
            self.mods.iter().enumerate().map(open).collect::<Result<_, Problems>>()?,
            CustomMap::from_saved(&self.map)?,
        )
    }
}

#[derive(Default)]
pub(super) struct Thinking {
    thinker: Thinker,
    pack: Option<Pack>,
}

impl Thinking {
    /// None if anything fails.
    pub fn decide(&mut self, SentErrand { decision, parcel }: SentErrand) -> Option<String> {
        if let Some(parcel) = parcel {
            self.pack = parcel.open().ok();
        }
        match self.thinker.think(decision.into_job(self.pack.clone()?), Arc::default()).ok()? {
            Thought::Command(text) => Some(text),
            Thought::Preview(_) => None,
        }
    }
}
