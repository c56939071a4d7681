//! One training on several machines.
//!
//! Each shard learns alone from seeds of its own. The merge takes the mean of what they have learnt, and does the last
//! part of the training on that. It is the same for the same number of shards.

use std::io::Write;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::{Schooling, Subject, Trained, Training};
use crate::lab::shards::{Lines, Shard, ShardWriter, damaged, gather};
use crate::rules::{Diagnostic, Problems};

/// How far the shards take the training. An evaluation is pruned from there on, which must be done on their mean.
pub(super) const SHARED: f64 = 0.7;
/// Each shard has so many seeds.
const SEEDS_APART: u64 = 1 << 44;

/// What all shards of a training, and their merge, have in common.
#[derive(PartialEq, Serialize, Deserialize)]
struct Outline {
    /// The hash of the opening position, and so of the setup, and that of the rules.
    start: String,
    rules: String,
    subject: Subject,
    work: u64,
}

/// The second line of a shard.
#[derive(Serialize, Deserialize)]
struct Report {
    matches: u64,
    learnt: serde_json::Value,
}

impl Training {
    /// Does one shard's part of the work, and writes what it has learnt.
    pub fn run_shard(&self, shard: Shard, out: impl Write, mut progress: impl FnMut(f64)) -> Result<(), Problems> {
        let mut schooling = Schooling::new(self, shard.count)?;
        let mut writer = ShardWriter::new(out, &self.outline(&schooling), shard)?;
        schooling.first_seed = schooling.first_seed.wrapping_add(u64::from(shard.number).wrapping_mul(SEEDS_APART));
        schooling.teach_until(SHARED, |done| progress(done / SHARED))?;
        writer.write(&Report { matches: schooling.matches, learnt: schooling.course.learnt() })?;
        Ok(writer.finish()?)
    }

    /// Finishes the training from the files of all its shards.
    pub fn merge(&self, paths: &[PathBuf], progress: impl FnMut(f64)) -> Result<Trained, Problems> {
        let (outline, files) = gather::<Outline>(paths)?;
        let mut schooling = Schooling::new(self, files.len() as u32)?;
        if outline != self.outline(&schooling) {
            let help = "give --merge the mods, the options and the --work that the shards had";
            return Err(Diagnostic::new("these shards are of another training").help(help.to_owned()).into());
        }
        schooling.note_checkpoint();
        for (earlier, file) in files.iter().enumerate() {
            let Report { matches, learnt } = Lines::open_at(&file.path, file.offset)?.next()?;
            schooling.course.mix_in(learnt, earlier).ok_or_else(|| damaged(&file.path, "its weights are altered"))?;
            schooling.matches = schooling.matches.saturating_add(matches);
        }
        schooling.done = SHARED;
        schooling.finish(progress)
    }

    fn outline(&self, schooling: &Schooling) -> Outline {
        let (start, rules) = schooling.hashes.clone();
        Outline { start, rules, subject: schooling.subject, work: self.seconds }
    }
}
