//! Reading all the shards of a study back as one run. Each line after a shard's first is an [`Entry`].

use std::path::PathBuf;

use super::{Entry, Outline};
use crate::lab::shards::{Lines, ShardFile, damaged, gather};
use crate::rules::{Fault, MAX_SEATS};

/// The files of all the shards of one study.
pub struct Shards {
    /// The study.
    pub outline: Outline,
    files: Vec<ShardFile>,
}

impl Shards {
    /// Checks that some files, in any order, are each shard of one study once.
    ///
    /// # Errors
    /// If they are not.
    pub fn open(paths: &[PathBuf]) -> Result<Self, Fault> {
        let (outline, files) = gather::<Outline>(paths)?;
        if outline.variants.is_empty() || !(1..=MAX_SEATS.into()).contains(&outline.players.len()) {
            return Err(damaged(&files[0].path, "its first line describes no study"));
        }
        Ok(Self { outline, files })
    }

    /// Hands `take` the matches in the order in which one run would have.
    ///
    /// # Errors
    /// What `take` returns, or that a shard is damaged or was cut short.
    pub fn read(&self, mut take: impl FnMut(Entry) -> Result<(), Fault>) -> Result<(), Fault> {
        let seats = 1..=self.outline.players.len() as u8;
        // One file is open at a time, however many there are, so each is taken up where it was left.
        let mut files = self.files.clone();
        for variant in 0..self.outline.variants.len() {
            for ShardFile { shard, path, offset } in &mut files {
                let mut lines = Lines::open_at(path, *offset)?;

                for index in shard.indices(self.outline.games).map(Some).chain([None]) {
                    let entry = lines.next()?;
                    let is_due = match &entry {
                        Entry::Match(own, finished) => {
                            (*own, Some(finished.index)) == (variant, index)
                                && finished.winners.is_sorted_by(|a, b| a < b)
                                && finished.winners.iter().all(|seat| seats.contains(seat))
                        }
                        Entry::Done(own, ..) => (*own, None) == (variant, index),
                    };
                    if is_due { take(entry)? } else { return Err(damaged(path, "a line is missing or altered")) }
                }
                *offset = lines.offset;
            }
        }
        Ok(())
    }
}
