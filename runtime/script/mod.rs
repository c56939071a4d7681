//! Luau: the sandbox, the API that mods call, and the hooks that a match calls.
//!
//! This is the only module that names mlua. Scripts read pieces and cells as frozen plain tables
//! (`projection`) and cross into Rust to write (`api`). They cannot keep state of their own or see
//! addresses (`rewrite`, `stdlib`, `scripts/prelude.luau`), and they run under a `budget`.

mod api;
mod budget;
mod builtins;
mod call;
mod compile;
mod convert;
mod debug;
mod declare;
mod failure;
mod freezing;
mod hooks;
mod loading;
mod missing;
mod projection;
mod rewrite;
mod sandbox;
mod stack;
mod stdlib;
mod stopwatch;
mod vm;
mod workbench;

pub use api::{method_names, reserved_method_names};
pub use compile::seems_to_declare;
pub use debug::{Frame, Halt, Item, Observer};
pub use declare::Declaration;
pub use loading::Modules;
pub use sandbox::BUILT_IN_MODULES;
pub use vm::Vm;
pub use workbench::Reference;
