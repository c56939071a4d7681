//! The workshop, as a page talks to it. Its screens are tested in tests/browser.

mod access;
mod maps;
mod numbers;
mod playing;
mod why;

use serde_json::{Value as Json, json};

use crate::served::{Page, Server};
use crate::support::Folder;

/// A small game with dice. Its tests add or replace files.
const DUEL: [(&str, &str); 5] = [
    ("duel/mod.toml", "id = 'duel'\nversion = '1.0.0'"),
    ("duel/units.toml", "[imp]\nmax_hp = 30\nmove = 2\npower = 6\n"),
    ("duel/maps/yard.txt", "2 4\nPPPP\nPPFP\n"),
    (
        "duel/scenarios.toml",
        "[yard]\nmap = 'maps/yard.txt'\npieces = [{ kind = 'imp', seat = 1, at = '0,0' }, { kind = 'imp', seat = 2, at = '1,0' }]\n",
    ),
    (
        "duel/main.lua",
        r#"local tw = require("@turnwright")
tw.game({ order = "sides", rounds = 9, abilities = { "hit" } })
tw.stat("power", { default = 0 })
tw.terrain("plain", { letter = "P", cost = 1 })
tw.terrain("forest", { letter = "F", cost = 2 })
tw.terrain("swamp", { cost = 3 })
tw.edge("wall", { cost = "impassable" })
tw.status("rage", { modify = { power = { percent = 50 } } })
tw.ability("hit", { target = "enemy", range = 1, apply = function(game, user, target)
	local roll = game:roll(1, 6)
	game:damage(target, user.power + roll, { by = user })
end })
"#,
    ),
];

/// A server, and its host's page.
struct Workshop {
    server: Server,
    page: Page,
}

impl Workshop {
    fn open(files: &[(&str, &[u8])], arguments: &str) -> Self {
        let folder = Folder::new();
        DUEL.iter().for_each(|(path, text)| folder.write(path, text));
        files.iter().for_each(|(path, bytes)| folder.write(path, bytes));
        let server = Server::start_in(folder, arguments);
        Self { page: server.host(), server }
    }

    /// On the small game, with people in both seats.
    fn duel(files: &[(&str, &[u8])]) -> Self {
        Self::open(files, "./duel --seats human,human --seed 1")
    }

    fn reply(&mut self, ask: Json) -> Json {
        self.page.request(&json!({ "op": "workshop", "ask": ask }))
    }

    #[track_caller]
    fn ask(&mut self, ask: Json) -> Json {
        answer(self.reply(ask))
    }

    /// Makes the add-on `mine`, and goes on under it.
    fn make_mod(&mut self) {
        answer(self.page.request(&json!({ "op": "make_mod", "name": "Mine", "mods": null })));
        answer(self.page.request(&json!({ "op": "add_mod", "name": "mine" })));
    }

    /// Takes up edits at once, where the watcher would a moment later.
    fn reload(&mut self) {
        answer(self.page.request(&json!({ "op": "reload" })));
    }

    fn read(&self, path: &str) -> String {
        self.server.folder.read(path)
    }

    fn bytes(&self, path: &str) -> Vec<u8> {
        std::fs::read(self.server.folder.path(path)).unwrap()
    }

    /// Runs the program, which must succeed, and returns all that it prints.
    #[track_caller]
    fn run(&self, arguments: &str) -> String {
        let (status, output, errors) = self.server.folder.run(arguments, "");
        assert_eq!(status, 0, "{output}{errors}");
        output + &errors
    }
}

#[track_caller]
fn answer(mut reply: Json) -> Json {
    assert!(reply["error"].is_null(), "{reply}");
    reply["ok"].take()
}

#[track_caller]
fn refusal(reply: Json) -> String {
    reply["error"].as_str().unwrap_or_else(|| panic!("it was not refused: {reply}")).into()
}

type Saving = fn(&str) -> Vec<u8>;

/// The ways in which editors and spreadsheets save a text.
const SAVINGS: [(&str, Saving); 7] = [
    ("plain", |text| text.into()),
    ("CRLF with a byte-order mark", |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into()),
    ("CR", |text| text.replace('\n', "\r").into()),
    ("mixed line ends", |text| text.replacen('\n', "\r\n", 2).into()),
    ("no last line end", |text| text.trim_end_matches('\n').into()),
    ("UTF-16 LE", |text| {
        format!("\u{feff}{text}").replace('\n', "\r\n").encode_utf16().flat_map(u16::to_le_bytes).collect()
    }),
    ("UTF-16 BE", |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect()),
];
