//! Each line is a command for each bundled game. One that is refused changes nothing.
#![no_main]

use std::cell::RefCell;

use turnwright::engine::Match;
use turnwright::mods::{Pack, Selection};

thread_local! {
    static GAMES: RefCell<[Match; 4]> = RefCell::new(["skirmish", "legions", "lanes", "gems"].map(|id| {
        turnwright_fuzz::start(&Pack::gather(&Selection::of(id)).unwrap()).unwrap()
    }));
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    GAMES.with_borrow_mut(|games| {
        for game in games {
            let mut played = 0;
            for line in text.lines().take(8) {
                let Ok(command) = game.parse(line) else { continue };
                let before = game.hash();
                match game.play(&command) {
                    Ok(_) => played += 1,
                    Err(_) => assert_eq!(game.hash(), before),
                }
            }
            (0..played).for_each(|_| _ = game.undo());
        }
    });
});
