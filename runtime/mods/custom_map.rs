//! A map that is given at the start of a match, with the files that it refers to.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::files::{Bundled, MOST_BYTES, MOST_FILES, Tree, composed, decode, decomposed, media_extensions, read_bytes};
use crate::formats::{MapFiles, SavedFile, check_map_name, is_class_file, is_tiled, map_references};
use crate::rules::{Diagnostic, Fault, Source};

/// How many folders above a map Tiled's project is looked for.
const FARTHEST_PROJECT: usize = 3;

/// A map and its tilesets, templates and images: a plain set of named files, which a save can hold.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct CustomMap {
    /// The map's own name among `files`.
    pub name: String,
    /// By their paths from the map's folder, with forward slashes. They are names, and may start
    /// with `..`: never write a file to one.
    pub files: BTreeMap<String, Arc<[u8]>>,
    /// That folder, as the user gave it.
    folder: PathBuf,
    /// Where its files were looked for on disk, found or not.
    origins: Vec<PathBuf>,
}

impl CustomMap {
    /// Files that are not on disk, of which `name` is the map.
    pub fn in_memory<B: AsRef<[u8]>>(name: &str, files: impl IntoIterator<Item = (impl Into<String>, B)>) -> Self {
        let files = files.into_iter().map(|(path, bytes)| (path.into(), bytes.as_ref().into())).collect();
        Self { name: name.into(), files, ..Self::default() }
    }

    /// Its files as JSON can hold them, its own first.
    pub(crate) fn to_saved(&self) -> Vec<SavedFile> {
        self.own_first().map(|(name, bytes)| SavedFile::new(name, bytes)).collect()
    }

    /// The way back. With no files there is no map.
    pub(crate) fn from_saved(saved: &[SavedFile]) -> Result<Option<Self>, Fault> {
        let files = saved.iter().map(|file| Ok((&file.name, file.bytes()?))).collect::<Result<Vec<_>, Fault>>()?;
        Ok(saved.first().map(|own| Self::in_memory(&own.name, files)))
    }

    /// Reads a map, and those of the files that it refers to that are there. `maps/NAME` is a
    /// bundled map, if there is no such file.
    ///
    /// # Errors
    /// If one cannot be read, or there is too much.
    pub fn read(path: &Path) -> Result<Self, Fault> {
        check_map_name(&path.display().to_string())?;
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let bundled = (path.parent() == Some(Path::new("maps")) && !path.exists()).then(Bundled::maps).transpose()?;
        let bundled = bundled.and_then(|maps| maps.bytes(&name).map(<[u8]>::to_vec));
        let mut map = Self::in_memory(&name, [(&*name, bundled.map_or_else(|| read_bytes(path), Ok)?)]);
        map.folder = path.parent().unwrap_or(path).into();
        map.origins.push(path.into());
        let (mut unread, mut total) = (vec![map.name.clone()], 0);
        while let Some(from) = unread.pop() {
            // An image is no text, and what is wrong with any other file is reported when it is used.
            let Some(Ok(source)) = map.source(&from) else { continue };
            let classes = (from == map.name && is_tiled(&source)).then(|| map.class_files());
            for reference in map_references(&source).into_iter().chain(classes.unwrap_or_default()) {
                let Some(id) = map.locate(&from, &reference).ok().filter(|id| !map.files.contains_key(id)) else {
                    continue;
                };
                if map.origins.len() >= MOST_FILES || total > MOST_BYTES {
                    let limit = format!("a map refers to at most {MOST_FILES} files and {} MB", MOST_BYTES >> 20);
                    return Err(Diagnostic::new(limit).at(&source.span(0..0)));
                }
                let spellings = [&*id, &*composed(&id), &*decomposed(&id)].map(|name| map.folder.join(name));
                let origin = spellings.iter().find(|path| path.is_file());
                if let Some(origin) = origin {
                    let bytes = read_bytes(origin)?;
                    total += bytes.len();
                    map.files.insert(id.clone(), bytes.into());
                    unread.push(id);
                }
                map.origins.push(origin.unwrap_or(&spellings[0]).clone());
            }
        }
        Ok(map)
    }

    /// The files of Tiled's classes in the nearest folder that has any, by their paths from the map's.
    fn class_files(&self) -> Vec<String> {
        let in_folder = |steps: usize| {
            let up = "../".repeat(steps);
            let entries = std::fs::read_dir(self.folder.join(&up).join(".")).into_iter().flatten().flatten();
            let names = entries.filter_map(|entry| entry.file_name().into_string().ok());
            names.filter(|name| is_class_file(name)).map(|name| format!("{up}{name}")).collect::<Vec<_>>()
        };
        (0..=FARTHEST_PROJECT).map(in_folder).find(|files| !files.is_empty()).unwrap_or_default()
    }

    /// Each file with its contents, the map itself first.
    pub fn own_first(&self) -> impl Iterator<Item = (&str, &[u8])> {
        let others = self.files.iter().filter(|file| *file.0 != self.name);
        self.files.get_key_value(&self.name).into_iter().chain(others).map(|(name, bytes)| (name.as_str(), &**bytes))
    }

    /// The paths on disk at which a change would change this map.
    pub(crate) fn origins(&self) -> impl Iterator<Item = &Path> {
        self.origins.iter().map(PathBuf::as_path)
    }

    /// What a user calls one of the files.
    pub fn label(&self, id: &str) -> String {
        self.folder.join(id).display().to_string()
    }
}

impl MapFiles for CustomMap {
    fn locate(&self, from: &str, path: &str) -> Result<String, Fault> {
        if !Tree::is_content(path) {
            let help = format!(
                "tilesets end in .tsx, .tsj or .json, templates in .tx, .tj or .json, and images in .{}",
                media_extensions("image").join(", .")
            );
            return Err(Diagnostic::new(format!("`{path}` is not a kind of file that is read")).help(help));
        }
        let path = path.replace('\\', "/");
        let is_absolute = path.starts_with('/') || path.contains(':');
        let folder = from.split('/').take(if is_absolute { 0 } else { from.matches('/').count() });
        let mut parts = Vec::new();
        for part in folder.chain(path.split('/')) {
            match (part, parts.last()) {
                (".", _) => {}
                ("..", Some(&last)) if !matches!(last, ".." | "") => drop(parts.pop()),
                _ => parts.push(part),
            }
        }
        Ok(parts.join("/"))
    }

    fn source(&self, id: &str) -> Option<Result<Arc<Source>, Fault>> {
        Some(decode(self.label(id), None, self.files.get(id)?))
    }

    fn image(&self, id: &str) -> Option<Arc<[u8]>> {
        self.files.get(id).cloned()
    }

    fn ids(&self) -> Vec<&str> {
        self.files.keys().map(String::as_str).collect()
    }
}
