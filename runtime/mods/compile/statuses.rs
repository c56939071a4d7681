//! Statuses, and the triggers that they and `tw.on` declare.

use super::{Compiler, Keys};
use crate::mods::drafts::Draft;
use crate::rules::*;
use crate::script::Declaration;

impl Compiler<'_> {
    pub fn status<'s>(&'s self, keys: &mut Keys<'s>, draft: &Draft) -> Status {
        let priority = keys.optional("priority", Node::integer).unwrap_or(0);
        let id = self.statuses.resolve(&draft.id, "").unwrap_or(StatusId(0));
        for (key, listens) in [("on", Listens::Bearer(id)), ("watch", Listens::Watcher(id))] {
            for (topic, hook) in self.hooks_by_topic(keys, key) {
                self.listeners.borrow_mut().push((topic, draft.rank, Listener { hook, listens, priority }));
            }
        }
        let forbidden = |node: &Node| {
            node.items()
                .iter()
                .map(|item| item.word(&[("move", "move"), ("act", "act")]))
                .collect::<Result<Vec<_>, _>>()
        };
        let forbids = keys.optional("forbids", forbidden).unwrap_or_default();
        Status {
            turns: keys.optional("turns", |node| node.within(1, 1_000_000)),
            tick: keys.optional("ticks", |node| node.word(&Tick::NAMES)).unwrap_or(Tick::TurnEnd),
            modifiers: self.modifiers(keys),
            aura: keys.optional("aura", |node| Ok(self.table(node, |keys| self.aura(keys)))),
            abilities: self.abilities(keys),
            forbids_moving: forbids.contains(&"move"),
            forbids_acting: forbids.contains(&"act"),
            hiding: self.hiding(keys),
            movement: keys.optional("movement", |node| node.id(&self.movements)),
            watches: keys.node().get("watch").is_some(),
            visible: keys.optional("visible", |node| node.word(&Visibility::NAMES)).unwrap_or(Visibility::All),
        }
    }

    fn hiding<'s>(&'s self, keys: &mut Keys<'s>) -> Option<Hiding> {
        let only_in_fog = keys.optional("hides", |node| match &node.content {
            Content::Bool(_) => Ok(false),
            Content::Text(text) if &**text == "in_fog" => Ok(true),
            _ => Err(node.expected("true, false or \"in_fog\"")),
        });
        let seen_within = keys.optional("seen_within", |node| match only_in_fog.is_some() {
            true => node.within(1, 10_000),
            false => Err(node.fault("this status hides nothing").help("add `hides = true`".to_owned())),
        });
        Some(Hiding { only_in_fog: only_in_fog?, seen_within: seen_within.unwrap_or(0) })
    }

    fn aura<'s>(&'s self, keys: &mut Keys<'s>) -> Aura {
        Aura {
            range: keys.required("range", |node| node.within(0, 10_000)).unwrap_or(0),
            hostile: keys
                .optional("affects", |node| node.word(&[("allies", false), ("enemies", true)]))
                .unwrap_or(false),
            modifiers: self.modifiers(keys),
        }
    }

    /// A modifier applies to every stat with its name, whether of a piece, a cell, a seat or the match.
    fn modifiers<'s>(&'s self, keys: &mut Keys<'s>) -> Vec<Modifier> {
        let stats = || self.fields.iter().filter(|(_, field)| matches!(field.role, Role::Stat { .. }));
        let mut modifiers = Vec::new();
        for (name, node) in keys.optional("modify", Node::entries).unwrap_or_default() {
            let (add, percent, hook) = match node.content {
                Content::Int(add) => (add, 0, None),
                Content::Hook(hook) => (0, 0, Some(hook)),
                _ => self.table(node, |keys| {
                    (
                        keys.optional("add", Node::integer).unwrap_or(0),
                        keys.optional("percent", Node::integer).unwrap_or(0),
                        None,
                    )
                }),
            };
            let before = modifiers.len();
            modifiers.extend(stats().filter(|(_, stat)| *stat.name == **name).map(|(field, _)| Modifier {
                field,
                add,
                percent,
                hook,
            }));
            if modifiers.len() == before {
                self.report(
                    node.fault(format!("there is no stat `{name}`"))
                        .help(did_you_mean(name, stats().map(|(_, stat)| &stat.name))),
                );
            }
        }
        modifiers
    }

    /// Reads a table of functions by the names of events.
    pub fn hooks_by_topic<'s>(&'s self, keys: &mut Keys<'s>, key: &'s str) -> Vec<(Topic, HookId)> {
        let entries = keys
            .optional(key, Node::entries)
            .unwrap_or_default()
            .iter()
            .filter(|entry| !matches!(entry.1.content, Content::Bool(false)));
        entries.filter_map(|(name, node)| self.keep(self.topic(name, &node.span)).zip(self.keep(node.hook()))).collect()
    }

    fn topic(&self, name: &str, span: &Span) -> Result<Topic, Fault> {
        let declared = self.signals.get(name, span.owner()).map(Topic::signal);
        let topic = Topic::builtin(name).filter(|topic| topic.is_heard() && !(topic.yields() && declared.is_some()));
        topic.or(declared).ok_or_else(|| {
            let builtin = Topic::NAMES.iter().copied().filter(|name| Topic::builtin(name).is_some_and(Topic::is_heard));
            let known = builtin.chain(self.signals.ids().map(|id| &*self.signals.label(id).id));
            Diagnostic::new(format!("there is no event `{name}` to listen for"))
                .at(span)
                .help(did_you_mean(name, known))
        })
    }

    pub fn read_triggers(&self) {
        for (call, rank) in self.drafts.loose.iter().filter(|entry| entry.0.sort == "on") {
            if let Some((topic, listener)) = self.keep(self.trigger(call)) {
                self.listeners.borrow_mut().push((topic, *rank, listener));
            }
        }
    }

    fn trigger(&self, call: &Declaration) -> Result<(Topic, Listener), Fault> {
        let ([name, function] | [name, function, _]) = call.arguments.as_slice() else {
            return Err(Diagnostic::new("`tw.on` takes the name of an event and a function").at(&call.span));
        };
        let (priority, scenario) = call.arguments.get(2).map_or((None, None), |options| {
            self.table(options, |keys| {
                (keys.optional("priority", Node::integer), keys.optional("scenario", |node| node.id(&self.scenarios)))
            })
        });
        let listener =
            Listener { hook: function.hook()?, listens: Listens::Always(scenario), priority: priority.unwrap_or(0) };
        Ok((self.topic(name.text()?, &call.span)?, listener))
    }

    /// For each topic, its listeners by priority and then load order.
    pub fn sorted_listeners(&self) -> Vec<Vec<Listener>> {
        let mut all = self.listeners.take();
        all.sort_by_key(|(_, rank, listener)| (std::cmp::Reverse(listener.priority), *rank));
        let mut by_topic = vec![Vec::new(); Topic::NAMES.len() + self.signals.ids().len()];
        for (topic, _, listener) in all {
            by_topic[usize::from(topic.0)].push(listener);
        }
        by_topic
    }
}
