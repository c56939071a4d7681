//! One connected page, and what it has been sent. Everything that a page learns of a match unasked
//! goes through [`Visitor::update`].

use serde_json::{Value as Json, json};
use tokio::sync::mpsc::Sender;

use super::protocol::problems_json;
use super::sitting::{LOG_LENGTH, Sitting};
use crate::engine::{Action, BoardView};
use crate::rules::{Diagnostic, Fault, Problems, Seat};

/// The most commands that a page is offered at once, moves aside.
const MOST_COMMANDS: usize = 50_000;
/// The most cells that a page is asked to draw.
const MOST_CELLS: usize = 512 * 512;

pub(super) struct Visitor {
    /// A guest's seat; none for the host.
    pub guest: Option<Seat>,
    /// The number of the last state that it was sent. Each page counts for itself, so that the
    /// number tells nothing of what happened unseen.
    pub state: u64,
    /// The number of the last state that it has finished animating.
    pub shown: u64,
    /// None once it has fallen too far behind.
    outbox: Option<Sender<String>>,
    sent: Sent,
}

#[derive(Default)]
struct Sent {
    edition: u64,
    /// The match and seat whose log it holds, and how many events that covers.
    log: Option<((u64, Option<Seat>), usize)>,
    board: Option<BoardView>,
    /// The last state, without its number and what it had of the board and the log.
    state: Json,
    problems: Problems,
}

impl Visitor {
    pub fn new(guest: Option<Seat>, outbox: Sender<String>) -> Self {
        Self { guest, state: 0, shown: 0, outbox: Some(outbox), sent: Sent::default() }
    }

    pub fn is_connected(&self) -> bool {
        self.outbox.is_some()
    }

    pub fn send(&mut self, message: &Json) {
        self.outbox.take_if(|outbox| outbox.try_send(message.to_string()).is_err());
    }

    /// Sends the match as this page's seat knows it. `present` are the guests who are connected.
    pub fn update(&mut self, sitting: &mut Sitting, present: &[Seat]) {
        if std::mem::replace(&mut self.sent.edition, sitting.edition) != sitting.edition {
            let (rulebook, changed) =
                (sitting.host.game().rulebook(), self.guest.is_none().then_some(&sitting.changed));
            // The page closes its overlay at new rules, so what is still wrong is told again.
            (self.sent.problems, self.sent.state) = Default::default();
            self.send(&json!({
                "type": "rules", "match": sitting.number, "rulebook": rulebook, "media": sitting.dressing.media,
                "tiles": sitting.dressing.tiles, "changed": changed,
            }));
        }
        let mut problems = sitting.problems();
        if let Some(state) = problems.keep(self.next_state(sitting, present)).flatten() {
            self.send(&state);
        }
        if problems != self.sent.problems {
            let details = if self.guest.is_none() { problems_json(&problems) } else { json!([]) };
            self.send(&json!({ "type": "problems", "broken": !problems.0.is_empty(), "problems": details }));
            self.sent.problems = problems;
        }
    }

    /// None if the page would learn nothing from it.
    fn next_state(&mut self, sitting: &mut Sitting, present: &[Seat]) -> Result<Option<Json>, Fault> {
        let seat = sitting.seat_of(self.guest);
        let (undo, redo) = (sitting.bar_to_undoing(seat), sitting.can_redo(seat));
        let (to_play, game) = (sitting.is_to_play(seat), sitting.host.game());
        if game.board().slots() > MOST_CELLS {
            return Err(Diagnostic::new(format!("the browser shows boards of at most {MOST_CELLS} cells")));
        }
        let mut view = game.view(seat)?;
        // Moves are many, and come with the outlook of the piece that is picked.
        let listed = if to_play { Some(game.options()?.iter()) } else { None };
        let commands: Vec<_> =
            listed.into_iter().flatten().filter(|command| command.action != Action::Move).take(MOST_COMMANDS).collect();
        let commands: Vec<_> = commands.iter().map(|command| game.text(command)).collect();
        let outcome = game.outcome().map(|outcome| json!({ "reason": outcome.reason, "next": outcome.next.is_some() }));
        let is_same_match = self.sent.log.is_some_and(|log| log.0.0 == sitting.number);
        let board = view.board.take().filter(|board| !is_same_match || Some(board) != self.sent.board.as_ref());
        let log: Vec<_> = sitting.host.log().filter_map(|report| report.seen_by(seat)).collect();
        let whose = (sitting.number, seat);
        let known = self.sent.log.replace((whose, log.len())).filter(|sent| sent.0 == whose && sent.1 <= log.len());
        let events = &log[known.map_or(log.len().saturating_sub(LOG_LENGTH), |sent| sent.1)..];
        let length = sitting.host.commands().filter(|played| played.is_known_to(seat)).count();
        let (is_host, is_afresh, events) = (self.guest.is_none(), known.is_none(), json!(events));
        let mut state = json!({
            "type": "state", "view": view, "commands": commands, "outcome": outcome, "length": length,
            "host": is_host, "seats": sitting.seats(is_host, present),
            "handover": sitting.handover().filter(|_| is_host), "no_undo": undo, "redo": redo,
        });
        if state == self.sent.state && !is_afresh && board.is_none() && events == json!([]) {
            return Ok(None);
        }
        (self.state, self.sent.state) = (self.state + 1, state.clone());
        (state["number"], state["events"], state["afresh"]) = (json!(self.state), events, json!(is_afresh));
        state["view"]["board"] = json!(board);
        self.sent.board = board.or(self.sent.board.take());
        Ok(Some(state))
    }
}
