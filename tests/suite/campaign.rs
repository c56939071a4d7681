//! Going on from one chapter of a campaign to the next, and the kit for what lies between them.

use turnwright::ai::Agent;
use turnwright::host::{Host, Player, Start};
use turnwright::mods::{Pack, Selection};
use turnwright::rules::Value;

use crate::support::{
    Folder, Playing, assert_conforms, assert_says, bundled, inline_mod, lua_of, problems, repository, script, start,
};

/// Three chapters, for two, three and two seats. `win` ends each and hands on a tally.
fn saga() -> Folder {
    let folder = Folder::new();
    folder.write("saga/mod.toml", "id = \"saga\"\nversion = \"1.0.0\"\n");
    folder.write(
        "saga/main.lua",
        r#"local tw = require("@turnwright")
        tw.game({ order = "seats", rounds = 5, setup = function(game)
            assert(game.carry ~= -1, "the tally is spoilt")
            game:log(`The tally is {game.carry or 0}, with {#game.seats} seats.`)
        end })
        tw.scenario("dawn", {})
        tw.scenario("noon", { seats = 3 })
        tw.scenario("dusk", {})
        local following = { ["saga:dawn"] = "noon", ["saga:noon"] = "dusk" }
        tw.command("win", { apply = function(game, seat)
            game:finish({ winners = { seat }, next = following[game.scenario], carry = (game.carry or 0) + 1 })
        end })
        tw.command("spoil", { apply = function(game) game:finish({ winners = {}, next = "noon", carry = -1 }) end })"#,
    );
    folder
}

fn players(names: &[&str]) -> Vec<Player> {
    names.iter().map(|&name| name.to_owned().into()).collect()
}

fn host(folder: &Folder) -> Host {
    let selection = Selection { mods: vec![folder.path("saga").display().to_string()], map: None };
    let start = Start { players: players(&["human", "random"]), ..Start::default() };
    Host::start(selection, start, Player::Human).unwrap()
}

#[test]
fn the_terminal_plays_every_chapter_with_what_is_carried() {
    let (status, output, errors) = saga().run("play ./saga --text", "win\nwin\nwin\n");
    assert_eq!(status, 0, "{errors}");
    let tallies: Vec<_> = output.lines().filter(|line| line.starts_with("The tally")).collect();
    assert_eq!(
        tallies,
        ["The tally is 0, with 2 seats.", "The tally is 1, with 3 seats.", "The tally is 2, with 2 seats."]
    );
    assert_says(&output, &["Dawn", "Noon", "Dusk"]);
}

#[test]
fn seats_keep_their_players_and_the_ai_fills_new_ones() {
    let folder = saga();
    let mut host = host(&folder);
    assert!(!host.next_chapter().unwrap(), "the first chapter is not over");
    for expected in [&["human", "random", "ai"][..], &["human", "random"]] {
        host.play("win").unwrap();
        assert!(host.next_chapter().unwrap());
        assert_eq!(host.players(), players(expected));
        assert_eq!(host.commands().count(), 0);
    }
    host.play("win").unwrap();
    assert!(!host.next_chapter().unwrap(), "the last chapter has no next");
}

#[test]
fn a_chapter_that_cannot_start_leaves_the_finished_match() {
    let folder = saga();
    let mut host = host(&folder);
    host.play("spoil").unwrap();
    assert_says(&host.next_chapter().unwrap_err().to_string(), &["the tally is spoilt"]);
    assert!(host.game().outcome().is_some());
    assert_eq!(host.players().len(), 2);
}

#[test]
fn a_chapter_is_autosaved_from_its_start_and_may_still_be_rewound() {
    let folder = saga();
    folder.run("play ./saga --text --rewind", "win\n");
    let (status, output, errors) = folder.run("play --text --continue", "");
    assert_eq!(status, 0, "{errors}");
    assert_says(&output, &["Noon"]);
    for entry in folder.path("home/saves").read_dir().unwrap() {
        assert_eq!(Host::load(&entry.unwrap().path(), &[]).unwrap().undo_limit, turnwright::host::Undo::Rewind);
    }
}

/// The players of the two chapters that follow the one for three, with a save and a load between them.
fn after_noon(names: &[&str]) -> [Vec<Player>; 2] {
    let folder = saga();
    folder.write("saga/main.lua", folder.read("saga/main.lua").replace("= \"dusk\" }", "= \"dawn\" }"));
    let start = Start { scenario: Some("noon".into()), players: players(names), ..Start::default() };
    let mut host = Host::start(Selection::of(folder.path("saga").to_str().unwrap()), start, Player::Human).unwrap();
    [(); 2].map(|()| {
        host.play("win").unwrap();
        assert!(host.next_chapter().unwrap());
        host.save(&folder.path("chapter.save")).unwrap();
        host = Host::load(&folder.path("chapter.save"), &[]).unwrap().rematch(1).unwrap();
        host.players().to_vec()
    })
}

#[test]
fn a_player_whose_seat_a_chapter_lacks_sits_it_out_and_comes_back() {
    let all = ["human", "random", "human"];
    assert_eq!(after_noon(&all), [players(&all[..2]), players(&all)]);
}

#[test]
fn a_chapter_does_not_leave_every_person_out() {
    let moved = ["human", "random", "mcts"];
    assert_eq!(after_noon(&["mcts", "random", "human"]), [players(&moved[..2]), players(&moved)]);
}

#[test]
fn continue_goes_on_between_chapters_and_not_after_the_last() {
    let folder = saga();
    let mut finished = host(&folder);
    finished.play("win").unwrap();
    finished.save(&folder.path("home/saves/auto-saga.save")).unwrap();
    let (_, output, errors) = folder.run("play --text --continue", "win\nwin\n");
    assert_says(&(output + &errors), &["The tally is 1", "The tally is 2"]);
    assert_says(&folder.run("play --text --continue", "").2, &["no saved match to continue"]);
}

fn guide() -> Folder {
    let folder = Folder::new();
    folder.write("guide/mod.toml", "id = 'guide'\nversion = '1.0.0'");
    folder.write("guide/main.lua", lua_of("docs/campaigns.md"));
    folder
}

/// Plays the guide's campaign in the terminal, with a person in each seat. Commands are parted by `;`.
#[track_caller]
fn play(folder: &Folder, arguments: &str, commands: &str) -> String {
    let (status, output, errors) = folder.run(&format!("play --text {arguments}"), &commands.replace(';', "\n"));
    assert_eq!(status, 0, "{errors}");
    let text = output + &errors;
    assert!(!text.contains("Refused"), "{text}");
    text
}

#[test]
fn the_guide_conforms() {
    let pack = Pack::of(vec![inline_mod("guide", &[], &[("main.lua", &lua_of("docs/campaigns.md"))])], None);
    assert_conforms(&pack.unwrap(), 40);
}

#[test]
fn the_guide_plays_to_its_end() {
    let commands = "choose beach; choose a2; done; choose 0,1; decline; move a1 2,1; strike a1 b1;\
        choose cutlass; choose leave; choose a1; choose ready;\
        done; choose 0,1; move a1 3,1; strike a1 b1; end; end; strike a1 b1;";
    let output = play(&guide(), "./guide --seats human,human", commands);
    assert_says(&output, &["Ida: Which way?", "Cutlass a2 appears in the hands of Ida a1", "takes 5 damage from Ida"]);
    assert_says(&output, &["Seat 1 wins: Salvage", "Seat 1 wins: Rout"]);
}

#[test]
fn an_interlude_passes_on_with_no_result() {
    let output = play(&guide(), "./guide", "choose market; choose leave;");
    assert_says(&output, &["Harbour ends.", "Market ends.", "Who goes?"]);
    assert!(!output.contains("wins") && !output.to_lowercase().contains("draw"), "{output}");
}

#[test]
fn an_interlude_with_no_choice_hands_on_what_it_got() {
    let folder = saga();
    let lua = folder.read("saga/main.lua").replace("{ seats = 3 }", "{ interlude = true, next = 'dusk' }");
    folder.write("saga/main.lua", lua);
    let output = play(&folder, "./saga", "win;");
    assert_says(&output, &["Noon ends.", "The tally is 1, with 2 seats."]);
    assert_eq!(output.matches("The tally").count(), 2, "the game's setup ran in the interlude");
}

#[test]
fn an_interlude_is_saved_and_goes_on_from_its_middle() {
    let folder = guide();
    play(&folder, "./guide", "choose market; choose oilskin; save shop.save;");
    for arguments in ["--continue", "--load shop.save"] {
        let output = play(&folder, arguments, "undo; redo; choose leave; choose a2; choose ready;");
        assert_says(&output, &["it is sold out", "Oilskin a3 appears in the hands of Tom a2", "Who goes?"]);
    }
}

#[test]
fn a_piece_is_carried_over_whole() {
    let folder = saga();
    folder.write(
        "saga/main.lua",
        r#"local tw = require("@turnwright")
        tw.game({ order = "seats", rounds = 5 })
        tw.stat("might") tw.variable("friend", {}) tw.variable("notches", { default = 0 })
        tw.unit("hero", { max_hp = 10, might = 1 }) tw.item("bag", {}) tw.item("axe", {})
        tw.status("blessed", { modify = { might = 10 } }) tw.status("dizzy", { turns = 3 })
        tw.scenario("first", {})
        tw.command("win", { apply = function(game)
            local hero = game:spawn("hero", 1, false)
            game:damage(hero, 4) game:add(hero, "might", 2)
            game:add_status(hero, "blessed") game:add_status(hero, "dizzy", { turns = 2 })
            game:set(hero, "own_name", "Ada") game:set(hero, "portrait", "ada") game:set(hero, "friend", hero)
            game:set(game:spawn("axe", 1, game:spawn("bag", 1, hero)), "notches", 7)
            game:finish({ winners = { 1 }, next = "second", carry = { party = { hero } } })
        end })
        tw.scenario("second", { setup = function(game)
            local hero = game:spawn(game.carry.party[1], 1, false)
            local axe = game:carried(game:carried(hero)[1])[1]
            game:log(`{hero}, {hero.portrait}: {hero.hp} health, {hero.might} might, friend {hero.friend}`)
            game:log(`dizzy for {game:status(hero, "dizzy").turns}, {axe.name} with {axe.notches} notches`)
        end })"#,
    );
    let output = play(&folder, "./saga", "win;");
    assert_says(&output, &["Ada a1, ada: 6 health, 13 might, friend nil", "dizzy for 2, Axe with 7 notches"]);
}

#[test]
fn a_record_keeps_its_secrets_from_forks() {
    let folder = saga();
    folder.write(
        "saga/main.lua",
        r#"local tw = require("@turnwright")
        tw.game({ order = "seats", rounds = 5 })
        tw.variable("grudge", { default = 0, visible = "none" }) tw.status("cursed", { visible = "none" })
        tw.unit("hero", { max_hp = 1000 }) tw.item("ring", {})
        tw.scenario("first", {})
        tw.command("win", { apply = function(game)
            local hero = game:spawn("hero", 1, false)
            game:set(hero, "grudge", 10) game:add_status(hero, "cursed")
            game:set(game:spawn("ring", 1, hero), "grudge", 20)
            game:finish({ winners = { 1 }, next = "second", carry = { party = { hero } } })
        end })
        tw.scenario("second", { setup = function(game)
            local hero = game:spawn(game.carry.party[1], 1, false)
            game:choose(1, { "wake" })
            game:damage(hero, 1 + hero.grudge + game:carried(hero)[1].grudge + (if game:has_status(hero, "cursed") then 40 else 0))
        end })
        tw.command("brood", { apply = function(game)
            game:damage(game:pieces(1)[1], 2 + ((game.carry.party[1].set or {}).grudge or 0))
        end })"#,
    );
    let output = play(&folder, "./saga", "win;? choose wake;choose wake;? brood;brood;");
    assert_says(&output, &["loses 1 health", "takes 71 damage", "loses 2 health", "takes 12 damage"]);
}

#[test]
fn a_record_may_give_the_former_short_names_of_its_kind_and_statuses() {
    let lua = "tw.unit('mariner', { max_hp = 1, formerly = 'tar' }) tw.status('wet', { formerly = 'soaked' })
        tw.game({ order = 'seats', rounds = 1 })
        tw.command('hire', { apply = function(game)
            local old = game:spawn({ kind = 'tar', statuses = { soaked = true } }, 1, false)
            game:log(`{old.name} {game:has_status(old, 'wet')}`)
        end })";
    assert_says(&start(&script(&[], lua), None, 1).give("hire").concat(), &["Mariner true"]);
}

/// The guide's game, with a scenario `trial` in which seat 1 has 5 coins and the units `a`, `b` and `c`, set aside.
fn trial(setup: &str) -> Pack {
    let lua = format!(
        "{}\ntw.patch('game', {{ scenario = 'trial' }})
        tw.scenario('trial', {{ interlude = true, map = {{ width = 3, height = 1 }}, setup = function(game)
            local a, b, c = game:spawn('keeper', 1, false), game:spawn('sailor', 1, false), game:spawn('sailor', 1, false)
            game:set(1, 'coins', 5)
            {setup}
        end }})",
        lua_of("docs/campaigns.md")
    );
    script(&[], &lua)
}

#[test]
fn a_slot_holds_one_item_and_only_what_is_equipped_works() {
    let setup = "local hook, cutlass = game:spawn('boathook', 1, false), game:spawn('cutlass', 1, false)
        assert(a.attack == 3 and #equipment.spares(game, 1) == 2)
        assert(equipment.equip(game, a, hook) == nil and equipment.equip(game, a, hook) == nil and a.attack == 5)
        equipment.equip(game, a, game:spawn('oilskin', 1, false))
        assert(equipment.equip(game, a, cutlass) == hook and #game:carried(a) == 2)
        assert(equipment.spares(game, 1)[1] == hook and equipment.in_slot(game, a, 'hand') == cutlass)
        equipment.equip(game, b, cutlass)
        assert(a.attack == 3 and b.attack == 4)
        equipment.unequip(game, cutlass)
        assert(b.attack == 2)";
    assert!(start(&trial(setup), None, 1).outcome().is_some());
}

#[test]
fn wear_breaks_an_item_that_has_uses() {
    let setup = "local hook, cutlass = game:spawn('boathook', 1, a), game:spawn('cutlass', 1, b)
        assert(not equipment.wear(game, a, 'hand') and hook.equipment_uses == 1)
        assert(equipment.wear(game, a, 'hand', 5) and not hook.alive and a.attack == 3)
        assert(not equipment.wear(game, a, 'hand') and not equipment.wear(game, b, 'hand', 99) and cutlass.alive)";
    assert!(start(&trial(setup), None, 1).outcome().is_some());
}

#[test]
fn a_player_hands_out_items_to_those_who_may_have_them() {
    let setup = "game:spawn('cutlass', 1, false)
        equipment.outfit(game, 1, { a, b }, function(_, unit) return if unit == b then 'it is too heavy' else nil end)";
    let mut game = start(&trial(setup), None, 1);
    assert_says(&game.rejection("choose a2"), &["it is too heavy"]);
    game.give("choose a1");
    assert_eq!(game.field("a1", "attack"), Value::Int(5));
    game.give("choose a4");
    game.give("choose spare");
    assert_eq!(game.field("a1", "attack"), Value::Int(3));
}

#[test]
fn a_shop_keeps_to_its_prices_and_its_stock() {
    let setup = "local wares = { { kind = 'oilskin', price = 3, stock = 1 }, { kind = 'boathook', price = 3 } }
        local left = shop.visit(game, 1, { purse = 'coins', wares = wares })
        game:log(`{game.seats[1].coins} coins, {left[1].stock} of {wares[1].stock} left, {#game:pieces(1)} pieces`)";
    let mut game = start(&trial(setup), None, 1);
    assert_says(&game.rejection("choose sell"), &["nothing that the shop wants"]);
    game.give("choose oilskin");
    assert_says(&game.rejection("choose oilskin"), &["sold out"]);
    assert_says(&game.rejection("choose boathook"), &["1 short"]);
    game.give("choose sell");
    assert_eq!(game.legal(), ["choose a4", "done"]);
    for command in ["choose a4", "done", "choose boathook"] {
        game.give(command);
    }
    assert_says(&game.give("choose leave").join("\n"), &["0 coins, 0 of 1 left, 4 pieces"]);
}

#[test]
fn two_wares_of_one_kind_each_have_their_price() {
    let setup = "local wares = { { kind = 'oilskin', price = 1, stock = 1 }, { kind = 'oilskin', price = 4 } }
        shop.visit(game, 1, { purse = 'coins', wares = wares })
        game:log(`{game.seats[1].coins} coins`)";
    for (bought, left) in [("oilskin", "4 coins"), ("oilskin-2", "1 coins")] {
        let mut game = start(&trial(setup), None, 1);
        game.give(&format!("choose {bought}"));
        assert_says(&game.give("choose leave").concat(), &[left]);
    }
}

#[test]
fn deployment_keeps_to_its_limit_and_its_cells() {
    let setup = "local party = deployment.pick(game, 1, { a, b, c }, { required = { b }, limit = 2 })
        deployment.place(game, party, game:cells())";
    let mut game = start(&trial(setup), None, 1);
    assert_eq!(game.legal(), ["choose a1", "choose a3", "done"]);
    game.give("choose a3");
    assert_eq!(game.legal(), ["done"]);
    game.give("done");
    assert_says(&game.give("choose 0,0").join("\n"), &["Sailor a2 goes to 0,0"]);
    assert_eq!(game.legal(), ["choose 1,0", "choose 2,0", "decline"]);
    assert_says(&game.give("decline").join("\n"), &["Sailor a3 goes to 1,0"]);

    let mut game = start(&trial("deployment.pick(game, 1, { a, b })"), None, 1);
    assert_eq!(game.legal(), ["choose a1", "choose a2"], "somebody must go");
    let too_many = trial("deployment.pick(game, 1, { a, b }, { required = { a, b }, limit = 1 })");
    assert_says(&problems(&too_many), &["2 members are required, but the limit is 1"]);
    assert_says(&problems(&trial("deployment.line_up(game, { a, b }, { game:cell(0, 0) })")), &["no room for Sailor"]);
}

#[test]
fn agents_leave_the_camps_of_the_salt_road() {
    let pack = bundled(&["skirmish", "skirmish-campaign"]);
    for (camp, agent) in ["riverbank", "crossroads"].into_iter().flat_map(|camp| [(camp, "ai"), (camp, "random")]) {
        let mut game = start(&pack, Some(camp), 1);
        game.play_out(Agent::named(agent, game.rules()).unwrap(), 200);
        assert!(game.outcome().is_some_and(|outcome| outcome.next.is_some()), "{agent} in {camp}");
    }
}

/// Release 0.1.0 wrote these saves. Each has a `carry` of the campaign's first shape.
#[test]
fn the_salt_road_goes_on_from_saves_of_its_first_version() {
    let load = |name: &str| Host::load(&repository(&format!("tests/fixtures/salt-road/{name}.save")), &[]).unwrap();
    let (mut won, mut under_way) = (load("ford-won"), load("mill-under-way"));
    assert!(won.next_chapter().unwrap());
    under_way.play("end").unwrap();
    for mut host in [won, under_way.rematch(1).unwrap()] {
        let state = host.game().snapshot();
        assert_says(&serde_json::to_string(&state).unwrap(), &["skirmish-campaign:mill", "Maren"]);
        host.play("wait a1").unwrap();
    }
}

#[test]
fn the_kit_speaks_chinese() {
    let commands = "choose market; choose oilskin; choose sell; done; choose leave; choose a1; choose ready; done;";
    let output = play(&guide(), "./guide --language zh-CN", commands);
    assert_says(&output, &["要买点什么？", "就这些吧。", "Oilskin a4 交给谁？", "派谁出战？", "我从哪里出发？"]);
}
