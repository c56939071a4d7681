//! The definitions of a match as JSON, for a client's rules page and inspect cards.

use serde_json::{Value as Json, json};

use super::Match;
use super::record::to_json;
use crate::rules::{Bound, Catalog, Id, Label, Modifier, Order, Role, Scope, Value};

impl Match {
    /// What every seat may know before play: the rules, the scenario and the teams. It holds no seed.
    pub(crate) fn rulebook(&self) -> Json {
        let (rules, scenario) = (&self.rules, self.setup.scenario);
        let fields = |scope, values: &[Value]| -> Json {
            let given = rules.fields.of(scope).map(|(id, field)| (field, &values[id.index()]));
            let given = given.filter(|(field, value)| field.role != Role::Variable && **value != Value::Nil);
            given.map(|(field, value)| (field.name.to_string(), to_json(value, self.board()))).collect()
        };
        let modifiers = |modifiers: &[Modifier]| -> Json {
            let fixed = modifiers.iter().filter(|modifier| modifier.hook.is_none());
            fixed
                .map(|it| json!({ "field": rules.fields[it.field].name, "add": it.add, "percent": it.percent }))
                .collect()
        };
        let bound = |bound| match bound {
            Bound::Fixed(cells) => json!(cells),
            Bound::Stat(field) => json!(rules.fields[field].name),
        };
        let victories = rules.victories.iter().filter(|(_, it)| it.scenario.is_none_or(|only| only == scenario));
        let options = self.option_values();
        let landmarks = options.entries().iter().filter_map(|(name, value)| {
            let cell = self.board().parse(value.as_text()?).ok()?;
            Some((self.board().name(cell), name.as_text()?))
        });
        json!({
            "landmarks": landmarks.collect::<Json>(),
            "game": labelled(&rules.label, json!({})),
            "mods": rules.mods,
            "order": Order::NAMES[rules.game.order as usize].0,
            "zones": rules.game.zones_of_control,
            "scenario": labelled(rules.scenarios.label(scenario), json!({ "rounds": rules.scenarios[scenario].rounds })),
            "teams": self.seats().map(|seat| self.team(Some(seat)).iter().collect()).collect::<Vec<Vec<_>>>(),
            "victories": victories.map(|(id, _)| labelled(rules.victories.label(id), json!({}))).collect::<Json>(),
            "fields": rules.fields.iter().map(|(_, field)| json!({
                "name": field.name, "scope": field.scope.name(), "default": to_json(&field.default, self.board()),
                "required": field.required.is_some(), "variable": field.role == Role::Variable,
            })).collect::<Json>(),
            "kinds": listed(&rules.kinds, |_, kind| json!({
                "category": kind.category.name(), "glyph": kind.glyph, "fields": fields(Scope::Piece, &kind.values),
                "abilities": ids(&rules.verbs, &kind.abilities), "traits": ids(&rules.statuses, &kind.traits),
                "solid": kind.solid,
            })),
            "terrains": listed(&rules.terrains, |_, terrain| json!({
                "colour": terrain.colour, "cost": terrain.entry.can_stop.then_some(terrain.entry.cost),
                "opaque": terrain.opaque, "fields": fields(Scope::Cell, &terrain.values),
                "traits": ids(&rules.statuses, &terrain.traits),
            })),
            "statuses": listed(&rules.statuses, |_, status| json!({
                "leaning": status.leaning(), "modifiers": modifiers(&status.modifiers),
            })),
            "abilities": listed(&rules.verbs, |id, verb| json!({
                "word": rules.verbs.label(id).short, "by_piece": verb.by_piece, "cooldown": verb.cooldown,
                "sorts": verb.arguments.iter().map(|argument| argument.sort.name()).collect::<Json>(),
                "range": verb.arguments.first().and_then(|first| first.range).map(|(min, max)| [bound(min), bound(max)]),
            })),
        })
    }
}

/// A definition's id, name and description, added to an object of its other keys.
pub fn labelled(label: &Label, mut rest: Json) -> Json {
    (rest["id"], rest["name"], rest["description"]) = (json!(label.id), json!(label.name), json!(label.description));
    rest
}

fn listed<I: Id, T>(catalog: &Catalog<I, T>, rest: impl Fn(I, &T) -> Json) -> Json {
    catalog.iter().map(|(id, item)| labelled(catalog.label(id), rest(id, item))).collect()
}

fn ids<I: Id, T>(catalog: &Catalog<I, T>, ids: &[I]) -> Json {
    ids.iter().map(|&id| json!(catalog.label(id).id)).collect()
}
