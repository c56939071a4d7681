//! Work that is shared out among processes. Each prints its shard as JSON lines, and one reads them all back.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::rules::{Diagnostic, Fault};

const LONGEST_LINE: u64 = 64 << 20;

/// One of some equal parts of a study or a training: `2/8`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) struct Shard {
    pub(in crate::lab) number: u32,
    pub(in crate::lab) count: u32,
}

impl Shard {
    /// The whole of a study.
    pub const WHOLE: Self = Self { number: 1, count: 1 };

    /// The positions of its matches.
    pub fn indices(self, games: u64) -> Range<u64> {
        let cut = |number: u32| (u128::from(games) * u128::from(number) / u128::from(self.count)) as u64;
        cut(self.number - 1)..cut(self.number)
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let read =
            |(number, count): (&str, &str)| Some(Self { number: number.parse().ok()?, count: count.parse().ok()? });
        let shard = text.split_once('/').and_then(read).filter(|shard| (1..=shard.count).contains(&shard.number));
        shard.ok_or("write a shard as I/N, with I from 1 to N")
    }
}

impl TryFrom<String> for Shard {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> Self {
        format!("{}/{}", shard.number, shard.count)
    }
}

/// The first line of a shard.
#[derive(Serialize, Deserialize)]
struct Header<T> {
    shard: Shard,
    /// The version of the program, since another may play differently.
    turnwright: String,
    /// What all its shards have in common.
    study: T,
}

/// Writes a shard.
pub(crate) struct ShardWriter<W>(W);

impl<W: Write> ShardWriter<W> {
    /// Writes the first line.
    pub fn new(out: W, study: &impl Serialize, shard: Shard) -> Result<Self, Fault> {
        let mut writer = Self(out);
        writer.write(&Header { shard, turnwright: env!("CARGO_PKG_VERSION").into(), study })?;
        Ok(writer)
    }

    pub fn write(&mut self, line: &impl Serialize) -> Result<(), Fault> {
        let written = serde_json::to_writer(&mut self.0, line).map_err(Into::into).and_then(|()| writeln!(self.0));
        written.map_err(unwritable)
    }

    pub fn finish(mut self) -> Result<(), Fault> {
        self.0.flush().map_err(unwritable)
    }
}

#[expect(clippy::needless_pass_by_value, reason = "made to be passed to `map_err`")]
fn unwritable(error: std::io::Error) -> Fault {
    Diagnostic::new(format!("cannot write the shard: {error}"))
}

/// A shard's file, and where its second line starts.
#[derive(Clone)]
pub(super) struct ShardFile {
    pub shard: Shard,
    pub path: PathBuf,
    pub offset: u64,
}

/// Checks that some files, in any order, are each shard of one study once. Returns that, and the files in order.
pub(super) fn gather<T: DeserializeOwned + PartialEq>(paths: &[PathBuf]) -> Result<(T, Vec<ShardFile>), Fault> {
    let header = |path| {
        let mut lines = Lines::open_at(path, 0)?;
        let help = "`turnwright merge` joins the shards of `simulate`, and `train --merge` those of `train`";
        lines.next::<Header<T>>().map(|header| (header, lines.offset)).map_err(|fault| fault.help(help.to_owned()))
    };
    let first_path = paths.first().ok_or_else(|| Diagnostic::new("there are no shards to merge"))?;
    let (first, mut files) = (header(first_path)?.0, Vec::new());
    for path in paths {
        let (Header { shard, turnwright, study }, offset) = header(path)?;
        if (shard.count, &turnwright, &study) != (first.shard.count, &first.turnwright, &first.study) {
            let message = format!("{} and {} are shards of different studies", first_path.display(), path.display());
            let help = "every shard needs the same version, mods and options, and the same N in --shard I/N";
            return Err(Diagnostic::new(message).help(help.to_owned()));
        }
        files.push(ShardFile { shard, path: path.clone(), offset });
    }
    files.sort_by_key(|file| file.shard.number);
    if let Some([one, other]) = files.array_windows().find(|[one, other]| one.shard == other.shard) {
        let (shard, one, other) = (String::from(one.shard), one.path.display(), other.path.display());
        return Err(Diagnostic::new(format!("{one} and {other} are both shard {shard}")));
    }
    let is_there = |number: u32| files.get(number as usize - 1).is_some_and(|file| file.shard.number == number);
    if let Some(number) = (1..=first.shard.count).find(|&number| !is_there(number)) {
        return Err(Diagnostic::new(format!("shard {number}/{} is missing", first.shard.count)));
    }
    Ok((first.study, files))
}

pub(super) struct Lines<'a> {
    path: &'a Path,
    reader: BufReader<File>,
    pub offset: u64,
}

impl<'a> Lines<'a> {
    pub fn open_at(path: &'a Path, offset: u64) -> Result<Self, Fault> {
        let file = File::open(path).and_then(|mut file| file.seek(SeekFrom::Start(offset)).map(|_| file));
        let file = file.map_err(|error| Diagnostic::new(format!("cannot read {}: {error}", path.display())))?;
        Ok(Self { path, reader: BufReader::new(file), offset })
    }

    pub fn next<T: DeserializeOwned>(&mut self) -> Result<T, Fault> {
        let mut line = Vec::new();
        let length = self.reader.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line);
        self.offset += length.map_err(|error| damaged(self.path, error))? as u64;
        serde_json::from_slice(&line).map_err(|error| match error.is_eof() {
            true => damaged(self.path, "it ends early, as if its run had failed or been stopped"),
            false => damaged(self.path, error),
        })
    }
}

pub(super) fn damaged(path: &Path, why: impl std::fmt::Display) -> Fault {
    Diagnostic::new(format!("{} is not a whole shard: {why}", path.display()))
}
