//! What can be debugged.

use std::collections::BTreeMap;
use std::rc::Rc;

use crate::lab::inspect::hook_names;
use crate::mods::{Loaded, Pack};
use crate::rules::Problems;
use crate::script::{Frame, Observer};

/// A list of parts. Each runs the same instructions every time, whatever has run before it.
pub trait Target {
    /// The mods, once they are known.
    fn program(&self) -> Option<Program>;

    fn part_count(&self) -> usize;

    /// The part to begin with. Those before it can be reached by going back.
    fn first_part(&self) -> usize {
        0
    }

    /// What the modder calls a part.
    fn title(&self, part: usize) -> String;

    /// Runs a part, and returns some lines on what came of it.
    fn run(&mut self, part: usize, follower: Rc<dyn Follower>) -> Result<Vec<String>, Problems>;

    /// Whether more parts may come.
    fn is_live(&self) -> bool {
        false
    }

    /// Looks for them. `attempt` is a command to try after the last.
    fn refresh(&mut self, _attempt: Option<String>) -> Result<Option<News>, Problems> {
        Ok(None)
    }
}

/// Follows a part as it runs.
pub trait Follower: Observer {
    /// A hook that no script called has returned, and the part goes on.
    fn outermost_hook_ended(&self);
}

/// How a live target has changed.
pub struct News {
    /// The first part that has not run as it is now.
    pub next_part: usize,
    pub note: Option<String>,
}

/// The files that a target runs.
#[derive(Clone)]
pub struct Program {
    pub pack: Pack,
    /// By the file and the line on which each hook is written; none where several share a line.
    hook_names: Rc<BTreeMap<(String, usize), Option<String>>>,
}

impl Program {
    pub fn new<'a>(pack: &Pack, loadings: impl IntoIterator<Item = &'a Loaded>) -> Self {
        let mut names = BTreeMap::new();
        for (span, name) in loadings.into_iter().flat_map(|loaded| loaded.rules.hooks.iter().zip(hook_names(loaded))) {
            let known = names.entry((span.source.name.clone(), span.line())).or_insert_with(|| Some(name.clone()));
            known.take_if(|known| *known != name);
        }
        Self { pack: pack.clone(), hook_names: names.into() }
    }

    /// What the modder calls a running function. A hook's name says more than the key that it is under.
    pub fn name_of<'a>(&'a self, frame: &'a Frame) -> &'a str {
        let place = (frame.definition.source.name.clone(), frame.definition.line());
        let (hook, own) = (self.hook_names.get(&place).and_then(Option::as_deref), frame.name.as_deref());
        hook.filter(|hook| own.is_none_or(|own| hook.ends_with(own))).or(own).unwrap_or("function")
    }
}
