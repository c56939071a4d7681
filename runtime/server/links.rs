//! The links by which guests join.

use crate::rules::{Diagnostic, Fault};

/// Where guests reach this server.
#[derive(Clone, Default)]
pub struct Links {
    /// Each is `http://name:port`. An exported site has none, and so no guests.
    pub origins: Vec<String>,
    /// Whether other machines may have been let in.
    pub is_open: bool,
}

impl Links {
    pub fn has_guests(&self) -> bool {
        !self.origins.is_empty()
    }

    pub fn link(&self, key: &Key) -> Result<String, Fault> {
        let origin = self.origins.first().ok_or_else(|| Diagnostic::new("guests cannot join an exported game"))?;
        Ok(format!("{origin}/#{}", key.0))
    }

    /// Where a link works as well.
    pub fn other_origins(&self) -> &[String] {
        self.origins.get(1..).unwrap_or_default()
    }
}

/// The unguessable part of a link.
#[derive(Clone, PartialEq)]
pub struct Key(String);

impl Key {
    pub fn new() -> Result<Self, Fault> {
        let mut bytes = [0; 16];
        getrandom::fill(&mut bytes).map_err(|error| Diagnostic::new(error.to_string()))?;
        Ok(Self(format!("{:032x}", u128::from_le_bytes(bytes))))
    }

    /// One that a save holds. None if it is not as [`Key::new`] makes them.
    pub fn read(text: &str) -> Option<Self> {
        (text.len() == 32 && text.bytes().all(|digit| digit.is_ascii_hexdigit())).then(|| Self(text.into()))
    }

    pub fn text(&self) -> &str {
        &self.0
    }

    /// Hashes compare in constant time, so the answer's speed tells nothing of the key.
    pub fn is(&self, offered: &str) -> bool {
        blake3::hash(self.0.as_bytes()) == blake3::hash(offered.as_bytes())
    }
}
