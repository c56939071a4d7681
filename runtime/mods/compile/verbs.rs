//! Abilities and commands.

use std::collections::BTreeMap;

use super::{Compiler, Keys, NO_HOOK};
use crate::board::Area;
use crate::mods::drafts::Draft;
use crate::mods::sort;
use crate::rules::{
    Alternative, Apply, Argument, ArgumentType, Bound, Catalog, Choices, Content, Cost, Fault, Node, Order, Pile,
    PileId, Role, Scope, Step, Verb,
};

const MOST_ARGUMENTS: usize = 8;

type Piles = Catalog<PileId, Pile>;

impl Compiler<'_> {
    pub fn verb<'s>(&'s self, keys: &mut Keys<'s>, draft: &Draft, order: Order, piles: &Piles) -> Verb {
        let by_piece = draft.sort == sort::Sort::Ability;
        let name = draft.id.rsplit(':').next().unwrap_or_default();
        if order.native_words().contains(&name) {
            self.report(draft.body.fault(format!("`{name}` is a command of the runtime's own; choose another id")));
        }
        let on_self = by_piece && keys.raw("target").is_some_and(|target| target.text() == Ok("self"));
        let mut arguments = Vec::new();
        if keys.node().get("target").is_some() && !on_self {
            arguments.push(self.argument(keys, "target", by_piece, piles));
        } else if let Some(stray) =
            ["range", "options", "steps", "allow", "why_not", "sight"].into_iter().find_map(|key| keys.raw(key))
        {
            self.report(
                stray
                    .fault("this describes a target, and there is none")
                    .help("add `target = \"enemy\"`, or another type".to_owned()),
            );
        }
        for node in keys.optional("args", |node| Ok(node.items())).unwrap_or_default() {
            arguments.push(self.table(&node, |keys| self.argument(keys, "type", by_piece, piles)));
        }
        if arguments.len() > MOST_ARGUMENTS || (on_self && !arguments.is_empty()) {
            self.report(draft.body.fault(format!(
                "a command has at most {MOST_ARGUMENTS} arguments, and none if its target is \"self\""
            )));
        }
        let usual_cost = match (by_piece, order) {
            (_, Order::Seats) => Cost::Turn,
            (true, _) => Cost::Action,
            (false, _) => Cost::Free,
        };
        Verb {
            by_piece,
            asked: keys.flag("asked", false),
            arguments,
            on_self,
            area: keys.optional("area", read_area),
            cooldown: keys.optional("cooldown", |node| node.within(0, 1_000_000)).unwrap_or(0),
            cost: keys.optional("cost", |node| node.word(&Cost::NAMES)).unwrap_or(usual_cost),
            last_resort: !by_piece && keys.flag("last_resort", false),
            secret: keys.flag("secret", false),
            usable: keys.optional("usable", Node::hook),
            while_carried: by_piece && keys.flag("while_carried", false),
            shows_range: by_piece && keys.flag("shows_range", true),
            apply: Apply::Hook(keys.required("apply", Node::hook).unwrap_or(NO_HOOK)),
        }
    }

    fn argument<'s>(&'s self, keys: &mut Keys<'s>, type_key: &'s str, by_piece: bool, piles: &Piles) -> Argument {
        let sort = keys.required(type_key, |node| node.word(&ArgumentType::NAMES)).unwrap_or(ArgumentType::Piece);
        let on_board = sort.is_piece() || sort.is_cell();
        let mut described = Vec::new();
        let mut choices = |node: &Node| {
            if let Content::Hook(hook) = node.content {
                return Ok(Choices::Hook(hook));
            }
            if sort == ArgumentType::Cell && node.text() == Ok("own") {
                return Ok(Choices::Own);
            }
            if sort == ArgumentType::Number && node.text().is_ok() {
                return node
                    .word(&[("columns", true), ("rows", false)])
                    .map(|upright| if upright { Choices::Columns } else { Choices::Rows });
            }
            if let (true, Ok([(key, pile)])) = (sort.is_piece(), node.entries())
                && key == "pile"
            {
                return pile.id(piles).map(Choices::Pile);
            }
            let mut values = Vec::new();
            for (position, item) in (1..).zip(node.items()) {
                let (written, misfit) =
                    (item.value()?, || item.expected(&format!("an option of type `{}`", sort.name())));
                let option = Alternative::read(&written, position).map_err(|fault| fault.at(&item.span))?;
                let value = Some(option.value.clone()).filter(|value| sort.fits(value)).ok_or_else(misfit)?;
                values.extend((option.refused.is_none() && !values.contains(&value)).then_some(value));
                described.extend((written != option.value).then_some(option));
            }
            Ok(Choices::Fixed(values))
        };
        let choices =
            if on_board { keys.optional("options", &mut choices) } else { keys.required("options", &mut choices) };
        let steps =
            (sort == ArgumentType::Cell && choices.is_none()).then(|| keys.optional("steps", read_steps)).flatten();
        let choices = choices.or(steps.map(Choices::Steps));
        let aimed = on_board && by_piece;
        Argument {
            sort,
            choices: choices.unwrap_or(Choices::Board),
            range: aimed.then(|| keys.optional("range", |node| self.range(node))).flatten(),
            needs_sight: aimed && keys.flag("sight", true),
            allow: keys.optional("allow", Node::hook),
            why_not: keys.optional("why_not", Node::hook),
            described,
        }
    }

    /// A number, or the name of a stat.
    pub fn bound(&self, node: &Node) -> Result<Bound, Fault> {
        match &node.content {
            Content::Text(name) if name.starts_with(char::is_alphabetic) => {
                let field = self.fields.find(Scope::Piece, name).map_err(|fault| fault.at(&node.span))?;
                if matches!(self.fields[field].role, Role::Stat { .. }) {
                    Ok(Bound::Stat(field))
                } else {
                    Err(node.expected("a stat"))
                }
            }
            _ => node.within(0, 1_000_000).map(Bound::Fixed),
        }
    }

    /// `3` for 1 to 3, or `{ 2, 3 }`. Either end can be the name of a stat.
    fn range(&self, node: &Node) -> Result<(Bound, Bound), Fault> {
        let bound = |end: &Node| self.bound(end);
        let range = match node.ends().as_slice() {
            [max] => bound(max).map(|max| (Bound::Fixed(1), max)),
            [min, max] => bound(min).and_then(|min| Ok((min, bound(max)?))),
            _ => Err(node.expected("the longest range, or a list of the shortest and the longest")),
        };
        let has_digits =
            node.is_from_table() && node.text().is_ok_and(|text| text.contains(|letter: char| letter.is_ascii_digit()));
        let in_table = || "write `3`, or `2 to 3`; a spreadsheet may turn `2-3` into a date".to_owned();
        let range = range.map_err(|fault| fault.help(has_digits.then(in_table)))?;
        match range {
            (Bound::Fixed(min), Bound::Fixed(max)) if min > max => {
                Err(node.fault(format!("a range from {min} to {max} holds no cell")))
            }
            _ => Ok(range),
        }
    }
}

/// An offset that is listed again allows what either entry does.
fn read_steps(node: &Node) -> Result<Vec<Step>, Fault> {
    let (mut steps, mut positions) = (Vec::new(), BTreeMap::new());
    for item in node.items() {
        let step = read_step(&item)?;
        let position = *positions.entry(step.offset).or_insert_with(|| {
            steps.push(step);
            steps.len() - 1
        });
        steps[position].onto_empty |= step.onto_empty;
        steps[position].onto_enemy |= step.onto_enemy;
    }
    Ok(steps)
}

/// `{ dx, dy }`, and then `"empty"` or `"enemy"` if only one of those may be there.
fn read_step(node: &Node) -> Result<Step, Fault> {
    let parts = node.items();
    let ([dx, dy] | [dx, dy, _]) = parts.as_slice() else {
        return Err(node.expected("a step such as { 0, 1 } or { 1, 1, \"enemy\" }"));
    };
    let onto = parts.get(2).map(|word| word.word(&[("empty", (true, false)), ("enemy", (false, true))]));
    let (onto_empty, onto_enemy) = onto.unwrap_or(Ok((true, true)))?;
    Ok(Step { offset: (dx.within(-4096, 4096)?, dy.within(-4096, 4096)?), onto_empty, onto_enemy })
}

/// `"cell"`, or a shape with its size, as in `{ burst = 1 }`.
fn read_area(node: &Node) -> Result<Area, Fault> {
    if node.text() == Ok("cell") {
        return Ok(Area::Cell);
    }
    let Ok([(shape, size)]) = node.entries() else {
        return Err(node.expected("one shape with its size, such as { burst = 1 }"));
    };
    let shape = Node { content: Content::Text(shape.as_str().into()), span: size.span.clone() }.word(&Area::SHAPES)?;
    size.within(0, Area::LARGEST).map(shape)
}
