//! Answering a client: what it may do from its seat, and doing it.

use super::protocol::{Answer, Ask, Plan, Refusal};
use super::thinking::{Job, Question, Thought};
use super::undo::undo_count;
use super::{Player, Session};
use crate::engine::Rejection;
use crate::present::{Offer, PiecePreview, Wording, danger};
use crate::rules::{Message, PieceId, Seat, Seats, message};

/// Who asks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Client {
    /// The host's screen, which people may share.
    Screen,
    Guest(Seat),
}

/// An answer, or the work that will give one to [`answer_thought`].
pub enum Response {
    Now(Answer),
    Later(Job),
}

impl Client {
    /// The seat from which it sees the match.
    pub fn viewer(self, session: &Session) -> Option<Seat> {
        if let Self::Guest(seat) = self { Some(seat) } else { session.seating.screen }
    }

    /// The same, if it also plays that seat.
    fn own_seat(self, session: &Session) -> Option<Seat> {
        self.viewer(session).filter(|&seat| self != Self::Screen || session.seating.is_at_screen(seat))
    }

    pub fn is_to_play(self, session: &Session) -> bool {
        self.playing_seat(session).is_some()
    }

    /// The seat for which it may give a command now.
    pub fn playing_seat(self, session: &Session) -> Option<Seat> {
        self.own_seat(session).filter(|&seat| session.game.awaited().contains(seat) && session.seating.is_person(seat))
    }

    /// How many commands its undo takes back. A screen that passes on by itself has one undo for
    /// all who share it, which is the last person's.
    pub fn undo_count(self, session: &Session) -> Result<usize, Message> {
        let is_shared = session.seating.guests == Seats::NONE && !session.game.hides_anything();
        let mut people =
            session.commands().rev().map(|played| played.seat).filter(|&seat| session.seating.is_person(seat));
        undo_count(session, self.own_seat(session).and_then(|own| if is_shared { people.next() } else { Some(own) }))
    }

    pub fn can_redo(self, session: &Session) -> bool {
        session.next_redo_seat().is_some_and(|seat| self.playing_seat(session) == Some(seat))
    }
}

/// # Errors
/// If the client may not ask that, the rules refuse it, or a script fails.
pub fn answer(session: &mut Session, client: Client, ask: Ask, wording: &Wording) -> Result<Response, Refusal> {
    let eyes = client.viewer(session).or(session.game.deciding()).unwrap_or(Seat(1));
    match ask {
        Ask::Piece(id) => {
            let piece = PieceId::parse(&id).ok_or_else(|| message!("refusal-unseen-piece", id = id))?;
            return Ok(Response::Now(Answer::Piece(PiecePreview::of(&mut session.game, eyes, piece, wording)?)));
        }
        Ask::Danger => {
            let counts = danger(&mut session.game, eyes)?.into_iter();
            let by_name = counts.map(|(cell, count)| (session.game.board().name(cell), count)).collect();
            return Ok(Response::Now(Answer::Danger(by_name)));
        }
        Ask::Sit if client == Client::Screen && session.hand_over() => {}
        Ask::Sit => return Err(message!("refusal-nobody-waiting").into()),
        Ask::Resign => session.resign(client.own_seat(session).ok_or_else(|| message!("refusal-no-seat"))?)?,
        Ask::Undo => session.undo(client.undo_count(session)?, session.undo_limit)?,
        _ if !client.is_to_play(session) => return Err(message!("refusal-not-your-turn").into()),
        Ask::Hint => {
            return Ok(Response::Later(session.job(eyes, Question::Decide(session.agent_of(&Player::Human)?))));
        }
        Ask::Preview(plan) => return Ok(Response::Later(session.job(eyes, Question::Preview(plan)))),
        Ask::Redo => {
            let next = session.next_redo().ok_or_else(|| message!("refusal-nothing-to-redo"))?.to_owned();
            session.play_as(eyes, &next)?;
        }
        Ask::Play(plan) => play(session, eyes, &plan)?,
    }
    Ok(Response::Now(Answer::Done))
}

/// The answer that a job comes to. The session must not have changed since it made the job.
///
/// # Errors
/// If the job failed.
pub fn answer_thought(
    session: &mut Session,
    client: Client,
    thought: Result<Thought, Rejection>,
    wording: &Wording,
) -> Result<Answer, Refusal> {
    Ok(match thought? {
        Thought::Command(text) => {
            let seat = client.playing_seat(session).ok_or_else(|| message!("refusal-not-your-turn"))?;
            Answer::Hint(
                session.game.as_seat(seat, |game| game.parse(&text).map(|command| Offer::of(game, &command)))??,
            )
        }
        Thought::Preview(mut preview) => {
            preview.translate(session.game.rules(), wording);
            Answer::Preview(preview)
        }
    })
}

/// The command is dropped if the move before it brought a surprise, so that the player can think again.
fn play(session: &mut Session, seat: Seat, plan: &Plan) -> Result<(), Rejection> {
    if let Some(first) = &plan.first {
        let is_stopped = session.play_as(seat, first)?.iter().any(|report| report.is("stopped"));
        if is_stopped || session.game.deciding() != Some(seat) || session.game.is_asking() {
            return Ok(());
        }
    }
    plan.picks.iter().chain([&plan.command]).try_for_each(|text| session.play_as(seat, text).map(drop))
}
