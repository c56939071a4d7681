//! The input is edits to a save file, and to a snapshot, which has no checksum to turn them away.
#![no_main]

use std::cell::RefCell;

use tempfile::NamedTempFile;
use turnwright::host::{Host, Player, Start};
use turnwright::mods::{Pack, Selection};

struct Originals {
    game: turnwright::engine::Match,
    file: NamedTempFile,
    save: Vec<u8>,
    snapshot: Vec<u8>,
}

thread_local! {
    static ORIGINALS: RefCell<Originals> = RefCell::new(originals());
}

fn originals() -> Originals {
    let mut host = Host::start(Selection::of("skirmish"), Start::default(), Player::Human).unwrap();
    for _ in 0..6 {
        let command = host.suggest(&Player::Human).unwrap();
        host.play(&command).unwrap();
    }
    let (folder, file) = (tempfile::tempdir().unwrap(), NamedTempFile::new().unwrap());
    host.save(&folder.path().join("whole.save")).unwrap();
    Originals {
        game: turnwright_fuzz::start(&Pack::gather(&Selection::of("skirmish")).unwrap()).unwrap(),
        file,
        save: std::fs::read(folder.path().join("whole.save")).unwrap(),
        snapshot: serde_json::to_vec(&host.game().snapshot()).unwrap(),
    }
}

/// A place, how many bytes go from there, and what comes instead.
type Edit<'a> = (u16, u8, &'a [u8]);

fn edited(original: &[u8], edits: &[Edit]) -> Vec<u8> {
    let mut bytes = original.to_vec();
    for &(place, removed, added) in edits {
        let start = (usize::from(place) * bytes.len()) >> 16;
        bytes.splice(start..bytes.len().min(start + usize::from(removed % 8)), added.iter().copied());
    }
    bytes
}

libfuzzer_sys::fuzz_target!(|input: (bool, Vec<Edit>)| {
    ORIGINALS.with_borrow_mut(|originals| {
        if input.0 {
            std::fs::write(&originals.file, edited(&originals.save, &input.1)).unwrap();
            let _ = Host::load(originals.file.path(), &[]);
        } else if let Ok(snapshot) = serde_json::from_slice(&edited(&originals.snapshot, &input.1))
            && let Ok(mut game) = originals.game.restored(&snapshot)
        {
            turnwright_fuzz::exercise(&mut game);
        }
    });
});
