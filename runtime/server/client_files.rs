//! The files of the browser client. They are embedded, and in a checkout those on disk win.

use rust_embed::Embed;

use crate::files::checkout;

#[derive(Embed)]
#[folder = "runtime/web"]
struct Web;

pub fn client_file(path: &str) -> Option<Vec<u8>> {
    // Only a file that was embedded is looked for on disk, so no path leads anywhere else.
    let embedded = Web::get(path)?;
    let on_disk = checkout().and_then(|root| std::fs::read(root.join("runtime/web").join(path)).ok());
    Some(on_disk.unwrap_or_else(|| embedded.data.into_owned()))
}

/// Each file that a browser can use, with its path.
pub fn client_files() -> impl Iterator<Item = (String, Vec<u8>)> {
    let paths = Web::iter().filter(|path| !path.ends_with(".d.ts"));
    paths.filter_map(|path| Some((path.to_string(), client_file(&path)?)))
}
