//! Every bundled mod, found and not listed: its own tests, the conformance suite, and for each game
//! a playthrough to read.

use turnwright::ai::Agent;
use turnwright::files::Bundled;
use turnwright::lab::{Conformance, TestRun, lint, playthrough};
use turnwright::mods::{Mod, Pack, Selection};

use crate::support::{Playing, inline_mod, start};

fn each_mod() -> impl Iterator<Item = (Pack, Mod)> {
    Bundled::mod_ids().into_iter().map(|id| {
        let (pack, mut mods) = Pack::around(&id, &Selection::default()).unwrap_or_else(|problems| panic!("{problems}"));
        (pack, mods.remove(0))
    })
}

#[test]
fn their_own_tests_pass() {
    let (mut passed, mut failures) = (0, Vec::new());
    for (pack, subject) in each_mod() {
        TestRun { pack: &pack, subject: &subject, filter: "", coverage: false, update: false }.run(|result| {
            if result.problems.0.is_empty() {
                passed += 1;
            } else {
                failures.push(format!("{} {}: {}\n{}", subject.manifest.id, result.file, result.name, result.problems));
            }
        });
    }
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
    assert!(passed > 0);
}

#[test]
fn they_have_nothing_to_lint() {
    for (pack, subject) in each_mod() {
        let problems = lint(&pack, &subject);
        assert!(problems.0.is_empty(), "{problems}");
    }
}

#[test]
fn they_conform() {
    for (pack, subject) in each_mod() {
        let played = Conformance { seeds: 0..2, commands: 60 }.run(&pack);
        assert!(played.unwrap_or_else(|problems| panic!("{}: {problems}", subject.manifest.id)) > 0);
    }
}

#[test]
fn each_game_conforms_to_the_end_of_a_match() {
    for (pack, subject) in each_mod().filter(|(_, subject)| subject.manifest.depends.is_empty()) {
        let rules = pack.load().unwrap().rules;
        let scenario = Some(&*rules.scenarios.label(rules.game.scenario).id);
        let played = Conformance { seeds: 2..3, commands: u64::MAX }.run_in(&pack, scenario, |_, _| {});
        assert!(played.unwrap_or_else(|problems| panic!("{}: {problems}", subject.manifest.id)) > 0);
    }
}

/// The engine takes short cuts where nothing listens.
#[test]
fn a_listener_on_every_event_changes_no_game() {
    let events = "start round_start round_end turn_start turn_end used step stopped placed spawned damaged healed died \
        removed changed status_added status_removed terrain_changed log before_damage before_death before_step";
    let lua = format!(
        "for event in string.gmatch('{events}', '%S+') do require('@turnwright').on(event, function() end) end"
    );
    for (pack, subject) in each_mod().filter(|(_, subject)| subject.manifest.depends.is_empty()) {
        let listener = inline_mod("listener", &[&subject.manifest.id], &[("main.lua", &lua)]);
        let heard = Pack::of(vec![subject.clone(), listener], None).unwrap();
        let rules = pack.load().unwrap().rules;
        for scenario in rules.scenarios.ids().map(|id| &rules.scenarios.label(id).id) {
            let [plain, heard] = [&pack, &heard].map(|pack| {
                let mut game = start(pack, Some(scenario), 3);
                game.play_out(Agent::named("ai", game.rules()).unwrap(), 120);
                game.hash()
            });
            assert_eq!(plain, heard, "{scenario}");
        }
    }
}

/// After a change to a game's rules or AI, read the difference, and accept it with `INSTA_UPDATE=always`.
#[test]
fn each_game_plays_through_as_recorded() {
    for (pack, subject) in each_mod().filter(|(_, subject)| subject.manifest.depends.is_empty()) {
        let text = playthrough(&mut start(&pack, None, 1)).unwrap_or_else(|fault| panic!("{fault}"));
        insta::with_settings!({ snapshot_path => "../playthroughs", prepend_module_to_snapshot => false, omit_expression => true }, {
            insta::assert_snapshot!(subject.manifest.id.clone(), text);
        });
    }
}
