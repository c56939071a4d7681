//! Which files can be part of a mod, by their names.

/// Scripts, data, maps, translations and notes. Editors leave backups and swap files beside these.
const TEXT: [&str; 19] = [
    "lua",
    "luau",
    "toml",
    "csv",
    "tsv",
    "json",
    "txt",
    "map",
    "tmx",
    "tsx",
    "tx",
    "tmj",
    "tsj",
    "tj",
    "xml",
    "tiled-project",
    "ftl",
    "snap",
    "md",
];
/// The pictures and sounds that browsers play, with their media types.
const MEDIA: [(&str, &str); 18] = [
    ("svg", "image/svg+xml"),
    ("png", "image/png"),
    ("apng", "image/apng"),
    ("webp", "image/webp"),
    ("avif", "image/avif"),
    ("gif", "image/gif"),
    ("bmp", "image/bmp"),
    ("jpg", "image/jpeg"),
    ("jpeg", "image/jpeg"),
    ("wav", "audio/wav"),
    ("ogg", "audio/ogg"),
    ("oga", "audio/ogg"),
    ("opus", "audio/ogg"),
    ("flac", "audio/flac"),
    ("mp3", "audio/mpeg"),
    ("m4a", "audio/mp4"),
    ("aac", "audio/aac"),
    ("webm", "audio/webm"),
];
const NOTICES: [&str; 7] = ["LICENSE", "LICENCE", "COPYING", "README", "AUTHORS", "CREDITS", "NOTICE"];
/// Folders that tools make, and that are not hidden.
const TOOL_FOLDERS: [&str; 3] = ["node_modules", "__MACOSX", "__pycache__"];
const SITE_PREFIX: &str = "turnwright-";
const SITE_DIGITS: usize = 12;

/// The last part of a path.
pub fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

/// What follows the last dot of a file's name, in lower case.
pub fn extension(path: &str) -> String {
    file_name(path).rsplit_once('.').map(|parts| parts.1.to_ascii_lowercase()).unwrap_or_default()
}

/// The media type of a picture or a sound with this name.
pub fn media_type(path: &str) -> Option<&'static str> {
    let extension = extension(path);
    MEDIA.iter().find(|media| media.0 == extension).map(|media| media.1)
}

/// The extensions of a media type, or of all that start with `image` or `audio`.
pub fn media_extensions(sort: &str) -> Vec<&'static str> {
    MEDIA.iter().filter(|media| media.1.starts_with(sort)).map(|media| media.0).collect()
}

pub(super) fn is_content(path: &str) -> bool {
    let (name, extension) = (file_name(path), extension(path));
    let is_notice = extension.is_empty() && NOTICES.iter().any(|start| name.starts_with(start));
    !name.starts_with('.') && (is_notice || TEXT.contains(&&*extension) || media_type(name).is_some())
}

/// Whether a file or a folder with this name belongs to the system or to a tool, with all that it holds.
pub(super) fn belongs_to_a_tool(name: &str) -> bool {
    name.starts_with('.') || TOOL_FOLDERS.contains(&name) || is_site_folder(name)
}

/// The name of the folder that holds an exported site's files.
pub fn site_folder(contents: blake3::Hash) -> String {
    format!("{SITE_PREFIX}{}", &contents.to_hex()[..SITE_DIGITS])
}

pub fn is_site_folder(name: &str) -> bool {
    let hash = name.strip_prefix(SITE_PREFIX);
    hash.is_some_and(|hash| hash.len() == SITE_DIGITS && hash.bytes().all(|digit| digit.is_ascii_hexdigit()))
}
