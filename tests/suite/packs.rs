//! Stacking mods: manifests, load order, patches, zips, and installing.

use std::io::{Cursor, Write};

use serde_json::json;
use turnwright::files::Tree;
use turnwright::mods::{CustomMap, Mod, Pack};
use turnwright::rules::Value;
use zip::write::SimpleFileOptions;

use crate::support::{Folder, Playing, assert_says, inline_mod, problems, repository, start};

/// A mod at version 1.2.0 with more lines of manifest, and a script.
fn with(id: &str, manifest: &str, lua: &str) -> Mod {
    let (manifest, lua) =
        (format!("id = '{id}'\nversion = '1.2.0'\n{manifest}"), format!("local tw = require('@turnwright')\n{lua}"));
    Mod::new(Tree::in_memory(id, [("mod.toml", manifest), ("main.lua", lua)])).unwrap()
}

fn add_on(id: &str, lua: &str) -> Mod {
    with(id, "depends = ['skirmish']", lua)
}

#[test]
fn a_game_is_told_from_an_add_on_by_its_code() {
    let games = [
        "local T = require('@turnwright')\nT.game({ rounds = 1 })",
        "require('@turnwright').game { rounds = 1 }",
        "local declare = tw.game",
        "tw.game({ rounds = 1 }) -- in the middle of an edit\nif",
    ];
    let add_ons =
        ["-- The base calls tw.game(…).", "local help = 'see tw.game()'", "return function(x) return x.game.round end"];
    for lua in games.into_iter().chain(add_ons) {
        assert_eq!(with("test", "", lua).is_game(), games.contains(&lua), "{lua}");
    }
}

#[test]
fn load_order_is_by_dependency_then_id_whatever_the_order_given() {
    let mods =
        [with("a", "optional = { z = '1', absent = '*' }", ""), add_on("z", ""), with("m", "", ""), add_on("t", "")];
    let mut hashes = Vec::new();
    for turn in 0..mods.len() {
        let mut given = mods.to_vec();
        given.rotate_left(turn);
        let rules = Pack::of(given, None).unwrap().load().unwrap().rules;
        assert_eq!(
            rules.mods.iter().map(|each| each.id.as_str()).collect::<Vec<_>>(),
            ["m", "skirmish", "t", "z", "a"]
        );
        hashes.push(rules.hash.clone());
    }
    assert!(hashes.iter().all(|hash| *hash == hashes[0]));
}

#[test]
fn mods_that_do_not_go_together_are_named_with_the_remedy() {
    let cases = [
        (
            vec![with("a", "depends = ['b']", ""), with("b", "depends = ['a']", "")],
            ["a → b → a", "remove one of these dependencies"],
        ),
        (vec![with("a", "depends = ['ghost']", "")], ["`a` needs the mod `ghost`", "install it"]),
        (
            vec![with("a", "depends = { b = '>=2' }", ""), with("b", "", "")],
            ["needs `b` >=2, and this is version 1.2.0", "get a version"],
        ),
        (vec![with("a", "optional = { b = '2' }", ""), with("b", "", "")], ["needs `b` ^2", "a/mod.toml:3"]),
        (
            vec![with("a", "conflicts = { b = '<2' }", ""), with("b", "", "")],
            ["cannot be played together with `b`", "leave one"],
        ),
        (vec![with("a", "", ""), with("a", "", "-- another")], ["are both the mod `a`", "leave one out"]),
    ];
    for (mods, expected) in cases {
        assert_says(&Pack::of(mods, None).unwrap_err().to_string(), &expected);
    }
    assert!(Pack::of(vec![with("a", "conflicts = { b = '>=2' }", ""), with("b", "", "")], None).is_ok());
    let manifest = Mod::new(Tree::in_memory("x", [("mod.toml", "id = '../up'\nversion = '1'\ndepend = []")]))
        .unwrap_err()
        .to_string();
    assert_says(&manifest, &["cannot be the id of a mod", "such as \"1.0.0\"", "did you mean `depends`?"]);
}

#[test]
fn patches_change_fields_lists_and_hooks_and_stack() {
    let wrap = |word: &str| {
        format!(
            "tw.patch('skirmish:whirl', {{ apply = {{ wrap = function(previous, game, ...) game:log('{word}') previous(game, ...) end }} }})"
        )
    };
    let first = add_on(
        "first",
        &(wrap("inner")
            + "tw.patch('skirmish:soldier', { move = { add = 2 } }) tw.patch('skirmish:mage', { abilities = { add = { 'skirmish:whirl' } } })"),
    );
    let second = inline_mod(
        "second",
        &["skirmish"],
        &[
            ("units.toml", "['skirmish:mage']\nmax_hp = 99\nabilities = { remove = ['skirmish:fireball'] }"),
            ("main.lua", &format!("local tw = require('@turnwright') {}", wrap("outer"))),
        ],
    );
    let pack = Pack::of(vec![second, first], None).unwrap();
    assert!(pack.load().unwrap().warnings.0.is_empty());
    let mut game = start(&pack, None, 0);
    assert_eq!((game.field("a2", "move"), game.health("a2")), (Value::Int(6), 99));
    assert_says(&game.rejection("fireball a2 3,0"), &["does not have Fireball"]);
    assert_eq!(game.give("whirl a2")[1..3], ["outer", "inner"]);
}

#[test]
fn two_unrelated_mods_that_set_one_field_are_reported_and_the_later_wins() {
    let sets = |value: i64| format!("tw.patch('skirmish:mage', {{ defense = {value} }})");
    let pack = Pack::of(vec![add_on("zeal", &sets(9)), add_on("armour", &sets(8))], None).unwrap();
    let report = pack.load().unwrap().warnings.to_string();
    assert_says(
        &report,
        &["warning", "both set `defense` of `skirmish:mage`", "zeal/main.lua:2", "armour/main.lua:2", "`zeal` wins"],
    );
    assert_eq!(start(&pack, None, 0).field("a2", "defense"), Value::Int(9));

    let related =
        Pack::of(vec![with("armour", "depends = ['skirmish', 'zeal']", &sets(8)), add_on("zeal", &sets(9))], None)
            .unwrap();
    assert!(related.load().unwrap().warnings.0.is_empty());
    assert_eq!(start(&related, None, 0).field("a2", "defense"), Value::Int(8));
}

#[test]
fn a_patch_of_an_optional_mod_applies_only_if_that_is_chosen() {
    let bridge =
        || with("bridge", "depends = ['skirmish']\noptional = ['extra']", "tw.patch('extra:imp', { nonsense = 1 })");
    assert!(Pack::of(vec![bridge()], None).unwrap().load().is_ok());
    let extra = add_on("extra", "tw.unit('imp', { like = 'skirmish:wolf' })");
    assert_says(&problems(&Pack::of(vec![bridge(), extra], None).unwrap()), &["unknown key `nonsense`"]);
}

#[test]
fn a_mods_globals_are_its_own() {
    let pack = Pack::of(vec![add_on("a", "secret = 1"), add_on("b", "print(secret)")], None).unwrap();
    assert_says(&problems(&pack), &["in mod `b`: there is no global `secret`"]);
}

fn zip_of(entries: &[(&str, &[u8])]) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in entries {
        writer.start_file(*name, SimpleFileOptions::default()).unwrap();
        writer.write_all(bytes).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

/// A zip with a name that the writer would have refused.
fn renamed(mut zip: Vec<u8>, from: &[u8; 5], to: &[u8; 5]) -> Vec<u8> {
    while let Some(at) = zip.windows(from.len()).position(|name| name == from) {
        zip[at..at + to.len()].copy_from_slice(to);
    }
    zip
}

const MANIFEST: &[u8] = b"id = 'tough'\nversion = '1.0.0'\ndepends = ['skirmish']";
const MAIN: &[u8] = b"require('./lib/change')";
const CHANGE: &[u8] = b"require('@turnwright').patch('skirmish:mage', { max_hp = 50 })";

#[test]
fn zips_work_as_people_make_them() {
    let folder = Folder::new();
    let layouts = [("", "/"), ("tough/", "/"), ("My Mods/霜 v2/", "/"), ("tough\\", "\\"), ("./", "/")];
    let rules = layouts.map(|(root, slash)| {
        let names = [format!("{root}mod.toml"), format!("{root}main.lua"), format!("{root}lib{slash}change.lua")];
        let litter: [(&str, &[u8]); 3] =
            [("__MACOSX/tough/mod.toml", b"\0\x05"), (".DS_Store", b"\0"), ("Thumbs.db", b"\0")];
        folder.write(
            "pack.zip",
            zip_of(&[&litter[..], &[(&names[0], MANIFEST), (&names[1], MAIN), (&names[2], CHANGE)]].concat()),
        );
        folder.engine("skirmish --mod pack.zip").state()["rules"].take()
    });
    assert!(rules.iter().all(|hash| *hash == rules[0]));
    assert_ne!(rules[0], folder.engine("skirmish").state()["rules"]);
}

#[test]
fn a_bundle_is_packed_installed_played_by_id_and_removed() {
    let folder = Folder::new();
    folder.copy_in("tests/fixtures/frost", "work/frost");
    for (path, bytes) in [
        ("mod.toml", MANIFEST),
        ("main.lua", MAIN),
        ("lib/change.lua", CHANGE),
        ("LICENSE", b"Mine."),
        (".git/config.toml", b""),
    ] {
        folder.write(&format!("work/tough/{path}"), bytes);
    }
    assert_says(&folder.run("mods pack work -o both.zip", "").1, &["Packed frost 1.0.0, tough 1.0.0"]);
    let packed = Tree::read_zip(&folder.path("both.zip")).unwrap();
    assert_eq!((packed.bytes("tough/LICENSE"), packed.files().count()), (Some(&b"Mine."[..]), 6));
    let plain = folder.engine("skirmish").state()["rules"].take();
    assert_eq!(folder.run("mods install both.zip", "").0, 0);

    let rules = |arguments: &str| folder.engine(arguments).state()["rules"].take();
    assert_eq!(rules("skirmish --mod tough --mod frost"), rules("skirmish --mod work"));
    assert_eq!(rules("skirmish"), plain, "only the chosen mods load");
    let is_listed = |id: &str| {
        folder
            .json("mods list --json")
            .as_array()
            .unwrap()
            .iter()
            .any(|each| each["id"] == id && each["installed"] == true)
    };
    assert!(is_listed("frost") && is_listed("tough"));
    assert_eq!(folder.run("mods remove frost", "").0, 0);
    assert!(!is_listed("frost") && is_listed("tough"));
    for (arguments, message) in [
        ("mods remove frost", "no mod `frost` is installed"),
        ("mods remove skirmish", "is bundled"),
        ("mods remove ../../work", "no mod"),
    ] {
        assert_says(&folder.run(arguments, "").2, &[message]);
    }
}

#[test]
fn an_unsound_pack_installs_nothing_and_leaves_the_old_version() {
    let folder = Folder::new();
    folder.write("good.zip", zip_of(&[("mod.toml", MANIFEST)]));
    assert_eq!(folder.run("mods install good.zip", "").0, 0);
    let installed = std::fs::read(folder.path("home/mods/tough.zip")).unwrap();
    let mut link = zip::ZipWriter::new(Cursor::new(Vec::new()));
    link.add_symlink("main.lua", "../../elsewhere.lua", SimpleFileOptions::default()).unwrap();
    let newer: (&str, &[u8]) = ("tough/mod.toml", b"id = 'tough'\nversion = '2.0.0'");
    let whole = zip_of(&[newer]);
    let cases = [
        (zip_of(&[newer, ("tough/../../escape.lua", b"")]), "leads outside"),
        (zip_of(&[newer, ("..\\escape.lua", b"")]), "leads outside"),
        (zip_of(&[newer, ("/escape.lua", b"")]), "leads outside"),
        (zip_of(&[newer, ("C:\\escape.lua", b"")]), "leads outside"),
        (link.finish().unwrap().into_inner(), "is a link"),
        (zip_of(&[newer, ("other/mod.toml", b"id = '../escape'\nversion = '1.0.0'")]), "cannot be the id"),
        (zip_of(&[newer, ("tough/big.txt", &vec![b' '; 65 << 20])]), "larger than 64 MB"),
        (zip_of(&[("readme.txt", b"")]), "no mod.toml"),
        (renamed(zip_of(&[newer, ("tough/a.lua", b""), ("tough/b.lua", b"")]), b"b.lua", b"a.lua"), "in it twice"),
        (whole[..whole.len() - 30].to_vec(), "cannot read"),
    ];
    for (bytes, message) in cases {
        folder.write("bad.zip", bytes);
        let (status, _, errors) = folder.run("mods install bad.zip", "");
        assert_eq!(status, 1);
        assert_says(&errors, &[message]);
        assert_eq!(
            walkdir::WalkDir::new(folder.path("home")).into_iter().count(),
            5,
            "home, mods, the one zip, and the lock in its folder"
        );
        assert_eq!(std::fs::read(folder.path("home/mods/tough.zip")).unwrap(), installed);
    }
}

#[test]
fn a_pack_of_which_one_mod_cannot_be_written_installs_none() {
    let folder = Folder::new();
    folder.write("old.zip", zip_of(&[("mod.toml", MANIFEST)]));
    assert_eq!(folder.run("mods install old.zip", "").0, 0);
    let installed = std::fs::read(folder.path("home/mods/tough.zip")).unwrap();
    for id in ["new", "tough", "zeal"] {
        folder.write(&format!("all/{id}/mod.toml"), format!("id = '{id}'\nversion = '2.0.0'\ndepends = ['skirmish']"));
    }
    std::fs::create_dir(folder.path("home/mods/zeal.zip")).unwrap();
    let (status, _, errors) = folder.run("mods install all", "");
    assert_says(&errors, &["cannot write", "zeal.zip"]);
    assert_eq!((status, folder.path("home/mods").read_dir().unwrap().count()), (1, 2));
    assert_eq!(std::fs::read(folder.path("home/mods/tough.zip")).unwrap(), installed);
}

#[test]
fn no_zip_is_made_that_could_not_be_read_again() {
    let tree = Tree::in_memory("m", (0..5001).map(|number| (format!("{number}.txt"), "")));
    let fault = turnwright::files::zip([("a", &tree), ("b", &tree)]).unwrap_err();
    assert_says(&fault.to_string(), &["at most 10000 files"]);
}

#[cfg(unix)]
#[test]
fn a_link_in_a_folder_cannot_lead_out_of_its_mod() {
    let folder = Folder::new();
    folder.write("tough/mod.toml", MANIFEST);
    folder.write("private.lua", "-- private");
    std::os::unix::fs::symlink(folder.path("private.lua"), folder.path("tough/main.lua")).unwrap();
    assert_says(
        &folder.run("mods pack tough -o out.zip", "").2,
        &["tough/main.lua is a link that leads outside its mod"],
    );
}

/// Installs a zip, and returns the status and all that the program says.
fn install(folder: &Folder, zip: Vec<u8>) -> (i32, String) {
    folder.write("in.zip", zip);
    let (status, output, errors) = folder.run("mods install in.zip", "");
    (status, output + &errors)
}

#[test]
fn a_pack_that_does_not_load_replaces_nothing() {
    let folder = Folder::new();
    let with_script = |lua: &str| zip_of(&[("mod.toml", MANIFEST), ("main.lua", lua.as_bytes())]);
    assert_eq!(install(&folder, with_script("local = 1")).0, 1);
    assert!(!folder.path("home/mods/tough.zip").exists());
    assert_eq!(install(&folder, with_script("local _ = 1")).0, 0);
    let working = std::fs::read(folder.path("home/mods/tough.zip")).unwrap();
    let alone = |manifest: &str| zip_of(&[("mod.toml", manifest.as_bytes())]);
    for (zip, reason) in [
        (with_script("local = 1"), "main.lua:1"),
        (alone("id = 'tough'\nversion = '2.0.0'\ndepends = ['absent']"), "needs the mod `absent`"),
        (alone("id = 'skirmish'\nversion = '2.0.0'"), "`skirmish` is a game"),
    ] {
        let (status, said) = install(&folder, zip);
        assert_eq!(status, 1, "{said}");
        assert_says(&said, &[reason]);
    }
    assert_eq!(std::fs::read(folder.path("home/mods/tough.zip")).unwrap(), working);
    assert_eq!(folder.run("simulate skirmish --mod tough --games 1", "").0, 0);
    // Its game may be installed next.
    assert_eq!(install(&folder, alone("id = 'early'\nversion = '1.0.0'\ndepends = ['absent']")).0, 0);
}

#[test]
fn a_replaced_version_is_kept_for_the_saves_and_replays_that_need_it() {
    let folder = Folder::new();
    let update = |version: &str, kind: &str, line: &str| {
        let lua = format!(
            "local tw = require('@turnwright') tw.piece('{kind}')
            tw.command('go', {{ apply = function(game) game:log('{line}') end }})
            tw.game({{ order = 'seats', rounds = 9, map = {{ width = 1, height = 1 }}, pieces = {{ {{ kind = '{kind}', at = '0,0' }} }} }})"
        );
        let manifest = format!("id = 'bow'\nversion = '{version}'");
        assert_eq!(install(&folder, zip_of(&[("mod.toml", manifest.as_bytes()), ("main.lua", lua.as_bytes())])).0, 0);
    };
    update("1.0.0", "elm", "first");
    update("1.0.0", "yew", "twang");
    folder.run("play bow --text --seats human,human", "go\nsave old.save\n");
    let go_on = || folder.run("play --text --load old.save", "go\n");
    update("1.0.0", "yew", "thud");
    assert_says(&go_on().1, &["thud"]);
    assert_says(&folder.run("replay old.save", "").1, &["every event is the same"]);
    assert_eq!(folder.run("replay old.save --mod bow", "").0, 1);

    update("2.0.0", "ash", "whizz");
    let (status, output, errors) = go_on();
    assert_eq!((status, output.contains("whizz")), (0, false), "{errors}");
    assert_says(&errors, &["those that it was saved with"]);
    assert_eq!(folder.run("play --text --continue", "go\n").0, 0);
    assert_eq!(folder.run("mods list", "").1.matches("kept for old saves").count(), 3);

    assert_eq!(folder.run("mods remove bow@1.0.0", "").0, 0);
    assert_says(&go_on().2, &["yew"]);
    update("3.0.0", "ash", "whizz");
    assert_eq!(folder.run("mods remove bow", "").0, 0);
    assert!(!folder.run("mods list", "").1.contains("bow"));
}

#[test]
fn a_save_opens_without_a_mod_that_had_no_rules() {
    for (file, opens) in [("art/dot.svg", true), ("main.lua", false)] {
        let folder = Folder::new();
        let svg = if opens { "<svg xmlns='http://www.w3.org/2000/svg'/>" } else { "local _ = 1" };
        install(&folder, zip_of(&[("mod.toml", MANIFEST), (file, svg.as_bytes())]));
        folder.run("play tough --text", "save with.save\n");
        folder.run("mods remove tough", "");
        let (status, _, errors) = folder.run("play --text --load with.save", "");
        assert_eq!(status == 0, opens, "{errors}");
        assert_says(&errors, &["`tough`", "not installed"]);
    }
}

#[test]
fn a_name_finds_its_file_however_its_accents_are_encoded() {
    let folder = Folder::new();
    let (joined, apart) = ("for\u{ea}t.txt", "fore\u{302}t.txt");
    for (named, stored) in [(joined, apart), (apart, joined)] {
        let scenario = format!("[wood]\nmap = '{named}'");
        let zip = zip_of(&[("mod.toml", MANIFEST), ("scenarios.toml", scenario.as_bytes()), (stored, b"1 3\nPFP")]);
        assert_eq!(install(&folder, zip).0, 0);
        let view = folder.engine("skirmish --mod tough --scenario wood").ask(json!({ "op": "view", "seat": 1 }));
        assert_eq!(view["view"]["board"]["width"], 3);
    }
    assert_says(&install(&folder, zip_of(&[("mod.toml", MANIFEST), (joined, b""), (apart, b"")])).1, &["in it twice"]);
}

#[test]
fn a_legacy_encoding_of_names_is_named_at_install() {
    let gbk = renamed(zip_of(&[("mod.toml", MANIFEST), ("maps/WOOD.txt", b"")]), b"WOOD.", b"\xc9\xad\xc1\xd6.");
    assert_says(
        &install(&Folder::new(), gbk).1,
        &["warning: in.zip/maps/", "legacy encoding such as GBK", "mods pack"],
    );
}

/// A zip of one manifest, which claims another method of compression.
fn with_method(method: u8) -> Vec<u8> {
    let mut zip = zip_of(&[("mod.toml", MANIFEST)]);
    let directory = zip.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    (zip[8], zip[directory + 10]) = (method, method);
    zip
}

#[test]
fn what_a_zip_has_besides_its_mod_is_left_out_and_named() {
    let mut zip =
        zip::ZipWriter::new_append(Cursor::new(zip_of(&[("mod.toml", MANIFEST), ("mod.toml:Zone.Identifier", b"")])))
            .unwrap();
    zip.add_symlink("index.md", "README.md", SimpleFileOptions::default()).unwrap();
    for number in 0..10_001 {
        zip.start_file(format!("node_modules/{number}.json"), SimpleFileOptions::default()).unwrap();
    }
    let (status, said) = install(&Folder::new(), zip.finish().unwrap().into_inner());
    assert_says(
        &said,
        &[
            "Installed tough",
            "Left out: in.zip/index.md is a link",
            "Zone.Identifier is not a type",
            "node_modules/ is",
        ],
    );
    assert_eq!(status, 0);
}

#[test]
fn deflate64_installs_and_other_archives_are_named() {
    let folder = Folder::new();
    // With no match of the longest length, a Deflate stream is a Deflate64 stream too.
    assert_says(&install(&folder, with_method(9)).1, &["Installed tough"]);
    let cases = [
        (with_method(14), "compressed with Lzma"),
        (b"7z\xbc\xaf\x27\x1c\0\x04".to_vec(), "it is a 7z file, not a zip"),
        (b"Rar!\x1a\x07\x01\0".to_vec(), "it is a rar file, not a zip"),
        (zip_of(&[("inner.zip", b"")]), "unpack inner.zip first"),
        (zip_of(&[("mod.toml.txt", MANIFEST)]), "rename mod.toml.txt to mod.toml"),
    ];
    for (bytes, cause) in cases {
        let (status, said) = install(&folder, bytes);
        assert_says(&said, &[cause]);
        assert_eq!(status, 1);
    }
}

#[test]
fn two_declarations_of_a_field_are_one_if_their_sort_and_type_agree() {
    let both = |one: &str, other: &str| Pack::of(vec![add_on("a", one), add_on("b", other)], None).unwrap();
    let mana = "tw.variable('mana', { default = 3 })";
    assert!(both(mana, mana).load().unwrap().warnings.0.is_empty());
    assert_eq!(start(&both(mana, mana), None, 0).field("a1", "mana"), Value::Int(3));

    let secret =
        both("tw.variable('mana', { default = 3, visible = 'owner' })", "tw.variable('mana', { default = 5 })");
    assert_says(
        &secret.load().unwrap().warnings.to_string(),
        &["`default`: the later one counts", "the more secret one counts"],
    );
    assert_eq!(start(&secret, None, 0).field("a1", "mana"), Value::Int(5));

    for (other, what) in
        [("tw.stat('mana', { default = 3 })", "a stat"), ("tw.variable('mana', { default = 'blue' })", "holds text")]
    {
        assert_says(
            &problems(&both(mana, other)),
            &["a variable that holds a number in `a`", what, "a/main.lua:2", "b/main.lua:2"],
        );
    }
}

#[test]
fn a_letter_clashes_only_on_a_map_that_could_mean_either() {
    let grower = |id, scenarios| {
        inline_mod(
            id,
            &["skirmish"],
            &[("terrain.toml", "[barley]\nletter = 'Y'\ncost = 1"), ("scenarios.toml", scenarios)],
        )
    };
    let pack = |scenarios, map: Option<&str>| {
        let map = map.map(|text| CustomMap::in_memory("a.txt", [("a.txt", text)]));
        Pack::of(vec![grower("a", ""), grower("b", scenarios)], map).unwrap()
    };
    let first_terrain = |pack: Pack, scenario| {
        let rules = pack.load().unwrap_or_else(|problems| panic!("{problems}")).rules;
        let scenario = rules.scenarios.find(scenario).unwrap();
        rules.check_map(scenario).unwrap();
        rules.terrains.label(rules.map(scenario).terrain[0]).id.to_string()
    };
    assert_eq!(first_terrain(pack("", Some("1 2\nFP")), "battle"), "skirmish:forest");
    assert_eq!(first_terrain(pack("[farm]\nmap = { text = \"1 1\\nY\" }", None), "farm"), "b:barley");
    let clash = problems(&pack("", Some("1 2\nPY")));
    assert_says(
        &clash,
        &["`a:barley` and `b:barley` both have the letter Y", "a.txt:2:2", "a/terrain.toml:1", "b/terrain.toml:1"],
    );
    assert_eq!(
        first_terrain(pack("['skirmish:battle'.legend]\nY = 'a:barley'", Some("1 2\nYP")), "battle"),
        "a:barley"
    );
}

#[test]
fn a_library_with_a_syntax_error_is_not_installed() {
    let folder = Folder::new();
    let library = |file, text: &str| zip_of(&[("mod.toml", b"id = 'lib'\nversion = '1.0.0'"), (file, text.as_bytes())]);
    for file in ["main.lua", "deep/helper.luau", "units.toml"] {
        let (status, said) = install(&folder, library(file, "local = = 1"));
        assert_says(&said, &[&format!("{file}:1"), "1 | local = = 1"]);
        assert_eq!((status, folder.path("home/mods/lib.zip").exists()), (1, false));
    }
    // It may well need a game to run.
    assert_eq!(install(&folder, library("helper.lua", "return missing.field")).0, 0);
}

/// A folder `many` of mods that wait for their game, which makes them quick to install.
fn write_many(folder: &Folder, count: usize, version: &str) {
    for number in 0..count {
        let manifest = format!("id = 'm{number:04}'\nversion = '{version}'\ndepends = ['absent']");
        folder.write(&format!("many/m{number:04}/mod.toml"), manifest);
        folder.write(&format!("many/m{number:04}/main.lua"), "local _ = 1");
    }
}

#[test]
fn a_crash_while_installing_leaves_a_pack_whole_or_absent() {
    const COUNT: usize = 200;
    let folder = Folder::new();
    let installed = |version: &str| {
        let all = folder.json("mods list --json");
        all.as_array().unwrap().iter().filter(|each| each["installed"] == true && each["version"] == version).count()
    };
    for (version, before) in [("1.0.0", None), ("2.0.0", Some("1.0.0"))] {
        write_many(&folder, COUNT, version);
        let first = || std::fs::read(folder.path("home/mods/m0000.zip")).ok();
        let (old, mut child) = (first(), folder.program("mods install many").spawn().unwrap());
        while first() == old && child.try_wait().unwrap().is_none() {}
        child.kill().unwrap();
        child.wait().unwrap();
        let count = installed(version);
        assert!(count == 0 || count == COUNT, "{count} of the pack's mods are installed");
        assert!(before.is_none_or(|before| installed(before) == COUNT - count));
        assert_eq!((folder.run("mods install many", "").0, installed(version)), (0, COUNT));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn installing_a_thousand_mods_takes_little_memory() {
    let folder = Folder::new();
    write_many(&folder, 1000, "1.0.0");
    let mut child = folder.program("mods install many").spawn().unwrap();
    let (status, mut peak) = (format!("/proc/{}/status", child.id()), 0);
    while child.try_wait().unwrap().is_none() {
        let status = std::fs::read_to_string(&status).unwrap_or_default();
        let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
        peak = line.map_or(peak, |line| line.trim_end_matches("kB").trim().parse::<u64>().unwrap() >> 10);
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    assert!(child.wait().unwrap().success() && (1..100).contains(&peak), "{peak} MB");
}

#[test]
fn a_save_of_the_first_release_opens_without_a_removed_mod_that_had_no_rules() {
    let folder = Folder::new();
    folder.write("old.save", std::fs::read(repository("tests/fixtures/recolour/format-1.save")).unwrap());
    folder.copy_in("tests/fixtures/recolour", "source");
    ["README", "COPYING", "CREDITS.txt"].iter().for_each(|note| folder.write(&format!("source/{note}"), "Thanks."));
    // Nothing in the save says what the mod was.
    assert_says(&folder.run("play --text --load old.save", "").2, &["needs the mod `recolour`"]);
    assert_eq!((folder.run("mods install source", "").0, folder.run("mods remove recolour", "").0), (0, 0));
    let (status, _, errors) = folder.run("play --text --load old.save", "");
    assert_says(&errors, &["goes on without its art"]);
    assert_eq!(status, 0);
}
