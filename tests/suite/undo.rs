//! Undo stops wherever something hidden could have changed what the seat was shown.

use turnwright::host::{Host, Player, Start, Undo};
use turnwright::mods::Selection;

use crate::support::{Folder, assert_says};

const FIELD: &str = "tw.unit('man', { max_hp = 9, move = 3, sight = 2 })
    tw.variable('score', { on = 'seat', default = 0 })
    tw.command('cheer', { apply = function(game, seat) game:add(seat, 'score', 1) end })
    tw.game({ order = 'sides', rounds = 9, map = { width = 9, height = 1 }, pieces = {
        { kind = 'man', seat = 1, at = '0,0' }, { kind = 'man', seat = 2, at = '8,0' },
    } })";

const SHIPS: &str = "tw.variable('ship', { on = 'cell', default = false, visible = 'none' })
    tw.on('start', function(game) game:set(game:cell(2, 0), 'ship', true) end)";

fn write(folder: &Folder, lua: &str) {
    folder.write("game/mod.toml", "id = 'game'\nversion = '1.0.0'");
    folder.write("game/main.lua", format!("local tw = require('@turnwright') {FIELD} {lua}"));
}

/// Whether each sequence of commands, played from the start, can be taken back by the seat that began it.
fn undoable<const N: usize>(lua: &str, sequences: [&str; N]) -> [bool; N] {
    let folder = Folder::new();
    write(&folder, lua);
    let selection = Selection::of(folder.path("game").to_str().unwrap());
    sequences.map(|commands| {
        let mut host = Host::start(selection.clone(), Start::default(), Player::Human)
            .unwrap_or_else(|problems| panic!("{problems}"));
        commands
            .split("; ")
            .for_each(|command| _ = host.play(command).unwrap_or_else(|why| panic!("{command}: {why}")));
        host.undo(commands.split("; ").count(), Undo::Fair).is_ok()
    })
}

#[test]
fn a_miss_is_as_final_as_a_hit() {
    let shoot =
        "tw.command('shoot', { target = 'cell', apply = function(game, _, cell) game:log(tostring(cell.ship)) end })
        tw.command('mark', { target = 'cell', apply = function(game, _, cell) game:set(cell, 'ship', true) end })";
    let lua = format!("{SHIPS} {shoot}");
    let commands = ["shoot 1,0", "shoot 2,0", "cheer", "mark 1,0", "move a1 2,0", "cheer; end; cheer"];
    assert_eq!(undoable(&lua, commands), [false, false, true, true, true, true]);
    let folder = Folder::new();
    write(&folder, &lua);
    let (_, output, errors) = folder.run("play ./game --text", "cheer\nundo\nshoot 1,0\nundo\n");
    assert_says(&errors, &["`shoot 1,0`", "cannot be undone"]);
    assert_eq!(output.matches("Took back").count(), 1);
}

#[test]
fn a_victory_that_reads_a_secret_is_news_once_something_has_changed() {
    let sunk = "tw.variable('shot', { on = 'cell', default = false })
        tw.command('shoot', { target = 'cell', apply = function(game, _, cell) game:set(cell, 'shot', true) end })
        tw.victory('sunk', function(game)
            for _, cell in game:cells() do if cell.ship and not cell.shot then return end end
            return { winners = { 1 } }
        end)";
    assert_eq!(undoable(&format!("{SHIPS} {sunk}"), ["shoot 1,0", "wait a1"]), [false, true]);
}

#[test]
fn a_step_is_final_where_a_trap_or_a_piece_could_be_hidden() {
    let trap = "tw.status('trap', { visible = 'none', on = { step = function(game, _, event) game:damage(event.piece, 1) end } })";
    let spy = "tw.status('stealth', { hides = true }) tw.unit('spy', { max_hp = 1, traits = { 'stealth' } })
        tw.victory('rout', require('@turnwright/tactics').last_team_standing)";
    for lua in [trap, spy] {
        assert_eq!(undoable(lua, ["move a1 1,0", "cheer", "wait a1"]), [false, true, true], "{lua}");
    }
    // Nobody has vanished, and nobody can start out hidden.
    assert_eq!(undoable("tw.status('stealth', { hides = true })", ["move a1 1,0"]), [true]);
}

#[test]
fn in_fog_a_command_is_final_if_it_looks_past_what_was_in_sight() {
    let lua =
        "tw.patch('game', { fog = true }) tw.on('start', function(game) game:spawn('man', 1, game:cell(3, 0)) end)
        tw.victory('rout', require('@turnwright/tactics').last_team_standing)
        tw.command('probe', { target = 'cell', apply = function(game, _, cell) game:log(tostring(cell.piece)) end })";
    let commands = ["move a1 1,0", "move a2 4,0", "probe 5,0", "probe 6,0", "probe 8,0"];
    assert_eq!(undoable(lua, commands), [true, false, true, false, false]);
}

#[test]
fn a_card_is_touched_by_reading_it_and_not_by_counting_its_pile() {
    let lua = "tw.card('ace') tw.pile('deck', { visible = 'none' }) tw.pile('hand', { per_seat = true, visible = 'owner' })
        tw.on('start', function(game) game:spawn('ace', nil, 'deck') game:spawn('ace', 1, 'hand') game:spawn('ace', 2, 'hand') end)
        tw.command('count', { apply = function(game) game:log(tostring(#game:pile('deck'))) end })
        tw.command('peek', { apply = function(game) game:log(game:pile('deck')[1].name) end })
        tw.command('draw', { apply = function(game, seat) game:place(game:pile('deck')[1], { pile = 'hand', seat = seat }) end })
        tw.command('show', { apply = function(game, seat) game:log(game:pile('hand', seat)[1].name) end })";
    // What the other seat chooses to do is a clue to its hand.
    let commands = ["count", "show", "end", "peek", "draw", "end; cheer"];
    assert_eq!(undoable(lua, commands), [true, true, true, false, false, false]);
}

#[test]
fn asking_whether_an_unseen_piece_is_still_there_is_final() {
    let lua = "tw.patch('game', { fog = true }) tw.status('marked')
        tw.on('start', function(game) game:add_status(game, 'marked', { by = game:pieces(2)[1] }) end)
        tw.command('sense', { apply = function(game) game:log(tostring(game:status(game, 'marked').by ~= nil)) end })";
    assert_eq!(undoable(lua, ["sense", "cheer"]), [false, true]);
}

#[test]
fn a_question_is_final_only_if_it_may_show_something() {
    let lua = "tw.command('plot', { secret = true, apply = function() end })
        tw.command('ponder', { apply = function(game, seat) game:choose(seat, { 1, 2 }) end })
        tw.pile('deck', { visible = 'none' }) tw.property('worth', { default = 1 }) tw.card('coin')
        tw.on('start', function(game) game:spawn('coin', nil, 'deck') end)
        for verb, options in { peek = function(game) return { game.asked[1].worth } end, bet = { 1 } } do
            tw.command(verb, { apply = function(game, seat) game:ask(seat, `{verb}_at`, { data = game:pile('deck') }) end })
            tw.command(`{verb}_at`, { asked = true, target = 'number', options = options, apply = function() end })
        end";
    assert_eq!(undoable(lua, ["ponder", "ponder; choose 1", "bet", "peek"]), [true, true, true, false]);
}

#[test]
fn people_at_one_terminal_take_back_one_command_at_a_time() {
    let folder = Folder::new();
    write(&folder, "");
    let (_, output, errors) =
        folder.run("play ./game --text --seats human,human", "end\nend\ncheer\nend\nundo\nundo\n");
    let taken: Vec<_> = output.lines().filter_map(|line| Some(line.split_once("Took back ")?.1)).collect();
    assert_eq!(taken, ["`end`.", "`cheer`."], "{errors}");
}

#[test]
fn a_refusal_to_undo_does_not_name_another_seats_command() {
    let folder = Folder::new();
    write(&folder, "tw.command('plot', { secret = true, apply = function(game) game:roll(1, 6) end })");
    let selection = Selection::of(folder.path("game").to_str().unwrap());
    let mut host = Host::start(selection, Start::default(), Player::Human).unwrap();
    ["end", "plot"].into_iter().for_each(|command| _ = host.play(command).unwrap());
    assert!(!host.undo(2, Undo::Fair).unwrap_err().to_string().contains("plot"));
}
