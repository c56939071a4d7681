//! Messages in other languages: the runtime's own Chinese, and what mods bring.

use std::collections::BTreeSet;

use fluent_syntax::ast::Entry;
use serde_json::json;

use crate::layers::code_under;
use crate::support::{Folder, assert_says, repository};

/// Each message of the runtime in a language, and each `message.attribute`.
fn keys(language: &str) -> BTreeSet<String> {
    let read = |file| std::fs::read_to_string(repository(&format!("runtime/locale/{language}/{file}.ftl"))).unwrap();
    let text = read("match") + &read("page");
    let mut keys = BTreeSet::new();
    for entry in fluent_syntax::parser::parse(text.as_str()).unwrap().body {
        if let Entry::Message(message) = entry {
            assert!(keys.insert(message.id.name.to_owned()), "{language} has {} twice", message.id.name);
            keys.extend(message.attributes.iter().map(|each| format!("{}.{}", message.id.name, each.id.name)));
        }
    }
    keys
}

#[test]
fn every_message_has_english_and_chinese() {
    let (english, chinese) = (keys("en"), keys("zh-CN"));
    assert_eq!(english.difference(&chinese).collect::<Vec<_>>(), [""; 0]);
    let mut codes = BTreeSet::new();
    for (_, code) in code_under("") {
        let calls = code.split("message!(").skip(1).filter_map(|call| call.trim_start().strip_prefix('"'));
        codes.extend(calls.map(|call| call.split('"').next().unwrap().to_owned()));
    }
    assert!(codes.len() > 80);
    assert_eq!(codes.difference(&english).collect::<Vec<_>>(), [""; 0]);
}

/// A game written in Russian, with a translation into German.
fn bells() -> Folder {
    let folder = Folder::new();
    folder.write("bells/mod.toml", "id = 'bells'\nversion = '1.0.0'");
    folder.write(
        "bells/main.lua",
        "local tw = require('@turnwright')
        tw.game({ order = 'seats', rounds = 9, map = { width = 2, height = 2 } })
        tw.event('rung', { text = 'Звонят {times} раз.' })
        tw.command('ring', { apply = function(game) game:emit('rung', { times = 3 }) end })
        tw.command('pray', { usable = function() return false, 'Осталось 2 свечи' end, apply = function() end })
        tw.command('sleep', { usable = function() return false, 'It is too early' end, apply = function() end })",
    );
    folder.write(
        "bells/locale/de.ftl",
        "-bell = { $case ->\n  [dative] der Glocke\n *[other] die Glocke\n}
event-rung = Man zieht { NUMBER($times, minimumFractionDigits: 1) } Mal an { -bell(case: \"dative\") }.
candles = { $n1 ->\n  [one] Noch eine Kerze\n *[other] Noch { $n1 } Kerzen\n}
    .source = Осталось 9 свечи
text-it-is-too-early = Es ist zu früh
refusal-nothing-to-undo = es gibt nichts zurückzunehmen\n",
    );
    folder
}

#[test]
fn a_mod_brings_a_language_with_terms_numbers_and_sources_in_any_script() {
    let folder = bells();
    let (_, output, errors) =
        folder.run("play ./bells --text --seats human,human --language de-AT", "undo\npray\nsleep\nring\n");
    assert_says(&output, &["Noch 2 Kerzen", "Es ist zu früh", "Man zieht 3.0 Mal an der Glocke."]);
    assert_says(&errors, &["es gibt nichts zurückzunehmen"]);
    let mut engine = folder.engine("./bells --language de");
    let refused = engine.send(r#"{"op": "do", "command": "pray"}"#);
    assert_eq!((&refused["error"], &refused["refusal"]["code"]), (&json!("Noch 2 Kerzen"), &json!("said-by-mod")));
    assert_says(&engine.give("ring").to_string(), &["Man zieht 3.0 Mal"]);
    let (status, _, errors) = folder.run("engine ./bells --language fr", "");
    assert_eq!(status, 2);
    assert_says(&errors, &["no language `fr`", "en, zh-CN, de"]);
}

#[test]
fn a_mods_text_key_rewords_one_case_of_a_message_of_the_runtime() {
    let (_, output, _) =
        Folder::new().run("play gems --text --seats human,human --language zh-CN", "reserve_top 1\nlog\n");
    assert_says(&output, &["1 号位从 1 级牌堆预留"]);
}
