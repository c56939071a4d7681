//! How each seat stands when a simulation stops.

use super::any_command;
use super::tree::Rewards;
use super::worth::Yardstick;
use crate::engine::{Input, Match, Reply, Stream, outcome};
use crate::rules::{Fault, HookId, PieceId, Seat, Seats};

const PROBE_STREAM: u64 = 11;
/// A match that is played out to see how it is won is given up after this many commands.
const LONGEST_PROBE: u64 = 1000;

/// How a match that goes on is judged.
pub(super) enum Judge {
    /// By the game's `evaluate`.
    Hook(HookId),
    /// By each team's share of all health.
    Health,
    /// By what the rules show: the worth of units, and the lead in score times 1 or, where the lowest wins, -1.
    Rules { units: Option<Yardstick>, score: Option<f64> },
}

/// A win is 1, a loss 0 and a draw an equal share. With each command that it takes a result moves a
/// little towards a half, so the quicker win and the slower loss are preferred.
pub(super) fn of_result(game: &Match, winners: Seats, commands: u64) -> Rewards {
    let (mut rewards, delay) = (Rewards::default(), 0.05 * commands as f64 / (commands as f64 + 20.0));
    for seat in game.seats() {
        rewards[seat.index()] = match winners {
            Seats::NONE => even_share(game),
            _ if winners.contains(seat) => 1.0 - delay,
            _ => delay,
        };
    }
    rewards
}

fn even_share(game: &Match) -> f64 {
    1.0 / f64::from(game.seat_count().max(2))
}

impl Judge {
    /// What the rules show, if anything. It must run on an imagined fork.
    pub fn by_the_rules(game: &mut Match, entropy: u64) -> Result<Option<Self>, Fault> {
        let units = game.rules().has_units().then(|| Yardstick::of(game.rules()));
        let has_score = game.rules().game.score.is_some();
        let is_reversed = has_score && lowest_wins(game, entropy)? && lowest_wins(game, !entropy)?;
        let score = has_score.then_some(if is_reversed { -1.0 } else { 1.0 });
        Ok((units.is_some() || score.is_some()).then_some(Self::Rules { units, score }))
    }

    /// `commands` is how many the simulation has played.
    pub fn rewards(&self, game: &mut Match, commands: u64) -> Result<Rewards, Fault> {
        if let Some(outcome) = game.outcome() {
            return Ok(of_result(game, outcome.winners, commands));
        }
        let mut rewards = Rewards::default();
        for seat in game.seats() {
            rewards[seat.index()] = self.standing(game, seat)?.unwrap_or(even_share(game));
        }
        Ok(rewards)
    }

    fn standing(&self, game: &mut Match, seat: Seat) -> Result<Option<f64>, Fault> {
        match self {
            Self::Health => team_share(game, seat, |game, id| Ok(game.hp(id)?.max(0) as f64)),
            Self::Rules { units, score } => {
                let share = units
                    .as_ref()
                    .map(|units| team_share(game, seat, |game, id| Ok(units.appraise(game, id)?.worth)))
                    .transpose()?
                    .flatten();
                let lead = score.map(|sign| share_of_score(game, seat, sign)).transpose()?;
                Ok(share.zip(lead).map(|(share, lead)| f64::midpoint(share, lead)).or(share).or(lead))
            }
            &Self::Hook(hook) => {
                let mut standing = 0.0;
                game.with_budget(|game| {
                    game.consult(hook, &[Input::Value(seat.into())], Reply::Number(&mut standing))
                })?;
                if !(0.0..=1.0).contains(&standing) {
                    let message = format!("`evaluate` must return a number from 0 to 1, not {standing}");
                    return Err(game.rules().blame(hook, message));
                }
                Ok(Some(standing))
            }
        }
    }
}

/// Whether random play from here ends with winners whose score is below the best of the others.
fn lowest_wins(game: &mut Match, entropy: u64) -> Result<bool, Fault> {
    game.try_out(|game| {
        let mut chance = Stream::new(entropy, PROBE_STREAM);
        for position in 0..LONGEST_PROBE {
            if let Some(outcome) = game.outcome() {
                return outcome.winners.iter().next().map_or(Ok(false), |winner| Ok(lead(game, winner)? < 0.0));
            }
            let command = any_command(game, chance.at(position))?;
            super::play(game, &command)?;
        }
        Ok(false)
    })
}

/// A seat's score less the best of other teams'; 0 in a game with no score.
pub(super) fn lead(game: &mut Match, seat: Seat) -> Result<f64, Fault> {
    let Some(scores) = game.with_budget(outcome::scores)? else { return Ok(0.0) };
    let rivals = game.seats().filter(|&other| !game.team(Some(seat)).contains(other));
    Ok(scores[seat.index()] as f64 - rivals.map(|other| scores[other.index()]).max().unwrap_or(0) as f64)
}

/// A team's chance, if a lead counts by how large the scores are.
fn share_of_score(game: &mut Match, seat: Seat, sign: f64) -> Result<f64, Fault> {
    let scores = game.with_budget(outcome::scores)?.unwrap_or_default();
    let scale = 2.0 + scores.iter().map(|&score| (score as f64).abs()).fold(0.0, f64::max) / 4.0;
    let odds = |other: Seat| libm::exp(sign * scores[other.index()] as f64 / scale);
    let team = game.seats().filter(|&other| game.team(Some(seat)).contains(other));
    Ok(team.map(odds).sum::<f64>() / game.seats().map(odds).sum::<f64>())
}

/// A team's part of some measure of all seats' pieces; none if they have none of it.
fn team_share(
    game: &mut Match,
    seat: Seat,
    measure: impl Fn(&mut Match, PieceId) -> Result<f64, Fault>,
) -> Result<Option<f64>, Fault> {
    let (mut own, mut all) = (0.0, 0.0);
    for id in game.pieces().to_vec() {
        if let Some(owner) = game.piece(id).owner {
            let amount = measure(game, id)?;
            all += amount;
            own += if game.team(Some(seat)).contains(owner) { amount } else { 0.0 };
        }
    }
    Ok((all > 0.0).then(|| own / all))
}
