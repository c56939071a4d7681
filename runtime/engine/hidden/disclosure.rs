//! Which seats a command may have told something hidden, so that taking it back would cheat.

use std::sync::Arc;

use super::audit::{Audit, Secrecy, Secret};
use super::discovery::discoverers;
use super::references;
use crate::engine::state::{Answer, Pause};
use crate::engine::{Body, Command, Match, Place, Rejection, seeing};
use crate::rules::{Fault, Seat, Seats};

/// The seats for which something hidden could have changed what a command showed them. That does
/// not depend on whether it did.
#[derive(Default)]
pub(crate) struct Disclosure {
    /// Those for which the rules read a secret, or turned one up.
    pub by_rules: Seats,
    /// Those that may know less than its giver, so that its choice of command is itself a clue. Also
    /// the giver, if another team can now act unseen: losing the right to undo would tell when it has.
    pub by_choice: Seats,
}

/// Plays a command as [`Match::play`] does, and finds out whom it may have told something hidden.
///
/// # Errors
/// As for [`Match::play`].
pub fn play(game: &mut Match, command: &Command) -> Result<Disclosure, Rejection> {
    // A hook that goes on may show what it rolled before it asked, or what another seat has answered.
    let holds_secret = |pause: &&Arc<Pause>| {
        let is_secret = |answer: &Answer| answer.is_given && answer.is_secret && Some(answer.seat) != game.deciding();
        !pause.run.chance.rolls.is_empty() || pause.answers.iter().any(is_secret)
    };
    let question = game.pause().filter(holds_secret).map(|pause| pause.question.clone());
    let mut disclosure = play_audited(game, command)?;
    if question.is_some_and(|question| game.pause().is_none_or(|pause| !Arc::ptr_eq(&pause.question, &question))) {
        disclosure.by_rules = game.seated();
    }
    Ok(disclosure)
}

fn play_audited(game: &mut Match, command: &Command) -> Result<Disclosure, Rejection> {
    if !game.has_secrets() {
        return game.play(command).map(|_| Disclosure::default());
    }
    let giver = game.deciding().unwrap_or(Seat(1));
    let mut outsiders = outsiders(game, giver);
    let (played, secrets) = Audit::of(game, |game| game.play(command).map(drop));
    played?;
    let by_rules = game.with_budget(|game| {
        let ignorant = game.before_last_command(|game| Secrecy::of(game).ignorant_of(secrets))?;
        let asked = game.deciding().filter(|&seat| !references::known_from_answers(game, seat).is_empty());
        Ok::<_, Fault>(ignorant | discoverers(game)? | asked.into_iter().collect())
    });
    let by_rules = by_rules.inspect_err(|_| _ = game.undo())?;
    let is_handed_over = game.deciding().is_some_and(|next| !game.team(Some(giver)).contains(next));
    if is_handed_over && (game.rules.uses.secret_verbs || Secrecy::of(game).has_blind_spots()) {
        outsiders |= game.team(Some(giver));
    }
    Ok(Disclosure { by_rules: by_rules & game.seated(), by_choice: outsiders & game.seated() })
}

/// The seats that saw nothing of the last command, in a match with secrets.
pub fn unaware_of_last_command(game: &Match, giver: Seat) -> Seats {
    if !game.hides_anything() {
        return Seats::NONE;
    }
    let aware = game.events().iter().fold(game.team(Some(giver)), |seats, event| seats | event.audience());
    game.seated() & !aware
}

/// Victories are asked again after every command. What they read is no news if the command changed
/// nothing that could alter their answer.
pub fn discount_old_news(game: &mut Match) {
    let is_roster_changed = game.events().iter().any(|event| {
        matches!(
            event.0,
            Body::Spawned { .. }
                | Body::Placed { .. }
                | Body::Died { .. }
                | Body::Removed { .. }
                | Body::Changed { .. }
        )
    });
    let is_new_round = game.events().iter().any(|event| matches!(event.0, Body::RoundEnd { .. }));
    let is_changed = is_new_round || game.state.writes != game.work.writes_before;
    if let Some(audit) = &mut game.audit {
        audit.retain_recent(|secret| is_changed && (is_roster_changed || !matches!(secret, Secret::Roster(_))));
    }
}

/// The seats that may know less than the giver of a command.
fn outsiders(game: &mut Match, giver: Seat) -> Seats {
    let others = !game.team(Some(giver));
    if game.rules.uses.private_state || Secrecy::of(game).has_blind_spots() {
        return others;
    }
    let unaware = game.pieces().iter().filter_map(|&id| {
        let piece = game.piece(id);
        let seers = match piece.place {
            Place::Pile(pile) => piece.shown | seeing::seers_of_pile(game, pile),
            _ => !game.state.hidden_from(id),
        };
        seers.contains(giver).then_some(!seers)
    });
    others & unaware.fold(Seats::NONE, |all, seats| all | seats)
}
