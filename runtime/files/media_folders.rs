//! Where a mod keeps its pictures, sounds and translations.

use super::kinds::{extension, media_extensions};

/// The folders of a mod that hold no rules.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum MediaFolder {
    Art,
    Sounds,
    Locale,
}

impl MediaFolder {
    /// The one that a file lies in, and its path from there.
    pub fn of(path: &str) -> Option<(Self, &str)> {
        let (folder, rest) = path.split_once('/')?;
        let names = [("art", Self::Art), ("sounds", Self::Sounds), ("locale", Self::Locale)];
        names.into_iter().find(|name| name.0.eq_ignore_ascii_case(folder)).map(|name| (name.1, rest))
    }

    /// The types of file that count in it.
    pub fn extensions(self) -> Vec<&'static str> {
        match self {
            Self::Art => media_extensions("image"),
            Self::Sounds => media_extensions("audio"),
            Self::Locale => vec!["ftl"],
        }
    }
}

/// The folder of a file that is a picture, a sound or a translation, and the name that it has there.
pub fn media_name(path: &str) -> Option<(MediaFolder, &str)> {
    let (folder, rest) = MediaFolder::of(path)?;
    Some((folder, rest.rsplit_once('.')?.0)).filter(|_| folder.extensions().contains(&&*extension(path)))
}
