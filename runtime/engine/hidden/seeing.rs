//! Who sees what.

use smallvec::SmallVec;

use super::audit::Audit;
use crate::board::{Cell, CellSet};
use crate::engine::flow::event::{Mention, Seen};
use crate::engine::{Actor, Holder, Match, PileRef, Place, stats};
use crate::rules::{Fault, PieceId, Seat, Seats, Value, Visibility, builtin};

/// A cell that a piece or its owner looks from, how far it sees, and who learns of it.
type Eye = (Cell, u32, Seats);

/// The eyes of some seats.
struct Eyes {
    /// In cell order.
    eyes: SmallVec<[Eye; 16]>,
    farthest: u32,
    /// All who learn of what any of them sees.
    teams: Seats,
}

/// Some cells and a distance, to ask only the eyes that are so near to them; none for all.
pub type Near<'a> = Option<(&'a [Cell], u32)>;

impl Match {
    /// No eye sees farther than this.
    pub(in crate::engine) fn farthest_eye(&self) -> u32 {
        if self.fog { self.state.farthest_sight().max(self.rules.uses.sight_of_cells) } else { u32::MAX }
    }

    /// Whether seats see only what their pieces see.
    pub fn has_fog(&self) -> bool {
        self.fog
    }

    /// Whether any seat can fail to see anything.
    #[inline]
    pub fn has_secrets(&self) -> bool {
        self.fog || self.rules.uses.secrets
    }

    /// Whether a status could hide a piece.
    #[inline]
    pub(in crate::engine) fn can_hide(&self) -> bool {
        self.rules.uses.hiding || (self.fog && self.rules.uses.hiding_in_fog)
    }

    /// The seats that see something now.
    ///
    /// # Errors
    /// If a modifier's script fails.
    pub fn seers(&mut self, holder: Holder) -> Result<Seats, Fault> {
        seers_through(self, holder, None)
    }

    pub(in crate::engine) fn owner_of(&self, holder: Holder) -> Option<Seat> {
        match holder {
            // A piece that is gone is not saved, so nothing may depend on whose it was.
            Holder::Piece(id) => Some(self.piece(id)).filter(|piece| piece.life != crate::engine::Life::Gone)?.owner,
            Holder::Seat(seat) => Some(seat),
            Holder::Cell(_) | Holder::Match => None,
        }
    }

    /// On a seat's fork, whether it knows of a piece. Only piles and guesses hold any that it does not.
    pub(crate) fn is_known(&self, seat: Seat, id: PieceId) -> bool {
        let piece = self.piece(id);
        piece.alive()
            && !self.state.hidden_from(id).contains(seat)
            && match piece.place {
                Place::Pile(pile) => (piece.shown | seers_of_pile(self, pile)).contains(seat),
                Place::Carried(carrier) => piece.shown.contains(seat) || self.is_known(seat, carrier),
                Place::Cell(_) | Place::Nowhere => true,
            }
    }
}

/// Whether a seat sees each of some things. In fog that is much quicker than asking one by one.
pub fn sees_each(game: &mut Match, seat: Seat, holders: &[Holder]) -> Result<Vec<bool>, Fault> {
    sees_each_near(game, seat, holders, None)
}

pub fn sees_each_near(game: &mut Match, seat: Seat, holders: &[Holder], near: Near) -> Result<Vec<bool>, Fault> {
    let eyes = game.fog.then(|| eyes(game, game.team(Some(seat)), near)).transpose()?;
    holders.iter().map(|&holder| Ok(seers_through(game, holder, eyes.as_ref())?.contains(seat))).collect()
}

/// Given `eyes`, the answer is right only for their seats.
fn seers_through(game: &mut Match, holder: Holder, eyes: Option<&Eyes>) -> Result<Seats, Fault> {
    match holder {
        _ if !game.has_secrets() => Ok(Seats::ALL),
        Holder::Seat(_) | Holder::Match => Ok(Seats::ALL),
        Holder::Cell(cell) => seers_of_cells(game, &[cell], Seats::NONE, eyes, None),
        Holder::Piece(id) => {
            let piece = game.piece(id);
            let sure = piece.shown | game.team(piece.owner);
            let seers = match (piece.place, seen_within(game, id)) {
                (Place::Pile(pile), _) => return Ok(piece.shown | seers_of_pile(game, pile)),
                (Place::Cell(_), None | Some(1..)) => {
                    seers_of_cells(game, &game.state.cells_of(&piece), sure, eyes, seen_within(game, id))?
                }
                (_, Some(_)) => sure,
                (Place::Nowhere, _) if game.fog && piece.owner.is_some() => sure,
                (Place::Nowhere, _) => Seats::ALL,
                (Place::Carried(carrier), _) => seers_through(game, Holder::Piece(carrier), eyes)?,
            };
            Ok(piece.shown | (seers & !game.state.hidden_from(id)))
        }
    }
}

/// Whether a status hides a piece.
pub fn is_hiding(game: &Match, id: PieceId) -> bool {
    seen_within(game, id).is_some()
}

/// If statuses hide a piece, from how near it is seen all the same.
#[inline]
fn seen_within(game: &Match, id: PieceId) -> Option<u32> {
    let statuses = game.can_hide().then(|| stats::applying(game, Holder::Piece(id)))?;
    let hidings = statuses.into_iter().filter_map(|status| game.rules.statuses[status].hiding);
    hidings.filter(|hiding| game.fog || !hiding.only_in_fog).map(|hiding| hiding.seen_within).min()
}

/// The seats that see which pieces a pile holds.
#[inline]
pub fn seers_of_pile(game: &Match, pile: PileRef) -> Seats {
    allowed(game, game.rules.piles[pile.pile].visible, pile.seat)
}

/// Adds to `seers` those that see any of some cells, from no farther than `within`.
fn seers_of_cells(
    game: &mut Match,
    cells: &[Cell],
    mut seers: Seats,
    eyes: Option<&Eyes>,
    within: Option<u32>,
) -> Result<Seats, Fault> {
    if !game.fog && within.is_none() {
        return Ok(Seats::ALL);
    }
    let Some(Eyes { eyes, farthest, teams }) = eyes else {
        if seers & game.seated() == game.seated() {
            return Ok(seers);
        }
        let others = self::eyes(game, !seers, Some((cells, within.unwrap_or(u32::MAX).min(game.farthest_eye()))))?;
        return seers_of_cells(game, cells, seers, Some(&others), within);
    };
    let board = game.board();
    // A step changes the row by one at most, so only the eyes in some rows need be asked.
    let within = within.unwrap_or(u32::MAX);
    let span = (u64::from(within.min(*farthest)) + 1) * u64::from(board.width());
    for &cell in cells {
        if seers & *teams == *teams {
            break;
        }
        let first = eyes.partition_point(|eye| u64::from(eye.0.0) + span < u64::from(cell.0));
        for &(eye, range, team) in eyes[first..].iter().take_while(|eye| u64::from(eye.0.0) <= u64::from(cell.0) + span)
        {
            if seers & team != team && board.distance(eye, cell) <= range.min(within) && game.sight().clear(eye, cell) {
                seers |= team;
            }
        }
    }
    Ok(seers)
}

fn eyes(game: &mut Match, of: Seats, near: Near) -> Result<Eyes, Fault> {
    let (mut eyes, mut farthest) = (SmallVec::<[Eye; 16]>::new(), 0);
    let nearby = near.and_then(|(cells, within)| game.pieces_near(cells, within, game.pieces().len()));
    for index in 0..nearby.as_deref().unwrap_or(game.pieces()).len() {
        let id = nearby.as_deref().unwrap_or(game.pieces())[index];
        let piece = game.piece(id);
        if piece.cell().is_some()
            && piece.owner.is_some_and(|owner| of.contains(owner))
            && (nearby.is_some() || is_near(game, &game.state.cells_of(&piece), near))
        {
            let sight = |game: &mut Match| if game.fog { game.count(id, builtin::SIGHT) } else { Ok(u32::MAX) };
            let (range, team) = (Audit::suspended(game, sight)?, game.team(piece.owner));
            eyes.extend(game.state.cells_of(&piece).into_iter().map(|cell| (cell, range, team)));
            farthest = farthest.max(range);
        }
    }
    let span = near.map_or(0, |near| near.1).saturating_add(1).saturating_mul(game.board().width());
    let ends = near.and_then(|(cells, _)| Some((cells.iter().min()?.0, cells.iter().max()?.0)));
    let (first, last) =
        ends.map_or((0, u32::MAX), |(first, last)| (first.saturating_sub(span), last.saturating_add(span)));
    let owned = game.state.owners().range(Cell(first)..=Cell(last));
    for (&cell, &owner) in owned.filter(|owned| game.fog && of.contains(*owned.1) && is_near(game, &[*owned.0], near)) {
        let range = game.rules.terrains[game.terrain(cell)].sight.unwrap_or(0);
        eyes.push((cell, range, game.team(Some(owner))));
        farthest = farthest.max(range);
    }
    eyes.sort_unstable_by_key(|eye| eye.0);
    Ok(Eyes { teams: eyes.iter().fold(Seats::NONE, |teams, eye| teams | eye.2), eyes, farthest })
}

pub fn is_near(game: &Match, cells: &[Cell], near: Near) -> bool {
    near.is_none_or(|(others, most)| game.distance_between(cells, others).is_some_and(|distance| distance <= most))
}

/// The cells that a seat's team sees, in order; none where there is no fog.
pub fn cells_in_sight(game: &mut Match, seat: Seat) -> Result<Option<Vec<Cell>>, Fault> {
    game.fog.then(|| cells_seen_near(game, seat, None)).transpose()
}

/// The same for some of its eyes. It is empty where there is no fog.
pub fn cells_seen_near(game: &mut Match, seat: Seat, near: Near) -> Result<Vec<Cell>, Fault> {
    if !game.fog {
        return Ok(Vec::new());
    }
    let mut seen = CellSet::default();
    seen.reset(game.board().slots());
    for (eye, range, _) in eyes(game, game.team(Some(seat)), near)?.eyes {
        game.sight().add_seen(eye, (0, range), &mut seen);
    }
    let mut cells = seen.cells().to_vec();
    cells.sort_unstable();
    Ok(cells)
}

/// The seats that a visibility lets in, for something with this owner.
pub fn allowed(game: &Match, visibility: Visibility, owner: Option<Seat>) -> Seats {
    match visibility {
        Visibility::All => Seats::ALL,
        Visibility::Team => game.team(owner),
        Visibility::Owner => owner.into_iter().collect(),
        Visibility::None => Seats::NONE,
    }
}

/// The seats that see something happen. On a fork nobody reads that, so it is not worked out.
#[inline]
pub fn witnesses(game: &mut Match, holder: Holder) -> Result<Seats, Fault> {
    if !game.mode.is_real() || !game.has_secrets() { Ok(Seats::ALL) } else { game.seers(holder) }
}

#[inline]
pub fn witnesses_of_value(game: &mut Match, value: &Value) -> Result<Seats, Fault> {
    if !game.mode.is_real() || !game.has_secrets() { Ok(Seats::ALL) } else { seers_of_value(game, value) }
}

/// The seats that see every piece and cell in a value.
pub fn seers_of_value(game: &mut Match, value: &Value) -> Result<Seats, Fault> {
    match value {
        Value::Piece(id) => game.seers(Holder::Piece(*id)),
        Value::Cell(cell) => game.seers(Holder::Cell(*cell)),
        Value::List(items) => items.iter().try_fold(Seats::ALL, |seats, item| Ok(seats & seers_of_value(game, item)?)),
        Value::Map(entries) => entries.iter().try_fold(Seats::ALL, |seats, (key, value)| {
            Ok(seats & seers_of_value(game, key)? & seers_of_value(game, value)?)
        }),
        _ => Ok(Seats::ALL),
    }
}

#[inline]
pub fn mention(game: &mut Match, id: PieceId) -> Result<Mention, Fault> {
    Ok(Seen((id, game.piece(id).kind), witnesses(game, Holder::Piece(id))?))
}

#[inline]
pub fn mention_any(game: &mut Match, id: Option<PieceId>) -> Result<Option<Mention>, Fault> {
    id.map(|id| mention(game, id)).transpose()
}

#[inline]
pub fn mention_actor(game: &mut Match, actor: Actor) -> Result<Option<Mention>, Fault> {
    mention_any(game, if let Actor::Piece(id) = actor { Some(id) } else { None })
}
