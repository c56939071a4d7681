//! The Luau definitions say what the runtime does, and the reference says what they do.

use std::collections::BTreeSet;

use turnwright::files::Tree;
use turnwright::lab::Api;
use turnwright::mods::{Mod, Pack};
use turnwright::rules::{Fields, Problems, Scope};

use crate::support::{repository, script};

/// A declaration for each type of table, with `@` where its keys go.
const TABLES: [(&str, &str); 33] = [
    ("LearntKeys", "tw.ai('x', { learnt = { @ } })"),
    ("TimelineKeys", "tw.patch('game', { order = 'timeline', timeline = { @ } })"),
    ("EdgeKeys", "tw.edge('x', { @ })"),
    ("GameKeys", "tw.patch('game', { @ })"),
    ("MapKeys", "tw.patch('game', { map = { @ } })"),
    ("DiagonalKeys", "tw.patch('game', { diagonals = { @ } })"),
    ("PlacementKeys", "tw.patch('game', { pieces = { { @ } } })"),
    ("LevelKeys", "tw.patch('game', { levels = { @ } })"),
    ("SearchKeys", "tw.patch('game', { search = { @ } })"),
    ("ScenarioKeys", "tw.scenario('x', { @ })"),
    ("KindKeys", "tw.unit('x', { @ })"),
    ("KindKeys", "tw.card('x', { @ })"),
    ("TerrainKeys", "tw.terrain('x', { @ })"),
    ("MovementKeys", "tw.movement('x', { @ })"),
    ("StatusKeys", "tw.status('x', { @ })"),
    ("AuraKeys", "tw.status('x', { aura = { @ } })"),
    ("ModifierKeys", "tw.status('x', { modify = { move = { @ } } })"),
    ("AbilityKeys", "tw.ability('x', { target = 'cell', @ })"),
    ("CommandKeys", "tw.command('x', { target = 'cell', @ })"),
    ("ArgumentKeys", "tw.ability('x', { args = { { type = 'cell', @ } } })"),
    ("AreaKeys", "tw.ability('x', { area = { @ } })"),
    ("PileKeys", "tw.pile('x', { @ })"),
    ("EventKeys", "tw.event('x', { @ })"),
    ("Definition", "tw.effect('x', print, { @ })"),
    ("Definition", "tw.invariant('x', print, { @ })"),
    ("VictoryKeys", "tw.victory('x', print, { @ })"),
    ("TriggerKeys", "tw.on('start', print, { @ })"),
    ("AiKeys", "tw.ai('x', { @ })"),
    ("DutyKeys", "tw.ai('x', { duties = { y = { @ } } })"),
    ("StatKeys", "tw.stat('x', { @ })"),
    ("PropertyKeys", "tw.property('x', { @ })"),
    ("VariableKeys", "tw.variable('x', { @ })"),
    ("ManifestKeys", "@"),
];
/// Near to no name, so the help lists all that would do.
const UNKNOWN: &str = "qqqqqqqq";

fn set<S: ToString>(names: impl IntoIterator<Item = S>) -> BTreeSet<String> {
    names.into_iter().map(|name| name.to_string()).collect()
}

fn game(lua: &str) -> Pack {
    script(&[], &format!("tw.game({{ order = 'seats', rounds = 1 }}) {lua}"))
}

/// What the runtime would have taken in place of [`UNKNOWN`].
fn expected(problems: Problems) -> Option<BTreeSet<String>> {
    let problem = problems.0.into_iter().find(|problem| problem.message.contains(UNKNOWN))?;
    Some(set(problem.help?.strip_prefix("expected one of: ")?.split(", ")))
}

#[test]
fn pieces_cells_seats_and_the_game_have_what_their_types_say() {
    let (api, built_in) = (Api::bundled().unwrap(), Fields::default());
    for (name, scope) in [("Piece", Scope::Piece), ("Cell", Scope::Cell), ("Seat", Scope::Seat), ("Game", Scope::Match)]
    {
        let mut registered = set(scope.reserved().iter().chain(scope.yielding()));
        registered.extend(set(built_in.of(scope).map(|(_, field)| &field.name)));
        registered.extend(set(Api::registered_methods().filter(|_| scope == Scope::Match)));
        assert_eq!(set(api.keys(name)), registered, "{name}");
    }
}

#[test]
fn tw_has_what_its_type_says() {
    let problems =
        game("local names = {} for name in tw do table.insert(names, name) end error(table.concat(names, ' '))").load();
    assert_eq!(set(Api::bundled().unwrap().keys("Turnwright")), set(problems.err().unwrap().0[0].message.split(' ')));
}

#[test]
fn the_tester_has_what_its_type_says() {
    let folder = crate::support::Folder::new();
    folder.write("m/mod.toml", "id = 'm'\nversion = '1.0.0'\ndepends = ['tic_tac_toe']");
    folder.write(
        "m/tests/t.lua",
        "require('@turnwright/test')('x', {}, function(_, t) for name in t do print(name) end end)",
    );
    let (_, _, printed) = folder.run("test ./m", "");
    assert_eq!(
        set(Api::bundled().unwrap().keys("Tester")),
        set(printed.lines().filter_map(|line| line.rsplit(' ').next()))
    );
}

#[test]
fn each_table_takes_the_keys_and_words_that_its_type_says() {
    let api = Api::bundled().unwrap();
    for (name, declaration) in TABLES {
        let problems = |keys: &str| match name {
            "ManifestKeys" => Mod::new(Tree::in_memory("m", [("mod.toml", keys)])).err().unwrap_or_default(),
            _ => game(&declaration.replace('@', keys)).load().err().unwrap_or_default(),
        };
        let mut asked = expected(problems(&format!("{UNKNOWN} = 1"))).unwrap_or_else(|| panic!("{name} lists no keys"));
        // These are resolved before the table is read, and a function that is an argument is kept under a key.
        if asked.contains("numbers") {
            asked.extend(set(["like", "template"]));
        }
        asked.retain(|key| !(declaration.contains("print") && ["apply", "check"].contains(&&**key)));
        assert_eq!(set(api.keys(name)), asked, "{declaration}");
        for key in asked.iter().filter(|_| name != "ManifestKeys") {
            let words = api.words(name, key);
            let taken = if words.len() > 1 { expected(problems(&format!("{key} = '{UNKNOWN}'"))) } else { None };
            let words = set(words.into_iter().filter(|word| word != "self"));
            assert!(words.len() < 2 || taken.as_ref() == Some(&words), "{name}.{key}: {words:?} against {taken:?}");
        }
        let function = declaration.strip_prefix("tw.").and_then(|rest| rest.split_once('(')).map(|parts| parts.0);
        if let Some(function) =
            function.filter(|&function| function != "patch" && declaration.matches('{').count() == 1)
        {
            assert_eq!(api.keys_type(function).as_deref(), Some(name));
        }
    }
}

/// After a change to the definitions, accept the new page with `INSTA_UPDATE=always`.
#[test]
fn the_reference_is_current() {
    let (page, path) = (Api::bundled().unwrap().reference(), repository("docs/api.md"));
    if std::env::var("INSTA_UPDATE").is_ok_and(|mode| mode == "always") {
        std::fs::write(&path, &page).unwrap();
    }
    assert!(std::fs::read_to_string(path).unwrap() == page, "run `INSTA_UPDATE=always cargo test --test suite api`");
}
