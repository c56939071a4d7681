//! What one client is told of a match unasked, and what it has been told so far.

use serde_json::Value as Json;

use super::Session;
use super::protocol::{Ending, ReplayFrame, SeatInfo, State};
use super::requests::Client;
use crate::engine::{Action, Match};
use crate::formats::Report;
use crate::mods::Loaded;
use crate::present::{ArgumentOption, BoardView, Item, Offer, Phrases, Row, View, Wording};
use crate::rules::{Diagnostic, Fault, Problems, Seat};

/// How far back the log goes for a client that joins.
const LOG_LENGTH: usize = 600;
/// The most commands that a client is offered at once, moves aside.
const MOST_OFFERS: usize = 50_000;
/// The most cells that a client is asked to draw.
const MOST_CELLS: usize = 512 * 512;

#[derive(Default)]
pub struct Feed {
    /// That of the last state.
    pub number: u64,
    /// The last state, without its board and its events.
    last: Option<State>,
    board: Option<BoardView>,
    /// The seat whose log the client holds, and how many events that has.
    log: Option<(Option<Seat>, usize)>,
}

impl Feed {
    /// Has the next state tell everything, as for another match or another language.
    pub fn start_afresh(&mut self) {
        *self = Self { number: self.number, ..Self::default() };
    }

    /// Has the next state sent even if it is no news, with the board, whose phrases may be new.
    pub fn repeat(&mut self) {
        (self.last, self.board) = (None, None);
    }

    /// The match as the client's seat knows it; none if the client would learn nothing from that.
    ///
    /// # Errors
    /// If the board is too large, or a script fails.
    pub fn next(
        &mut self,
        session: &mut Session,
        client: Client,
        seats: Vec<SeatInfo>,
        wording: &Wording,
    ) -> Result<Option<State>, Fault> {
        if session.game.board().slots() > MOST_CELLS {
            return Err(Diagnostic::new(format!("the browser shows boards of at most {MOST_CELLS} cells")));
        }
        let (seat, is_host) = (client.viewer(session), client == Client::Screen);
        let mut view = session.game.view(seat)?;
        let listed = client.playing_seat(session).and_then(|seat| session.game.as_seat(seat, offers).ok());
        let (offers, described) = listed.transpose()?.unwrap_or_default();
        let scores =
            if session.game.outcome().is_some() { crate::engine::outcome::scores(&mut session.game)? } else { None };
        let board = view.board.take().filter(|board| Some(board) != self.board.as_ref());
        let log: Vec<_> = session.log().filter_map(|report| report.seen_by(seat)).collect();
        let known = self.log.replace((seat, log.len())).filter(|sent| sent.0 == seat && sent.1 <= log.len());
        let first_new = known.map_or(log.len().saturating_sub(LOG_LENGTH), |sent| sent.1);
        let news = &log[first_new..];
        let mut state = State {
            number: self.number,
            view,
            offers,
            described,
            outcome: session.game.outcome().map(|outcome| Ending {
                reason: outcome.reason.as_deref().map(|reason| wording.phrase(reason)),
                next: outcome.next.is_some(),
                scores,
            }),
            events: Vec::new(),
            afresh: false,
            length: session.commands().filter(|played| played.is_known_to(seat)).count(),
            host: is_host,
            seats,
            handover: session.handover().filter(|_| is_host),
            no_undo: client.undo_count(session).err().map(|reason| wording.say(&reason)),
            redo: client.can_redo(session),
            phrases: Phrases::new(),
        };
        if self.last.as_ref() == Some(&state) && known.is_some() && board.is_none() && news.is_empty() {
            return Ok(None);
        }
        // An answer that is on its way stays good when another seat's comes first.
        let is_same_question = |last: &State| {
            last.view.choice.is_some() && (&last.view.choice, &last.offers) == (&state.view.choice, &state.offers)
        };
        self.number +=
            u64::from(!(known.is_some() && news.is_empty() && self.last.as_ref().is_some_and(is_same_question)));
        state.number = self.number;
        self.last = Some(state.clone());
        self.board = board.clone().or(self.board.take());
        (state.view.board, state.afresh) = (board, known.is_none());
        state.events = worded(&log, first_new, wording, &mut state.phrases);
        collect_phrases(&state.view, wording, &mut state.phrases);
        state.described.iter().for_each(|each| each.option.collect_phrases(wording, &mut state.phrases));
        let words = state.offers.iter().flat_map(|offer| &offer.parts).filter(|part| part.sort == "word");
        words.for_each(|part| wording.collect(&part.word, &mut state.phrases));
        Ok(Some(state))
    }
}

/// The match after so many of the commands that a client's seat knows of. `loaded` are the session's
/// rules in a second VM.
///
/// # Errors
/// If that state does not fit those rules, or a script fails.
pub fn replay_frame(
    session: &mut Session,
    client: Client,
    index: usize,
    loaded: &Loaded,
    wording: &Wording,
) -> Result<ReplayFrame, Problems> {
    let seat = client.viewer(session);
    let known = (1..).zip(session.commands()).filter(|(_, played)| played.is_known_to(seat));
    let count = known.take(index).last().map_or(0, |(count, _)| count);
    let view =
        Match::restore(loaded.rules.clone(), loaded.scripts.clone(), &session.snapshot_after(count)?)?.view(seat)?;
    let last = count.checked_sub(1).and_then(|last| session.commands().nth(last));
    let events: Vec<_> =
        last.iter().flat_map(|played| &played.events).filter_map(|report| report.seen_by(seat)).collect();
    let next = session.commands().skip(count).flat_map(|played| &played.events).next();
    let earlier = session.log().take_while(|&report: &&Report| next.is_none_or(|next| !std::ptr::eq(report, next)));
    let log: Vec<_> = earlier.filter_map(|report| report.seen_by(seat)).collect();
    let mut phrases = Phrases::new();
    collect_phrases(&view, wording, &mut phrases);
    let log = worded(&log, log.len().saturating_sub(LOG_LENGTH), wording, &mut phrases);
    Ok(ReplayFrame { view, events: worded(&events, 0, wording, &mut phrases), log, phrases })
}

fn offers(game: &mut Match) -> Result<(Vec<Offer>, Vec<ArgumentOption>), Fault> {
    let commands: Vec<_> =
        game.options()?.iter().filter(|command| command.action != Action::Move).take(MOST_OFFERS).collect();
    Ok((commands.iter().map(|command| Offer::of(game, command)).collect(), ArgumentOption::all(game)?))
}

/// The events of a log from the `first` on, each with its `text` in the client's language and its `log_index`.
fn worded(log: &[&Json], first: usize, wording: &Wording, phrases: &mut Phrases) -> Vec<Json> {
    let word = |((index, &event), line): ((usize, &&Json), String)| {
        // A line of dialogue is shown from its fields.
        ["speaker", "line"].iter().for_each(|&field| wording.collect_all(&event[field], phrases));
        let mut worded = event.clone();
        if let Some(fields) = worded.as_object_mut() {
            fields.extend([("text".into(), line.into()), ("log_index".into(), index.into())]);
        }
        worded
    };
    (first..).zip(&log[first..]).zip(wording.log_lines(&log[first..])).map(word).collect()
}

fn collect_phrases(view: &View, wording: &Wording, phrases: &mut Phrases) {
    fn of_items(items: &[Item], wording: &Wording, phrases: &mut Phrases) {
        for item in items {
            item.text.iter().for_each(|text| wording.collect(text, phrases));
            of_items(&item.chips, wording, phrases);
        }
    }
    let holders = view.pieces.iter().map(|piece| &piece.holder).chain(view.holders.values());
    let tags = view.board.iter().flat_map(|board| &board.cells).map(|cell| &cell.tags);
    holders.flat_map(|holder| holder.fields.values()).chain(tags).for_each(|value| wording.collect_all(value, phrases));
    view.choice.iter().flat_map(|choice| &choice.options).for_each(|option| option.collect_phrases(wording, phrases));
    view.prompt
        .iter()
        .chain(view.choice.iter().flat_map(|choice| &choice.speaker))
        .chain(view.pieces.iter().filter(|piece| piece.named).map(|piece| &piece.name))
        .chain(view.panels.iter().map(|panel| &panel.title))
        .chain(view.marks.iter().flat_map(|mark| &mark.text))
        .for_each(|text| wording.collect(text, phrases));
    for row in view.panels.iter().flat_map(|panel| &panel.rows) {
        match row {
            Row::Text(text) => wording.collect(text, phrases),
            Row::Items(items) => of_items(items, wording, phrases),
        }
    }
}
