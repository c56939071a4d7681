//! `turnwright train`, and the AIs that it writes.

use turnwright::ai::Agent;
use turnwright::lab::decide_blindly;

use crate::support::{Folder, Playing, assert_says, bundled, start};

fn train(folder: &Folder, arguments: &str) -> String {
    let (status, output, errors) = folder.run(&format!("train {arguments}"), "");
    assert_eq!(status, 0, "{errors}");
    output
}

#[test]
fn it_learns_the_same_with_any_number_of_threads_and_changes_no_other_agent() {
    let folder = Folder::new();
    let chart = train(&folder, "connect_four -o one/pupil --work 1 --jobs 1");
    let untrained =
        chart.split_once(" 0 matches").and_then(|rest| rest.1.split_once('%')?.0.trim().parse::<u32>().ok());
    assert!(untrained.is_some_and(|score| score < 25), "{chart}");
    train(&folder, "connect_four -o three/pupil --work 1 --jobs 3");
    assert_eq!(folder.read("one/pupil/ai.toml"), folder.read("three/pupil/ai.toml"));
    let simulate =
        |more: &str| folder.json(&format!("simulate connect_four --games 2 --json --seats ai,mcts:30 {more}"));
    assert_eq!(simulate("")["hash"], simulate("--mod one/pupil")["hash"]);

    folder.write("one/pupil/ai.toml", folder.read("one/pupil/ai.toml").replace("thought = 50", "thought = 1"));
    let played = folder.json("simulate connect_four --mod one/pupil --games 40 --json --seats random,pupil:trained");
    assert!(played["wins"][1].as_u64() > Some(36), "{played}");
    let (_, output, errors) = folder.run("play connect_four --mod one/pupil --text", "why ai pupil:trained\n");
    assert_says(&(output + &errors), &["drop 3", "[seat 1, "]);
    assert_eq!(folder.run("check one/pupil --games 1 --commands 4", "").0, 0);
}

#[test]
fn shards_that_learn_apart_are_merged_into_one_ai() {
    let folder = Folder::new();
    for number in 1..=2 {
        folder.write(&format!("{number}.jsonl"), train(&folder, &format!("connect_four --work 1 --shard {number}/2")));
    }
    assert_ne!(folder.read("1.jsonl").lines().last(), folder.read("2.jsonl").lines().last());
    let chart = train(&folder, "connect_four --work 1 -o pupil --merge 2.jsonl 1.jsonl");
    let score_of = |line: &str| line.split_once(" matches")?.1.split_once('%')?.0.trim().parse::<u32>().ok();
    let scores: Vec<_> = chart.lines().skip(1).filter_map(score_of).collect();
    assert!(scores[0] < 25 && scores[1] > 25, "the mean of the shards should play well already: {chart}");
    assert_says(&folder.read("pupil/ai.toml"), &["falls = ", "in the air"]);

    let refusal = |arguments: &str| folder.run(&format!("train connect_four -o other {arguments}"), "").2;
    assert_says(&refusal("--work 1 --merge 1.jsonl"), &["shard 2/2 is missing"]);
    assert_says(&refusal("--work 2 --merge 1.jsonl 2.jsonl"), &["another training"]);
    assert_says(&folder.run("merge 1.jsonl 2.jsonl", "").2, &["train --merge"]);
    folder.write("2.jsonl", folder.read("2.jsonl").replacen("[[[", "[[[9999999", 1));
    assert_says(&refusal("--work 1 --merge 1.jsonl 2.jsonl"), &["2.jsonl is not a whole shard"]);
}

#[test]
fn a_trained_ai_sees_no_secrets() {
    let folder = Folder::new();
    folder.copy_in("examples/mods/bazaar", "bazaar");
    train(&folder, "./bazaar -o pupil --work 1");
    folder.write("pupil/ai.toml", folder.read("pupil/ai.toml").replace("thought = 50", "thought = 2"));
    let mut game = start(
        &bundled(&["bazaar", "pupil"].map(|id| folder.path(id).display().to_string()).each_ref().map(String::as_str)),
        None,
        3,
    );
    let trained = Agent::named("pupil:trained", game.rules()).unwrap();
    for entropy in 0..25 {
        decide_blindly(&mut game, trained, entropy).unwrap_or_else(|fault| panic!("{fault}"));
        game.play_out(Agent::Random, 3);
        if game.outcome().is_some() {
            game.restart(entropy).unwrap();
        }
    }
}

#[test]
fn it_tunes_the_weights_of_a_scoring_ai() {
    let folder = Folder::new();
    folder.write("race/mod.toml", "id = 'race'\nversion = '1.0.0'");
    folder.write(
        "race/main.lua",
        "local tw = require('@turnwright') tw.variable('score', { on = 'seat', default = 0 })
        tw.variable('offer', { on = 'match', default = 1 })
        tw.on('turn_start', function(game) game:set(game, 'offer', game:roll(1, 20)) end)
        tw.command('work', { apply = function(game, seat) game:add(seat, 'score', game.offer) end })
        tw.command('rest', { apply = function() end })
        tw.victory('most', function(game)
            local lead = game.seats[1].score - game.seats[2].score
            if game.round == 10 then return { winners = if lead == 0 then {} else { if lead > 0 then 1 else 2 } } end
        end)
        tw.game({ order = 'seats', rounds = 10 })
        tw.ai('idler', { weights = { rest = 15 }, terms = {
            work = function(game, plan) return if plan.ability == 'race:work' then game.offer else 0 end,
            rest = function(_, plan) return if plan.ability == 'race:rest' then 1 else 0 end,
        } })",
    );
    train(&folder, "./race -o pupil --work 1");
    assert_says(&folder.read("pupil/ai.toml"), &["like = \"race:idler\"", "[trained.tuning]"]);
    let played = folder.json("simulate ./race --mod pupil/ --games 100 --json --seats pupil:trained,ai");
    assert!(played["wins"][0].as_u64() > Some(75), "{played}");
}

#[test]
fn it_writes_over_nothing_but_its_own_files() {
    let folder = Folder::new();
    folder.write("mine/ai.toml", "[mine]");
    let (status, _, errors) = folder.run("train tic_tac_toe -o mine --work 1", "");
    assert_eq!((status, folder.read("mine/ai.toml")), (1, "[mine]".into()));
    assert_says(&errors, &["ai.toml", "did not write it"]);
    assert_says(&folder.run("train tic_tac_toe -o pupil --learn weights", "").2, &["no weights"]);
}
