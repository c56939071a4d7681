//! A test as a mod declares it.

use crate::rules::{HookId, Node, Span, Value};

/// One test that a mod declares.
#[derive(Clone, Debug)]
pub struct TestCase {
    /// What it is called.
    pub name: String,
    /// The id of the scenario that its setup became.
    pub scenario: String,
    /// The seed of its match.
    pub seed: u64,
    /// What its match is handed, as if by one before.
    pub carry: Value,
    /// Whether the game's `setup` runs.
    pub(crate) game_setup: bool,
    /// The path of a file with the state that it starts from, in the place of all the above.
    pub(crate) position: Option<Node>,
    /// Its function.
    pub body: HookId,
    /// Where it was declared.
    pub span: Span,
}
