//! What a list shows of a save. It is kept in `summaries/` of the user's folder, so that no save is read twice for it.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use crate::files::home;
use crate::formats::Lineup;
use crate::session::Segment;

/// When a save was last written, and its length.
type Stamp = (SystemTime, u64);

#[derive(Serialize, Deserialize)]
pub(super) struct Summary {
    pub title: String,
    pub mods: Vec<String>,
    pub awaits_chapter: bool,
    pub round: u64,
    /// The event that says how it ended.
    pub last_word: Option<serde_json::Value>,
}

impl Summary {
    pub fn of<'a>(lineup: &Lineup, segments: impl Iterator<Item = &'a Segment>) -> Self {
        let segments: Vec<_> = segments.collect();
        let last = |name| {
            let mut events = segments.iter().flat_map(|segment| segment.events());
            events.rfind(|report| report.is(name)).map(|report| &report.event)
        };
        Self {
            title: lineup.title.clone(),
            mods: segments.last().iter().flat_map(|last| &last.opening.mods).map(|each| each.id.clone()).collect(),
            awaits_chapter: lineup.awaits_chapter,
            round: last("round_start").and_then(|event| event["round"].as_u64()).unwrap_or(0),
            last_word: last("over").cloned(),
        }
    }

    /// The one that was kept for a save with this stamp.
    pub fn recall(save: &Path, stamp: Stamp) -> Option<Self> {
        let (kept_for, summary): (Stamp, _) = serde_json::from_slice(&std::fs::read(path_for(save)?).ok()?).ok()?;
        (kept_for == stamp).then_some(summary)
    }

    /// If this fails or is cut short, the save is merely read again.
    pub fn keep(&self, save: &Path, stamp: Stamp) {
        let (Some(path), Ok(json)) = (path_for(save), serde_json::to_vec(&(stamp, self))) else { return };
        _ = path.parent().map(std::fs::create_dir_all);
        _ = std::fs::write(path, json);
    }
}

/// Deletes the summary of a save that has been deleted or renamed.
pub(crate) fn forget_summary(save: &Path) {
    _ = path_for(save).map(std::fs::remove_file);
}

fn path_for(save: &Path) -> Option<PathBuf> {
    Some(home()?.join("summaries").join(save.file_name()?).with_extension("json"))
}
