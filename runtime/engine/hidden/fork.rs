//! Forks that hold only what one seat knows.

use std::sync::Arc;

use super::audit::{Audit, Secret};
use super::deal::Deal;
use super::{origin, references, tracking};
use crate::engine::flow::dice::Luck;
use crate::engine::mode::Reality;
use crate::engine::state::{Activity, Change, Choice, Frame, Origin};
use crate::engine::{Body, Holder, Input, Life, Match, Piece, Place, Reply, Stream, dice, guessing, resolve, seeing};
use crate::rules::{Fault, PieceId, Seat, Seats, Value};

impl Match {
    /// Runs `look` on a fork that holds only what a seat knows, then takes it all back. Hidden
    /// pieces on the board are gone, hidden variables and statuses are unset, cells in fog are as
    /// the seat last saw them, hidden pieces in piles are dealt afresh, and the dice are others.
    /// Then the game's `guess` fills in what it likes. `entropy` decides the deal and the dice.
    ///
    /// # Errors
    /// If a script fails.
    pub fn fork<T, E: From<Fault>>(
        &mut self,
        seat: Seat,
        entropy: u64,
        look: impl FnOnce(&mut Self) -> Result<T, E>,
    ) -> Result<T, E> {
        if self.pause().is_some() && !self.mode.is_imagined() {
            return dice::with_luck(self, Luck::Seeded(Stream::new(entropy, 0)), |game| {
                game.try_out(|game| guessing::guess_run(game, seat, entropy).map_err(E::from).and_then(|_| look(game)))
            });
        }
        let is_blind = self.deciding() == Some(seat) && origin::is_choosing_blindly(self)?;
        without_guess(self, seat, entropy, |game| {
            if let Some(choice) = game.choice().filter(|_| is_blind).map(|choice| without_data(choice)) {
                game.state.write(Change::Frame(None));
                game.state.write(Change::Frame(Some(choice)));
            }
            guess(game, seat)?;
            look(game)
        })
    }
}

/// The same with nothing guessed, for what a seat is shown and allowed. A hook that waits is still the real
/// one, so it must not be answered there.
pub fn without_guess<T, E: From<Fault>>(
    game: &mut Match,
    seat: Seat,
    entropy: u64,
    look: impl FnOnce(&mut Match) -> Result<T, E>,
) -> Result<T, E> {
    dice::with_luck(game, Luck::Seeded(Stream::new(entropy, 0)), |game| {
        game.try_out(|game| {
            conceal_and_deal(game, seat, entropy)?;
            look(game)
        })
    })
}

/// On a fork, takes out what a seat has not been shown, and fills the hidden piles afresh.
pub fn conceal_and_deal(game: &mut Match, seat: Seat, entropy: u64) -> Result<(), Fault> {
    if let Some(deal) = conceal(game, seat)? {
        deal.carry_out(game, entropy, &[], &mut |_, _| 0);
    }
    Ok(())
}

/// Runs `play` on a fork as if that were the whole match, so nothing is concealed or guessed
/// again for each command. Victories of the `doubted` seats do not end it.
pub fn imagine<T>(game: &mut Match, doubted: Seats, play: impl FnOnce(&mut Match) -> T) -> T {
    let outer = std::mem::replace(&mut game.mode.reality, Reality::Imagined(doubted));
    let result = play(game);
    game.mode.reality = outer;
    result
}

/// Whether a fork made now would hold guesses.
pub fn is_guessing(game: &Match) -> bool {
    game.rules.game.guess.is_some() && needs_concealing(game)
}

/// Runs a question that rolls no dice on what a seat knows. Without secrets that needs no fork.
#[inline]
pub fn as_known_to<T, E: From<Fault>>(
    game: &mut Match,
    seat: Seat,
    look: impl FnOnce(&mut Match) -> Result<T, E>,
) -> Result<T, E> {
    if needs_concealing(game) { without_guess(game, seat, 0, look) } else { game.with_budget(look) }
}

/// The same for a question to the deciding seat, which may be put twice. Where only piles hold
/// secrets it is first put to the match as it is: if no script was handed a piece that the seat
/// cannot see, dealing those afresh could have made no difference.
#[inline]
pub fn as_known_to_decider<T, E: From<Fault>>(
    game: &mut Match,
    seat: Seat,
    mut look: impl FnMut(&mut Match) -> Result<T, E>,
) -> Result<T, E> {
    if needs_concealing(game)
        && !game.fog
        && !game.rules.uses.secrets_outside_piles
        && !game.is_audited()
        && game.scripts.start_noting_pieces()
    {
        let answer = game.with_budget(&mut look);
        let mut has_peeked = false;
        game.scripts.take_noted_pieces(&mut |piece| has_peeked |= !game.is_known(seat, piece));
        if !has_peeked {
            return answer;
        }
    }
    as_known_to(game, seat, look)
}

/// A roll can make a secret of a waiting effect in a game that declares none.
#[inline]
fn needs_concealing(game: &Match) -> bool {
    (game.has_secrets() || game.has_secret_plans()) && !game.mode.is_imagined()
}

/// On a fork, takes out what a seat has not been shown. Returns the deal that is still to be made,
/// unless there was nothing to conceal.
pub fn conceal(game: &mut Match, seat: Seat) -> Result<Option<Deal>, Fault> {
    // Even the number of dice rolled so far may tell of something unseen.
    game.state.write(Change::Rolls(0, 0));
    if !needs_concealing(game) {
        return Ok(None);
    }
    if game.pause().is_some_and(|pause| !pause.question.known_to.contains(seat)) {
        game.state.write(Change::Pause(None));
    }
    let kept = references::known_from_answers(game, seat);
    // First, while the pieces that these name are still where they really are.
    let (has_dropped, removed) = Audit::suspended(game, |game| {
        let has_dropped = forget_frames(game, seat)?;
        forget_agenda(game, seat)?;
        let has_more = game.fog || game.rules.uses.secrets_outside_piles || game.state.has_hidden_pieces();
        Ok::<_, Fault>((has_dropped, if has_more { forget_position(game, seat)? } else { Vec::new() }))
    })?;
    if has_dropped {
        game.note(Secret::Waiting(Seats::NONE));
    }
    kept.iter().for_each(|&id| forget_fields(game, Holder::Piece(id), seat));
    Ok(Some(Deal::new(game, seat, &removed, &kept)))
}

/// On a fork, lets the game fill in what is hidden from a seat. What it puts on the board stays
/// unseen, and sets off no triggers.
pub fn guess(game: &mut Match, seat: Seat) -> Result<(), Fault> {
    let Some(hook) = game.rules.game.guess.filter(|_| needs_concealing(game)) else { return Ok(()) };
    let first = game.events.len();
    resolve::open_work(game);
    Audit::suspended(game, |game| game.run(hook, &[Input::Value(seat.into())], Reply::Ignore))?;
    for event in game.events.split_off(first) {
        if let Body::Spawned { piece, .. } = event.0 {
            tracking::hide(game, piece.id(), game.team(Some(seat)));
        }
    }
    resolve::bury_dead(game);
    game.work.close();
    Ok(())
}

/// Returns the pieces that it took out, in id order.
fn forget_position(game: &mut Match, seat: Seat) -> Result<Vec<PieceId>, Fault> {
    let mut removed = Vec::new();
    let holders = game.state.holders(game.seat_count());
    let seen = seeing::sees_each(game, seat, &holders)?;
    recall_cells(game, seat);
    for (seen, holder) in seen.into_iter().zip(holders) {
        match holder {
            Holder::Piece(id) if !seen && matches!(game.piece(id).place, Place::Pile(_)) => {}
            Holder::Piece(id) if !seen => {
                removed.push(id);
                game.state.write(Change::Piece {
                    id,
                    piece: Piece { life: Life::Gone, ..game.piece(id) },
                    position: 0,
                });
            }
            _ if game.rules.uses.secrets_outside_piles => forget_fields(game, holder, seat),
            _ => {}
        }
    }
    Ok(removed)
}

/// Puts back the cells and edges that have changed in fog, but for the variables that show through it.
fn recall_cells(game: &mut Match, seat: Seat) {
    for (ends, edge) in tracking::remembered_edges(game, seat) {
        game.state.write(Change::Edge(ends, edge));
    }
    let remembered = game.state.knowledge().remembered_cells.iter().filter(|entry| entry.0.0 == seat);
    for (cell, state) in remembered.map(|(key, state)| (key.1, state.clone())).collect::<Vec<_>>() {
        let holder = Holder::Cell(cell);
        let shows = |entry: &&(_, Value)| game.rules.fields[entry.0].shows_in_fog;
        let variables = state.variables.iter().filter(|entry| !shows(entry));
        let variables: Vec<_> = variables.chain(game.state.variables(holder).iter().filter(shows)).cloned().collect();
        game.state.replace_variables(holder, &variables);
        if game.terrain(cell) != state.terrain {
            game.state.write(Change::Terrain(cell, state.terrain));
        }
        if game.elevation(cell) != state.elevation {
            game.state.write(Change::Elevation(cell, state.elevation));
        }
        if game.state.statuses(holder) != state.statuses {
            game.state.write(Change::Statuses(holder, state.statuses));
        }
        forget_fields(game, holder, seat);
    }
}

/// Unsets the variables and statuses that a seat may not see, and the traces of other teams' secret verbs.
fn forget_fields(game: &mut Match, holder: Holder, seat: Seat) {
    let owner = game.owner_of(holder);
    let shows = |visibility| seeing::allowed(game, visibility, owner).contains(seat);
    let fields = game.state.variables(holder).iter().map(|entry| entry.0);
    let secret: Vec<_> = fields.filter(|&field| !shows(game.rules.fields[field].visible)).collect();
    let statuses = game.state.statuses(holder);
    let open: Vec<_> =
        statuses.iter().copied().filter(|applied| shows(game.rules.statuses[applied.status].visible)).collect();
    if open.len() < statuses.len() {
        game.state.write(Change::Statuses(holder, open));
    }
    for field in secret {
        game.state.write(Change::Variable(holder, field, Value::Nil));
    }
    if !game.rules.uses.secret_verbs || game.team(owner).contains(seat) {
        return;
    }
    let uses = game.state.uses(holder);
    let told: Vec<_> = uses.iter().copied().filter(|used| !game.rules.verbs[used.0].secret).collect();
    if told.len() < uses.len() {
        game.state.write(Change::Cooldowns(holder, told));
    }
    if let Holder::Piece(id) = holder
        && game.abilities(id).iter().any(|&verb| game.rules.verbs[verb].secret)
    {
        game.state.write(Change::Activity(id, Activity { acted: 0, done: false, ..game.state.activity(id) }));
    }
}

/// Drops where other teams' pieces are heading, and the choices and effects that the seat does not
/// know. Returns whether it can tell that an effect is missing.
fn forget_frames(game: &mut Match, seat: Seat) -> Result<bool, Fault> {
    if game.state.top_frame().is_none() {
        return Ok(false);
    }
    let (frames, mut known, mut is_missing) = (game.state.schedule().frames.clone(), Vec::new(), false);
    for (index, frame) in frames.iter().enumerate() {
        let is_concealed = |origin| !origin::audience_of(game, origin).contains(seat);
        let is_next = index + 1 == frames.len();
        known.extend(match frame {
            Frame::Move { piece, .. } if !game.team(game.piece(*piece).owner).contains(seat) => None,
            Frame::Choice(choice) if choice.seat == seat && is_next => Some(frame.clone()),
            Frame::Choice(choice) if is_concealed(choice.origin) => None,
            Frame::Choice(choice) if choice.seat == seat && choice.origin.known_to.contains(seat) => {
                Some(frame.clone())
            }
            // Without its data a later choice could not be answered.
            Frame::Choice(choice) => (is_next || choice.data == Value::Nil).then(|| without_data(choice)),
            Frame::Effect { origin, .. } if is_concealed(*origin) => None,
            Frame::Effect { data, origin, .. } if !knows(game, seat, *origin, data)? => {
                is_missing = true;
                None
            }
            _ => Some(frame.clone()),
        });
    }
    game.state.replace_frames(known);
    Ok(is_missing)
}

fn forget_agenda(game: &mut Match, seat: Seat) -> Result<(), Fault> {
    let (agenda, mut expected) = (game.state.agenda().to_vec(), Vec::new());
    for due in &agenda {
        expected.extend(knows(game, seat, due.origin, &due.data)?.then(|| due.clone()));
    }
    if expected.len() < agenda.len() {
        game.state.write(Change::Agenda(expected));
    }
    Ok(())
}

/// Whether a seat knows of a waiting effect: of all that led to it, and of each piece in its data.
fn knows(game: &mut Match, seat: Seat, origin: Origin, data: &Value) -> Result<bool, Fault> {
    let is_own = game.team(origin.secret_of).contains(seat) && !data.holds_pieces();
    Ok(origin.known_to.contains(seat) && (is_own || seeing::seers_of_value(game, data)?.contains(seat)))
}

/// Adds to a script's failure on a seat's fork what it may have tripped over.
pub fn blame_stand_ins(game: &Match, fault: Fault) -> Fault {
    let help = "this ran on what one seat knows, where hidden pieces are missing and hidden variables unset; allow for that, or give the game a `guess`";
    if game.has_secrets() && fault.help.is_none() { fault.help(help.to_owned()) } else { fault }
}

fn without_data(choice: &Choice) -> Frame {
    Frame::Choice(Arc::new(Choice { data: Value::Nil, prompt: None, ..choice.clone() }))
}
