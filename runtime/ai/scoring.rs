//! The scoring AI. Native code lists the candidates and runs each on a fork with middling dice;
//! terms score the state that results. So it uses any ability without being told of it.

use std::borrow::Cow;

use smallvec::SmallVec;

use super::answers::Follower;
use super::plan::Plan;
use super::planner::Planner;
use super::stock::Stock;
use super::worth::Baseline;
use crate::board::Cell;
use crate::engine::{
    Action, Command, Impacts, Input, Luck, Match, Reply, Stream, actors, dice, execute, impact, listing, readiness,
};
use crate::rules::{Fault, HookId, Measure, Order, PieceId, Scoring, Seat, Term, Value};

const NOISE_STREAM: u64 = 3;

/// A candidate, while the fork shows what it leads to.
pub(super) struct Scored<'a> {
    pub score: f64,
    /// There is at least one.
    pub commands: &'a [Command],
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
    let hooks: SmallVec<_> = terms.iter().filter_map(Term::hook).collect();
    let stock = (hooks.len() < terms.len()).then(|| Stock::new(game, seat, piece, &memory)).transpose()?;
    if let Some(prepare) = scoring.prepare {
        let inputs = [Input::Value(seat.into()), Input::Value(piece.into()), Input::Value(memory)];
        game.consult(prepare, &inputs, Reply::Notes)?;
    }
    let scorer = Scorer {
        scoring,
        terms: &terms,
        hooks,
        stock,
        seat,
        piece,
        from: piece.and_then(|piece| game.piece(piece).cell()),
        first_event: game.event_count(),
        baseline: Baseline::new(game),
        noise: entropy.filter(|_| scoring.noise > 0).map(|entropy| (Stream::new(entropy, NOISE_STREAM), 0)),
        measures: vec![0.0; terms.len()],
        changes: Impacts::default(),
        take,
    };
    let is_open: fn(&Match) -> bool = match game.pause() {
        // Past the question at hand, each way round a menu would promise the same, and the AI would never arrive.
        Some(_) => |game| game.pause().is_some_and(|pause| pause.is_half_answered()),
        None if scoring.steps > 1 => Match::is_asking,
        // An answer to `game:ask` is a command in its own right, and so a step of its own.
        None => |game| game.pause().is_some(),
    };
    let follower = Follower { seat, play: execute::rehearse, is_open };
    let mut planner = Planner { scorer, follower, steps: scoring.steps, commands: Vec::new(), unfinished: Vec::new() };
    dice::with_luck(game, Luck::Midpoint, |game| match piece {
        Some(piece) if tactical => planner.plan_for_piece(game, piece),
        None if tactical => planner.plan_for_seat(game),
        _ => listing::afresh(game, seat).and_then(|options| planner.try_each(game, &options)),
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
    if scoring.steps > 1 {
        // A carrier waits for those that may board it.
        ready.sort_by_key(|&piece| game.rules().kinds[game.piece(piece).kind].hold.is_some());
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

pub(super) struct Scorer<'a> {
    scoring: &'a Scoring,
    /// Those that are a mod's come first, and have these hooks.
    terms: &'a [Term],
    hooks: SmallVec<[HookId; 16]>,
    stock: Option<Stock>,
    seat: Seat,
    piece: Option<PieceId>,
    from: Option<Cell>,
    first_event: usize,
    baseline: Baseline,
    noise: Option<(Stream, u64)>,
    measures: Vec<f64>,
    changes: Impacts,
    take: &'a mut dyn FnMut(&Match, Scored),
}

impl Scorer<'_> {
    /// Scores the commands that the fork has been brought on by, as a candidate.
    pub fn offer(&mut self, game: &mut Match, commands: &[Command]) -> Result<f64, Fault> {
        let mut score = self.score(game, commands)?;
        if let Some((stream, position)) = &mut self.noise {
            *position += 1;
            let swing = Stream::scale(stream.at(*position), 2001) as f64 / 1000.0 - 1.0;
            score *= 1.0 + swing * f64::from(self.scoring.noise) / 100.0;
        }
        let piece = self.piece.or(commands[0].piece);
        (self.take)(game, Scored { score, commands, piece, terms: self.terms, measures: &self.measures });
        Ok(score)
    }

    /// The same with no noise, and only to compare.
    pub fn score(&mut self, game: &mut Match, commands: &[Command]) -> Result<f64, Fault> {
        impact::since(game, self.first_event, &mut self.changes);
        self.baseline.add_shifts(game, &mut self.changes)?;
        let plan = Plan {
            seat: self.seat,
            piece: self.piece.or(commands[0].piece),
            from: self.from,
            command: commands.iter().rfind(|command| matches!(command.action, Action::Verb(_))),
            commands,
            ends_turn: match (commands[0].action, self.piece) {
                (Action::Wait | Action::End, _) => true,
                (_, piece) => game.is_turn_closing() || piece.is_some_and(|piece| readiness::is_done(game, piece)),
            },
            changes: &self.changes,
        };
        let (of_mods, of_stock) = self.measures.split_at_mut(self.hooks.len());
        if !of_mods.is_empty() {
            let inputs = [Input::Record(&plan), Input::Notes];
            game.measure(&self.hooks, &inputs[..1 + usize::from(self.scoring.prepare.is_some())], of_mods)?;
        }
        for (term, measure) in self.terms[self.hooks.len()..].iter().zip(of_stock) {
            if let (Measure::Stock(term), Some(stock)) = (term.measure, &mut self.stock) {
                *measure = stock.measure(game, term, &plan, &mut self.baseline)?;
            }
        }
        Ok(self.terms.iter().zip(&self.measures).map(|(term, measure)| term.factor() * measure).sum())
    }
}
