//! The small ids that stand for seats, pieces and definitions inside one ruleset.

use std::fmt;

use compact_str::{CompactString, ToCompactString};

use super::Id;
use crate::board::{EdgeId, TerrainId};

macro_rules! definition_ids {
    ($($(#[$doc:meta])* $name:ident,)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
        pub struct $name(pub u16);
        definition_ids!(@index $name);
    )*};
    (@index $name:ident) => {
        impl Id for $name {
            fn from_index(index: usize) -> Self {
                Self(index as u16)
            }

            #[inline]
            fn index(self) -> usize {
                usize::from(self.0)
            }
        }
    };
}

definition_ids! {
    /// A kind of piece.
    KindId,
    /// A status.
    StatusId,
    /// An ability, a seat's command or an answer to a choice.
    VerbId,
    /// A stat, property or variable.
    FieldId,
    /// A movement class.
    MovementId,
    /// A declared pile.
    PileId,
    /// A named effect that can wait in a frame.
    EffectId,
    /// A kind of event that a mod declared.
    SignalId,
    /// A win condition.
    VictoryId,
    /// A scenario.
    ScenarioId,
    /// A scripted AI.
    AiId,
}
definition_ids!(@index TerrainId);
definition_ids!(@index EdgeId);

/// A Lua function that a definition names. Loading the same files gives the same ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HookId(pub u32);

/// The most seats in a match.
pub const MAX_SEATS: u8 = 8;

/// A player's place in a match, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Seat(pub u8);

impl Seat {
    /// The seat's position in arrays that have an element for each seat.
    pub fn index(self) -> usize {
        usize::from(self.0 - 1)
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "seat {}", self.0)
    }
}

/// A set of seats: bit N for seat N. Bit 0 stands for pieces that no seat owns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Seats(pub u16);

impl Seats {
    /// No seat.
    pub const NONE: Self = Self(0);
    /// Every seat that a match can have.
    pub const ALL: Self = Self((1 << (MAX_SEATS + 1)) - 2);

    /// Whether the seat is in the set.
    #[inline]
    pub fn contains(self, seat: Seat) -> bool {
        self.0 & (1 << seat.0) != 0
    }

    /// The seats, in order.
    pub fn iter(self) -> impl Iterator<Item = Seat> {
        (1..=MAX_SEATS).map(Seat).filter(move |&seat| self.contains(seat))
    }
}

impl FromIterator<Seat> for Seats {
    fn from_iter<I: IntoIterator<Item = Seat>>(seats: I) -> Self {
        Self(seats.into_iter().fold(0, |bits, seat| bits | 1 << seat.0))
    }
}

impl From<Seat> for Seats {
    fn from(seat: Seat) -> Self {
        Self(1 << seat.0)
    }
}

impl std::ops::Not for Seats {
    type Output = Self;

    fn not(self) -> Self {
        Self(Self::ALL.0 & !self.0)
    }
}

impl std::ops::BitOr for Seats {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl std::ops::BitOrAssign for Seats {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl std::ops::BitAnd for Seats {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

/// A piece, for the whole of a match. Its text form is a letter for the seat that it was made for
/// (`a` for seat 1, `n` for none) and a number: `a3`. Each letter counts by itself, so the ids of a
/// seat's own pieces say nothing of what others have made out of its sight. A piece that a secret
/// command makes has the letter `s`, and a number that counts nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PieceId(u32);

impl PieceId {
    /// How many letters there are: one for each seat, one for no seat, and one for secret commands.
    pub const SERIES: usize = Self::COUNTED_SERIES + 1;
    /// How many of them number their pieces in order.
    pub(crate) const COUNTED_SERIES: usize = MAX_SEATS as usize + 1;
    /// The most pieces that one letter can number.
    pub const PER_SERIES: usize = 100_000;

    /// The id at `serial`, counted from 0, in a series.
    pub fn new(series: usize, serial: usize) -> Self {
        Self((series << 24 | serial) as u32)
    }

    /// The series in which pieces made for this owner are numbered.
    pub(crate) fn series_of(owner: Option<Seat>) -> usize {
        owner.map_or(Self::COUNTED_SERIES - 1, Seat::index)
    }

    /// The id at `serial` among those of secret commands.
    pub(crate) fn secret(serial: usize) -> Self {
        Self::new(Self::COUNTED_SERIES, serial)
    }

    /// The index of the id's letter.
    #[inline]
    pub(crate) fn series(self) -> usize {
        (self.0 >> 24) as usize
    }

    /// The id's number, counted from 0.
    #[inline]
    pub(crate) fn serial(self) -> usize {
        (self.0 & 0x00ff_ffff) as usize
    }

    /// The text form, without allocating.
    pub(crate) fn name(self) -> CompactString {
        CompactString::from(&LETTERS[self.series()..=self.series()]) + &(self.serial() + 1).to_compact_string()
    }

    /// The id with this text form, in either case.
    pub fn parse(text: &str) -> Option<Self> {
        let letter = text.bytes().next()?.to_ascii_lowercase();
        let series = LETTERS.bytes().position(|known| known == letter)?;
        let number: usize = text[1..].parse().ok()?;
        (1..=Self::PER_SERIES).contains(&number).then(|| Self::new(series, number - 1))
    }
}

/// One for each series.
const LETTERS: &str = "abcdefghns";

impl fmt::Display for PieceId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.name())
    }
}
