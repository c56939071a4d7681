//! Checking drafts, and turning them into the typed definitions of a ruleset.
//!
//! A mistake is recorded and a stand-in takes its place, so that one pass finds them all. No
//! ruleset comes of a pass that found any.

mod ai;
mod carriers;
mod compiler;
mod fields;
mod legend;
mod legend_keys;
mod maps;
mod migrations;
mod objects;
mod pieces;
mod relief;
mod rows;
mod ruleset;
mod scenarios;
mod statuses;
mod verbs;

use compiler::{Compiler, NO_HOOK};
pub(super) use ruleset::compile;

use super::keys::Keys;
