//! Which cells a piece could strike in its next turn.
//!
//! [`within_range`] is quick enough for an AI, and goes by range, sight, cooldowns and `usable`.
//! [`by_the_rules`] is for players: it also puts a target on each cell to ask `allow`, and tries
//! abilities out to find the blasts.

use smallvec::SmallVec;

use crate::board::{Cell, CellSet, threatened};
use crate::engine::obstacles::User;
use crate::engine::state::{Activity, Change};
use crate::engine::{
    Holder, Luck, Match, Piece, Place, Relation, actors, asking, dice, execute, impact, listing, obstacles, paths,
    placing, readiness, resolve,
};
use crate::rules::{Argument, ArgumentType, Category, Choices, Fault, PieceId, Value, VerbId};

/// After so many targets have been set up for one piece, the rest of its threat goes by range.
const MOST_PROBES: usize = 20_000;

type Stand = (Cell, u32);

/// Fills `cells` with those on which a piece could aim an ability at an enemy after a fresh move.
///
/// # Errors
/// If a script fails.
pub fn within_range(game: &mut Match, id: PieceId, cells: &mut CellSet) -> Result<(), Fault> {
    let (rules, stands) = (game.rules.clone(), stands(game, id, cells)?);
    let mut ranges = SmallVec::<[(u32, u32, bool); 4]>::new();
    for verb in ready_abilities(game, id).into_iter().filter(|_| !stands.is_empty()) {
        let Some(argument) = rules.verbs[verb].arguments.first().filter(|first| first.sort == ArgumentType::Enemy)
        else {
            continue;
        };
        if rules.verbs[verb].usable.is_some() {
            for &stand in &stands {
                from_stand(game, id, stand, |game| match is_usable(game, id, verb)? {
                    true => add_ring(game, id, argument, cells),
                    false => Ok(()),
                })?;
            }
            continue;
        }
        let (min, max) = obstacles::range_of(game, argument, Some(id))?.unwrap_or((0, u32::MAX));
        // Overlapping rings are merged, so that no cell is looked at twice.
        let overlaps = |known: &&mut (u32, u32, bool)| {
            min <= known.1.saturating_add(1) && known.0 <= max.saturating_add(1) && known.2 == argument.needs_sight
        };
        match ranges.iter_mut().find(overlaps) {
            Some(known) => (known.0, known.1) = (known.0.min(min), known.1.max(max)),
            None => ranges.push((min, max, argument.needs_sight)),
        }
    }
    threatened(&game.sight(), &stands, &ranges, cells);
    Ok(())
}

/// Fills `cells` with those on which one of a piece's enemies could be struck, or caught in a harmful area.
///
/// # Errors
/// If a script fails.
pub fn by_the_rules(game: &mut Match, id: PieceId, cells: &mut CellSet) -> Result<(), Fault> {
    let stands = stands(game, id, cells)?;
    let mut prober = Prober { id, probes: probes(game, id), probes_left: MOST_PROBES, cells, is_harmful: None };
    for verb in ready_abilities(game, id) {
        let first = game.rules.verbs[verb].arguments.first();
        prober.is_harmful = first.is_some_and(|first| first.sort == ArgumentType::Enemy).then_some(true);
        for &stand in &stands {
            if prober.is_harmful != Some(false) {
                from_stand(game, id, stand, |game| prober.add(game, verb))?;
            }
        }
    }
    Ok(())
}

/// Empties `cells`, and lists where a piece could stand after a fresh move; nowhere if it cannot act.
fn stands(game: &mut Match, id: PieceId, cells: &mut CellSet) -> Result<SmallVec<[Stand; 64]>, Fault> {
    cells.reset(game.board().slots());
    if readiness::forbidding(game, id, |status| status.forbids_acting).is_some() {
        return Ok(SmallVec::new());
    }
    let budget = readiness::full_move(game, id)?;
    let stands = paths::search_from(game, id, &[], |search, rule, start| search.reach(rule, start, budget).into());
    Ok(stands?.unwrap_or_default())
}

/// Those that are not cooling down in the round of the piece's next turn.
fn ready_abilities(game: &Match, id: PieceId) -> SmallVec<[VerbId; 8]> {
    let holder = Holder::Piece(id);
    let acts_this_round =
        || game.active().into_iter().chain(game.upcoming()).any(|actor| actors::acts_for(game, actor, holder));
    let is_ready = |ready| ready == game.round() + 1 && !acts_this_round();
    let mut abilities = game.abilities(id);
    abilities.retain(|&mut verb| {
        !game.rules.verbs[verb].asked && obstacles::ready_in(game, holder, verb).is_none_or(is_ready)
    });
    abilities
}

/// Runs `look` on a fork in which a piece has just come to a cell in a fresh turn.
fn from_stand(
    game: &mut Match,
    id: PieceId,
    (cell, spent): Stand,
    look: impl FnOnce(&mut Match) -> Result<(), Fault>,
) -> Result<(), Fault> {
    game.try_out(|game| {
        placing::rewrite(game, id, Piece { place: Place::Cell(cell), ..game.piece(id) });
        game.state.write(Change::Activity(id, Activity { spent, ..Activity::default() }));
        game.state.write(Change::Cooldowns(Holder::Piece(id), Vec::new()));
        look(game)
    })
}

fn is_usable(game: &mut Match, id: PieceId, verb: VerbId) -> Result<bool, Fault> {
    let Some(seat) = game.piece(id).owner else { return Ok(true) };
    Ok(obstacles::to_using(game, User { seat, piece: Some(id) }, verb)?.is_none())
}

/// Adds the cells that are in an argument's range and sight from where the piece stands.
fn add_ring(game: &mut Match, id: PieceId, argument: &Argument, cells: &mut CellSet) -> Result<(), Fault> {
    let (min, max) = obstacles::range_of(game, argument, Some(id))?.unwrap_or((0, u32::MAX));
    let held: SmallVec<[Stand; 4]> = game.cells_of(id).into_iter().map(|cell| (cell, 0)).collect();
    threatened(&game.sight(), &held, &[(min, max, argument.needs_sight)], cells);
    Ok(())
}

/// One enemy unit of each kind. A large one would be hit by way of a neighbouring cell, so it serves only if all are.
fn probes(game: &Match, id: PieceId) -> Vec<PieceId> {
    let mut probes: Vec<_> = game.pieces().to_vec();
    probes.retain(|&other| {
        let piece = game.piece(other);
        piece.cell().is_some()
            && game.rules.kinds[piece.kind].category == Category::Unit
            && game.relation(game.piece(id).owner, piece.owner) == Relation::Enemy
    });
    probes.sort_by_key(|&probe| game.piece(probe).kind);
    probes.dedup_by_key(|probe| game.piece(*probe).kind);
    if probes.iter().any(|&probe| game.only_cell(probe).is_some()) {
        probes.retain(|&probe| game.only_cell(probe).is_some());
    }
    probes
}

struct Prober<'a> {
    id: PieceId,
    probes: Vec<PieceId>,
    probes_left: usize,
    cells: &'a mut CellSet,
    /// Whether the ability that is being looked at harms enemies, once that is known.
    is_harmful: Option<bool>,
}

impl Prober<'_> {
    /// Adds what an ability threatens from where the piece stands.
    fn add(&mut self, game: &mut Match, verb: VerbId) -> Result<(), Fault> {
        let rules = game.rules.clone();
        let mut targets = Vec::new();
        match rules.verbs[verb].arguments.first() {
            _ if !is_usable(game, self.id, verb)? => {}
            Some(first) if matches!(first.sort, ArgumentType::Enemy | ArgumentType::Piece) => {
                return self.add_aimed(game, verb, first);
            }
            Some(first) if first.sort.is_cell() => listing::targets(game, self.id, verb, &mut targets)?,
            None if rules.verbs[verb].area.is_some() => targets.push(Value::Nil),
            _ => {}
        }
        for target in targets {
            let covered = self.covered(game, verb, &target);
            let arguments = Some(target).filter(|target| *target != Value::Nil);
            let own = game.cells_of(self.id);
            if let (None, Some(&cell)) = (self.is_harmful, covered.iter().find(|cell| !own.contains(cell))) {
                self.find_out_harm(game, verb, cell, |_| arguments.clone())?;
            }
            covered.into_iter().filter(|_| self.is_harmful == Some(true)).for_each(|cell| self.cells.insert(cell));
        }
        Ok(())
    }

    /// The same for an ability that is aimed at a piece.
    fn add_aimed(&mut self, game: &mut Match, verb: VerbId, argument: &Argument) -> Result<(), Fault> {
        let (id, mut ring) = (self.id, CellSet::default());
        ring.reset(game.board().slots());
        add_ring(game, id, argument, &mut ring)?;
        let has_area = game.rules.verbs[verb].area.is_some();
        let goes_by_range = argument.allow.is_none() && matches!(argument.choices, Choices::Board);
        for &cell in ring.cells() {
            if self.cells.contains(cell) && !has_area {
                continue;
            }
            if self.is_harmful.is_none() {
                self.find_out_harm(game, verb, cell, |probe| Some(probe.into()))?;
            }
            let is_allowed = |game: &mut Match, probe: PieceId| {
                Ok(obstacles::can_target(game, id, verb, &probe.into())?.then_some(()))
            };
            let is_unasked = goes_by_range || self.probes.is_empty() || self.probes_left == 0;
            if self.is_harmful == Some(true) && (is_unasked || self.with_probe_on(game, cell, is_allowed)?.is_some()) {
                self.covered(game, verb, &cell.into()).into_iter().for_each(|cell| self.cells.insert(cell));
            }
        }
        Ok(())
    }

    fn covered(&self, game: &Match, verb: VerbId, target: &Value) -> Vec<Cell> {
        match (game.rules.verbs[verb].area, target) {
            (Some(area), _) => execute::covered(game, area, Some(self.id), Some(target)),
            (None, &Value::Cell(cell)) => vec![cell],
            (None, _) => Vec::new(),
        }
    }

    /// Uses an ability with an enemy on a cell. It stays unknown whether it harms if it cannot be used so.
    fn find_out_harm(
        &mut self,
        game: &mut Match,
        verb: VerbId,
        cell: Cell,
        arguments: impl Fn(PieceId) -> Option<Value>,
    ) -> Result<(), Fault> {
        let id = self.id;
        let harms = |game: &mut Match, probe| {
            resolve::open_work(game);
            let (first, mut impacts) = (game.event_count(), impact::Impacts::default());
            let used = execute::use_ability(game, id, verb, arguments(probe).as_slice());
            match used.and_then(|is_used| resolve::run(game).map(|_| is_used)) {
                Ok(false) => return Ok(None),
                Err(fault) if !asking::is_waiting(&fault) => return Err(fault),
                _ => {}
            }
            impact::since(game, first, &mut impacts);
            Ok(Some(impacts.iter().filter(|impact| impact.piece == probe).any(|impact| {
                impact.hp < 0
                    || impact.died
                    || impact.gained.iter().any(|&status| game.rules.statuses[status].leaning() < 0)
            })))
        };
        self.is_harmful = dice::with_luck(game, Luck::Midpoint, |game| self.with_probe_on(game, cell, harms))?;
        Ok(())
    }

    /// Puts each probe in turn on a cell, in place of what stands there, until `look` finds something.
    fn with_probe_on<T>(
        &mut self,
        game: &mut Match,
        cell: Cell,
        mut look: impl FnMut(&mut Match, PieceId) -> Result<Option<T>, Fault>,
    ) -> Result<Option<T>, Fault> {
        let other = game.state.solid_on(cell);
        for &probe in self.probes.iter().take(if other == Some(self.id) { 0 } else { self.probes_left }) {
            self.probes_left -= 1;
            let found = game.try_out(|game| {
                if let Some(other) = other.filter(|&other| other != probe) {
                    placing::rewrite(game, other, Piece { place: Place::Nowhere, ..game.piece(other) });
                }
                if !paths::has_room(game, probe, &game.piece(probe), cell) {
                    return Ok(None);
                }
                placing::rewrite(game, probe, Piece { place: Place::Cell(cell), ..game.piece(probe) });
                look(game, probe)
            })?;
            if found.is_some() {
                return Ok(found);
            }
        }
        Ok(None)
    }
}
