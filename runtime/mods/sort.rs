//! The sorts of definition, and the names that Lua and data files have for them.

use crate::rules::{Category, Node};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sort {
    Game,
    Scenario,
    Kind(Category),
    Terrain,
    Edge,
    Movement,
    Status,
    Ability,
    Command,
    Pile,
    Effect,
    Event,
    Victory,
    Invariant,
    Ai,
}

impl Sort {
    /// By the name of the `tw` function.
    pub const NAMES: [(&str, Self); 18] = [
        ("game", Self::Game),
        ("scenario", Self::Scenario),
        ("unit", Self::Kind(Category::Unit)),
        ("piece", Self::Kind(Category::Piece)),
        ("card", Self::Kind(Category::Card)),
        ("item", Self::Kind(Category::Item)),
        ("terrain", Self::Terrain),
        ("edge", Self::Edge),
        ("movement", Self::Movement),
        ("status", Self::Status),
        ("ability", Self::Ability),
        ("command", Self::Command),
        ("pile", Self::Pile),
        ("effect", Self::Effect),
        ("event", Self::Event),
        ("victory", Self::Victory),
        ("invariant", Self::Invariant),
        ("ai", Self::Ai),
    ];

    /// By the name of the data file, without `.toml` or `.csv`.
    pub const FILES: [(&str, Self); 13] = [
        ("game", Self::Game),
        ("scenarios", Self::Scenario),
        ("units", Self::Kind(Category::Unit)),
        ("pieces", Self::Kind(Category::Piece)),
        ("cards", Self::Kind(Category::Card)),
        ("items", Self::Kind(Category::Item)),
        ("terrain", Self::Terrain),
        ("edge_kinds", Self::Edge),
        ("movement", Self::Movement),
        ("statuses", Self::Status),
        ("abilities", Self::Ability),
        ("commands", Self::Command),
        ("ai", Self::Ai),
    ];

    /// The sort that a file in the root of a mod declares. Windows takes no notice of case, so its users do not either.
    pub fn of_file(path: &str) -> Option<Self> {
        let name = path.to_lowercase();
        let Some((stem, "toml" | "csv" | "tsv")) = name.rsplit_once('.') else { return None };
        Self::FILES.iter().find(|file| file.0 == stem).map(|file| file.1)
    }

    pub fn name(self) -> &'static str {
        Self::NAMES.iter().find(|entry| entry.1 == self).map_or("", |entry| entry.0)
    }

    /// The category of a sort that is a kind of piece.
    pub fn category(self) -> Option<Category> {
        if let Self::Kind(category) = self { Some(category) } else { None }
    }

    /// Sorts that end up in one catalog cannot share an id.
    pub fn shares_ids_with(self, other: Self) -> bool {
        self == other
            || matches!(
                (self, other),
                (Self::Kind(_), Self::Kind(_)) | (Self::Ability | Self::Command, Self::Ability | Self::Command)
            )
    }

    /// The key under which a definition that is written as one function keeps it.
    pub fn function_key(self) -> Option<&'static str> {
        match self {
            Self::Effect => Some("apply"),
            Self::Victory | Self::Invariant => Some("check"),
            _ => None,
        }
    }
}

/// Whether a path in a mod is that of the script which is run first.
pub(super) fn is_main(path: &str) -> bool {
    ["main.lua", "main.luau"].iter().any(|main| main.eq_ignore_ascii_case(path))
}

/// Whether each entry of a data file names another mod. Such a `game.toml` declares no game.
pub(super) fn has_only_patches(file: &Node) -> bool {
    file.entries().is_ok_and(|entries| !entries.is_empty() && entries.iter().all(|entry| entry.0.contains(':')))
}
