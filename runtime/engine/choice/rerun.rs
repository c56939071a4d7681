//! Stopping a command at a question, and running it again with the answers.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::guessing::Guess;
use crate::engine::audit::Audit;
use crate::engine::state::{Answer, Ask, Cause, Chance, Change, Die, Pause, Question, Run};
use crate::engine::{Body, Ending, Holder, Match, Outcome, Snapshot, execute, outcome, resolve, setup};
use crate::rules::{Fault, PieceId, Seat, Seats, Value};

/// What the command under way has been told, in case it stops at a question.
#[derive(Default)]
pub(in crate::engine) struct Recording {
    pub chance: Chance,
    pub answers: Vec<Answer>,
    /// The pieces that seats were shown as options.
    pub offered: Vec<(PieceId, Seat)>,
    /// The one at which it has stopped.
    pub question: Option<Question>,
    /// There if it has been run before.
    pub script: Option<Box<Script>>,
}

/// What a command is to be told when it is run again, and how far it has come with that.
pub(in crate::engine) struct Script {
    pub cause: Cause,
    pub answers: Vec<Answer>,
    pub next_answer: usize,
    pub chance: Chance,
    pub before: Option<Arc<Snapshot>>,
    /// There if the run is to differ from the real one in all that a seat does not know.
    pub guess: Option<Guess>,
    /// How many commands have been played, the answers among them.
    commands: u64,
    /// The journal's mark and the count of events where the run starts, and where it has used its last answer.
    start: (usize, usize),
    caught_up: Option<(usize, usize)>,
    /// For a run that repeats an earlier one exactly: where that one starts, and where it began to be taken back.
    repeated: Option<(usize, usize)>,
    /// The same two counts where the turn machine last went on, after the last answer.
    moved_on: Option<(usize, usize)>,
}

impl Recording {
    #[inline]
    pub fn clear(&mut self) {
        self.chance.rolls.clear();
        self.chance.shuffles.clear();
        if !self.answers.is_empty() || self.script.is_some() {
            (self.answers, self.offered, self.question, self.script) = Default::default();
        }
    }

    /// Whether a command that is being run again has yet to use its last answer.
    #[inline]
    pub fn is_catching_up(&self) -> bool {
        self.script.as_ref().is_some_and(|script| script.caught_up.is_none())
    }

    /// The face that the next die showed before, if it is the same die.
    #[inline]
    pub fn earlier_face(&self, die: Die) -> Option<u64> {
        let earlier = self.script.as_ref()?.chance.rolls.get(self.chance.rolls.len())?;
        (earlier.0 == die).then_some(earlier.1)
    }

    /// The order that the next shuffle left before, if it is of the same pieces.
    pub fn earlier_order(&mut self, pieces: &[PieceId]) -> Option<Vec<PieceId>> {
        let script = self.script.as_mut()?;
        let earlier = script.chance.shuffles.get(self.chance.shuffles.len())?;
        let sorted = |pieces: &[PieceId]| pieces.iter().copied().collect::<std::collections::BTreeSet<_>>();
        match &mut script.guess {
            Some(guess) => Some(guess.shuffled(pieces, earlier)),
            None => (sorted(earlier) == sorted(pieces)).then(|| earlier.clone()),
        }
    }
}

impl Script {
    pub fn new(
        game: &Match,
        cause: Cause,
        answers: Vec<Answer>,
        chance: Chance,
        before: Option<Arc<Snapshot>>,
    ) -> Self {
        let (guess, caught_up, repeated, moved_on) = Default::default();
        Self {
            cause,
            answers,
            next_answer: 0,
            chance,
            before,
            guess,
            commands: game.command_count(),
            start: (0, 0),
            caught_up,
            repeated,
            moved_on,
        }
    }
}

/// Takes back what a command has written, and starts it again with the answers that it now has.
pub fn resume(game: &mut Match, Pause { answers, run, .. }: Pause) -> Result<(), Fault> {
    let Some(cause) = run.cause.clone() else {
        game.state.write(Change::Pause(None));
        let unknown =
            Outcome { winners: Seats::NONE, ending: Ending::Rules, reason: None, next: None, carry: Value::Nil };
        return outcome::finish(game, unknown);
    };
    let mut script = Script::new(game, cause, answers, run.chance.clone(), run.before.clone());
    let at_question = take_back(game, &run);
    script.repeated = game.mode.is_real().then_some((run.start, at_question));
    start(game, script)
}

/// Takes the match back to before a run. Returns the journal's mark at which it was as at the question.
pub fn take_back(game: &mut Match, run: &Run) -> usize {
    let present = game.state.mark();
    game.state.write_inverse(run.stop..present);
    let (at_question, commands) = (game.state.mark(), game.command_count());
    game.state.write_inverse(run.start..run.stop);
    game.change_turn(|turn| turn.commands = commands);
    at_question
}

/// Starts a run on the match as it was before it. The caller resolves what follows, and then calls [`conclude`].
pub(in crate::engine) fn start(game: &mut Match, mut script: Script) -> Result<(), Fault> {
    resolve::open_work(game);
    script.start = (game.state.mark(), game.events.len());
    let cause = script.cause.clone();
    game.recording.script = Some(Box::new(script));
    match cause {
        Cause::Setup => setup::set_out_all(game),
        Cause::Settling => Ok(()),
        Cause::Command(command, path) => execute::carry_out(game, &command, path),
    }
}

/// The answer that the script has for an ask. After an edit it may no longer fit, and those after it then mean nothing.
pub fn next_answer(game: &mut Match, question: &Question, ask: &Ask) -> Answer {
    let unanswered = Answer::private(ask.seat, Vec::new(), false);
    let Some(script) = &mut game.recording.script else { return unanswered };
    let answer = match &mut script.guess {
        Some(guess) => guess.answer(&script.answers, &mut script.next_answer, question, ask),
        None => script
            .answers
            .get(script.next_answer)
            .filter(|answer| answer.seat == ask.seat)
            .cloned()
            .inspect(|_| script.next_answer += 1),
    };
    let Some(answer) = answer else { return unanswered };
    let fitting = answer.values.iter().filter(|value| ask.allowed().any(|allowed| allowed == *value));
    let values: Vec<_> = fitting.take(ask.max).cloned().collect();
    let is_enough = values.len() >= ask.min || (values.is_empty() && question.is_optional);
    let is_given = answer.is_given && is_enough && values.len() == answer.values.len();
    Answer::private(ask.seat, if is_given || question.is_several { values } else { Vec::new() }, is_given)
}

/// Notes the point from which a run is news.
pub fn note_if_caught_up(game: &mut Match) {
    if game
        .recording
        .script
        .as_ref()
        .is_some_and(|script| script.caught_up.is_none() && script.next_answer >= script.answers.len())
    {
        let here = (game.state.mark(), game.events.len());
        game.recording.script.iter_mut().for_each(|script| script.caught_up = Some(here));
    }
}

/// Whether the command under way is being run again, and has yet to use its last answer.
pub fn is_catching_up(game: &Match) -> bool {
    game.recording.is_catching_up()
}

/// How many events of the command under way are news. One that is run again first repeats old ones.
pub fn count_news(game: &Match) -> usize {
    let script = game.recording.script.as_ref();
    script.map_or(game.events().len(), |script| script.caught_up.map_or(0, |(_, old)| game.events.len() - old))
}

/// Between two steps of the turn machine no hook is running. So what has been answered is settled, and a later
/// question is run again only from here. Otherwise a match made of choices would be one endless command.
#[inline]
pub fn move_on(game: &mut Match) {
    if game.recording.script.as_ref().is_some_and(|script| script.caught_up.is_some() && script.guess.is_none()) {
        resolve::bury_dead(game);
        let (here, script) = ((game.state.mark(), game.events.len()), game.recording.script.take());
        game.recording = Recording { script, ..Recording::default() };
        for script in game.recording.script.iter_mut() {
            (script.answers, script.next_answer, script.chance) = Default::default();
            (script.cause, script.before, script.moved_on) = (Cause::Settling, None, Some(here));
        }
    }
}

/// Ends a run that has come to `result`. If that is a question, the match is left waiting at it. `first`
/// says what a first run is of, and where in the journal it starts; none for one that cannot wait.
#[inline]
pub fn conclude(
    game: &mut Match,
    result: Result<(), Fault>,
    first: impl FnOnce() -> Option<(Cause, usize)>,
) -> Result<(), Fault> {
    let is_plain = game.recording.question.is_none() && game.recording.script.is_none();
    if is_plain { result } else { conclude_with_choices(game, result, first()) }
}

#[inline(never)]
fn conclude_with_choices(
    game: &mut Match,
    result: Result<(), Fault>,
    first: Option<(Cause, usize)>,
) -> Result<(), Fault> {
    let Recording { chance, answers, offered, question, script } = std::mem::take(&mut game.recording);
    game.work.is_opening = false;
    let (cause, mut start, before) = match (&script, first) {
        _ if question.is_none() && result.is_err() => return result,
        (Some(script), _) => (script.cause.clone(), script.start.0, script.before.clone()),
        (None, Some((cause, start))) => (cause, start, None),
        (None, None) => return result,
    };
    let is_real = game.mode.is_real();
    let moved_on = script.as_ref().and_then(|script| script.moved_on);
    let since = moved_on.unwrap_or((start, game.work.first_event));
    let glimpsed = if is_real && question.is_some() { glimpsed(game, since, &offered)? } else { BTreeMap::new() };
    start = since.0;
    if let Some(script) = script {
        let (mark, events) = script.caught_up.unwrap_or((script.start.0, game.events.len()));
        game.events.drain(script.start.1..events);
        // Taking a run back and repeating it changes nothing, and would make the journal grow by the square.
        if let Some((first_start, at_question)) = script.repeated.filter(|_| script.caught_up.is_some()) {
            game.state.strike_out(at_question..mark);
            start = if moved_on.is_some() { start - (mark - at_question) } else { first_start };
        }
        game.change_turn(|turn| turn.commands = script.commands);
    }
    let Some(question) = question else { return Ok(()) };
    game.work.drop_loose_ends();
    let stop = game.state.mark();
    if before.is_none() && is_real {
        game.state.count_as_kept(game.state.data_size() + 3 * game.pieces().len());
    }
    game.state.count_as_kept(question.asks.iter().map(|ask| ask.options.len()).sum());
    let snapshot = |game: &mut Match| Arc::new(game.at_mark(start, |game| game.snapshot()));
    let before = before.or_else(|| is_real.then(|| Audit::suspended(game, snapshot)));
    let run = Run { cause: Some(cause), chance, start, stop, before, glimpsed: glimpsed.into() };
    game.state.write(Change::Pause(Some(Arc::new(Pause { question: question.into(), answers, run: run.into() }))));
    Ok(())
}

/// For the pieces of a run, the seats that have seen them in its events, as options or at its end.
fn glimpsed(
    game: &mut Match,
    (start, first_event): (usize, usize),
    offered: &[(PieceId, Seat)],
) -> Result<BTreeMap<PieceId, Seats>, Fault> {
    let mut seen: Vec<_> = offered.iter().map(|&(id, seat)| (id, Seats::from(seat))).collect();
    for event in &game.events[first_event..] {
        if let Body::Step { piece, .. }
        | Body::Placed { piece, .. }
        | Body::Spawned { piece, .. }
        | Body::Died { piece, .. }
        | Body::Removed { piece } = &event.0
        {
            seen.push((piece.id(), piece.1));
        }
    }
    let looked_at = if game.has_fog() { game.pieces().to_vec() } else { game.state.pieces_written_since(start) };
    for id in looked_at.into_iter().filter(|_| game.has_secrets()).collect::<Vec<_>>() {
        seen.push((id, game.seers(Holder::Piece(id))?));
    }
    let mut glimpsed = BTreeMap::<_, Seats>::new();
    seen.into_iter().for_each(|(id, seats)| *glimpsed.entry(id).or_default() |= seats);
    Ok(glimpsed)
}
