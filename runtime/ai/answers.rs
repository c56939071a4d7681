//! Following a command through the choices that it puts, so that it is judged by what it comes to.

use crate::engine::{Command, Match, listing};
use crate::rules::{Fault, Seat};

/// A command is judged as it stands after so many answers.
const MOST_ANSWERS: usize = 8;
/// An answer that is being compared is judged after so many more. A menu may go on for ever.
const MOST_PLAIN_ANSWERS: usize = 3;
/// No more answers are compared for one command.
const MOST_COMPARED: usize = 32;

/// How commands are tried on a fork.
#[derive(Clone, Copy)]
pub(super) struct Follower {
    pub seat: Seat,
    pub play: fn(&mut Match, &Command) -> Result<(), Fault>,
    /// Whether there is a question to follow.
    pub is_open: fn(&Match) -> bool,
}

impl Follower {
    /// Gives at each of the seat's questions the answer that `judge` likes best, and returns those.
    pub fn answer_well(
        self,
        game: &mut Match,
        judge: &mut dyn FnMut(&mut Match) -> Result<f64, Fault>,
    ) -> Result<Vec<Command>, Fault> {
        let (mut given, mut left) = (Vec::new(), MOST_COMPARED);
        for _ in 0..MOST_ANSWERS {
            let Some((seat, mut answers)) = self.question(game)? else { break };
            let mut best = (f64::MIN, answers.len() - 1);
            let compared = if seat == self.seat && answers.len() > 1 { left.min(answers.len()) } else { 0 };
            left -= compared;
            for (index, answer) in answers.iter().enumerate().rev().take(compared) {
                let score = game.try_out(|game| {
                    (self.play)(game, answer)?;
                    self.answer_plainly(game)?;
                    judge(game)
                })?;
                best = if score > best.0 { (score, index) } else { best };
            }
            let answer = answers.swap_remove(best.1);
            (self.play)(game, &answer)?;
            given.extend((seat == self.seat).then_some(answer));
        }
        Ok(given)
    }

    /// Gives the last answer that is listed, which is `done` or `decline` where those are allowed.
    fn answer_plainly(self, game: &mut Match) -> Result<(), Fault> {
        for _ in 0..MOST_PLAIN_ANSWERS {
            let Some((_, answers)) = self.question(game)? else { break };
            (self.play)(game, &answers[answers.len() - 1])?;
        }
        Ok(())
    }

    fn question(self, game: &mut Match) -> Result<Option<(Seat, Vec<Command>)>, Fault> {
        let Some(seat) = game.deciding().filter(|_| (self.is_open)(game)) else { return Ok(None) };
        let answers = listing::afresh(game, seat)?;
        let answers = super::likeness::distinct(game, answers.iter());
        Ok((!answers.is_empty()).then_some((seat, answers)))
    }
}
