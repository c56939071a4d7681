//! A match in play. Everything that changes it is here.

use std::sync::Arc;

use super::history::{History, Segment, reports, reports_within};
use super::seating::Seating;
use super::thinking::{Job, Question, Thought};
use super::{Player, Start, Undo};
use crate::ai::Agent;
use crate::engine::{Match, Rejection, Snapshot, disclosure, outcome, restore};
use crate::formats::{Played, Report};
use crate::mods::{Loaded, Pack};

use crate::rules::{Diagnostic, Fault, ModInfo, Problems, Seat, Seats, Value, message};

/// A match with its players and its history.
pub struct Session {
    pub(crate) pack: Pack,
    pub(crate) game: Match,
    pub(crate) seating: Seating,
    pub(crate) history: History,
    /// How far back its players may go. It is saved with the match.
    pub undo_limit: Undo,
    /// Commands that were undone, the next to redo last.
    undone: Vec<(Seat, String)>,
    /// Why an agent could not play. The match then waits for other rules, or an undo.
    stuck: Option<Problems>,
    /// Goes up at every change.
    revision: u64,
    /// That of this revision, once a job has needed it.
    snapshot: Option<Arc<Snapshot>>,
}

impl Session {
    /// Starts a match under the rules that a pack has loaded.
    ///
    /// # Errors
    /// If it cannot be set up.
    pub fn start(pack: Pack, loaded: Loaded, start: Start) -> Result<Self, Problems> {
        let setup = start.setup(&loaded.rules)?;
        let game = loaded.start(setup)?;
        let history = History::new(Vec::new(), Segment::open(&game, reports(&game)?));
        Ok(Self::new(pack, game, Seating::new(start.players, Vec::new()), history))
    }

    /// Goes on where a history ends, under rules that may be newer than its own.
    pub(crate) fn resume(pack: Pack, loaded: Loaded, seating: Seating, mut history: History) -> Result<Self, Problems> {
        let snapshot = history.current.snapshot_after(history.current.commands.len())?;
        let game = up_to_date(&snapshot, &history.current.opening.mods, |snapshot| loaded.restore(snapshot))?;
        if seating.players.len() != usize::from(game.seat_count()) {
            return Err(Diagnostic::new("the save is damaged: it has not a player for each seat").into());
        }
        seating.players.iter().try_for_each(|player| player.agent(game.rules()).map(drop))?;
        let mut session = Self::new(pack, game, seating, history);
        session.seating.is_unclaimed = session.game.hides_anything() && session.game.outcome().is_none();
        session.open_segment_for_new_rules();
        Ok(session)
    }

    fn new(pack: Pack, game: Match, mut seating: Seating, history: History) -> Self {
        seating.open_screen(game.deciding());
        let (undo_limit, undone, stuck, revision, snapshot) = Default::default();
        Self { pack, game, seating, history, undo_limit, undone, stuck, revision, snapshot }
    }

    /// The match, to look at. Commands go through [`Session::play`], or the history will lack them.
    pub fn game(&mut self) -> &mut Match {
        &mut self.game
    }

    /// Who plays each seat.
    pub fn players(&self) -> &[Player] {
        &self.seating.players
    }

    /// The files of the rules in play. [`Pack::load`] gives a VM for a second match, such as a viewer's.
    pub fn pack(&self) -> &Pack {
        &self.pack
    }

    /// Every command so far, in order.
    pub fn commands(&self) -> impl DoubleEndedIterator<Item = &Played> {
        self.history.commands()
    }

    /// Every event so far, in order.
    pub fn log(&self) -> impl DoubleEndedIterator<Item = &Report> {
        self.history.segments().flat_map(Segment::events)
    }

    /// The command that was undone last, if no other has been played in its place.
    pub fn next_redo(&self) -> Option<&str> {
        self.undone.last().map(|undone| undone.1.as_str())
    }

    pub(crate) fn next_redo_seat(&self) -> Option<Seat> {
        self.undone.last().map(|undone| undone.0)
    }

    pub(crate) fn revision(&self) -> u64 {
        self.revision
    }

    pub(crate) fn stuck(&self) -> Option<&Problems> {
        self.stuck.as_ref()
    }

    /// The state after the first `count` commands, or after the last if there are fewer.
    ///
    /// # Errors
    /// If the history is damaged.
    pub fn snapshot_after(&mut self, count: usize) -> Result<Snapshot, Problems> {
        self.record()?;
        let (index, kept) = self.history.before_last(self.commands().count().saturating_sub(count));
        Ok(self.history.segment_mut(index).snapshot_after(kept)?)
    }

    /// Plays a command in its text form, and returns what it brought about.
    ///
    /// # Errors
    /// As for [`Match::parse`] and [`Match::play`].
    pub fn play(&mut self, text: &str) -> Result<&[Report], Rejection> {
        self.play_as(self.game.deciding().unwrap_or(Seat(1)), text)
    }

    /// The same for one of several seats that choose together.
    ///
    /// # Errors
    /// Also if that seat is not among [`Match::awaited`].
    pub fn play_as(&mut self, seat: Seat, text: &str) -> Result<&[Report], Rejection> {
        let (rolls, game) = (self.game.roll_count(), &mut self.game);
        let play =
            |game: &mut Match| game.parse(text).and_then(|command| Ok((disclosure::play(game, &command)?, command)));
        let (disclosure, command) = game.as_seat(seat, play)??;
        let informs = (disclosure.by_rules | disclosure.by_choice).iter().collect();
        let (text, revealing) = (game.text(&command), game.roll_count() != rolls);
        let missed_by = disclosure::unaware_of_last_command(game, seat).iter().collect();
        let is_redo = self.undone.last().is_some_and(|next| next.0 == seat && next.1 == text);
        let kept = reports_within(game, self.history.room(game)).and_then(|events| {
            let change = Default::default();
            self.history.push(Played { seat, command: text, events, revealing, informs, missed_by, change }, game)
        });
        kept.inspect_err(|_| _ = game.undo())?;
        self.undone.truncate(if is_redo { self.undone.len() - 1 } else { 0 });
        self.stuck = None;
        self.move_on();
        Ok(self.last_events())
    }

    pub(crate) fn last_events(&self) -> &[Report] {
        self.commands().next_back().map_or(&[], |played| &played.events)
    }

    /// Takes back the last `count` commands, or none of them. The rules stay the current ones.
    ///
    /// # Errors
    /// If there are not so many, `undo_limit` forbids it, or the earlier state uses something that the
    /// rules have since lost.
    pub fn undo(&mut self, count: usize, undo_limit: Undo) -> Result<(), Problems> {
        let taken: Vec<_> = self.commands().rev().take(count).collect();
        let allowed = undo_limit.allows(if taken.len() < count { &[] } else { &taken });
        allowed.map_err(|refusal| Diagnostic::new(refusal.to_string()))?;
        let texts: Vec<_> = taken.into_iter().map(|played| (played.seat, played.command.clone())).collect();
        if count <= self.game.undo_depth() {
            for _ in 0..count {
                self.game.undo();
                self.history.pop();
            }
        } else {
            // The match's journal does not reach past a reload or a load.
            self.record()?;
            let (index, kept) = self.history.before_last(count);
            let segment = self.history.segment_mut(index);
            let snapshot = segment.snapshot_after(kept)?;
            self.game = up_to_date(&snapshot, &segment.opening.mods, |snapshot| self.game.restored(snapshot))?;
            self.history.truncate(index, kept);
            self.open_segment_for_new_rules();
        }
        self.undone.extend(texts);
        self.stuck = None;
        self.move_on();
        Ok(())
    }

    /// Gives up a seat. Against one other team that ends the match; against several, the default
    /// AI takes the seat, so that they can play on. It is no command, so no ruleset can forbid it.
    ///
    /// # Errors
    /// If a script fails. The match is then unchanged.
    pub fn resign(&mut self, seat: Seat) -> Result<(), Problems> {
        if self.game.outcome().is_some() {
            return Ok(());
        }
        let (game, own) = (&self.game, self.game.team(Some(seat)));
        let mut rivals = game.seats().filter(|&other| !own.contains(other)).map(|other| game.team(Some(other)));
        let winners = rivals.next().unwrap_or_default();
        if rivals.any(|team| team != winners) {
            self.hand_to_agent(seat, "ai");
            return Ok(());
        }
        self.record()?;
        outcome::award(&mut self.game, winners, &format!("{seat} resigns"))?;
        let (snapshot, events) = (self.game.snapshot(), reports(&self.game)?);
        self.jump_to(&snapshot, events)
    }

    /// Goes on from a copy of the match that was changed by other means than a command.
    pub(crate) fn rearrange(&mut self, copy: &Match) -> Result<(), Fault> {
        self.go_on_from(&copy.snapshot(), reports(copy)?)
    }

    /// The same for a copy on another thread, given its state and its events.
    pub(crate) fn go_on_from(&mut self, snapshot: &Snapshot, events: Vec<Report>) -> Result<(), Fault> {
        self.record()?;
        let unfit = |problems: Problems| Diagnostic::new("the match cannot go on so").help(problems.to_string());
        self.jump_to(snapshot, events).map_err(unfit)
    }

    /// A state that no command leads to opens a segment, so that saves and replays hold.
    fn jump_to(&mut self, snapshot: &Snapshot, events: Vec<Report>) -> Result<(), Problems> {
        self.game = self.game.restored(snapshot)?;
        self.history.open(Segment::open(&self.game, events));
        self.undone.clear();
        self.move_on();
        Ok(())
    }

    /// Goes on under the rules of other files: pieces take their new numbers, and keep all else.
    /// Returns whether the rules differ.
    pub(crate) fn change_rules(&mut self, pack: Pack, loaded: Loaded) -> Result<bool, Problems> {
        let are_new = loaded.rules.hash != self.game.rules().hash;
        if are_new {
            self.players().iter().try_for_each(|player| player.agent(&loaded.rules).map(drop))?;
            let snapshot = self.game.snapshot();
            let game = up_to_date(&snapshot, &self.game.rules().mods, |snapshot| loaded.restore(snapshot))?;
            self.record()?;
            self.game = game;
            self.open_segment_for_new_rules();
        }
        (self.pack, self.stuck) = (pack, None);
        self.move_on();
        Ok(are_new)
    }

    /// Starts the scenario that the outcome names as `next`, with its `carry`, the following seed and
    /// a history of its own. Returns false, and changes nothing, if there is no such outcome.
    pub(crate) fn next_chapter(&mut self) -> Result<bool, Problems> {
        let Some((next, carry)) = self.game.outcome().and_then(|outcome| Some((outcome.next?, outcome.carry.clone())))
        else {
            return Ok(false);
        };
        let scenarios = &self.game.rules().scenarios;
        let seating = self.seating.for_chapter(&scenarios[next].seats);
        let start = Start {
            scenario: Some(scenarios.label(next).id.to_string()),
            players: seating.players.clone(),
            seed: self.game.setup().seed.wrapping_add(1),
            options: Value::Nil,
            carry,
        };
        let Self { game, history, .. } = Self::start(self.pack.clone(), self.pack.load()?, start)?;
        let chapter = Self::new(self.pack.clone(), game, seating, history);
        *self = Self { undo_limit: self.undo_limit, revision: self.revision + 1, ..chapter };
        Ok(true)
    }

    /// Has people play these seats from elsewhere, from the start.
    pub(crate) fn seat_guests(&mut self, guests: Seats) {
        self.seating.guests = guests;
        self.seating.open_screen(self.game.deciding());
    }

    /// Gives a seat that was played at the host's screen to a guest.
    pub(crate) fn invite(&mut self, seat: Seat) -> Result<(), Rejection> {
        if self.game.seats().all(|known| known != seat)
            || !self.seating.is_at_screen(seat)
            || self.seating.screen == Some(seat)
        {
            return Err(Rejection::Refused(message!("refusal-cannot-invite")));
        }
        self.seating.guests |= seat.into();
        self.move_on();
        Ok(())
    }

    /// The seat that waits to take the host's screen. Where nothing is secret, it takes it unasked.
    pub(crate) fn handover(&self) -> Option<Seat> {
        let seating = &self.seating;
        let (awaited, is_done) =
            (self.game.awaited(), |seat: Seat| !(self.game.awaited().contains(seat) && seating.is_at_screen(seat)));
        let next =
            awaited.iter().find(|&seat| seating.is_at_screen(seat)).filter(|_| seating.screen.is_none_or(is_done));
        next.or(seating.screen.filter(|_| seating.is_unclaimed && seating.is_screen_shared()))
    }

    /// Lets that seat take it. Returns false if none waits.
    pub(crate) fn hand_over(&mut self) -> bool {
        let Some(next) = self.handover() else { return false };
        (self.seating.screen, self.seating.is_unclaimed) = (Some(next), false);
        self.move_on();
        true
    }

    /// Has an agent play a seat from now on.
    pub(crate) fn hand_to_agent(&mut self, seat: Seat, agent: &str) {
        self.seating.players[seat.index()] = Player::Agent(agent.into());
        self.move_on();
    }

    /// The text of the command that a player would give now; for a person, the default AI's.
    ///
    /// # Errors
    /// If there is no such agent, the match is over, or a script fails.
    pub fn suggest(&mut self, player: &Player) -> Result<String, Fault> {
        let command = self.agent_of(player)?.decide(&mut self.game)?;
        Ok(self.game.text(&command))
    }

    pub(super) fn agent_of(&self, player: &Player) -> Result<Agent, Fault> {
        player.agent(self.game.rules())?.map_or_else(|| Agent::named("ai", self.game.rules()), Ok)
    }

    /// The agent that is to decide now, unless the match waits for it to be mended.
    pub(crate) fn due_agent(&self) -> Option<Player> {
        Some(self.seating.players[self.due_seat()?.index()].clone())
    }

    /// Agents that choose together with people do not wait for them.
    fn due_seat(&self) -> Option<Seat> {
        self.game.awaited().iter().find(|&seat| !self.seating.is_person(seat) && self.stuck.is_none())
    }

    /// The thinking of that agent, to be done elsewhere and handed to [`Session::play_for_agent`].
    pub(crate) fn agent_job(&mut self) -> Option<Job> {
        let agent = self.agent_of(&self.due_agent()?).ok()?;
        Some(self.job(self.due_seat()?, Question::Decide(agent)))
    }

    /// Plays what the agent that is due has decided. If it failed, the match is stuck.
    pub(crate) fn play_for_agent(&mut self, thought: Result<Thought, Rejection>) {
        self.play_thought(self.due_seat().unwrap_or(Seat(1)), thought);
    }

    fn play_thought(&mut self, seat: Seat, thought: Result<Thought, Rejection>) {
        let played = match thought {
            Ok(Thought::Command(text)) => {
                self.play_as(seat, &text).map(drop).map_err(|rejection| rejection.into_fault(&text))
            }
            Ok(Thought::Preview(_)) => return,
            Err(rejection) => Err(rejection.into_fault("the agent's command")),
        };
        if let Err(fault) = played {
            self.stuck = Some(fault.into());
            self.move_on();
        }
    }

    /// Lets a player think here and now, and plays its command as an agent's.
    pub(crate) fn let_play(&mut self, player: &Player) {
        let thought = self.suggest(player).map(Thought::Command).map_err(Rejection::from);
        self.play_thought(self.game.deciding().unwrap_or(Seat(1)), thought);
    }

    pub(super) fn job(&mut self, seat: Seat, question: Question) -> Job {
        let snapshot = self.snapshot.get_or_insert_with(|| Arc::new(self.game.snapshot())).clone();
        Job { pack: self.pack.clone(), rules: self.game.rules().hash.clone(), snapshot, seat, question }
    }

    pub(crate) fn record(&mut self) -> Result<(), Fault> {
        self.history.record(&mut self.game)
    }

    fn open_segment_for_new_rules(&mut self) {
        if self.history.current.opening.rules != self.game.rules().hash {
            self.history.open(Segment::open(&self.game, Vec::new()));
        }
    }

    fn move_on(&mut self) {
        (self.revision, self.snapshot) = (self.revision + 1, None);
        if !self.game.hides_anything() {
            self.seating.screen = self.handover().or(self.seating.screen);
        }
    }
}

/// Restores a match under rules that may be newer than the mods `before`, and checks that they can show it.
fn up_to_date(
    snapshot: &Snapshot,
    before: &[ModInfo],
    restore: impl FnOnce(&Snapshot) -> Result<Match, Problems>,
) -> Result<Match, Problems> {
    let mut game = restore::up_to_date(snapshot, before, restore)?;
    game.view(None)?;
    Ok(game)
}
