//! Kinds of piece, terrain and movement classes.

use super::{Compiler, Keys};
use crate::board::{Costs, Entry, Offset};
use crate::mods::sort::Sort;
use crate::rules::{Category, Content, Fault, Id, Kind, Movement, Node, Scope, Terrain, Value, VerbId, builtin};

const LARGEST_FOOTPRINT: usize = 24;

impl Compiler<'_> {
    pub fn kind<'s>(&'s self, keys: &mut Keys<'s>, sort: Sort, common: &[VerbId]) -> Kind {
        let category = sort.category().unwrap_or(Category::Piece);
        let mut abilities = if category == Category::Unit { common.to_vec() } else { Vec::new() };
        abilities
            .extend(self.abilities(keys).into_iter().filter(|own| category != Category::Unit || !common.contains(own)));
        let hold = self.hold(keys);
        abilities.extend(self.unload.filter(|unload| hold.is_some() && !abilities.contains(unload)));
        let footprint = keys.optional("footprint", read_footprint).unwrap_or_default();
        let values = self.starting_values(keys, Some(category));
        if let (Category::Unit, Value::Int(0), Some(node)) =
            (category, &values[builtin::MAX_HP.index()], keys.node().get("max_hp"))
        {
            self.report(node.expected("at least 1"));
        }
        Kind {
            category,
            hold,
            look_alikes: 0,
            glyph: keys.optional("glyph", read_glyph),
            values,
            movement: keys.optional("movement", |node| node.id(&self.movements)),
            abilities,
            traits: keys.ids("traits", &self.statuses),
            grants: keys.ids("grants", &self.statuses),
            footprint: [footprint.clone(), footprint.iter().map(|&(dx, dy)| (-dx, dy)).collect()],
            solid: keys.flag("solid", matches!(category, Category::Unit | Category::Piece)),
            moves_after_acting: keys.flag("moves_after_acting", false),
            back: keys
                .optional("back", |node| {
                    node.integer().map(|number| number.to_string()).or_else(|_| node.text().map(str::to_owned))
                })
                .unwrap_or_default()
                .into(),
        }
    }

    /// The list under `abilities`, which must not name the commands of seats.
    pub fn abilities<'s>(&'s self, keys: &mut Keys<'s>) -> Vec<VerbId> {
        let abilities = keys.ids("abilities", &self.verbs);
        for &ability in abilities.iter().filter(|ability| !self.by_piece[ability.index()]) {
            let message = format!("`{}` is a command of seats, not an ability of pieces", self.verbs.label(ability).id);
            self.report(keys.node().get("abilities").unwrap_or(keys.node()).fault(message));
        }
        abilities
    }

    pub fn read_terrains(&self) -> Vec<Terrain> {
        let terrains = self.each(Sort::Terrain, |keys, _| self.terrain(keys));
        let values = self.fields.iter().map(|(_, field)| field.default.clone()).collect();
        let ground = Terrain {
            letter: Some('.'),
            glyph: '.',
            colour: None,
            entry: Entry::costing(1),
            opaque: false,
            sight: None,
            values,
            traits: Vec::new(),
        };
        if terrains.is_empty() { vec![ground] } else { terrains }
    }

    fn terrain<'s>(&'s self, keys: &mut Keys<'s>) -> Terrain {
        let letter = keys.optional("letter", |node| match read_glyph(node)? {
            '-' | '#' => Err(node.fault("in a map, `-` is no cell and `#` starts a comment")),
            letter => Ok(letter.to_uppercase().next().unwrap_or(letter)),
        });
        let is_sight_a_key = self.fields.get(Scope::Cell, "sight").is_none();
        Terrain {
            letter,
            sight: is_sight_a_key.then(|| keys.optional("sight", |node| node.within(0, 10_000))).flatten(),
            glyph: keys.optional("glyph", read_glyph).or(letter).unwrap_or('?'),
            colour: keys.optional("colour", read_colour),
            entry: keys.required("cost", read_cost).unwrap_or(Entry::IMPASSABLE),
            opaque: keys.flag("blocks_sight", false),
            values: self.starting_values(keys, None),
            traits: keys.ids("traits", &self.statuses),
        }
    }

    pub fn movement<'s>(&'s self, keys: &mut Keys<'s>) -> Movement {
        let flies = keys.flag("flies", false);
        let mut entries: Vec<_> = self.terrains.iter().map(|(_, terrain)| terrain.entry).collect();
        for (name, cost) in keys.optional("costs", Node::entries).unwrap_or_default() {
            let terrain = self.terrains.resolve_key(name, cost.span.owner()).map_err(|fault| fault.at(&cost.span));
            if let Some((terrain, entry)) = self.keep(terrain).zip(self.keep(read_cost(cost))) {
                entries[terrain.index()] = entry;
            }
        }
        for entry in entries.iter_mut().filter(|entry| flies && entry.cost == 0) {
            entry.cost = 1;
        }
        let tolls = self.tolls(flies, keys.optional("edge_costs", Node::entries).unwrap_or_default());
        let [climb, drop] = ["climb", "drop"].map(|key| keys.optional(key, |node| self.bound(node)));
        Movement { costs: Costs::new(entries).with_tolls(tolls), flies, climb, drop }
    }
}

fn read_cost(node: &Node) -> Result<Entry, Fault> {
    match &node.content {
        Content::Text(text) if text.eq_ignore_ascii_case("impassable") => Ok(Entry::IMPASSABLE),
        _ => node
            .within(1, 100)
            .map(Entry::costing)
            .map_err(|_| node.expected_number("a cost from 1 to 100, or \"impassable\"")),
    }
}

fn read_glyph(node: &Node) -> Result<char, Fault> {
    let text = node.integer().map(|digit| digit.to_string()).or_else(|_| node.text().map(str::to_owned))?;
    text.parse()
        .ok()
        .filter(|glyph: &char| !glyph.is_whitespace() && !glyph.is_control())
        .ok_or_else(|| node.expected("one character"))
}

pub fn read_colour(node: &Node) -> Result<[u8; 3], Fault> {
    let digits = node.text()?.strip_prefix('#').filter(|digits| digits.len() == 6);
    let [_, red, green, blue] = digits
        .and_then(|digits| u32::from_str_radix(digits, 16).ok())
        .ok_or_else(|| node.expected("a colour such as \"#3a7d44\""))?
        .to_be_bytes();
    Ok([red, green, blue])
}

fn read_footprint(node: &Node) -> Result<Vec<Offset>, Fault> {
    let offset = |pair: &Node| match pair.items().as_slice() {
        [dx, dy] => Ok((dx.within(-8, 8)?, dy.within(-8, 8)?)),
        _ => Err(pair.expected("an offset such as [-1, 0]")),
    };
    let mut offsets = node.items().iter().map(offset).collect::<Result<Vec<_>, _>>()?;
    offsets.retain(|&offset| offset != (0, 0));
    offsets.sort_unstable();
    offsets.dedup();
    if offsets.len() > LARGEST_FOOTPRINT {
        Err(node.expected(&format!("at most {LARGEST_FOOTPRINT} offsets")))
    } else {
        Ok(offsets)
    }
}
