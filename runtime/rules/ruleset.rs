//! Everything that a set of mods declares, checked and ready to play.

use std::sync::Arc;

use super::*;
use crate::board::{Board, Cell, Costs, Edge, EdgeId, TerrainId};

/// The immutable result of loading a set of mods.
#[derive(Debug)]
pub struct Ruleset {
    /// A hash of every file that went into it.
    pub hash: String,
    /// The mods, in load order.
    pub mods: Vec<ModInfo>,
    /// The game's names.
    pub label: Label,
    /// The game's frame.
    pub game: Game,
    /// Stats, properties and variables.
    pub fields: Fields,
    /// Kinds of piece.
    pub kinds: Catalog<KindId, Kind>,
    /// Kinds of terrain. There is always at least one.
    pub terrains: Catalog<TerrainId, Terrain>,
    /// Kinds of edge.
    pub edges: Catalog<EdgeId, EdgeKind>,
    /// The variable of each cell that holds the number of its owner.
    pub(crate) cell_owner: FieldId,
    /// The variables of each piece that hold a name and a picture of its own.
    pub(crate) own_name: FieldId,
    pub(crate) portrait: FieldId,
    /// Movement classes.
    pub(crate) movements: Catalog<MovementId, Movement>,
    /// Statuses.
    pub statuses: Catalog<StatusId, Status>,
    /// Abilities, commands and answers.
    pub verbs: Catalog<VerbId, Verb>,
    /// The verbs that a seat is offered in its turn.
    pub(crate) seat_verbs: Vec<VerbId>,
    /// Piles.
    pub piles: Catalog<PileId, Pile>,
    /// Named effects.
    pub(crate) effects: Catalog<EffectId, HookId>,
    /// Events that mods declared, each with the template of its text.
    pub(crate) signals: Catalog<SignalId, Arc<str>>,
    /// Win conditions.
    pub(crate) victories: Catalog<VictoryId, Victory>,
    /// Claims that must hold after every command, for tests and simulations to check.
    pub(crate) invariants: Vec<(Label, HookId)>,
    /// What brings a match of an older version of a mod up to date, by load order and then version.
    pub(crate) migrations: Vec<Migration>,
    /// Scenarios. There is always at least one.
    pub scenarios: Catalog<ScenarioId, Scenario>,
    /// For each scenario: itself and those that it is `like`, whose victories and triggers it shares.
    pub(crate) lineages: Vec<Vec<ScenarioId>>,
    /// The mods' AIs, and last the stock AI.
    pub ais: Catalog<AiId, Ai>,
    /// Who listens to each topic, in the order in which they run.
    pub(crate) listeners: Vec<Vec<Listener>>,
    /// Where each hook was written.
    pub(crate) hooks: Vec<Span>,
    /// What each terrain costs a piece with no movement class.
    pub(crate) base_costs: Costs,
    /// For each terrain, whether it blocks sight.
    pub(crate) opaque: Vec<bool>,
    /// What the definitions make possible, so that a match need not look for what cannot be there.
    pub(crate) uses: Uses,
}

/// Features that some definition uses.
#[derive(Clone, Copy, Debug, Default)]
pub struct Uses {
    /// A pile, variable or status that some seat cannot see, a status that hides its bearer, or a secret verb.
    pub secrets: bool,
    /// Any of those but a pile.
    pub secrets_outside_piles: bool,
    /// A status that hides its bearer.
    pub hiding: bool,
    /// One that does so only in fog. It counts for none of the others.
    pub hiding_in_fog: bool,
    /// Such a status that a kind of piece or of terrain brings, so that nobody sees it applied.
    pub innate_hiding: bool,
    /// A secret verb.
    pub secret_verbs: bool,
    /// One that can be used without being asked for.
    pub secret_commands: bool,
    /// One of those, or a variable or status that some seats see and others do not.
    pub private_state: bool,
    /// Terrain that gives statuses.
    pub terrain_traits: bool,
    /// Pieces that give statuses to their carrier.
    pub grants: bool,
    /// A status with an aura, or one that watches others.
    pub auras_or_watchers: bool,
    /// A status that forbids moving or acting.
    pub forbidding: bool,
    /// A status that gives a movement class.
    pub movement_statuses: bool,
    /// An ability of pieces.
    pub abilities: bool,
    /// The range of the widest aura.
    pub widest_aura: u32,
    /// No two cells of a piece are farther apart.
    pub widest_footprint: u32,
    /// The most sight that any kind has, and the most points and percent that statuses can add; none if a script can.
    pub sight: Option<[i64; 3]>,
    /// The farthest that an owned cell sees.
    pub sight_of_cells: u32,
}

/// A function that runs once on a match which was played under an earlier version of its mod.
#[derive(Clone, Debug)]
pub struct Migration {
    /// The id of the mod.
    pub owner: String,
    /// The version that brought the change.
    pub version: semver::Version,
    /// The function.
    pub hook: HookId,
}

/// One mod of a ruleset.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct ModInfo {
    /// Its id.
    pub id: String,
    /// Its version.
    pub version: semver::Version,
    /// A hash of its files.
    pub hash: String,
}

impl Ruleset {
    /// Works out what follows from the definitions: `uses`, `seat_verbs`, and which stats change.
    pub(crate) fn take_stock(&mut self) {
        let statuses = || self.statuses.iter().map(|(_, status)| status);
        for status in statuses() {
            let auras = status.aura.iter().flat_map(|aura| &aura.modifiers).map(|modifier| (modifier, true));
            for (modifier, of_aura) in status.modifiers.iter().map(|modifier| (modifier, false)).chain(auras) {
                let field = &mut self.fields[modifier.field];
                field.modified = true;
                field.volatile |= of_aura || modifier.hook.is_some();
            }
        }
        let always_hides = |status: &Status| status.hiding.is_some_and(|hiding| !hiding.only_in_fog);
        let hiding = statuses().any(always_hides);
        let visibilities =
            || statuses().map(|status| status.visible).chain(self.fields.iter().map(|(_, field)| field.visible));
        let secret_verbs = self.verbs.iter().any(|(_, verb)| verb.secret);
        let secret_commands = self.verbs.iter().any(|(_, verb)| verb.secret && !verb.asked);
        let secrets_outside_piles = hiding || secret_verbs || visibilities().any(|visible| visible != Visibility::All);
        let of_kinds = self.kinds.iter().flat_map(|(_, kind)| kind.traits.iter().chain(&kind.grants));
        let mut innate = of_kinds.chain(self.terrains.iter().flat_map(|(_, terrain)| &terrain.traits));
        let innate_hiding = innate.any(|&status| always_hides(&self.statuses[status]));
        drop(innate);
        let mut modifiers = statuses()
            .flat_map(|status| status.modifiers.iter().chain(status.aura.iter().flat_map(|aura| &aura.modifiers)))
            .filter(|modifier| modifier.field == builtin::SIGHT);
        let own_sight = self.kinds.iter().filter_map(|(_, kind)| kind.values[builtin::SIGHT.index()].as_int()).max();
        let sight = modifiers.try_fold([own_sight.unwrap_or(0), 0, 0_i64], |[own, add, percent], modifier| {
            let more = |sum: i64, term: i64| sum.saturating_add(term.max(0));
            modifier.hook.is_none().then(|| [own, more(add, modifier.add), more(percent, modifier.percent)])
        });
        drop(modifiers);
        let offsets = self.kinds.iter().flat_map(|(_, kind)| kind.footprint.iter().flatten());
        let widest_footprint = 2 * offsets.map(|(x, y)| x.unsigned_abs() + y.unsigned_abs()).max().unwrap_or(0);
        self.uses = Uses {
            widest_footprint,
            sight,
            sight_of_cells: self.terrains.iter().filter_map(|(_, terrain)| terrain.sight).max().unwrap_or(0),
            innate_hiding,
            secret_verbs,
            secret_commands,
            private_state: secret_commands
                || visibilities().any(|visible| matches!(visible, Visibility::Team | Visibility::Owner)),
            secrets: secrets_outside_piles || self.piles.iter().any(|(_, pile)| pile.visible != Visibility::All),
            secrets_outside_piles,
            hiding,
            hiding_in_fog: statuses().any(|status| status.hiding.is_some_and(|hiding| hiding.only_in_fog)),
            movement_statuses: statuses().any(|status| status.movement.is_some()),
            terrain_traits: self.terrains.iter().any(|(_, terrain)| !terrain.traits.is_empty()),
            grants: self.kinds.iter().any(|(_, kind)| !kind.grants.is_empty()),
            auras_or_watchers: statuses().any(|status| status.watches || status.aura.is_some()),
            forbidding: statuses().any(|status| status.forbids_moving || status.forbids_acting),
            abilities: self.verbs.iter().any(|(_, verb)| verb.by_piece),
            widest_aura: statuses().filter_map(|status| Some(status.aura.as_ref()?.range)).max().unwrap_or(0),
        };
        let mut backs = std::collections::BTreeMap::new();
        for kind in self.kinds.iter_mut() {
            let next = backs.len();
            kind.look_alikes = *backs.entry(kind.back.clone()).or_insert(next);
        }
        self.seat_verbs =
            self.verbs.iter().filter(|(_, verb)| !verb.by_piece && !verb.asked).map(|(id, _)| id).collect();
    }

    pub(crate) fn is_stock(&self, ai: AiId) -> bool {
        ai.index() + 1 == self.ais.ids().len()
    }

    /// Whether any kind of piece is a unit.
    pub(crate) fn has_units(&self) -> bool {
        self.kinds.iter().any(|(_, kind)| kind.category == Category::Unit)
    }

    /// Who listens to a topic, in the order in which they run.
    #[inline]
    pub(crate) fn listening(&self, topic: Topic) -> &[Listener] {
        &self.listeners[usize::from(topic.0)]
    }

    /// The map that a scenario is played on.
    pub fn map(&self, scenario: ScenarioId) -> &Arc<Map> {
        &self.scenarios[scenario].map
    }

    /// Checks that a scenario's map can be played on. One that was given in place of its own may
    /// suit the legend of one scenario and not of another.
    ///
    /// # Errors
    /// As for [`Map::check`].
    pub fn check_map(&self, scenario: ScenarioId) -> Result<(), Fault> {
        let label = self.scenarios.label(scenario);
        self.map(scenario).check(Some(&*label.id).filter(|_| label.span != self.label.span))
    }

    /// What each terrain costs a movement class, or a piece with none.
    #[inline]
    pub fn costs(&self, movement: Option<MovementId>) -> &Costs {
        movement.map_or(&self.base_costs, |movement| &self.movements[movement].costs)
    }

    /// How far one step of a new piece of a kind may rise, and how far it may fall.
    pub(crate) fn limits_of(&self, kind: KindId) -> (u32, u32) {
        let kind = &self.kinds[kind];
        self.limits(kind.movement, |field| kind.values[field.index()].as_int().unwrap_or(0))
    }

    /// The same for a movement class, given the stats that it may name.
    pub(crate) fn limits(&self, class: Option<MovementId>, stat: impl Fn(FieldId) -> i64) -> (u32, u32) {
        let limit = |bound| match bound {
            None => u32::MAX,
            Some(Bound::Fixed(levels)) => levels,
            Some(Bound::Stat(field)) => stat(field).clamp(0, i32::MAX.into()) as u32,
        };
        let class = class.map(|class| &self.movements[class]);
        (limit(class.and_then(|class| class.climb)), limit(class.and_then(|class| class.drop)))
    }

    /// An edge of a kind between two cells.
    pub fn edge(&self, board: &Board, ends: [Cell; 2], kind: EdgeId, one_way: bool) -> Edge {
        Edge::new(board, ends, kind, one_way, self.edges[kind].opaque)
    }

    /// An error in what a hook returned, placed at the hook.
    pub(crate) fn blame(&self, hook: HookId, message: impl Into<String>) -> Fault {
        Diagnostic::new(message).at(&self.hooks[hook.0 as usize])
    }
}
