//! The folder of a mod as people have it: misnamed files, tools' folders, links, and several mistakes at once.

use turnwright::files::Tree;
use turnwright::mods::Pack;

use crate::support::{Folder, assert_says, inline_mod, problems};

const PATCH: &str = "id,attack\nskirmish:mage,30\n";

/// A folder with the add-on `m`, which has these files.
fn add_on(files: &[(&str, &str)]) -> Folder {
    let folder = Folder::new();
    folder.write("m/mod.toml", "id = 'm'\nversion = '1.0.0'\ndepends = ['skirmish']");
    files.iter().for_each(|(path, text)| folder.write(&format!("m/{path}"), text));
    folder
}

/// What `check` says of a mod that works.
#[track_caller]
fn warnings(folder: &Folder) -> String {
    let (status, _, errors) = folder.run("check m --games 0", "");
    assert_eq!(status, 0, "{errors}");
    errors
}

#[test]
fn a_file_that_nothing_reads_is_named_with_the_name_that_would_be() {
    let cases = [
        ("units (1).csv", "did you mean `units.csv`?"),
        ("units.csv.txt", "did you mean `units.csv`?"),
        ("Balance - Units.csv", "did you mean `units.csv`?"),
        ("Copy of terrain.toml", "did you mean `terrain.toml`?"),
        ("data/units.csv", "`units.csv` beside mod.toml"),
        ("units.json", "units.toml or units.csv"),
        ("units.xlsx", "save it as units.csv"),
        ("Balance.ods", "\"CSV UTF-8\""),
        ("monsters.csv", "`require` it from a script"),
        ("Presentation.toml", "`presentation.toml`"),
        ("main.lua.txt", "did you mean `main.lua`?"),
        ("spells.lua", "require(\"./spells\")"),
    ];
    for (path, remedy) in cases {
        assert_says(&warnings(&add_on(&[(path, "")])), &[&format!("m/{path} is not a file that is read"), remedy]);
    }
    assert_says(
        &add_on(&[("unit.csv", PATCH)]).run("check m", "").2,
        &["error: m/unit.csv", "did you mean `units.csv`?"],
    );
}

#[test]
fn files_that_are_read_or_are_the_authors_own_get_no_word() {
    let folder = add_on(&[
        ("units.csv", PATCH),
        ("units.xlsx", ""),
        ("~$units.xlsx", ""),
        ("main.lua", "for _, name in { 'unit', 'loot' } do require(`./{name}.csv`) end"),
        ("unit.csv", PATCH),
        ("loot.csv", PATCH),
        ("helpers.lua", "return {}"),
        ("tests/all.lua", "require('../helpers')"),
        ("tests/cases.csv", PATCH),
        ("stylua.toml", ""),
        ("notes on units.txt", ""),
        ("README.md", ""),
    ]);
    assert_eq!(warnings(&folder), "");
}

#[test]
fn what_is_not_content_counts_toward_no_limit_and_pack_names_it() {
    let folder = add_on(&[("units.csv", PATCH), (".git/HEAD", "")]);
    for number in 0..5001 {
        folder.write(&format!("m/node_modules/{number}.json"), "");
        folder.write(&format!("m/node_modules/{number}.md"), "");
    }
    std::fs::File::create(folder.path("m/sketch.psd")).unwrap().set_len(300 << 20).unwrap();
    assert_eq!(warnings(&folder), "");
    let said = folder.run("mods pack m -o m.zip", "").1;
    let expected = [
        "Packed m 1.0.0 into m.zip.",
        "Left out: m/.git/ is hidden, or belongs to a tool.",
        "Left out: m/node_modules/ is hidden, or belongs to a tool.",
        "Left out: m/sketch.psd is not a type of file that mods use.",
    ];
    assert_eq!(said.lines().collect::<Vec<_>>(), expected);

    let before = Tree::read(&folder.path("m")).unwrap();
    folder.write("m/.units.csv.swp", "");
    assert!(Tree::read(&folder.path("m")).unwrap() == before, "a swap file is no edit");
}

#[cfg(unix)]
#[test]
fn a_linked_folder_is_followed_within_its_mod_and_reported_otherwise() {
    let folder = add_on(&[("main.lua", "assert(require('./lib/seven') == 7)"), ("vendor/v2/seven.lua", "return 7")]);
    folder.write("shared/secret.lua", "");
    for (link, target) in [
        ("lib", "vendor/v2"),
        ("common", "../shared"),
        ("again", "."),
        ("gone.lua", "nowhere"),
        (".#main.lua", "me@here"),
    ] {
        std::os::unix::fs::symlink(target, folder.path("m").join(link)).unwrap();
    }
    let said = warnings(&folder);
    assert_says(
        &said,
        &[
            "m/common/ is a link that leads outside its mod",
            "m/again is a link",
            "m/gone.lua is a link that leads nowhere",
        ],
    );
    assert_eq!(said.matches("warning").count(), 3, "{said}");
    assert_eq!(folder.run("mods pack m -o m.zip", "").0, 0);
    let packed = Tree::read_zip(&folder.path("m.zip")).unwrap();
    let paths: Vec<_> = packed.files().map(|file| file.0).collect();
    assert_eq!(paths, ["m/lib/seven.lua", "m/main.lua", "m/mod.toml", "m/vendor/v2/seven.lua"]);
}

#[test]
fn one_pass_finds_every_mistake_and_nothing_that_only_follows_from_one() {
    let errors = |files: &[(&str, &str)]| {
        let report = problems(&Pack::of(vec![inline_mod("m", &["skirmish"], files)], None).unwrap());
        report.lines().filter_map(|line| Some(line.strip_prefix("error: in mod `m`: ")?.to_owned())).collect::<Vec<_>>()
    };
    let units = "[Imp]\nlike = 'skirmish:mage'\natack = 1\n[ox]\nlike = 'skirmish:maeg'\nmvoe = 1\n[calf]\nlike = 'ox'\n['skirmish:wofl']\nmove = 1";
    let expected = [
        "\"Imp\" cannot be an id",
        "there is no unit `skirmish:wofl`",
        "there is no unit `skirmish:maeg`",
        "unknown key `atack`",
        "unknown key `mvoe`",
    ];
    assert_eq!(errors(&[("units.toml", units)]), expected);
    let scenario = "[s]\nfgo = true\npieces = [{ kind = 'imp', at = '0,0' }]";
    let broken = errors(&[("units.csv", "id,like\nimp,\"skirmish:mage\n"), ("scenarios.toml", scenario)]);
    assert_eq!(
        broken,
        ["the quote that opens row 2, column B is not closed at the end of that cell", "unknown key `fgo`"]
    );
}

#[test]
fn a_test_can_leave_out_the_games_setup() {
    let folder = Folder::new();
    folder.write("g/mod.toml", "id = 'g'\nversion = '1.0.0'");
    folder.write(
        "g/main.lua",
        "local tw = require('@turnwright') tw.piece('flag', {})
        local function flag(x) return function(game) game:spawn('flag', 1, game:cell(x, 0)) end end
        tw.game({ order = 'sides', rounds = 5, map = { width = 2, height = 1 }, setup = flag(0) })
        tw.scenario('two', { setup = flag(1) })",
    );
    folder.write(
        "g/tests/flags.lua",
        "local test = require('@turnwright/test')
        local function has(count) return function(game) assert(#game:pieces() == count) end end
        test('the game', {}, has(1))
        test('neither', { setup = false }, has(0))
        test('both', { like = 'two' }, has(2))
        test('the game alone', { like = 'two', setup = false }, has(1))
        test('the scenario alone', { like = 'two', game_setup = false }, has(1))",
    );
    let (_, output, errors) = folder.run("test g", "");
    assert_says(&(output + &errors), &["5 passed, 0 failed"]);
}
