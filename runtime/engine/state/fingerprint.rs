//! A hash of the position for `simulate`, which takes one of every match.
//!
//! [`Match::hash`] is that of a snapshot's JSON, as saves need it. In a short game that is a sixth of the time.

use super::snapshot::{all_but_pieces, save_holder, save_piece};
use super::{Activity, Holder, Piece, Place};
use crate::engine::Match;
use crate::rules::Seats;

impl Match {
    /// Two positions of one map have the same exactly when they have the same [`Match::hash`].
    pub fn fingerprint(&self) -> String {
        if self.pause().is_some() {
            return self.hash();
        }
        let (mut bytes, mut last_kind) = (Vec::with_capacity(1024), None);
        let json = "a snapshot has only text keys";
        serde_json::to_writer(&mut bytes, &all_but_pieces(self)).expect(json);
        for &id in self.pieces() {
            bytes.push(id.series() as u8);
            bytes.extend((id.serial() as u32).to_le_bytes());
            match self.piece(id) {
                Piece { kind, owner, place: Place::Cell(cell), facing: None, shown: Seats::NONE, life: _ }
                    if self.state.activity(id) == Activity::default()
                        && save_holder(self, Holder::Piece(id)).is_none() =>
                {
                    bytes.push(owner.map_or(0, |seat| seat.0));
                    bytes.extend(cell.0.to_le_bytes());
                    if last_kind.replace(kind) != Some(kind) {
                        bytes.extend(self.rules.kinds.label(kind).id.as_bytes());
                    }
                    bytes.push(0);
                }
                _ => serde_json::to_writer(&mut bytes, &save_piece(self, id)).expect(json),
            }
        }
        blake3::hash(&bytes).to_hex()[..32].to_owned()
    }
}
