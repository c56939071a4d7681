//! Listing a scoring AI's candidates: each cell in reach with each ability, and the plans that go on from those.

use super::answers::Follower;
use super::scoring::Scorer;
use crate::engine::{Action, Actor, Command, Match, Options, Place, execute, listing, movement, readiness};
use crate::rules::{Fault, PieceId};

/// How many plans are taken a step further, and how many of those may end in the same ability.
const MOST_EXTENDED: usize = 9;
const MOST_ALIKE: usize = 3;

pub(super) struct Planner<'a> {
    pub scorer: Scorer<'a>,
    pub follower: Follower,
    /// The most abilities and boardings in one plan.
    pub steps: u8,
    /// The commands that have been tried on the way to the fork's present state.
    pub commands: Vec<Command>,
    pub unfinished: Vec<Unfinished>,
}

/// A plan after which a piece can do more.
pub(super) struct Unfinished {
    score: f64,
    commands: Vec<Command>,
    piece: PieceId,
}

impl Planner<'_> {
    /// The piece's candidates, of which resting comes first.
    pub fn plan_for_piece(&mut self, game: &mut Match, piece: PieceId) -> Result<(), Fault> {
        let takes_own_turn = game.active() == Some(Actor::Piece(piece));
        let rest =
            if takes_own_turn { Command::bare(Action::End, None) } else { Command::bare(Action::Wait, Some(piece)) };
        self.scorer.offer(game, &[rest])?;
        // A piece that has moved did so for what it can do there. Planning afresh would dither.
        let (spent, acted) = readiness::used_up(game, piece);
        self.try_step(game, piece, takes_own_turn, self.steps > 1 || spent == 0 || acted > 0)?;
        for _ in 1..self.steps {
            for Unfinished { commands, piece, .. } in self.most_promising() {
                game.try_out(|game| {
                    commands.iter().try_for_each(|command| execute::rehearse(game, command))?;
                    self.commands = commands;
                    self.try_step(game, piece, false, true)
                })?;
            }
        }
        Ok(())
    }

    /// With its pieces done, a seat tries its own commands against ending the turn.
    pub fn plan_for_seat(&mut self, game: &mut Match) -> Result<(), Fault> {
        let mut options = Options::default();
        self.scorer.offer(game, &[Command::bare(Action::End, None)])?;
        listing::list_seat_verbs(game, self.follower.seat, &mut options)?;
        self.try_each(game, &options)
    }

    pub fn try_each(&mut self, game: &mut Match, options: &Options) -> Result<(), Fault> {
        options.iter().try_for_each(|command| self.try_command(game, command, execute::rehearse, |_, _| Ok(())))
    }

    /// Tries each ability where a piece stands, and each cell that it can reach with nothing or any ability after it.
    fn try_step(&mut self, game: &mut Match, piece: PieceId, with_seat: bool, may_move: bool) -> Result<(), Fault> {
        let mut options = Options::default();
        listing::list_abilities(game, piece, &mut options)?;
        if with_seat {
            listing::list_seat_verbs(game, self.follower.seat, &mut options)?;
        }
        self.try_each(game, &options)?;
        let (points, mut goals) = (if may_move { game.points(piece)? } else { 0 }, Vec::new());
        game.reach(piece, points, |reach| goals.extend_from_slice(&reach[1..]))?;
        goals.sort_unstable();
        for (goal, cost) in goals {
            let walk = |game: &mut Match, _: &Command| movement::rehearse(game, piece, goal, cost);
            self.try_command(game, Command::moving(piece, goal), walk, |planner, game| {
                options.clear();
                if !game.is_asking() && game.outcome().is_none() {
                    listing::list_abilities(game, piece, &mut options)?;
                }
                planner.try_each(game, &options)
            })?;
        }
        Ok(())
    }

    /// Scores a command with the answers to its choices. If it put none, `then` tries what may follow it.
    #[inline]
    fn try_command(
        &mut self,
        game: &mut Match,
        command: Command,
        rehearse: impl FnOnce(&mut Match, &Command) -> Result<(), Fault>,
        then: impl FnOnce(&mut Self, &mut Match) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        let length = self.commands.len();
        let tried = game.try_out(|game| {
            rehearse(game, &command)?;
            let (piece, is_move) = (command.piece, command.action == Action::Move);
            self.commands.push(command);
            if (self.follower.is_open)(game) {
                let judge = &mut |game: &mut Match| self.scorer.score(game, &self.commands);
                let answers = self.follower.answer_well(game, judge)?;
                self.commands.extend(answers);
                return self.scorer.offer(game, &self.commands).map(drop);
            }
            let score = self.scorer.offer(game, &self.commands)?;
            if let Some(piece) = piece.filter(|_| self.steps > 1) {
                self.note_if_unfinished(game, piece, is_move, score)?;
            }
            then(self, game)
        });
        self.commands.truncate(length);
        tried
    }

    /// A plan goes on with a piece that has used an ability and is still ready, or with the carrier that it has boarded.
    fn note_if_unfinished(&mut self, game: &mut Match, id: PieceId, is_move: bool, score: f64) -> Result<(), Fault> {
        let piece = match game.piece(id).place {
            Place::Carried(carrier) if game.active() == Some(Actor::Seat(self.follower.seat)) => carrier,
            Place::Cell(_) if !is_move => id,
            _ => return Ok(()),
        };
        if game.piece(piece).alive() && game.outcome().is_none() && !game.is_turn_closing() && game.is_ready(piece)? {
            self.unfinished.push(Unfinished { score, commands: self.commands.clone(), piece });
        }
        Ok(())
    }

    fn most_promising(&mut self) -> Vec<Unfinished> {
        let (mut plans, mut kept) = (std::mem::take(&mut self.unfinished), Vec::<Unfinished>::new());
        plans.sort_by(|a, b| b.score.total_cmp(&a.score));
        let last = |plan: &Unfinished| plan.commands.last().map(|command| command.action);
        for plan in plans {
            if kept.len() < MOST_EXTENDED && kept.iter().filter(|other| last(other) == last(&plan)).count() < MOST_ALIKE
            {
                kept.push(plan);
            }
        }
        kept
    }
}
