//! How secret the running hooks are, and so what they make, roll and leave waiting.

use super::audit::{Audit, Secrecy, Secret};
use crate::engine::state::{Change, Choice, Origin};
use crate::engine::{Destination, Match, Stream, fork, listing, seeing};
use crate::rules::{Fault, Id, PieceId, Seat, Seats, Value};

const SECRET_ID_STREAM: u64 = 7;

/// Starts on hooks that owe nothing to those before them but `origin`.
#[inline]
pub fn begin(game: &mut Match, origin: Origin) {
    (game.work.origin, game.work.has_rolled) = (origin, false);
    if let Some(audit) = &mut game.audit {
        audit.close_section();
        audit.note(Secret::Waiting(origin.known_to));
        game.state.spoil_all();
    }
}

/// Makes the running hooks part of a seat's secret command.
pub fn conceal(game: &mut Match, seat: Seat) {
    let known_to = game.work.origin.known_to & game.team(Some(seat));
    game.work.origin = Origin { known_to, secret_of: Some(seat), is_concealed: true };
}

/// The seat that must decide next, as far as one seat knows.
pub fn deciding_as_known_to(game: &Match, seat: Seat) -> Option<Seat> {
    if game.awaited().contains(seat) {
        return Some(seat);
    }
    if game.pause().is_some_and(|pause| pause.question.known_to.contains(seat)) {
        return game.deciding();
    }
    let choice = game.choice().filter(|choice| audience_of(game, choice.origin).contains(seat));
    choice.map(|choice| choice.seat).or_else(|| game.active_seat())
}

/// The origin of a seat's answer to a choice. What a secret command asks of its own team is part of it.
pub fn of_answer(game: &Match, choice: &Choice) -> Origin {
    match choice.origin {
        origin if game.team(origin.secret_of).contains(choice.seat) => origin,
        _ if choice.data == Value::Nil => Origin::OPEN,
        origin => Origin { known_to: origin.known_to, ..Origin::OPEN },
    }
}

/// The seats that may see what the running hooks make or announce.
#[inline]
pub fn audience(game: &Match) -> Seats {
    audience_of(game, game.work.origin)
}

/// The same for any origin.
#[inline]
pub fn audience_of(game: &Match, origin: Origin) -> Seats {
    if origin.is_concealed { game.team(origin.secret_of) } else { Seats::ALL }
}

/// The origin of a choice or an effect that waits only until the command goes on. Where its data
/// is no more than pieces, each seat goes by whether it sees those.
pub fn of_frame(game: &mut Match, data: &Value) -> Result<Origin, Fault> {
    if is_only_pieces(data) { Ok(game.work.origin) } else { with_reads(game) }
}

/// The origin of something that lasts unseen: an effect that is put off, or a new piece in a hidden
/// pile. Nobody has been shown a roll that went into it.
pub fn of_lasting(game: &mut Match, could_hold_a_roll: bool) -> Result<Origin, Fault> {
    let origin = with_reads(game)?;
    let is_unknown = could_hold_a_roll && game.work.has_rolled && game.mode.is_real();
    Ok(if is_unknown { Origin { known_to: Seats::NONE, ..origin } } else { origin })
}

/// The running hooks' origin, known only to the seats that know all which they were given and have read.
fn with_reads(game: &mut Match) -> Result<Origin, Fault> {
    let origin = game.work.origin;
    if !game.mode.is_real() || !game.has_secrets() {
        return Ok(origin);
    }
    let Some(audit) = &game.audit else {
        game.work.wants_audit = true;
        return Ok(origin);
    };
    let (secrets, given, giver) = (audit.recent(), audit.given.iter().cloned().collect::<Value>(), audit.giver);
    Audit::suspended(game, |game| {
        let informed = seeing::seers_of_value(game, &given)? | game.team(giver);
        Ok(Origin { known_to: origin.known_to & informed & !Secrecy::of(game).ignorant_of(secrets)?, ..origin })
    })
}

fn is_only_pieces(data: &Value) -> bool {
    match data {
        Value::Nil | Value::Piece(_) => true,
        Value::List(items) => items.iter().all(is_only_pieces),
        Value::Map(entries) => entries.iter().all(|entry| is_only_pieces(&entry.1)),
        _ => false,
    }
}

/// Whether the deciding seat must answer a choice whose data it does not know. It knows the data
/// that its options are made from.
pub fn is_choosing_blindly(game: &mut Match) -> Result<bool, Fault> {
    let is_in_doubt =
        |choice: &&std::sync::Arc<Choice>| !choice.origin.known_to.contains(choice.seat) && choice.data != Value::Nil;
    let Some(seat) = game.choice().filter(is_in_doubt).map(|choice| choice.seat) else { return Ok(false) };
    let (listing, read) = Audit::of(game, |game| fork::as_known_to(game, seat, |game| listing::afresh(game, seat)));
    listing.map(|_| !read.contains(&Secret::Asked))
}

/// An id for a piece that a secret command makes after the setup; none for any other piece.
///
/// It is drawn from the seed, the round and the place. So it takes no number from the pieces that
/// are made in the open, and does not tell how many came before it when it is revealed.
pub fn secret_id(game: &Match, destination: Destination) -> Option<PieceId> {
    let maker = game.work.origin.secret_of.filter(|_| game.round() > 0)?;
    let place = match destination {
        Destination::Cell(cell) => cell.index(),
        Destination::Pile { pile, .. } => pile.pile.index(),
        Destination::Carrier(_) | Destination::Nowhere => 0,
    };
    let (taken, seats) = (&game.state.counters().secret_ids, usize::from(game.seat_count()));
    // Each seat draws from numbers of its own, of which at most half are taken.
    let own = taken.iter().filter(|id| id.serial() % seats == maker.index()).count();
    let range = (2 * own + 1).next_multiple_of(256) as u64;
    let first = Stream::new(game.setup.seed, SECRET_ID_STREAM).at(u64::from(game.round()) << 24 | place as u64);
    let mut draws = Stream::new(first, SECRET_ID_STREAM);
    let candidate = |draw| PieceId::secret(Stream::scale(draws.at(draw), range) as usize * seats + maker.index());
    (0..).map(candidate).find(|id| !taken.contains(id))
}

/// Counts a die, and returns its position in the match's stream. Secret commands roll further along
/// it, so that they do not shift the dice that others see.
#[inline]
pub fn next_die(game: &mut Match) -> u64 {
    let keeper = game.work.origin.secret_of.filter(|_| game.mode.is_real());
    let counter = keeper.map_or(0, |seat| usize::from(seat.0));
    let count = game.state.counters().rolls[counter];
    game.state.write(Change::Rolls(counter, count + 1));
    (counter as u64) << 56 | count
}

/// Notes the user and the arguments of a command, which other seats may not have seen.
#[inline]
pub fn note_given(game: &mut Match, seat: Seat, piece: Option<PieceId>, arguments: &[Value]) {
    if let Some(audit) = &mut game.audit {
        audit.given.extend(piece.map(Value::Piece).iter().chain(arguments).cloned());
        audit.giver = Some(seat);
    }
}
