//! The user's own folder.

use std::path::PathBuf;

use etcetera::BaseStrategy;

/// The folder for installed mods and saves: `TURNWRIGHT_HOME`, or the platform's own.
pub fn home() -> Option<PathBuf> {
    let chosen = std::env::var_os("TURNWRIGHT_HOME").filter(|folder| !folder.is_empty()).map(PathBuf::from);
    chosen.or_else(|| Some(etcetera::base_strategy::choose_native_strategy().ok()?.data_dir().join("turnwright")))
}
