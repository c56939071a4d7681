//! Which commands a player may take back.

use super::Session;
use crate::formats::Played;
use crate::rules::{Message, Seat, Seats, message};

/// How far back a player may go.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Undo {
    /// Not past a roll of the dice, or a command in which something hidden could have shown.
    #[default]
    Fair,
    /// To the start. The dice come out the same again.
    Rewind,
}

impl Undo {
    /// Checks that some commands, the latest first, may be taken back by the seat that gave the earliest.
    pub(super) fn allows(self, taken: &[&Played]) -> Result<(), Message> {
        let first = taken.last().ok_or_else(|| message!("refusal-nothing-to-undo"))?;
        // The later commands may be another seat's secret, so they are not named.
        match self {
            Self::Fair if first.is_final_for(first.seat) => Err(message!("refusal-final", command = &*first.command)),
            Self::Fair if taken.iter().any(|played| played.is_final_for(first.seat)) => {
                Err(message!("refusal-final-since", command = &*first.command))
            }
            _ => Ok(()),
        }
    }
}

/// How many commands a seat's undo takes back: its last, and all since. People at one screen can
/// agree to go back over each other's commands, and guests cannot.
pub fn undo_count(session: &Session, seat: Option<Seat>) -> Result<usize, Message> {
    let (seating, has_guests) = (&session.seating, session.seating.guests != Seats::NONE);
    let is_by_other = |played: &Played| has_guests && Some(played.seat) != seat && seating.is_person(played.seat);
    let Some(count) = session.commands().rev().position(|played| Some(played.seat) == seat).map(|later| later + 1)
    else {
        let has_other = session.commands().any(|played| played.is_known_to(seat) && is_by_other(played));
        return Err(if has_other { message!("refusal-played-since") } else { message!("refusal-nothing-to-undo") });
    };
    // A choice of several is taken back with its picks, which have no events.
    let is_pick = |played: &&Played| {
        Some(played.seat) == seat && played.events.is_empty() && played.command.starts_with("choose ")
    };
    let confirms = session.commands().nth_back(count - 1).is_some_and(|played| played.command == "done");
    let count = count + session.commands().rev().skip(count).take_while(|played| confirms && is_pick(played)).count();
    let taken: Vec<_> = session.commands().rev().take(count).collect();
    // This comes first, because who has played since may be a secret.
    session.undo_limit.allows(&taken)?;
    if taken.into_iter().any(is_by_other) {
        return Err(message!("refusal-played-since"));
    }
    if has_guests && session.game.outcome().is_some() {
        return Err(message!("refusal-over"));
    }
    Ok(count)
}
