//! Carriers: their room, and the ability `unload` that the runtime gives them.

use super::compiler::{KIND, of_sort};
use super::{Compiler, Keys};
use crate::rules::*;

const LARGEST_HOLD: usize = 1000;

impl Compiler<'_> {
    /// Adds `unload` to the verbs if any kind is a carrier, unless a mod has its own.
    pub fn declare_unload(&mut self) {
        let is_key = self.fields.get(Scope::Piece, "capacity").is_none();
        let carrier = of_sort(self.drafts, KIND).find(|draft| is_key && draft.body.get("capacity").is_some());
        let Some(carrier) = carrier.filter(|_| self.verbs.all_called("unload").next().is_none()) else { return };
        let label = Label {
            id: "turnwright:unload".into(),
            short: "unload".into(),
            name: "Unload".into(),
            description: "Put a passenger down on a cell beside the carrier.".into(),
            numbers: Value::Nil,
            formerly: Vec::new(),
            span: carrier.body.span.clone(),
        };
        let labels = self.verbs.ids().map(|id| self.verbs.label(id).clone()).chain([label]).collect();
        self.unload = Some(VerbId::from_index(self.by_piece.len()));
        self.verbs = Catalog::new(self.verbs.noun(), labels);
        self.by_piece.push(true);
    }

    /// Reads `capacity` and `carries`. Either is a mod's own field, if one declares it.
    pub fn hold<'s>(&'s self, keys: &mut Keys<'s>) -> Option<Hold> {
        let is_key = |key| self.fields.get(Scope::Piece, key).is_none();
        let capacity =
            is_key("capacity").then(|| keys.optional("capacity", |node| node.within(0, LARGEST_HOLD))).flatten();
        let carried = is_key("carries").then(|| keys.optional("carries", Ok)).flatten();
        let mut hold = Hold { capacity: capacity.unwrap_or(0), kinds: Vec::new(), classes: Vec::new() };
        for item in carried.map(Node::items).unwrap_or_default() {
            match item.id(&self.movements) {
                Ok(class) => hold.classes.push(class),
                Err(_) => hold.kinds.extend(self.keep(item.id(&self.kinds))),
            }
        }
        if let (Some(carried), None) = (carried, capacity) {
            self.report(carried.fault("a carrier needs a `capacity`").help("add `capacity = 1`".to_owned()));
        }
        (hold.capacity > 0).then_some(hold)
    }
}

pub fn unload() -> Verb {
    let argument = |sort, choices| Argument {
        sort,
        choices,
        range: None,
        needs_sight: false,
        allow: None,
        why_not: None,
        described: Vec::new(),
    };
    Verb {
        by_piece: true,
        asked: false,
        arguments: vec![
            argument(ArgumentType::Piece, Choices::Passengers),
            argument(ArgumentType::Cell, Choices::Landings),
        ],
        on_self: false,
        area: None,
        cooldown: 0,
        cost: Cost::Free,
        last_resort: false,
        secret: false,
        usable: None,
        while_carried: false,
        shows_range: false,
        apply: Apply::Unload,
    }
}
