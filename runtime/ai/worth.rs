//! What a piece is worth, judged from the rules alone, and what a plan has done to that.

use std::collections::BTreeMap;

use crate::engine::{Holder, Impacts, Match, impact, stats};
use crate::rules::{Category, Fault, FieldId, Id, PieceId, Role, Ruleset, Scope, Seat, StatusId, builtin};

/// How much of a lasting status's effect one that runs out has. Its turns do not count, so renewing it is no gain.
const PASSING: f64 = 0.4;
/// What a card or an item is worth, against a typical unit.
const TRINKET: f64 = 0.1;

/// The stats of a typical unit, against which pieces are measured.
pub(super) struct Yardstick {
    health: f64,
    /// Each other stat, with its typical value and the power by which it counts. More is taken to be better.
    stats: Vec<(FieldId, f64, f64)>,
}

#[derive(Clone, Copy)]
pub(super) struct Appraisal {
    pub owner: Option<Seat>,
    /// What its kind, stats and statuses make of it, where a typical unit has 1.
    pub might: f64,
    /// The same, less what its wounds take away.
    pub worth: f64,
}

impl Yardstick {
    pub fn of(rules: &Ruleset) -> Self {
        let typical = |field: FieldId| {
            let units = rules.kinds.iter().filter(|(_, kind)| kind.category == Category::Unit);
            let values: Vec<_> = units.map(|(_, kind)| kind.values[field.index()].as_int().unwrap_or(0)).collect();
            values.iter().map(|&value| value.max(0) as f64).sum::<f64>() / values.len().max(1) as f64
        };
        let power = |field| match field {
            builtin::ACTIONS => 1.0,
            builtin::SIGHT => 0.1,
            _ => 0.5,
        };
        let stats = rules.fields.of(Scope::Piece).filter(|(_, field)| matches!(field.role, Role::Stat { .. }));
        let stats = stats.map(|(id, _)| id).filter(|&id| id != builtin::MAX_HP);
        Self {
            health: typical(builtin::MAX_HP).max(1.0),
            stats: stats.map(|id| (id, typical(id), power(id))).collect(),
        }
    }

    /// What comes of where a piece stands, such as terrain and auras, is no part of it.
    pub fn appraise(&self, game: &mut Match, id: PieceId) -> Result<Appraisal, Fault> {
        let (piece, rules, holder) = (game.piece(id), game.rules().clone(), Holder::Piece(id));
        if !piece.alive() {
            return Ok(Appraisal { owner: piece.owner, might: 0.0, worth: 0.0 });
        }
        let own = own_statuses(game, id);
        let mut stat = |field| {
            let (mut value, mut percent) = (stats::unmodified(game, holder, field) as f64, 100.0);
            if !own.is_empty() {
                stats::for_each_modifier(game, holder, field, |status, add, more| {
                    let share = own.iter().find(|entry| entry.0 == status).map_or(0.0, |entry| entry.1);
                    (value, percent) = (value + share * add as f64, percent + share * more as f64);
                })?;
            }
            Ok::<_, Fault>((value * percent / 100.0).max(0.0))
        };
        let max_hp = stat(builtin::MAX_HP)?;
        let mut might = match rules.kinds[piece.kind].category {
            _ if max_hp > 0.0 => max_hp / self.health,
            Category::Card | Category::Item => TRINKET,
            Category::Unit | Category::Piece => 1.0,
        };
        for &(field, typical, power) in self.stats.iter().filter(|_| max_hp > 0.0) {
            // The floor keeps a stat of 0 from making a piece worthless.
            let floor = typical / 2.0 + 1.0;
            might *= libm::pow((stat(field)? + floor) / (typical + floor), power);
        }
        for (status, share) in own.iter().map(|&(status, share)| (&rules.statuses[status], share)) {
            let gifts = 0.15 * f64::from(status.hiding.is_some()) + 0.1 * status.abilities.len() as f64;
            might *= 1.0 + share * gifts;
            might *= 1.0 - share * (0.7 * f64::from(status.forbids_acting) + 0.25 * f64::from(status.forbids_moving));
        }
        // The last points of health count most, so a side gangs up on the weak and heals its own.
        let health = if max_hp > 0.0 { (game.hp(id)?.max(0) as f64 / max_hp).min(1.0).sqrt() } else { 1.0 };
        Ok(Appraisal { owner: piece.owner, might, worth: might * (0.25 + 0.75 * health) })
    }
}

/// The statuses that go where a piece goes, each with how much of its effect counts.
fn own_statuses(game: &Match, id: PieceId) -> Vec<(StatusId, f64)> {
    let kinds = &game.rules().kinds;
    let grants = game.carried(id).iter().flat_map(|&item| &kinds[game.piece(item).kind].grants);
    let mut own: Vec<_> = kinds[game.piece(id).kind].traits.iter().chain(grants).map(|&status| (status, 1.0)).collect();
    let applied = game.applied(Holder::Piece(id)).iter();
    own.extend(applied.map(|applied| (applied.status, if applied.turns.is_some() { PASSING } else { 1.0 })));
    own.sort_by_key(|entry| entry.0);
    own.dedup_by_key(|entry| entry.0);
    own
}

/// The pieces as they were when a decision began, worked out when first wanted.
pub(super) struct Baseline {
    /// The journal's mark then.
    pub mark: usize,
    yardstick: Option<Yardstick>,
    /// With the statuses that each bore.
    before: BTreeMap<PieceId, (Appraisal, Vec<StatusId>)>,
}

impl Baseline {
    pub fn new(game: &mut Match) -> Self {
        Self { mark: game.journal_mark(), yardstick: None, before: BTreeMap::new() }
    }

    /// A piece then and now.
    pub fn compare(&mut self, game: &mut Match, id: PieceId) -> Result<[Appraisal; 2], Fault> {
        let yardstick = self.yardstick.get_or_insert_with(|| Yardstick::of(game.rules()));
        if !self.before.contains_key(&id) {
            let borne = |game: &Match| game.applied(Holder::Piece(id)).iter().map(|applied| applied.status).collect();
            let then = game.at_mark(self.mark, |game| yardstick.appraise(game, id).map(|then| (then, borne(game))))?;
            self.before.insert(id, then);
        }
        Ok([self.before[&id].0, yardstick.appraise(game, id)?])
    }

    /// Adds to `impacts` what has changed of each piece's owner and might, and which statuses are only renewed.
    pub fn add_shifts(&mut self, game: &mut Match, impacts: &mut Impacts) -> Result<(), Fault> {
        for id in game.pieces_reshaped_since(self.mark) {
            let [then, now] = self.compare(game, id)?;
            if then.might > 0.0 && now.might > 0.0 {
                let impact = impact::of_piece(impacts, id, game.piece(id).kind);
                impact.might = (100.0 * (now.might / then.might - 1.0)).round() as i64;
                impact.former_owner = (then.owner != now.owner).then_some(then.owner);
                impact.renewed =
                    impact.gained.iter().copied().filter(|gained| self.before[&id].1.contains(gained)).collect();
            }
        }
        Ok(())
    }
}
