//! The definitions of a match in a player's language, for a client's rules page and inspect cards.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::Value as Json;

use super::json::to_json;
use super::wording::{Phrases, Wording};
use crate::engine::{Match, setup};
use crate::rules::{self, Bound, Catalog, Id, Order, Role, Ruleset, ScenarioId, Scope, Seat, Value, Visibility};

/// What every seat may know before play: the rules, the scenario and the teams. It holds no seed.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Rulebook {
    game: Label,
    scenario: Label,
    rounds: u32,
    /// Whether the scenario is a scene between battles, which passes on with no result.
    interlude: bool,
    /// The name and the version of each.
    mods: Vec<(String, String)>,
    #[cfg_attr(test, ts(type = r#""sides" | "initiative" | "seats" | "timeline""#))]
    order: &'static str,
    zones: bool,
    teams: Vec<Vec<Seat>>,
    /// The names of the scenario's options, by the cells that they name.
    landmarks: BTreeMap<String, String>,
    victories: Vec<Label>,
    fields: Vec<FieldEntry>,
    kinds: Vec<Kind>,
    terrains: Vec<Terrain>,
    edges: Vec<EdgeKind>,
    statuses: Vec<Status>,
    abilities: Vec<Ability>,
    piles: Vec<Label>,
    /// The ids of the piles that each seat has, and keeps from its rivals.
    hands: Vec<String>,
    /// For the values of fields, and the map's tags.
    phrases: Phrases,
}

/// What a definition is called.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Label {
    pub id: String,
    pub name: String,
    pub description: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct FieldEntry {
    /// What scripts call it.
    name: String,
    /// What players do.
    label: String,
    scope: &'static str,
    default: Json,
    required: bool,
    variable: bool,
    /// False for bookkeeping, which players are not shown.
    shown: bool,
    /// Whether a mod declares it, and not the runtime.
    declared: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Kind {
    #[serde(flatten)]
    label: Label,
    /// Its name as the mod wrote it, by which a line of dialogue names its speaker.
    written_name: String,
    category: &'static str,
    glyph: Option<char>,
    fields: BTreeMap<String, Json>,
    abilities: Vec<String>,
    traits: Vec<String>,
    solid: bool,
    /// How many units it can carry.
    capacity: usize,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct EdgeKind {
    #[serde(flatten)]
    label: Label,
    colour: Option<[u8; 3]>,
    /// None if it is impassable.
    cost: Option<u8>,
    opaque: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Terrain {
    #[serde(flatten)]
    label: Label,
    colour: Option<[u8; 3]>,
    /// None if it is impassable.
    cost: Option<u32>,
    opaque: bool,
    fields: BTreeMap<String, Json>,
    traits: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Status {
    #[serde(flatten)]
    label: Label,
    /// 1 if it helps, -1 if it harms, and else 0.
    leaning: i64,
    /// Those that are plain numbers.
    modifiers: Vec<Modifier>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Modifier {
    field: String,
    add: i64,
    percent: i64,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Ability {
    #[serde(flatten)]
    label: Label,
    /// What its commands start with.
    word: String,
    by_piece: bool,
    cooldown: u32,
    /// The types of its arguments.
    sorts: Vec<&'static str>,
    range: Option<[RangeEnd; 2]>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
enum RangeEnd {
    Cells(u32),
    Stat(String),
}

impl Label {
    /// `sort` is as the keys of translations have it.
    pub fn of(sort: &str, label: &rules::Label, wording: &Wording) -> Self {
        let (name, description) =
            (wording.name(sort, &label.id, &label.name), wording.description(sort, &label.id, &label.description));
        Self { id: label.id.to_string(), name, description }
    }

    /// It goes by the name of its mod. Its description is its objective, which is not the mod's.
    fn of_game(rules: &Ruleset, wording: &Wording) -> Self {
        Self { description: wording.phrase(&rules.label.description), ..Self::of("mod", &rules.label, wording) }
    }

    /// One that has the game's name has it in every language.
    pub fn of_scenario(rules: &Ruleset, scenario: ScenarioId, wording: &Wording) -> Self {
        let label = Self::of("scenario", rules.scenarios.label(scenario), wording);
        if label.name == *rules.label.name { Self { name: Self::of_game(rules, wording).name, ..label } } else { label }
    }
}

impl Rulebook {
    pub fn of(game: &Match, wording: &Wording) -> Self {
        let (rules, scenario) = (game.rules(), game.setup().scenario);
        let fields = |scope, values: &[Value]| {
            let given = rules.fields.of(scope).map(|(id, field)| (field, &values[id.index()]));
            let given = given.filter(|(field, value)| field.role != Role::Variable && **value != Value::Nil);
            given.map(|(field, value)| (field.name.to_string(), to_json(value, game.board()))).collect()
        };
        let range_end = |bound| match bound {
            Bound::Fixed(cells) => RangeEnd::Cells(cells),
            Bound::Stat(field) => RangeEnd::Stat(rules.fields[field].name.to_string()),
        };
        let options = setup::option_values(game);
        let landmarks = options.entries().iter().filter_map(|(name, value)| {
            Some((game.board().name(game.board().parse(value.as_text()?).ok()?), name.as_text()?.to_owned()))
        });
        let victories =
            rules.victories.iter().filter(|(_, victory)| victory.scenario.is_none_or(|only| only == scenario));
        let mut book = Self {
            game: Label::of_game(rules, wording),
            scenario: Label::of_scenario(rules, scenario, wording),
            rounds: rules.scenarios[scenario].rounds,
            interlude: rules.scenarios[scenario].interlude,
            mods: rules
                .mods
                .iter()
                .map(|each| (wording.name("mod", &each.id, &each.id), each.version.to_string()))
                .collect(),
            order: Order::NAMES[rules.game.order as usize].0,
            zones: rules.game.zones_of_control,
            teams: game.seats().map(|seat| game.team(Some(seat)).iter().collect()).collect(),
            landmarks: landmarks.collect(),
            victories: victories.map(|(id, _)| Label::of("victory", rules.victories.label(id), wording)).collect(),
            fields: (rules.fields.iter())
                .map(|(_, field)| FieldEntry {
                    name: field.name.to_string(),
                    label: wording.field(&field.name),
                    scope: field.scope.name(),
                    default: to_json(&field.default, game.board()),
                    required: field.required.is_some(),
                    variable: field.role == Role::Variable,
                    shown: field.shown,
                    declared: field.span.is_some(),
                })
                .collect(),
            kinds: listed("kind", &rules.kinds, wording, |label, id, kind| Kind {
                label,
                written_name: rules.kinds.label(id).name.to_string(),
                category: kind.category.name(),
                glyph: kind.glyph,
                fields: fields(Scope::Piece, &kind.values),
                abilities: ids(&rules.verbs, &kind.abilities),
                traits: ids(&rules.statuses, &kind.traits),
                solid: kind.solid,
                capacity: kind.hold.as_ref().map_or(0, |hold| hold.capacity),
            }),
            edges: listed("edge", &rules.edges, wording, |label, _, edge| EdgeKind {
                label,
                colour: edge.colour,
                cost: edge.cost,
                opaque: edge.opaque,
            }),
            terrains: listed("terrain", &rules.terrains, wording, |label, _, terrain| Terrain {
                label,
                colour: terrain.colour,
                cost: terrain.entry.can_stop.then_some(terrain.entry.cost.into()),
                opaque: terrain.opaque,
                fields: fields(Scope::Cell, &terrain.values),
                traits: ids(&rules.statuses, &terrain.traits),
            }),
            statuses: listed("status", &rules.statuses, wording, |label, _, status| Status {
                label,
                leaning: status.leaning(),
                modifiers: (status.modifiers.iter().filter(|each| each.hook.is_none()))
                    .map(|each| Modifier {
                        field: rules.fields[each.field].name.to_string(),
                        add: each.add,
                        percent: each.percent,
                    })
                    .collect(),
            }),
            abilities: listed("ability", &rules.verbs, wording, |label, id, verb| Ability {
                label,
                word: rules.verbs.label(id).short.to_string(),
                by_piece: verb.by_piece,
                cooldown: verb.cooldown,
                sorts: verb.arguments.iter().map(|argument| argument.sort.name()).collect(),
                range: verb
                    .arguments
                    .first()
                    .and_then(|first| first.range)
                    .filter(|_| verb.shows_range)
                    .map(|(min, max)| [min, max].map(range_end)),
            }),
            piles: listed("pile", &rules.piles, wording, |label, _, _| label),
            hands: (rules.piles.iter())
                .filter(|(_, pile)| pile.per_seat && matches!(pile.visible, Visibility::Owner | Visibility::Team))
                .map(|(id, _)| rules.piles.label(id).id.to_string())
                .collect(),
            phrases: Phrases::new(),
        };
        let values =
            book.kinds.iter().map(|kind| &kind.fields).chain(book.terrains.iter().map(|terrain| &terrain.fields));
        values.flat_map(BTreeMap::values).for_each(|value| wording.collect_all(value, &mut book.phrases));
        book.landmarks.values().for_each(|name| wording.collect(name, &mut book.phrases));
        book
    }
}

fn listed<I: Id, T, E>(
    sort: &str,
    catalog: &Catalog<I, T>,
    wording: &Wording,
    entry: impl Fn(Label, I, &T) -> E,
) -> Vec<E> {
    catalog.iter().map(|(id, item)| entry(Label::of(sort, catalog.label(id), wording), id, item)).collect()
}

fn ids<I: Id, T>(catalog: &Catalog<I, T>, ids: &[I]) -> Vec<String> {
    ids.iter().map(|&id| catalog.label(id).id.to_string()).collect()
}
