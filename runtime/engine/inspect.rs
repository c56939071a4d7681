//! What `present` and a modder's tools read of a match, beyond the methods that any program has.

use crate::engine::hidden::audit::Audit;
use crate::engine::{Holder, Match, PileRef, seeing};
use crate::rules::{FieldId, Role, Seat, Value};

/// The pieces, the cells that have any variable or status, the seats and the match.
pub fn holders(game: &Match) -> Vec<Holder> {
    let mut holders = game.state.holders(game.seat_count());
    let is_blank = |holder| game.state.variables(holder).is_empty() && game.state.statuses(holder).is_empty();
    holders.retain(|&holder| !matches!(holder, Holder::Cell(_)) || !is_blank(holder));
    holders
}

/// Whether a seat, or a referee, may see a field of something.
pub fn shows(game: &Match, holder: Holder, field: FieldId, viewer: Option<Seat>) -> bool {
    let field = &game.rules.fields[field];
    field.role != Role::Variable
        || viewer.is_none_or(|seat| seeing::allowed(game, field.visible, game.owner_of(holder)).contains(seat))
}

/// The lasting bonus to a stat.
pub fn bonus(game: &Match, holder: Holder, field: FieldId) -> i64 {
    game.state.variable(holder, field).and_then(Value::as_int).unwrap_or(0)
}

/// Every pile of the match.
pub fn piles(game: &Match) -> impl Iterator<Item = PileRef> + '_ {
    game.rules.piles.iter().flat_map(|(pile, definition)| {
        let seats: Vec<_> = if definition.per_seat { game.seats().map(Some).collect() } else { vec![None] };
        seats.into_iter().map(move |seat| PileRef { pile, seat })
    })
}

/// Whether what runs now is no trial, and so will not be taken back.
#[inline]
pub fn is_real(game: &Match) -> bool {
    game.mode.is_real()
}

/// Lets a tool look at a match in the middle of a hook. Scripts can neither write nor roll, no audit
/// hears of it, an agent does not count it as work, and no later question is spared by it.
pub fn aside<T>(game: &mut Match, look: impl FnOnce(&mut Match) -> T) -> T {
    let (mode, labour, openings) = (game.mode, game.state.labour, game.other_openings.clone());
    let (search, listing) = (game.search.take(), std::mem::take(&mut game.listing));
    game.mode.is_looking = true;
    let result = Audit::suspended(game, look);
    (game.mode, game.state.labour, game.other_openings) = (mode, labour, openings);
    (game.search, game.listing) = (search, listing);
    result
}
