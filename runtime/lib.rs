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
//! | To | Use |
//! |---|---|
//! | Load mods | [`mods::Pack`], from a [`mods::Selection`] or from [`files::Tree`]s in memory |
//! | Play, look ahead and take back | [`engine::Match`] |
//! | Let the computer decide | [`ai::Agent`] |
//! | Read a match as Bevy components | [`engine::Match::world`], as in `examples/bevy_app.rs` |
//! | Keep a history, with no files | [`session::Session`] |
//! | Also save it, and reload edited mods | [`host::Host`] |
//! | Play many matches, or test a mod | [`lab::Simulation`], [`lab::TestRun`], [`lab::Conformance`] |
//! | Find paths without a match | [`board::Search`] |
//!
//! A match stays on the thread that loaded it. A [`mods::Pack`] and an [`engine::Snapshot`] can be
//! sent to another. Turn the default feature `app` off to leave out the command line and the server.
//!
//! # Testing a script against the rules
//!
//! ```
//! use turnwright::engine::Setup;
//! use turnwright::files::Tree;
//! use turnwright::mods::{Mod, Pack};
//!
//! let manifest = "id = 'duel'\nversion = '1.0.0'";
//! let script = r#"
//!     local tw = require("@turnwright")
//!     tw.game({ order = "sides", rounds = 9, map = { width = 2, height = 1 }, pieces = {
//!         { kind = "imp", seat = 1, at = "0,0" }, { kind = "imp", seat = 2, at = "1,0" },
//!     } })
//!     tw.unit("imp", { max_hp = 3, abilities = { "bite" } })
//!     tw.ability("bite", { target = "enemy", range = 1, apply = function(game, _, foe)
//!         game:damage(foe, game:roll(1, 4))
//!     end })
//! "#;
//! let files = Tree::in_memory("duel", [("mod.toml", manifest), ("main.lua", script)]);
//! let loaded = Pack::of(vec![Mod::new(files)?], None)?.load()?;
//! let setup = Setup::new(&loaded.rules, loaded.rules.game.scenario, 1);
//! let mut game = loaded.start(setup)?;
//!
//! let (bite, before) = (game.parse("bite a1 b1")?, game.hash());
//! assert_eq!(game.forecast(&bite)?.pieces[0].dies, 0.5);
//! game.force_dice([2]);
//! game.play(&bite)?;
//! assert_eq!(game.view(None)?.pieces[1].hp, 1);
//! game.undo();
//! assert_eq!(game.hash(), before);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// Much of `lab`, `host`, `server` and `formats` is there for the command line alone.
#![cfg_attr(not(feature = "app"), allow(dead_code, unused_imports))]

// Each module uses only those before it. Blank lines keep rustfmt from sorting them.
pub mod board;

pub mod rules;

pub mod engine;

pub mod files;

// Public only for the tests of the readers.
#[doc(hidden)]
pub mod formats;

mod script;

pub mod mods;

pub mod ai;

mod present;

pub mod session;

pub mod host;

pub mod lab;

mod server;

// Public only for the player's entry point.
#[doc(hidden)]
pub mod site;

#[cfg(feature = "app")]
#[doc(hidden)]
pub mod cli;
