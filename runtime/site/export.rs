//! Making a site, and writing it as a zip or into a folder.
//!
//! All but `index.html` lies in one folder, whose name is a hash of its contents. So a browser never mixes what it has
//! cached of an old site with a new one, and writing `index.html` last changes a folder over in one step.

use std::fs::File;
use std::path::Path;

use zip::ZipArchive;

use super::{FirstMatch, PlayerFiles};
use crate::files::{extension, is_site_folder, site_folder, write_atomically, zip_files};
use crate::formats::markup_text;
use crate::mods::{self, Mod, Pack};
use crate::rules::{Diagnostic, Fault};
use crate::server::client_files;

const INDEX: &str = "index.html";
/// Tells the client that it is in a site, and where the browser keeps its saves.
const MARK: &str = r#"<meta name="turnwright-game""#;
/// Nothing inline runs, and nothing is fetched from elsewhere.
const POLICY: &str = "default-src 'none'; script-src 'self'; worker-src 'self'; style-src 'self'; \
    img-src 'self' blob: data:; media-src blob:; base-uri 'none'; form-action 'none'";
/// What stays on the screen where no script can run.
const LOADING: &str = "<body><main class=\"loading\"><p>Loading…</p><p>If nothing happens: this page must come \
    from a web server, not from a file, and needs JavaScript and a browser of 2025 or later.</p></main></body>";

pub(crate) struct Site {
    /// By path, with the index last.
    files: Vec<(String, Vec<u8>)>,
    folder: String,
}

impl Site {
    /// `named` is the mod that the page is called after.
    pub fn new(pack: &Pack, named: &Mod, first: &FirstMatch, player: PlayerFiles) -> Result<Self, Fault> {
        let (index, mut files): (Vec<_>, Vec<_>) = client_files().partition(|file| file.0 == INDEX);
        files.extend(player.0);
        files.push(("game.zip".into(), mods::pack(pack.mods())?));
        files.push(("match.json".into(), serde_json::json!(first).to_string().into()));
        let mut hasher = blake3::Hasher::new();
        for (path, bytes) in &files {
            hasher.update(path.as_bytes()).update(blake3::hash(bytes).as_bytes());
        }
        let folder = site_folder(hasher.finalize());
        let paths: Vec<_> = files.iter().map(|file| file.0.as_str()).collect();
        let index = page(&String::from_utf8_lossy(&index[0].1), &folder, &paths, named, &first.mods[0]);
        let files = files.into_iter().map(|(path, bytes)| (format!("{folder}/{path}"), bytes));
        Ok(Self { files: files.chain([(INDEX.into(), index.into())]).collect(), folder })
    }

    /// Writes a zip if the path ends in `.zip`, and else a folder. Returns how many bytes that took.
    pub fn write(&self, path: &Path) -> Result<usize, Fault> {
        if extension(&path.to_string_lossy()) == "zip" {
            // It could be the mod's own pack.
            if path.metadata().is_ok_and(|file| file.len() > 0) && !is_site_zip(path) {
                return Err(in_the_way(path, "name"));
            }
            let zip = zip_files(&self.files)?;
            return write_atomically(path, &zip).map(|()| zip.len());
        }
        let earlier = earlier_folder(path)?.filter(|earlier| *earlier != self.folder);
        self.files.iter().try_for_each(|(file, bytes)| write_atomically(&path.join(file), bytes))?;
        if let Some(earlier) = earlier.map(|earlier| path.join(earlier)).filter(|earlier| earlier.exists()) {
            std::fs::remove_dir_all(&earlier)
                .map_err(|error| Diagnostic::new(format!("cannot remove {}: {error}", earlier.display())))?;
        }
        Ok(self.files.iter().map(|file| file.1.len()).sum())
    }
}

/// The client's page, with its addresses made relative, and with what only a site needs.
fn page(client: &str, folder: &str, paths: &[&str], named: &Mod, game: &str) -> String {
    let mut head = vec![
        format!(r#"<meta http-equiv="Content-Security-Policy" content="{POLICY}">"#),
        format!(r#"{MARK} content="{}">"#, markup_text(game)),
        format!(r#"<meta name="description" content="{}">"#, markup_text(&named.manifest.description)),
        format!("<title>{}</title>", markup_text(&named.manifest.name)),
        // The player is the largest download, so it is asked for before the rest of the client has come.
        format!(r#"<script type="module" src="{folder}/site/channel.js"></script>"#),
    ];
    // A browser would otherwise learn of the modules one import after another.
    let is_needed = |path: &&&str| {
        path.ends_with(".js") && !["workshop/", "site/", "player.js"].iter().any(|start| path.starts_with(start))
    };
    head.extend(
        paths.iter().filter(is_needed).map(|path| format!(r#"<link rel="modulepreload" href="{folder}/{path}">"#)),
    );
    let relative = client.replace(r#"="/"#, &format!(r#"="{folder}/"#));
    relative.replace("<body></body>", LOADING).replace("<title>Turnwright</title>", &head.join("\n    "))
}

/// The folder of the site that is already at `path`, if one is. Anybody else's page is not written over.
fn earlier_folder(path: &Path) -> Result<Option<String>, Fault> {
    let index = path.join(INDEX);
    if !index.exists() {
        return Ok(None);
    }
    let text = std::fs::read_to_string(&index).ok().filter(|text| text.contains(MARK));
    let text = text.ok_or_else(|| in_the_way(&index, "folder"))?;
    let mut folders = text.split(r#" src=""#).filter_map(|rest| rest.split('/').next());
    Ok(folders.find(|name| is_site_folder(name)).map(Into::into))
}

fn is_site_zip(path: &Path) -> bool {
    let zip = File::open(path).ok().and_then(|file| ZipArchive::new(file).ok());
    zip.is_some_and(|zip| zip.file_names().flatten().any(|name| name.split('/').next().is_some_and(is_site_folder)))
}

fn in_the_way(path: &Path, choice: &str) -> Fault {
    Diagnostic::new(format!("{} is there already, and is not an exported game", path.display()))
        .help(format!("choose another {choice}"))
}
