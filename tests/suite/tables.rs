//! Tables from spreadsheets.

use turnwright::ai::Agent;
use turnwright::formats::{read_table, read_toml};
use turnwright::mods::Pack;
use turnwright::rules::{Source, Value};

use crate::support::{assert_says, inline_mod, problems, start};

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
