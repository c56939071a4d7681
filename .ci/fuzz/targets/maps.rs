//! Any text, as a map of each format.
#![no_main]

use std::sync::Arc;

use turnwright::board::Topology;
use turnwright::formats::{MapFiles, read_map};
use turnwright::rules::{Fault, Source};

/// Every file that the map refers to is the map itself.
struct Itself<'a>(&'a str);

impl MapFiles for Itself<'_> {
    fn locate(&self, _: &str, path: &str) -> Result<String, Fault> {
        Ok(path.into())
    }

    fn source(&self, id: &str) -> Option<Result<Arc<Source>, Fault>> {
        Some(Ok(Source::new(id, None, self.0)))
    }

    fn ids(&self) -> Vec<&str> {
        Vec::new()
    }

    fn image(&self, _: &str) -> Option<Arc<[u8]>> {
        None
    }
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    for name in ["m.txt", "m.json", "m.map", "m.tmx", "m.tmj"] {
        let topology = [Topology::Square4, Topology::HexOddR][text.len() % 2];
        if let Err(fault) = read_map(&Source::new(name, None, text), name, &Itself(text), topology) {
            fault.render(false);
        }
    }
});
