//! A debugger for mods' Lua, which speaks the Debug Adapter Protocol.
//!
//! What is debugged is a `target`: a list of parts, such as tests or commands, each of which can be run
//! any number of times and always runs the same instructions. So a moment is a part and a count of
//! instructions, and to go back the `course` runs a part again. A running match is never stopped: its
//! autosave is followed, and its commands are run again here.

mod adapter;
mod breakpoints;
mod client;
mod configuration;
mod course;
mod debugger;
mod live_match;
mod rerun;
mod saved_match;
mod settings;
mod sources;
mod stop;
mod target;
mod tests_of_mod;
mod variables;

pub use adapter::serve_debugger;
