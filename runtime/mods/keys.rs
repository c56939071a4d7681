//! Reading a table key by key, so that every mistake in it is found, unknown keys included.

use std::cell::RefCell;

use crate::rules::{Catalog, Content, Diagnostic, Fault, Id, Node, Problems, did_you_mean};

pub(super) struct Keys<'a> {
    node: &'a Node,
    problems: &'a RefCell<Problems>,
    known: Vec<&'a str>,
}

impl<'a> Keys<'a> {
    pub fn new(node: &'a Node, problems: &'a RefCell<Problems>) -> Self {
        problems.borrow_mut().keep(node.entries());
        Self { node, problems, known: Vec::new() }
    }

    pub fn node(&self) -> &'a Node {
        self.node
    }

    /// Reads a key if it is there. `false` is as good as absent, which lets a patch take one away.
    pub fn optional<T>(&mut self, key: &'a str, read: impl FnOnce(&'a Node) -> Result<T, Fault>) -> Option<T> {
        let result = read(self.raw(key).filter(|node| !matches!(node.content, Content::Bool(false)))?);
        self.problems.borrow_mut().keep(result)
    }

    pub fn required<T>(&mut self, key: &'a str, read: impl FnOnce(&'a Node) -> Result<T, Fault>) -> Option<T> {
        let result = self.raw(key).map_or_else(|| Err(self.missing(key)), read);
        self.problems.borrow_mut().keep(result)
    }

    pub fn flag(&mut self, key: &'a str, default: bool) -> bool {
        self.raw(key).and_then(|node| self.problems.borrow_mut().keep(node.flag())).unwrap_or(default)
    }

    /// A list of ids, each once.
    pub fn ids<I: Id + PartialEq, T>(&mut self, key: &'a str, catalog: &Catalog<I, T>) -> Vec<I> {
        let mut ids = Vec::new();
        for item in self.optional(key, |node| Ok(node.items())).unwrap_or_default() {
            if self.problems.borrow().is_full() {
                break;
            }
            let id = self.problems.borrow_mut().keep(item.id(catalog));
            ids.extend(id.filter(|id| !ids.contains(id)));
        }
        ids
    }

    /// The node under a key, as it is.
    pub fn raw(&mut self, key: &'a str) -> Option<&'a Node> {
        self.known.push(key);
        self.node.get(key)
    }

    pub fn missing(&self, key: &str) -> Fault {
        self.node.fault(format!("the key `{key}` is missing"))
    }

    /// Reports the keys that nothing asked for. A column of a table is reported once.
    pub fn finish(self) {
        for (key, node) in
            self.node.entries().unwrap_or_default().iter().filter(|entry| !self.known.contains(&&*entry.0))
        {
            if self.problems.borrow().is_full() {
                break;
            }
            let mut fault = node.fault(format!("unknown key `{key}`")).help(did_you_mean(key, &self.known));
            if node.is_from_table() {
                let same_file = |known: &Diagnostic| {
                    known.span.as_ref().is_some_and(|span| span.source.name == node.span.source.name)
                };
                if self.problems.borrow().0.iter().any(|known| known.message == fault.message && same_file(known)) {
                    continue;
                }
                let remark =
                    format!("if this column holds your own remarks, start its heading with `#`, as in `# {key}`");
                fault.help = Some(fault.help.take().map_or(remark.clone(), |nearest| format!("{nearest}\n{remark}")));
            }
            self.problems.borrow_mut().push(fault);
        }
    }
}
