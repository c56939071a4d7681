//! A runtime for moddable turn-based tactics and board games.
//!
//! The grid, pathfinding and the turn machine are native; abilities, AI scoring and win conditions
//! are Lua. Load some mods, start a match, and give it commands:
//!
//! ```
//! use turnwright::ai::Agent;
//! use turnwright::engine::Setup;
//! use turnwright::mods::{Pack, Selection};
//!
//! let loaded = Pack::gather(&Selection::of("skirmish"))?.load()?;
//! let agent = Agent::named("ai", &loaded.rules)?;
//! let setup = Setup::new(&loaded.rules, loaded.rules.game.scenario, 7);
//! let mut game = loaded.start(setup)?;
//! while game.outcome().is_none() {
//!     let command = agent.decide(&mut game)?;
//!     game.play(&command)?;
//! }
//! println!("{}", game.outcome().unwrap());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Each module uses only those that are declared before it here.

// Blank lines keep rustfmt from sorting these.
pub mod board;

pub mod rules;

pub mod engine;

pub mod files;

#[doc(hidden)]
pub mod formats;

mod script;

pub mod mods;

pub mod ai;

pub mod host;

pub mod lab;

#[cfg(feature = "app")]
mod server;

#[cfg(feature = "app")]
#[doc(hidden)]
pub mod cli;
