//! Looking into a match: Lua at a prompt, why things came out as they did, and the time that hooks take.

mod hook_names;
mod interpose;
mod past;
mod probe;
mod profile;
mod showing;
mod why;

pub(super) use hook_names::hook_names;
pub(super) use interpose::{Interposed, Watcher};
pub use past::Past;
pub(super) use past::{SavedState, play_again};
pub use probe::Probe;
pub use profile::Profile;
pub(super) use showing::Showing;
pub use showing::Variable;
pub use why::{
    CandidateWhy, CommandWhy, DecisionWhy, FunctionRun, Heat, HookRun, Location, ModifierSource, ModifierWhy, StatWhy,
    Writing,
};
