//! Changing a number in a TOML file, a table or a patch.

use serde_json::{Value as Json, json};

use super::{SAVINGS, Workshop, answer, refusal};
use crate::support::assert_says;

impl Workshop {
    /// `what` is a sort, an id and a key.
    pub(super) fn try_set(&mut self, what: &str, value: &str) -> Json {
        let ([sort, id, key], seen) = (words(what), self.ask(json!("numbers"))["seen"].take());
        self.reply(json!({ "set_number": { "sort": sort, "id": id, "key": key, "value": value, "seen": seen } }))
    }

    #[track_caller]
    pub(super) fn set(&mut self, what: &str, value: &str) {
        answer(self.try_set(what, value));
    }

    fn cell(&mut self, what: &str) -> Json {
        let ([sort, id, key], numbers) = (words(what), self.ask(json!("numbers")));
        let find = |list: &Json, key: &str, value: &str| {
            list.as_array().unwrap().iter().find(|each| each[key] == value).unwrap().clone()
        };
        find(&find(&numbers["sheets"], "sort", sort)["rows"], "id", id)["cells"][key].take()
    }
}

fn words(what: &str) -> [&str; 3] {
    what.split(' ').collect::<Vec<_>>().try_into().unwrap()
}

const UNITS: &str = "# Créatures 小鬼\n\n[imp]   # the weak one\nmax_hp   =  3_0  # was 25\n# Slow, on purpose.\nmove = 2\n'power' = 6\n\n\
    [ogre]\nlike = \"imp\"\n\n# The end.\n";

#[test]
fn a_toml_file_changes_only_in_its_number_however_it_was_saved() {
    let mut workshop = Workshop::duel(&[]);
    for (name, save) in SAVINGS {
        workshop.server.folder.write("duel/units.toml", save(UNITS));
        workshop.set("unit duel:imp max_hp", " 44 ");
        workshop.set("unit duel:ogre power", "9");
        let expected = UNITS.replace("3_0", "44").replace("like = \"imp\"\n", "like = \"imp\"\npower = 9\n");
        assert_eq!(workshop.bytes("duel/units.toml"), save(&expected), "{name}: {}", workshop.read("duel/units.toml"));
        workshop.set("unit duel:ogre power", "");
        assert_eq!(workshop.bytes("duel/units.toml"), save(&UNITS.replace("3_0", "44")), "{name}");
    }
    workshop.reload();
    assert_eq!(workshop.page.state()["view"]["pieces"][0]["max_hp"], 44);
}

#[test]
fn a_table_keeps_its_delimiter_titles_quotes_and_encoding() {
    const SHEET: &str = "My units|||\n\nID|Max HP|# Remarks|Power\nimp|\"30\"|\"weak, \"\"really\"\";\nfor now\"| 6\n\
        # Large ones|||\nogre|60||\n";
    let mut workshop = Workshop::duel(&[]);
    std::fs::remove_file(workshop.server.folder.path("duel/units.toml")).unwrap();
    for ((name, save), delimiter) in SAVINGS.into_iter().zip([",", ";", "\t"].into_iter().cycle()) {
        let saved = |text: &str| save(&text.replace('|', delimiter));
        workshop.server.folder.write("duel/units.csv", saved(SHEET));
        for (what, value) in [("imp max_hp", "31"), ("imp power", "7"), ("ogre power", "12")] {
            workshop.set(&format!("unit duel:{what}"), value);
        }
        let expected = SHEET.replace("\"30\"", "\"31\"").replace(" 6\n", " 7\n").replace("60||", "60||12");
        assert_eq!(workshop.bytes("duel/units.csv"), saved(&expected), "{name}");
    }
}

#[test]
fn a_table_gains_the_column_or_the_row_that_it_lacks() {
    let table = "id;like;max_hp\nduel:imp;;31\nogre;duel:imp;60\n";
    let files = [
        ("mine/mod.toml", "id = 'mine'\nversion = '1.0.0'\ndepends = ['duel']".as_bytes()),
        ("mine/units.csv", table.as_bytes()),
        ("duel/units.toml", b"[imp]\nmax_hp = 30\npower = 6\n[bat]\nmax_hp = 9"),
    ];
    let packing = Workshop::duel(&files);
    packing.run("mods pack ./duel -o duel.zip");
    let zip = packing.bytes("duel.zip");
    let mut workshop = Workshop::open(&[&files[..2], &[("duel.zip", &zip)]].concat(), "duel.zip --mod ./mine");
    workshop.set("unit mine:ogre power", "8");
    workshop.set("unit duel:bat max_hp", "10");
    assert_eq!(
        workshop.read("mine/units.csv"),
        "id;like;max_hp;power\nduel:imp;;31;\nogre;duel:imp;60;8\nduel:bat;;10;\n"
    );
    assert_eq!(workshop.bytes("duel.zip"), zip);
}

#[test]
fn what_a_bundled_game_defines_is_patched_in_the_add_on() {
    let mut workshop = Workshop::open(&[], "skirmish --seats human,human");
    assert_eq!(workshop.cell("unit skirmish:archer attack")["destination"]["to"], "nowhere");
    assert_says(&refusal(workshop.try_set("unit skirmish:archer attack", "20")), &["needs a mod of your own"]);

    workshop.make_mod();
    let before = workshop.read("home/mods/mine/units.toml");
    workshop.set("unit skirmish:archer attack", "20");
    workshop.set("ability skirmish:fireball range", "2 to 5");
    workshop.set("ai skirmish:tactician weights.kills", "−3");
    assert_eq!(workshop.read("home/mods/mine/units.toml"), before + "\n[\"skirmish:archer\"]\nattack = 20\n");
    assert_says(&workshop.read("home/mods/mine/abilities.toml"), &["[\"skirmish:fireball\"]\nrange = [2, 5]\n"]);
    assert_says(&workshop.read("home/mods/mine/ai.toml"), &["[\"skirmish:tactician\"]\nweights.kills = -3\n"]);
    let attack = workshop.cell("unit skirmish:archer attack");
    assert_eq!((&attack["value"], &attack["overrides"]), (&json!("20"), &json!(true)));

    workshop.set("unit skirmish:archer attack", "");
    assert_eq!(workshop.cell("unit skirmish:archer attack")["value"], attack["origins"][0]["value"]);
    assert_says(&workshop.run("check mine --games 0"), &["0 errors and 0 warnings"]);
}

#[test]
fn a_games_own_numbers_are_patched_by_a_file_that_declares_no_game() {
    let mut workshop = Workshop::open(&[], "gems --seats human,human");
    workshop.make_mod();
    for text in ["1,5", "1 000", "many"] {
        assert_says(&refusal(workshop.try_set("game gems:game numbers.goal", text)), &["is not a whole number"]);
    }
    workshop.set("game gems:game numbers.goal", "12");
    assert_says(&workshop.read("home/mods/mine/game.toml"), &["[\"gems:game\"]\nnumbers.goal = 12\n"]);
    assert_says(&workshop.run("check mine --games 0"), &["0 errors and 0 warnings"]);
}

#[test]
fn a_patch_that_adds_goes_on_adding() {
    let files = [
        ("mine/mod.toml", "id = 'mine'\nversion = '1.0.0'\ndepends = ['duel']".as_bytes()),
        ("mine/units.toml", b"['duel:imp']\npower = { add = 2 } # a little\n"),
    ];
    let mut workshop = Workshop::open(&files, "./duel --mod ./mine");
    workshop.set("unit duel:imp power", "11");
    assert_eq!(workshop.read("mine/units.toml"), "['duel:imp']\npower = { add = 5 } # a little\n");
}

#[test]
fn an_edit_that_is_wrong_or_late_writes_nothing() {
    let mut workshop = Workshop::duel(&[]);
    let (before, seen) = (workshop.read("duel/units.toml"), workshop.ask(json!("numbers"))["seen"].take());
    for (what, value, reason) in [
        ("unit duel:imp max_hp", "1.5", "is not a whole number"),
        ("unit duel:imp max_hp", "5\n[evil]", "is not a whole number"),
        ("unit duel:imp max_hp", "lots", "must be a number"),
        ("unit duel:imp powr", "3", "powr"),
        ("unit duel:bat power", "3", "there is no unit `duel:bat`"),
        ("terrain duel:forest cost", "3", "is set in Lua"),
    ] {
        assert_says(&refusal(workshop.try_set(what, value)), &[reason]);
    }
    assert_eq!(workshop.read("duel/units.toml"), before);

    let theirs = before + "# From another editor.\n";
    workshop.server.folder.write("duel/units.toml", &theirs);
    let edit =
        json!({ "set_number": { "sort": "unit", "id": "duel:imp", "key": "power", "value": "7", "seen": seen } });
    assert_says(&refusal(workshop.reply(edit)), &["duel/units.toml has changed"]);
    assert_eq!(workshop.read("duel/units.toml"), theirs);
}
