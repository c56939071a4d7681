//! What the threat overlay shows is what the rules would allow.

use crate::support::Folder;

/// The columns of one row that the gun on 9,0 threatens, by the overlay and by `game:threat`. It has move 2.
fn threatened(ability: &str, setup: &str) -> (Vec<usize>, String) {
    let folder = Folder::new();
    folder.write("m/mod.toml", "id = 'm'\nversion = '1.0.0'");
    let lua = format!(
        "local tw = require('@turnwright')
        local function hit(game, _, target) game:damage(target, 1) end
        local function blast(amount) return function(game, _, _, cells)
            for _, piece in game:pieces_at(cells) do game:damage(piece, amount) game:heal(piece, -amount) end end end
        tw.edge('wall', {{ cost = 'impassable', blocks_sight = true }})
        tw.unit('gun', {{ max_hp = 5, move = 2, abilities = {{ 'fire' }} }}) tw.ability('fire', {{ {ability} }})
        tw.command('ask', {{ apply = function(game) local map, text = game:threat({{ game:cell(9, 0).piece }}), 'map'
            for x = 0, 8 do text ..= if map[game:cell(x, 0)] > 0 then ` {{x}}` else '' end game:log(text) end }})
        tw.game({{ order = 'sides', rounds = 5, map = {{ width = 10, height = 1 }}, setup = function(game) {setup} end,
            pieces = {{ {{ kind = 'gun', seat = 1, at = '0,0' }}, {{ kind = 'gun', seat = 2, at = '9,0' }} }} }})"
    );
    folder.write("m/main.lua", lua);
    let (_, output, errors) = folder.run("console ./m", "threat\nask\n");
    let row = output.lines().find(|line| line.contains("Ga1"));
    let cells = row.unwrap_or_else(|| panic!("{output}{errors}")).split_whitespace().skip(1).enumerate();
    let by_script = output.lines().find_map(|line| line.split_once("map")).unwrap().1.trim().to_owned();
    (cells.filter(|cell| cell.1 == "1").map(|cell| cell.0).collect(), by_script)
}

#[test]
fn a_gun_that_cannot_move_and_fire_threatens_from_where_it_stands() {
    let gun = "target = 'enemy', range = { 2, 3 }, apply = hit";
    assert_eq!(threatened(gun, ""), (vec![4, 5, 6, 7], "4 5 6 7".into()));
    let emplaced = format!("{gun}, usable = function(_, gun) return gun.spent == 0 end");
    assert_eq!(threatened(&emplaced, ""), (vec![6, 7], "6 7".into()));
}

#[test]
fn the_overlay_asks_allow() {
    let near =
        "target = 'enemy', range = 3, apply = hit, allow = function(game, a, b) return game:distance(a, b) == 1 end";
    assert_eq!(threatened(near, "").0, [6, 7, 8]);
}

#[test]
fn a_blast_threatens_its_area_and_a_healing_one_does_not() {
    let area = |amount| {
        threatened(&format!("target = 'cell', range = 2, area = {{ burst = 1 }}, apply = blast({amount})"), "").0
    };
    assert_eq!((area(1), area(-1)), (vec![4, 5, 6, 7, 8], vec![]));
}

#[test]
fn a_wall_shelters_from_all_that_needs_sight() {
    let wall = "game:set_edge(game:cell(7, 0), game:cell(8, 0), 'wall')";
    assert_eq!(threatened("target = 'enemy', range = 1, apply = hit", wall), (vec![8], "8".into()));
    assert_eq!(threatened("target = 'enemy', range = 1, sight = false, apply = hit", wall), (vec![7, 8], "7 8".into()));
}
