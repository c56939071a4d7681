//! Finding the built player, which is too large to embed and needs another compiler.

use std::path::{Path, PathBuf};

use crate::files::{home, read_bytes, read_text};
use crate::rules::{Diagnostic, Fault};

const VERSION: &str = env!("CARGO_PKG_VERSION");
const NAMES: [&str; 3] = ["player.js", "player.wasm.zlib", "THIRD-PARTY.txt"];

/// What a site carries of the player, by name.
pub(crate) struct PlayerFiles(pub(super) Vec<(String, Vec<u8>)>);

impl PlayerFiles {
    /// Reads the folder that was `given`, or else the first of the usual ones with a player of this version.
    pub fn find(given: Option<&Path>) -> Result<Self, Fault> {
        let folders = given.map_or_else(usual_folders, |folder| vec![folder.into()]);
        let version_in = |folder: &Path| Some(read_text(&folder.join("version.txt")).ok()?.text.trim().to_owned());
        let found: Vec<_> = folders.iter().filter_map(|folder| Some((folder, version_in(folder)?))).collect();
        if let Some((folder, _)) = found.iter().find(|found| found.1 == VERSION) {
            let read = |name: &str| Ok((name.into(), read_bytes(&folder.join(name))?));
            return NAMES.into_iter().map(read).collect::<Result<_, _>>().map(Self);
        }
        let message = match (found.first(), given) {
            (Some((folder, other)), _) => {
                format!("the player in {} is of version {other}, and this program needs {VERSION}", folder.display())
            }
            (None, Some(folder)) => format!("there is no WebAssembly player in {}", folder.display()),
            (None, None) => "a site needs the WebAssembly player, and this program has none".into(),
        };
        let place = home().map_or("the folder of this program".into(), |home| home.display().to_string());
        Err(Diagnostic::new(message).help(format!(
            "copy the folder `player` from any release archive of {VERSION} into {place}, \
             or build it in a checkout with `bash .ci/player`"
        )))
    }
}

/// Beside the program, as in a release archive; in the user's folder; and where `.ci/player` builds it.
fn usual_folders() -> Vec<PathBuf> {
    let program = std::env::current_exe().and_then(dunce::canonicalize).ok();
    let beside = program.as_deref().and_then(Path::parent).map(Path::to_owned);
    let target = std::env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into());
    let built = Path::new(env!("CARGO_MANIFEST_DIR")).join(target);
    [beside, home(), Some(built)].into_iter().flatten().map(|folder| folder.join("player")).collect()
}
