//! The scoring AI. Native code lists the candidates and runs each on a fork with middling dice;
//! a mod's terms score the state that results. So it uses any ability without being told of it.

use std::borrow::Cow;

use super::plan::Plan;
use crate::board::Cell;
use crate::engine::{
    Action, Actor, Command, Impact, Input, Luck, Match, Options, Reply, Stream, actors, dice, execute, impact, listing,
    movement, readiness,
};
use crate::rules::{Fault, Order, PieceId, Scoring, Seat, Term, Value};

const NOISE_STREAM: u64 = 3;

/// A candidate, while the fork shows what it leads to.
pub(super) struct Scored<'a> {
    pub score: f64,
    /// The command that starts on it.
    pub first: &'a Command,
    /// What follows a move.
    pub then: Option<&'a Command>,
    pub piece: Option<PieceId>,
    pub terms: &'a [Term],
    pub measures: &'a [f64],
}

/// Shows `take` every candidate of the deciding seat, on whose fork this must run. Without
/// `entropy` the scores have no noise.
pub(super) fn score_candidates(
    game: &mut Match,
    scoring: &Scoring,
    seat: Seat,
    memory: Value,
    entropy: Option<u64>,
    take: &mut dyn FnMut(&Match, Scored),
) -> Result<(), Fault> {
    let tactical = game.rules().game.order != Order::Seats && !game.is_asking();
    let piece = if tactical { next_piece(game, scoring)? } else { game.asked_piece() };
    let terms = terms_for(game, scoring, seat, piece)?;
    if let Some(prepare) = scoring.prepare {
        game.consult(
            prepare,
            &[Input::Value(seat.into()), Input::Value(piece.into()), Input::Value(memory)],
            Reply::Notes,
        )?;
    }
    let mut scorer = Scorer {
        scoring,
        terms: &terms,
        seat,
        piece,
        from: piece.and_then(|piece| game.piece(piece).cell()),
        first_event: game.event_count(),
        noise: entropy.filter(|_| scoring.noise > 0).map(|entropy| (Stream::new(entropy, NOISE_STREAM), 0)),
        measures: vec![0.0; terms.len()],
        changes: Vec::new(),
        take,
    };
    dice::with_luck(game, Luck::Midpoint, |game| match piece {
        Some(piece) if tactical => scorer.try_piece(game, piece),
        None if tactical => scorer.try_seat(game),
        _ => listing::afresh(game, seat)?.iter().try_for_each(|command| scorer.try_command(game, &command, None)),
    })
}

/// The AI's terms, as changed by each duty that this seat or piece has.
fn terms_for<'a>(
    game: &mut Match,
    scoring: &'a Scoring,
    seat: Seat,
    piece: Option<PieceId>,
) -> Result<Cow<'a, [Term]>, Fault> {
    let (kind, mut changed) = (piece.map(|piece| game.piece(piece).kind), None);
    let inputs = [Input::Value(seat.into()), Input::Value(piece.into())];
    for duty in &scoring.duties {
        if duty.seats.is_none_or(|seats| seats.contains(seat))
            && (duty.kinds.is_empty() || kind.is_some_and(|kind| duty.kinds.contains(&kind)))
            && duty.when.map_or(Ok(None), |when| game.objection(when, &inputs))?.is_none()
        {
            duty.apply(changed.get_or_insert_with(|| scoring.terms.clone()));
        }
    }
    Ok(changed.map_or(Cow::Borrowed(&scoring.weighed), |terms| Term::weighed(terms).into()))
}

/// The piece that is in the middle of its turn, or else the ready one with the highest priority.
fn next_piece(game: &mut Match, scoring: &Scoring) -> Result<Option<PieceId>, Fault> {
    let mut ready = Vec::new();
    for piece in game.active().map(|actor| actors::pieces_of(game, actor)).unwrap_or_default() {
        if game.is_ready(piece)? {
            if readiness::used_up(game, piece) != (0, 0) {
                return Ok(Some(piece));
            }
            ready.push(piece);
        }
    }
    let Some(hook) = scoring.priority.filter(|_| ready.len() > 1) else { return Ok(ready.first().copied()) };
    let mut best: Option<(f64, PieceId)> = None;
    for piece in ready {
        let mut priority = 0.0;
        game.consult(hook, &[Input::Value(piece.into())], Reply::Number(&mut priority))?;
        best = best.filter(|best| best.0 >= priority).or(Some((priority, piece)));
    }
    Ok(best.map(|best| best.1))
}

struct Scorer<'a> {
    scoring: &'a Scoring,
    terms: &'a [Term],
    seat: Seat,
    piece: Option<PieceId>,
    from: Option<Cell>,
    first_event: usize,
    noise: Option<(Stream, u64)>,
    measures: Vec<f64>,
    changes: Vec<Impact>,
    take: &'a mut dyn FnMut(&Match, Scored),
}

impl Scorer<'_> {
    /// Tries each cell that a piece can reach, with nothing or any ability after it.
    fn try_piece(&mut self, game: &mut Match, piece: PieceId) -> Result<(), Fault> {
        let takes_own_turn = game.active() == Some(Actor::Piece(piece));
        let rest =
            if takes_own_turn { Command::bare(Action::End, None) } else { Command::bare(Action::Wait, Some(piece)) };
        let mut options = Options::default();
        self.score(game, None, &rest)?;
        listing::list_abilities(game, piece, &mut options)?;
        if takes_own_turn {
            listing::list_seat_verbs(game, self.seat, &mut options)?;
        }
        options.iter().try_for_each(|command| self.try_command(game, &command, None))?;

        // A piece that has moved did so for what it can do there. Planning afresh would dither.
        let (spent, acted) = readiness::used_up(game, piece);
        let (points, mut goals) = (if spent > 0 && acted == 0 { 0 } else { game.points(piece)? }, Vec::new());
        game.reach(piece, points, |reach| goals.extend_from_slice(&reach[1..]))?;
        goals.sort_unstable();
        for (goal, cost) in goals {
            let first = Command::moving(piece, goal);
            game.try_out(|game| {
                movement::rehearse(game, piece, goal, cost)?;
                self.score(game, None, &first)?;
                options.clear();
                if !game.is_asking() && game.outcome().is_none() {
                    listing::list_abilities(game, piece, &mut options)?;
                }
                options.iter().try_for_each(|command| self.try_command(game, &command, Some(&first)))
            })?;
        }
        Ok(())
    }

    /// With its pieces done, a seat tries its own commands against ending the turn.
    fn try_seat(&mut self, game: &mut Match) -> Result<(), Fault> {
        let mut options = Options::default();
        self.score(game, None, &Command::bare(Action::End, None))?;
        listing::list_seat_verbs(game, self.seat, &mut options)?;
        options.iter().try_for_each(|command| self.try_command(game, &command, None))
    }

    /// Scores a command, which may follow the move `first`.
    fn try_command(&mut self, game: &mut Match, command: &Command, first: Option<&Command>) -> Result<(), Fault> {
        game.try_out(|game| {
            execute::rehearse(game, command)?;
            self.score(game, Some(command), first.unwrap_or(command))
        })
    }

    fn score(&mut self, game: &mut Match, command: Option<&Command>, first: &Command) -> Result<(), Fault> {
        impact::since(game, self.first_event, &mut self.changes);
        let piece = self.piece.or_else(|| command?.piece);
        let plan = Plan { seat: self.seat, piece, from: self.from, command, changes: &self.changes };
        let inputs = [Input::Record(&plan), Input::Notes];
        game.measure(self.terms, &inputs[..1 + usize::from(self.scoring.prepare.is_some())], &mut self.measures)?;
        let mut score: f64 =
            self.terms.iter().zip(&self.measures).map(|(term, measure)| term.weight as f64 * measure).sum();
        if let Some((stream, position)) = &mut self.noise {
            *position += 1;
            let swing = Stream::scale(stream.at(*position), 2001) as f64 / 1000.0 - 1.0;
            score *= 1.0 + swing * f64::from(self.scoring.noise) / 100.0;
        }
        let then = command.filter(|&command| command != first);
        (self.take)(game, Scored { score, first, then, piece, terms: self.terms, measures: &self.measures });
        Ok(())
    }
}
