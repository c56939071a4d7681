//! Standing between a match and its scripts, to watch the hooks that it calls.

use std::rc::Rc;

use crate::engine::{Input, Match, Reply, Scripts};
use crate::rules::{Fault, HookId, PieceId};

/// The methods of [`Scripts`] that run hooks, each handed the scripts to pass the call on to.
pub trait Watcher {
    fn call(
        &self,
        scripts: &dyn Scripts,
        game: &mut Match,
        hook: HookId,
        inputs: &[Input],
        reply: Reply,
    ) -> Result<(), Fault>;

    fn measure(
        &self,
        scripts: &dyn Scripts,
        game: &mut Match,
        terms: &[HookId],
        inputs: &[Input],
        measures: &mut [f64],
    ) -> Result<(), Fault> {
        scripts.measure(game, terms, inputs, measures)
    }
}

pub struct Interposed<W> {
    pub scripts: Rc<dyn Scripts>,
    pub watcher: W,
}

impl<W: Watcher> Scripts for Interposed<W> {
    fn renew_budget(&self) {
        self.scripts.renew_budget();
    }

    fn work_done(&self) -> u64 {
        self.scripts.work_done()
    }

    fn work_so_far(&self) -> u64 {
        self.scripts.work_so_far()
    }

    fn start_noting_pieces(&self) -> bool {
        self.scripts.start_noting_pieces()
    }

    fn take_noted_pieces(&self, visit: &mut dyn FnMut(PieceId)) {
        self.scripts.take_noted_pieces(visit);
    }

    fn call(&self, game: &mut Match, hook: HookId, inputs: &[Input], reply: Reply) -> Result<(), Fault> {
        self.watcher.call(&*self.scripts, game, hook, inputs, reply)
    }

    fn measure(&self, game: &mut Match, terms: &[HookId], inputs: &[Input], measures: &mut [f64]) -> Result<(), Fault> {
        self.watcher.measure(&*self.scripts, game, terms, inputs, measures)
    }
}
