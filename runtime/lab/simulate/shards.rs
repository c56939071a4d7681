//! A shard's results as JSON lines, and reading all of a study's shards back as one run.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Entry, Outline, Shard};
use crate::rules::{Diagnostic, Fault, MAX_SEATS};

const LONGEST_LINE: u64 = 64 << 20;

/// The first line of a shard. Every other is an [`Entry`].
#[derive(Serialize, Deserialize)]
struct Header {
    shard: Shard,
    /// The version of the program, since another may play differently.
    turnwright: String,
    study: Outline,
}

/// Writes a shard.
pub struct ShardWriter<W>(W);

impl<W: Write> ShardWriter<W> {
    /// Writes the first line.
    ///
    /// # Errors
    /// If it cannot be written.
    pub fn new(out: W, outline: &Outline, shard: Shard) -> Result<Self, Fault> {
        let mut writer = Self(out);
        writer.line(&Header { shard, turnwright: env!("CARGO_PKG_VERSION").into(), study: outline.clone() }, false)?;
        Ok(writer)
    }

    /// Writes the next entry.
    ///
    /// # Errors
    /// If it cannot be written.
    pub fn write(&mut self, entry: &Entry) -> Result<(), Fault> {
        self.line(entry, matches!(entry, Entry::Done(..)))
    }

    fn line(&mut self, line: &impl Serialize, flush: bool) -> Result<(), Fault> {
        let written = serde_json::to_writer(&mut self.0, line).map_err(Into::into).and_then(|()| writeln!(self.0));
        written
            .and_then(|()| if flush { self.0.flush() } else { Ok(()) })
            .map_err(|error| Diagnostic::new(format!("cannot write the shard: {error}")))
    }
}

/// The files of all the shards of one study.
pub struct Shards {
    /// The study.
    pub outline: Outline,
    files: Vec<(Shard, PathBuf)>,
}

impl Shards {
    /// Checks that some files, in any order, are each shard of one study once.
    ///
    /// # Errors
    /// If they are not.
    pub fn open(paths: &[PathBuf]) -> Result<Self, Fault> {
        let first_path = paths.first().ok_or_else(|| Diagnostic::new("there are no shards to merge"))?;
        let first: Header = Lines::open(first_path)?.next()?;
        if first.study.variants.is_empty() || !(1..=MAX_SEATS.into()).contains(&first.study.players.len()) {
            return Err(damaged(first_path, "its first line describes no study"));
        }
        let mut files = Vec::new();
        for path in paths {
            let Header { shard, turnwright, study } = Lines::open(path)?.next()?;
            if (shard.count, &turnwright, &study) != (first.shard.count, &first.turnwright, &first.study) {
                let message =
                    format!("{} and {} are shards of different studies", first_path.display(), path.display());
                let help = "every shard needs the same version, mods and options, and the same N in --shard I/N";
                return Err(Diagnostic::new(message).help(help.to_owned()));
            }
            files.push((shard, path.clone()));
        }
        files.sort_by_key(|file| file.0.number);
        if let Some([one, other]) = files.array_windows().find(|[one, other]| one.0 == other.0) {
            let (shard, one, other) = (String::from(one.0), one.1.display(), other.1.display());
            return Err(Diagnostic::new(format!("{one} and {other} are both shard {shard}")));
        }
        let is_there = |number: u32| files.get(number as usize - 1).is_some_and(|file| file.0.number == number);
        if let Some(number) = (1..=first.shard.count).find(|&number| !is_there(number)) {
            return Err(Diagnostic::new(format!("shard {number}/{} is missing", first.shard.count)));
        }
        Ok(Self { outline: first.study, files })
    }

    /// Hands `take` the matches in the order in which one run would have.
    ///
    /// # Errors
    /// What `take` returns, or that a shard is damaged or was cut short.
    pub fn read(&self, mut take: impl FnMut(Entry) -> Result<(), Fault>) -> Result<(), Fault> {
        let seats = 1..=self.outline.players.len() as u8;
        // One file is open at a time, however many there are, so each is taken up where it was left.
        let mut offsets = vec![0; self.files.len()];
        for variant in 0..self.outline.variants.len() {
            for ((shard, path), offset) in self.files.iter().zip(&mut offsets) {
                let mut lines = Lines::open_at(path, *offset)?;
                if variant == 0 {
                    lines.next::<Header>()?;
                }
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

struct Lines<'a> {
    path: &'a Path,
    reader: BufReader<File>,
    offset: u64,
}

impl<'a> Lines<'a> {
    fn open(path: &'a Path) -> Result<Self, Fault> {
        Self::open_at(path, 0)
    }

    fn open_at(path: &'a Path, offset: u64) -> Result<Self, Fault> {
        let file = File::open(path).and_then(|mut file| file.seek(SeekFrom::Start(offset)).map(|_| file));
        let file = file.map_err(|error| Diagnostic::new(format!("cannot read {}: {error}", path.display())))?;
        Ok(Self { path, reader: BufReader::new(file), offset })
    }

    fn next<T: DeserializeOwned>(&mut self) -> Result<T, Fault> {
        let mut line = Vec::new();
        let length = self.reader.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line);
        self.offset += length.map_err(|error| damaged(self.path, error))? as u64;
        serde_json::from_slice(&line).map_err(|error| match error.is_eof() {
            true => damaged(self.path, "it ends early, as if its run had failed or been stopped"),
            false => damaged(self.path, error),
        })
    }
}

fn damaged(path: &Path, why: impl std::fmt::Display) -> Fault {
    Diagnostic::new(format!("{} is not a whole shard: {why}", path.display()))
}
