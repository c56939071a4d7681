//! What the editor asks to debug: the arguments of `launch` and `attach`.

use std::path::PathBuf;

use serde::Deserialize;

/// An editor adds keys of its own, so unknown ones are let through.
#[derive(Clone, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Configuration {
    /// The mod whose tests are run.
    pub test: Option<String>,
    pub filter: String,
    pub save: Option<PathBuf>,
    /// The number of the save's first command to run.
    pub from: Option<usize>,
    /// A command to give after the save's last.
    #[serde(rename = "try")]
    pub attempt: Option<String>,
    pub mods: Vec<String>,
    /// Whether to stop in what will be taken back, such as an AI's trials.
    pub trials: bool,
    /// Whether to stop while the mods load.
    pub loading: bool,
    pub stop_on_entry: bool,
    pub no_debug: bool,
}
