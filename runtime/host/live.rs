//! A match in play, with its history.

use serde_json::Value as Json;

use super::autosave::Autosave;
use super::history::{Segment, reports, state_of};
use super::watch::Watch;
use super::{Player, Start};
use crate::engine::{Match, Rejection, Snapshot};
use crate::formats::{Played, Report};
use crate::mods::{Pack, Selection};
use crate::rules::{Diagnostic, Fault, Problems, Seat};

/// A match with its players, its history, and the files that its rules came from.
pub struct Host {
    pub(super) selection: Selection,
    pub(super) pack: Pack,
    pub(super) game: Match,
    pub(super) players: Vec<Player>,
    /// The players of the further seats that earlier chapters had.
    pub(super) sitting_out: Vec<Player>,
    /// Segments before the current one, oldest first.
    pub(super) earlier: Vec<Segment>,
    pub(super) current: Segment,
    /// How many of the latest commands have changes that are not worked out yet. Most are never
    /// needed, and the match's own journal can produce them when they are.
    unrecorded: usize,
    /// The state before those commands, if it is at hand.
    recorded_state: Option<Json>,
    /// Commands that were undone, the next to redo last.
    undone: Vec<String>,
    pub(super) watch: Option<Watch>,
    pub(super) autosave: Option<Autosave>,
    /// The last reload's problems, while they stand.
    pub(super) broken: Option<Problems>,
    /// What the mods were warned of when they last loaded.
    pub warnings: Problems,
    /// How far back its players may go. It is saved with the match.
    pub undo_limit: Undo,
}

/// How far back a player may go.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Undo {
    /// Not past a roll of the dice, or a command in which something hidden could have shown.
    #[default]
    Fair,
    /// To the start. The dice come out the same again.
    Rewind,
}

impl Host {
    /// Loads the selected mods and starts a match. With no players given, a person plays seat 1
    /// and `others` the rest.
    ///
    /// # Errors
    /// If the mods do not load, or the match cannot be set up.
    pub fn start(selection: Selection, mut start: Start, others: Player) -> Result<Self, Problems> {
        let pack = Pack::gather(&selection)?;
        let mut loaded = pack.load()?;
        start.seat_by_default(&loaded.rules, Player::Human, others)?;
        let (setup, warnings) = (start.setup(&loaded.rules)?, std::mem::take(&mut loaded.warnings));
        let game = loaded.start(setup)?;
        let current = Segment::open(&game, reports(&game));
        Ok(Self { warnings, ..Self::resume(selection, pack, game, start.players, current) })
    }

    pub(super) fn resume(
        selection: Selection,
        pack: Pack,
        game: Match,
        players: Vec<Player>,
        current: Segment,
    ) -> Self {
        let (earlier, unrecorded, recorded_state, undone, watch, autosave, broken, warnings, undo_limit) =
            Default::default();
        Self {
            selection,
            pack,
            game,
            players,
            sitting_out: Vec::new(),
            earlier,
            current,
            unrecorded,
            recorded_state,
            undone,
            watch,
            autosave,
            broken,
            warnings,
            undo_limit,
        }
    }

    /// The match, to look at. Commands go through [`Host::play`], or the history will lack them.
    pub fn game(&mut self) -> &mut Match {
        &mut self.game
    }

    /// Who plays each seat.
    pub fn players(&self) -> &[Player] {
        &self.players
    }

    /// Has an agent play a seat from now on.
    pub(crate) fn hand_to_agent(&mut self, seat: Seat, agent: &str) {
        self.players[seat.index()] = Player::Agent(agent.into());
    }

    /// Plays a command in its text form, and returns what it brought about.
    ///
    /// # Errors
    /// As for [`Match::parse`] and [`Match::play`].
    pub fn play(&mut self, text: &str) -> Result<&[Report], Rejection> {
        let game = &mut self.game;
        let command = game.parse(text)?;
        let (seat, rolls) = (game.deciding().unwrap_or(Seat(1)), game.roll_count());
        let disclosure = game.play_and_disclose(&command)?;
        let informs = (disclosure.by_rules | disclosure.by_choice).iter().collect();
        let (text, events, revealing) = (game.text(&command), reports(game), game.roll_count() != rolls);
        let missed_by = game.unaware_of_last_command(seat).iter().collect();
        if self.undone.pop().is_some_and(|next| next != text) {
            self.undone.clear();
        }
        self.unrecorded += 1;
        self.current.commands.push(Played {
            seat,
            command: text,
            events,
            revealing,
            informs,
            missed_by,
            change: Default::default(),
        });
        self.follow();
        Ok(self.current.commands.last().map_or(&[], |played| &played.events))
    }

    /// Goes on from a copy of the match that was changed by other means than a command. That opens
    /// a segment, so that saves and replays hold.
    ///
    /// # Errors
    /// If the copy does not fit the rules in play.
    pub(crate) fn rearrange(&mut self, copy: &Match) -> Result<(), Fault> {
        let unfit = |problems: Problems| Diagnostic::new("the match cannot go on so").help(problems.to_string());
        let game = self.game.restored(&copy.snapshot()).map_err(unfit)?;
        self.record()?;
        self.earlier.push(std::mem::replace(&mut self.current, Segment::open(&game, reports(copy))));
        self.note_cut(self.record_count() - 1);
        self.undone.clear();
        self.go_on_with(game);
        self.follow();
        Ok(())
    }

    /// The text of the command that a player would give now; for a person, the default AI's.
    ///
    /// # Errors
    /// If there is no such agent, the match is over, or a script fails.
    pub fn suggest(&mut self, player: &Player) -> Result<String, Fault> {
        let rules = self.game.rules().clone();
        let agent = player.agent(&rules)?.map_or_else(|| crate::ai::Agent::named("ai", &rules), Ok)?;
        let command = agent.decide(&mut self.game)?;
        Ok(self.game.text(&command))
    }

    /// Plays the command that [`Host::suggest`] gives for the deciding seat's own player.
    ///
    /// # Errors
    /// As for [`Host::suggest`] and [`Host::play`].
    pub(crate) fn play_suggestion(&mut self) -> Result<(), Fault> {
        let player = self.game.deciding().map_or(Player::Human, |seat| self.players[seat.index()].clone());
        let command = self.suggest(&player)?;
        self.play(&command).map(drop).map_err(|rejection| rejection.into_fault(&command))
    }

    /// Every command so far, in order.
    pub fn commands(&self) -> impl DoubleEndedIterator<Item = &Played> {
        self.segments().flat_map(|segment| &segment.commands)
    }

    /// Every event so far, in order.
    pub fn log(&self) -> impl DoubleEndedIterator<Item = &Report> {
        self.segments().flat_map(|segment| {
            segment.opening.events.iter().chain(segment.commands.iter().flat_map(|played| &played.events))
        })
    }

    /// The files of the rules in play. [`Pack::load`] gives a VM for a second match, such as a viewer's.
    pub fn pack(&self) -> &Pack {
        &self.pack
    }

    /// The state after the first `count` commands, or after the last if there are fewer.
    ///
    /// # Errors
    /// If the history is damaged.
    pub fn snapshot_after(&mut self, mut count: usize) -> Result<Snapshot, Problems> {
        self.record()?;
        for segment in &mut self.earlier {
            match count.checked_sub(segment.commands.len()) {
                Some(later) => count = later,
                None => return Ok(segment.snapshot_after(count)?),
            }
        }
        Ok(self.current.snapshot_after(count.min(self.current.commands.len()))?)
    }

    /// Takes back the last `count` commands, or none of them. The rules stay the current ones.
    ///
    /// # Errors
    /// If there are not so many, `undo_limit` forbids it, or the earlier state uses something that the
    /// rules have since lost.
    pub fn undo(&mut self, count: usize, undo_limit: Undo) -> Result<(), Problems> {
        let taken: Vec<_> = self.commands().rev().take(count).collect();
        if taken.len() < count || count == 0 {
            return Err(Diagnostic::new("there is nothing to undo").into());
        }
        // The commands after the first may be another seat's secret, so they are not named.
        let first = taken[count - 1];
        if undo_limit == Undo::Fair && taken.iter().any(|played| played.is_final_for(first.seat)) {
            let culprit = if first.is_final_for(first.seat) { "" } else { "what followed " };
            let message = format!(
                "{culprit}`{}` rolled dice or may have revealed something, so it cannot be undone",
                first.command
            );
            return Err(Diagnostic::new(message).help("start the match with --rewind to allow that".to_owned()).into());
        }
        let texts: Vec<_> = taken.into_iter().map(|played| played.command.clone()).collect();
        if count <= self.game.undo_depth() {
            for _ in 0..count {
                self.game.undo();
                self.current.pop();
                self.recorded_state.take_if(|_| self.unrecorded == 0);
                self.unrecorded = self.unrecorded.saturating_sub(1);
            }
            self.note_cut(self.record_count());
        } else {
            self.undo_from_history(count)?;
        }
        self.undone.extend(texts);
        self.follow();
        Ok(())
    }

    /// The command that was undone last, if no other has been played in its place.
    pub fn next_redo(&self) -> Option<&str> {
        self.undone.last().map(String::as_str)
    }

    /// Goes back past a reload or a load, where the match's journal does not reach.
    fn undo_from_history(&mut self, count: usize) -> Result<(), Problems> {
        self.record()?;
        let (mut index, mut left) = (self.earlier.len(), count);
        let snapshot = loop {
            let segment = self.earlier.get_mut(index).unwrap_or(&mut self.current);
            match segment.commands.len().checked_sub(left) {
                Some(kept) => break segment.snapshot_after(kept)?,
                None => (index, left) = (index - 1, left - segment.commands.len()),
            }
        };
        let mut game = self.game.restored(&snapshot)?;
        game.bring_up_to_date(&snapshot, &self.earlier.get(index).unwrap_or(&self.current).opening.mods)?;
        if let Some(segment) = self.earlier.drain(index..).next() {
            self.current = segment;
        }
        (0..left).for_each(|_| drop(self.current.pop()));
        self.note_cut(self.record_count());
        self.go_on_with(game);
        Ok(())
    }

    /// Swaps in a match that stands where the history ends.
    pub(super) fn go_on_with(&mut self, game: Match) {
        (self.game, self.recorded_state) = (game, None);
        self.open_segment_if_needed();
    }

    /// Opens a segment if the rules are not those of the last. One in which nothing happened is
    /// replaced, unless it is the match's start.
    pub(super) fn open_segment_if_needed(&mut self) {
        if self.current.opening.rules != self.game.rules().hash {
            let closed = std::mem::replace(&mut self.current, Segment::open(&self.game, Vec::new()));
            if !closed.commands.is_empty() || !closed.opening.events.is_empty() || self.earlier.is_empty() {
                self.earlier.push(closed);
            }
            self.note_cut(self.record_count() - 1);
        }
    }

    pub(super) fn segments(&self) -> impl DoubleEndedIterator<Item = &Segment> {
        self.earlier.iter().chain([&self.current])
    }

    /// Works out the changes of the commands that lack them.
    pub(super) fn record(&mut self) -> Result<(), Fault> {
        let first = self.current.commands.len() - self.unrecorded;
        let mut before = self.recorded_state.take().map_or_else(|| self.current.state_after(first), Ok)?;
        let mut commands = self.current.commands[first..].iter_mut();
        self.game.revisit(std::mem::take(&mut self.unrecorded), |game| {
            let after = state_of(game);
            commands.next().into_iter().for_each(|played| played.change = json_patch::diff(&before, &after));
            before = after;
        });
        self.recorded_state = Some(before);
        Ok(())
    }
}
