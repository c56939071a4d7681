//! An exported game: a static site in which the server runs inside the browser, as WebAssembly.
//!
//! `export` writes the site. The rest is the *player*, the program that the site carries. Two copies of it run, each
//! in a web worker: one is the `game`, with the dispatcher, and the other `thinking` makes the agents' decisions.

mod errands;
#[cfg(feature = "app")]
mod export;
mod first_match;
mod game;
mod orders;
#[cfg(feature = "app")]
mod player_files;
#[cfg(test)]
mod protocol_types;
mod thinking;

#[cfg(feature = "app")]
pub(crate) use export::Site;
pub(crate) use first_match::FirstMatch;
pub use orders::obey;
#[cfg(feature = "app")]
pub(crate) use player_files::PlayerFiles;
