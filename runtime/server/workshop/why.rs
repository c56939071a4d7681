//! Why a line of the log, a number on a card or an AI's move came out as it did. Any page may ask, and is told what
//! its seat may know.

use super::protocol::{Decision, LineWhy, PieceWhy, WhyAsk, WorkshopAnswer as Answer};
use super::tasks::{Context, Finish};
use crate::engine::{Match, Rejection};
use crate::lab::{Past, Probe};
use crate::present::Wording;
use crate::rules::{PieceId, Seat, message};
use crate::server::protocol::stale;
use crate::server::table::Table;
use crate::session::{Client, Player, Refusal, Session};

/// The fields of an event that name the pieces whose stats may have had a part in it.
const PARTIES: [&str; 3] = ["by", "piece", "target"];

/// What a worker does with a probe.
type Explanation = Box<dyn FnOnce(&Probe) -> Result<Finish, Refusal> + Send>;

/// Takes what a question needs of the match, and returns the work that answers it. A `viewer` of none is told all.
pub fn explain(
    ask: WhyAsk,
    table: &mut Table,
    client: Client,
    viewer: Option<Seat>,
) -> Result<impl FnOnce(Context) -> Result<Finish, Refusal> + use<>, Refusal> {
    let (log_of, session) = (client.viewer(&table.host), &mut table.host);
    let explanation = match ask {
        WhyAsk::Line(index) => line(LogLine::find(session, log_of, index, viewer)?, viewer),
        WhyAsk::Decision(index) => decision(LogLine::find(session, log_of, index, viewer)?.past, viewer),
        WhyAsk::Piece(id) => {
            let (piece, state) = (PieceId::parse(&id), session.game.snapshot());
            let piece = piece.ok_or_else(|| message!("refusal-unseen-piece", id = id))?;
            Box::new(move |probe: &Probe| {
                let why = piece_why(probe, &mut probe.restore(&state)?, piece, viewer)?;
                Ok(Finish::with(Answer::Piece(why.into())))
            })
        }
    };
    let pack = if client == Client::Screen { session.pack().clone() } else { session.pack().without_paths() };
    Ok(move |context: Context| explanation(context.probe.of(&pack)?))
}

struct LogLine {
    /// The command that brought it about.
    past: Past,
    /// Its position among the events of that command that the viewer sees.
    event: usize,
}

impl LogLine {
    /// `index` counts in the log of one seat, which has fewer lines than a viewer who is told all.
    fn find(session: &mut Session, log_of: Option<Seat>, index: usize, viewer: Option<Seat>) -> Result<Self, Refusal> {
        let report = session.log().filter(|report| report.seen_by(log_of).is_some()).nth(index).ok_or_else(stale)?;
        let found = session.commands().enumerate().find_map(|(position, played)| {
            let mut seen = played.events.iter().filter(|other| other.seen_by(viewer).is_some());
            Some((position, seen.position(|other| std::ptr::eq(other, report))?))
        });
        let (position, event) = found.ok_or_else(|| message!("refusal-why-no-command"))?;
        Ok(Self { past: Past::of(session, position)?, event })
    }
}

fn line(LogLine { past, event }: LogLine, viewer: Option<Seat>) -> Explanation {
    Box::new(move |probe| {
        let (why, mut before) = (probe.why_played(&past, viewer)?, probe.match_before(&past)?);
        let seen = past.played.events.iter().filter_map(|report| report.seen_by(viewer)).nth(event);
        let mut ids: Vec<_> = PARTIES.iter().filter_map(|&field| PieceId::parse(seen?[field].as_str()?)).collect();
        ids.dedup();
        // A piece that the command made, or brought into sight, had no stats before it.
        let parties = ids.into_iter().filter_map(|id| piece_why(probe, &mut before, id, viewer).ok()).collect();
        // Another seat's command may name what is hidden.
        let is_told = !why.is_guarded || viewer == Some(past.played.seat);
        Ok(Finish::new(move |_, wording: &Wording| {
            Ok(Answer::Line(Box::new(LineWhy {
                command: is_told.then_some((past.played.seat, past.played.command)),
                by_agent: is_told && past.player != Player::Human,
                event: why.is_as_played.then_some(event),
                lines: wording.log_lines(&why.events.iter().collect::<Vec<_>>()).collect(),
                why,
                parties,
            })))
        }))
    })
}

fn decision(past: Past, viewer: Option<Seat>) -> Explanation {
    Box::new(move |probe| {
        // A seat would see its own past under rules that may since have been edited to show more.
        if viewer.is_some() && past.player == Player::Human {
            return Err(message!("refusal-why-hidden").into());
        }
        let (why, view) = (probe.why_decided(&past, viewer)?, probe.match_before(&past)?.view(viewer)?);
        Ok(Finish::new(move |_, wording: &Wording| {
            let stand_ins = why.stand_ins.iter().map(|hidden| wording.say(hidden)).collect();
            Ok(Answer::Decision(Box::new(Decision { why, view, stand_ins })))
        }))
    })
}

fn piece_why(probe: &Probe, game: &mut Match, piece: PieceId, viewer: Option<Seat>) -> Result<PieceWhy, Rejection> {
    let unseen = || Rejection::Refused(message!("refusal-unseen-piece", id = piece.to_string()));
    let view = game.view(viewer)?.pieces.into_iter().find(|view| view.id == piece.to_string()).ok_or_else(unseen)?;
    Ok(PieceWhy { piece: view, stats: probe.why_stats(game, piece, viewer)? })
}
