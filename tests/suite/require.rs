//! Which file `require` finds, and what happens when it finds none.

use turnwright::mods::Pack;

use crate::support::{assert_says, inline_mod};

/// Loads a mod whose script is `main`. Each of `others` returns its own path, unless it has a text.
fn load(main: &str, others: &[&str]) -> Result<(), String> {
    let others: Vec<_> = others
        .iter()
        .map(|file| {
            file.split_once(": ").map_or((*file, format!("return '{file}'")), |(path, text)| (path, text.into()))
        })
        .collect();
    let files: Vec<_> = others.iter().map(|(path, text)| (*path, text.as_str())).chain([("main.lua", main)]).collect();
    let pack = Pack::of(vec![inline_mod("test", &["tic_tac_toe"], &files)], None).unwrap();
    pack.load().map(drop).map_err(|problems| problems.to_string())
}

#[test]
fn paths_start_from_where_luau_says() {
    let cases = [
        ("lib/init.luau", "./part", "part.luau"),
        ("lib/init.luau", "@self/part", "lib/part.luau"),
        ("lib/init.lua", "@Self/deep", "lib/deep/init.lua"),
        ("lib/one.luau", "./part", "lib/part.luau"),
        ("lib/one.luau", "../part", "part.luau"),
        ("lib/one.luau", "@self/part", "lib/one/part.luau"),
        ("lib/two/init.luau", "./part", "lib/part.luau"),
        ("lib/two/init.luau", "../part", "part.luau"),
        ("lib/one.luau", "part", "part.luau"),
        ("lib/one.luau", "lib.deep", "lib/deep/init.lua"),
        ("lib/one.luau", "@test/lib/part.luau", "lib/part.luau"),
    ];
    for (asker, name, found) in cases {
        let main = format!("assert(require('./{asker}') == '{found}')");
        let asker = format!("{asker}: return require('{name}')");
        let files = [&asker, "part.luau", "lib/part.luau", "lib/one/part.luau", "lib/deep/init.lua"];
        assert_eq!(load(&main, &files), Ok(()), "{asker}");
    }
}

#[test]
fn a_name_that_finds_no_file_or_two_is_explained() {
    let report = load("require('./lib')", &["lib/init.luau: return require('./part')", "lib/part.luau"]).unwrap_err();
    assert_says(&report, &["has no file `part`", "lib/init.luau:1", "write `@self/part`"]);
    let report = load("require('./lib')", &["lib.lua", "lib/init.lua"]).unwrap_err();
    assert_says(&report, &["could be lib/init.lua or lib.lua", "main.lua:1"]);
}

#[test]
fn a_module_is_given_a_name_by_which_it_can_be_required() {
    let main = "assert(... == nil and require('./lib') == 'lib lib.part' and require('./v1.2/x') == 'v1.2/x')";
    let files = [
        "lib/init.lua: return ... .. ' ' .. require(... .. '.part')",
        "lib/part.lua: return ...",
        "v1.2/x.lua: return ...",
    ];
    assert_eq!(load(main, &files), Ok(()));
}

#[test]
fn a_script_can_go_on_without_a_module() {
    let main = "local function fails(name, words)
            local found, why = pcall(require, name)
            assert(not found and why:find(words, 1, true), why)
        end
        fails('optional_helper', 'has no file `optional_helper`')
        fails('@gems/main', 'does not depend on')
        fails('./unreadable', 'Expected')
        fails('./failing', 'no luck')
        fails('./failing', 'no luck')
        assert(select(2, pcall(require, './fine')) == 'fine.lua' and select(2, xpcall(require, print, './fine')) == 'fine.lua')
        require('@turnwright').status('declared_afterwards', {})";
    assert_eq!(load(main, &["unreadable.lua: local = 1", "failing.lua: error('no luck')", "fine.lua"]), Ok(()));
}

#[test]
fn xpcall_does_not_lend_a_mod_the_rights_of_the_runtime() {
    assert_eq!(load("assert(not xpcall(require, tostring, '@turnwright/harness'))", &[]), Ok(()));
}
