//! Libraries in the usual style of Lua, which modders bring from elsewhere.

use turnwright::engine::Match;
use turnwright::mods::Pack;

use crate::support::{Playing, assert_says, inline_mod, repository, start};

/// A game whose command `go` runs `hook`, after `setup` has run at load, with one library as `lib`.
fn using(name: &str, setup: &str, hook: &str) -> Match {
    let library = std::fs::read_to_string(repository(&format!("tests/fixtures/libraries/{name}.lua"))).unwrap();
    let main = format!(
        "local tw, lib = require('@turnwright'), require('lib/{name}') {setup}
        tw.command('go', {{ apply = function(game) {hook} end }})
        tw.game({{ order = 'seats', rounds = 5 }})"
    );
    let files = [("main.lua", &*main), (&format!("lib/{name}.lua"), &library)];
    start(&Pack::of(vec![inline_mod("test", &[], &files)], None).unwrap(), None, 0)
}

#[test]
fn a_class_library_works_unchanged() {
    let classes =
        "local Animal = lib('Animal') function Animal:init(legs) self.legs = legs end local Ox = lib('Ox', Animal)";
    let mut game = using("class", classes, "local ox = Ox(4) game:log(`{ox}, {ox.legs}, {ox:is(Animal)}`)");
    assert_says(&game.give("go").concat(), &["instance of Ox, 4, true"]);
}

#[test]
fn a_pretty_printer_works_unchanged() {
    let mut game = using("pretty", "", "local t = { 7, name = 'ox' } t.me = t game:log(lib.text(t))");
    assert_says(&game.give("go").concat(), &["{1 = 7, me = <cycle>, name = \"ox\"}"]);
}

#[test]
fn a_noise_library_works_unchanged_until_it_keeps_state() {
    let mut game = using("noise", "", "game:log(`<{math.floor(1000 * lib.at(3.25))}>`)");
    assert_says(&game.give("go").concat(), &["<-226>"]);
    assert_says(&using("noise", "", "lib.reseed(5)").rejection("go"), &["lib/noise.lua:31", "`state`", "tw.variable"]);
}
