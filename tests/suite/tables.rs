//! Tables from spreadsheets.

use turnwright::ai::Agent;
use turnwright::formats::{read_table, read_toml};
use turnwright::mods::Pack;
use turnwright::rules::{Source, Value};

use crate::support::{Folder, Playing, assert_says, inline_mod, problems, start};

fn table(text: &str) -> Result<Value, String> {
    read_table(&Source::new("units.csv", None, text)).and_then(|node| node.value()).map_err(|fault| fault.to_string())
}

fn add_on(files: &[(&str, &str)]) -> Pack {
    Pack::of(vec![inline_mod("test", &["skirmish"], files)], None).unwrap()
}

#[test]
fn a_table_means_what_the_same_toml_does() {
    let toml = "[imp]\nname = 'Imp, the \"Small\"'\nmax_hp = 12\ncost.red = -2\n[ox]\nmax_hp = 30\nsolid = true";
    let expected = read_toml(&Source::new("units.toml", None, toml)).unwrap().value().unwrap();
    let clean = "id,name,max_hp,cost.red,solid\nimp,\"Imp, the \"\"Small\"\"\",12,-2,\nox,,30,,true\n";
    let semicolons = "id;name;max_hp;cost.red;solid\nimp;Imp, the \"Small\";12,00;−2;\nox;;30,0;;TRUE\n";
    let forms = [
        clean.into(),
        semicolons.into(),
        format!("sep=;\n{semicolons}"),
        semicolons.replace(';', "\t"),
        clean.replace("id,name,max_hp,cost.red", "ID, Name ,Max HP,COST.Red"),
        clean.replace('\n', "\n,,,,\n\n"),
        clean.replace('\n', ",,\n"),
        clean.replace('\n', ",# Remarks\n") + "# Total,,42\n",
        format!("Units; second draft,,,,\n\n{clean}"),
        clean.replace("ox", "id,name,max_hp,cost.red,solid\nox"),
        clean.lines().map(|line| format!(",{line}\n")).collect(),
    ];
    for form in forms {
        assert_eq!(table(&form), Ok(expected.clone()), "{form}");
    }
}

#[test]
fn a_number_that_could_be_thousands_or_a_fraction_is_not_guessed() {
    for written in ["1.000", "\"1,000\"", "1.5"] {
        let pack = add_on(&[("units.csv", &format!("id,like,max_hp\nimp,skirmish:mage,{written}\n"))]);
        assert_says(&problems(&pack), &["must be a number", "row 2, column C (max_hp)"]);
    }
}

#[test]
fn a_name_stays_as_it_is_written() {
    assert_eq!(table("id,name\nspy,007\n").unwrap().get("spy").get("name"), &Value::from("007"));
}

#[test]
fn an_error_counts_rows_as_a_spreadsheet_does() {
    let text =
        "Units\n\nid,description,like,attack\nimp,\"Two\nlines\",skirmish:mage,3\nox,5\" tall,skirmish:mage,lots\n";
    assert_says(&problems(&add_on(&[("units.csv", text)])), &["test/units.csv:6:", "row 5, column D (attack)", "lots"]);
}

#[test]
fn a_malformed_table_is_refused_with_its_cause() {
    let cases = [
        ("name,hp\nImp,3\n", "no header row with a column `id`", "units.csv:1"),
        ("id,hp,HP\n", "`hp` is there twice", "row 1, column C"),
        ("id,hp\nimp,1\nimp,2\n", "`imp` is used twice", "row 3, column A"),
        ("id,hp\nimp,1,5\n", "has no heading", "row 2, column C"),
        ("id,hp\n,1\n", "has no id", "row 2"),
        ("id,cost,cost.red\nimp,1,2\n", "the same key", "row 2, column C"),
        ("id,name\nimp,\"Imp\nox,Ox\n", "is not closed", "row 2, column B"),
        ("id,name\nimp,\"Imp\nox,\"Ox\"\n", "is not closed", "row 2, column B"),
        ("id,imp,ox\nMax HP,12,30\n", "rows and columns seem to be swapped", "`max_hp`"),
        (&format!("id{}", ",x".repeat(1024)), "at most 1024 columns", "units.csv:1"),
    ];
    for (text, cause, place) in cases {
        assert_says(&table(text).unwrap_err(), &[cause, place]);
    }
}

#[test]
fn units_terrain_cards_and_weights_can_be_tables() {
    let pack = add_on(&[
        ("Units.CSV", "id,like,max_hp\nimp,skirmish:mage,12\n"),
        ("terrain.tsv", "id\tletter\tcost\tdamage_taken\nbog\tB\t4\t100\n"),
        ("cards.csv", "id;name\nomen;Dark Omen\n"),
        ("ai.csv", "id,weights.progress\nskirmish:tactician,1009\n"),
    ]);
    let rules = pack.load().unwrap_or_else(|problems| panic!("{problems}")).rules;
    assert!(rules.kinds.find("imp").is_ok());
    assert_eq!(rules.costs(None).entry(rules.terrains.find("bog").unwrap()).cost, 4);
    assert_eq!(&*rules.kinds.label(rules.kinds.find("omen").unwrap()).name, "Dark Omen");
    let candidates = Agent::named("ai", &rules).unwrap().explain(&mut start(&pack, Some("melee50"), 0), 999).unwrap();
    let terms = candidates.iter().flat_map(|candidate| &candidate.terms);
    let progress: Vec<_> = terms.filter(|term| &*term.0 == "progress").map(|term| term.1).collect();
    assert!(progress.contains(&1009.0) && progress.iter().all(|value| value % 1009.0 == 0.0), "{progress:?}");
}

#[test]
fn a_section_row_is_skipped_wherever_the_ids_are() {
    let expected = table("name,id\n#1 Fan,fan\n");
    assert_eq!(expected.as_ref().unwrap().get("fan").get("name"), &Value::from("#1 Fan"));
    for row in ["# small ones,", "#small", ",# small", "# small, weak ones", "## Old Imp,imp"] {
        assert_eq!(table(&format!("name,id\n{row}\n#1 Fan,fan\n")), expected, "{row}");
    }
    for text in ["name,id\nSmall ones,\n", "id,like\nSmall ones,\n"] {
        let report = problems(&add_on(&[("units.csv", text)]));
        assert_says(&report, &["row 2", "start it with `#`"]);
        assert_eq!(report.matches("error").count(), 1, "{report}");
    }
}

#[test]
fn a_range_has_two_ends_however_they_are_written() {
    let targets = |heading: &str, cell: &str| {
        let scenario = "[line]\nmap = { width = 9, height = 1 }\npieces = [{ kind = 'skirmish:mage', seat = 1, at = '0,0' }, { kind = 'skirmish:wolf', seat = 2, at = '8,0' }]";
        let pack = add_on(&[
            ("abilities.csv", &format!("id,{heading}\nskirmish:fireball,{cell}\n")),
            ("scenarios.toml", scenario),
        ]);
        let commands = start(&pack, Some("line"), 0).legal();
        commands.iter().filter_map(|command| command.strip_prefix("fireball a1 ")).collect::<Vec<_>>().join(" ")
    };
    for cell in ["\"2, 4\"", "\"2,4\"", "2 4", "2;4", "2-4", "2–4", "2..4", "2 to 4", "\"[2, 4]\"", "2 to move"] {
        assert_eq!(targets("range", cell), "2,0 3,0 4,0", "{cell}");
    }
    assert_eq!(targets("range.min,range.max", "2,4"), "2,0 3,0 4,0");
    for date in ["04-Feb", "2/4/2026", "2026-02-04"] {
        let pack = add_on(&[("abilities.csv", &format!("id,range\nskirmish:fireball,{date}\n"))]);
        assert_says(&problems(&pack), &["row 2, column B (range)", "into a date"]);
    }
}

#[test]
fn text_cannot_take_the_place_of_a_number() {
    let cases = [
        ("120%", "has a unit"),
        ("\"1,200\"", "could be thousands"),
        ("12.5", "has a fraction"),
        ("7O", "has a letter"),
        ("lots", "is text"),
    ];
    for (cell, cause) in cases {
        let patch = add_on(&[("abilities.csv", &format!("id,numbers.power\nskirmish:fireball,{cell}\n"))]);
        assert_says(
            &problems(&patch),
            &["`numbers.power` of `skirmish:fireball` must be a number", cause, "row 2, column B"],
        );
        let like = add_on(&[("abilities.csv", &format!("id,like,numbers.power\nblaze,skirmish:fireball,{cell}\n"))]);
        assert_says(&problems(&like), &[cause, "row 2, column C"]);
    }
    assert_says(
        &problems(&add_on(&[("abilities.toml", "['skirmish:fireball']\nnumbers.power = '120'")])),
        &["must be a number"],
    );
    let own = add_on(&[("items.csv", "id,numbers.price\naxe,10\nbow,2O\n")]);
    assert_says(&problems(&own), &["`numbers.price` is a number in other rows", "row 3, column B"]);
}

#[test]
fn a_fraction_and_a_column_of_notes_get_their_remedies() {
    let fraction = add_on(&[("units.csv", "id,like,max_hp\nimp,skirmish:mage,12.5\n")]);
    assert_says(&problems(&fraction), &["\"12.5\" has a fraction", "round it"]);
    let notes = problems(&add_on(&[("units.csv", "id,like,Notes\nimp,skirmish:mage,weak\nox,skirmish:mage,big\n")]));
    assert_says(&notes, &["unknown key `notes`", "`# notes`"]);
    assert_eq!(notes.matches("error").count(), 1, "{notes}");
}

#[test]
fn a_table_that_a_script_requires_is_checked_when_it_loads() {
    let requiring = |last: &str, lua: &str| {
        let main = format!("local loot = require('./data/loot.csv') {lua}");
        add_on(&[
            ("main.lua", &main),
            ("data/loot.csv", &format!("id,gold,dice\nrat,5,1d4\nox,20,2d6\nimp,{last},3\n")),
        ])
    };
    assert_eq!(requiring("70", "").load().unwrap().warnings.to_string(), "");
    for lua in ["", "local _ = loot.imp.gold * 2"] {
        assert_says(
            &problems(&requiring("7O", lua)),
            &["data/loot.csv:4:5", "row 4, column B (gold)", "an O in place of 0"],
        );
    }
    for (negative, cause) in [("(7)", "no minus sign"), ("7-", "no minus sign"), ("7E+01", "an exponent")] {
        assert_says(&problems(&requiring(negative, "")), &[cause, "row 4, column B"]);
    }
    assert!(requiring("７０", "assert(loot.imp.gold == 70)").load().is_ok());
    let summed =
        add_on(&[("main.lua", "require('./t.csv')"), ("t.csv", "id,gold,odds\nrat,5,5%\nox,9,9%\nTotal,14,14%\n")]);
    let warnings = summed.load().unwrap().warnings.to_string();
    assert_says(
        &warnings,
        &["`Total` is read as a row", "`odds` looks like a column of numbers, but \"5%\" has a unit"],
    );
    for meant in ["1.5", "none"] {
        assert_says(&requiring(meant, "").load().unwrap().warnings.to_string(), &["warning", meant, "row 4, column B"]);
    }
}

#[test]
fn check_warns_of_a_key_that_only_one_row_lacks() {
    let check = |name: &str, text: &str| {
        let folder = Folder::new();
        folder.write("m/mod.toml", "id = 'm'\nversion = '1.0.0'");
        folder.write("m/game.toml", "order = 'sides'\nrounds = 1");
        folder.write(&format!("m/{name}"), text);
        let (status, _, errors) = folder.run("check m --games 0", "");
        assert_eq!(status, 0, "{errors}");
        errors
    };
    let rows = "id,max_hp,move,like\na,1,1,\nb,1,2,\nc,1,3,\n";
    assert_says(&check("units.csv", &format!("{rows}d,1,,\n")), &["`m:d` has no `move`", "row 5"]);
    assert_eq!(check("units.csv", &format!("{rows}d,1,,a\n")), "");
    assert_eq!(check("units.csv", &format!("{rows}d,1,,\ne,1,,\n")), "");
    let toml = ["a", "b", "c"].map(|id| format!("[{id}]\nmax_hp = 1\nmove = 2\n")).concat() + "[d]\nmax_hp = 1";
    assert_says(&check("units.toml", &toml), &["`m:d` has no `move`", "units.toml:10"]);
}
