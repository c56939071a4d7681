//! Looking into a live match: Lua at a prompt, and the hooks that run, with their times.

mod interpose;
mod probe;
mod profile;
mod trace;

pub use probe::Probe;
pub use profile::Profile;
