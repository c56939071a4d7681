//! Looking into a match: Lua at a prompt, why things came out as they did, and the time that hooks take.

mod hook_names;
mod interpose;
mod past;
mod probe;
mod profile;
#[allow(dead_code)]
mod showing;
mod why;

#[allow(unused_imports)]
pub(super) use hook_names::hook_names;
pub use past::Past;
pub use probe::Probe;
pub use profile::Profile;
#[allow(unused_imports)]
pub(super) use showing::Showing;
pub use showing::Variable;
pub use why::{
    CandidateWhy, CommandWhy, DecisionWhy, Heat, HookRun, Location, ModifierSource, ModifierWhy, StatWhy, Writing,
};
