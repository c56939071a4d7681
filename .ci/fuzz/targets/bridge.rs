//! The input chooses calls of `game`'s methods and of Luau's libraries, and their arguments. It
//! reaches the script as forced dice, so that one VM serves every input and its collector runs.
#![no_main]

use std::cell::RefCell;

use turnwright::engine::Match;
use turnwright_fuzz::{script, start};

const GAME: &str = r#"
local tw = require("@turnwright")
tw.game({ order = "seats", rounds = 99, map = { width = 4, height = 4 }, pieces = {
	{ kind = "imp", seat = 1, at = "0,0" }, { kind = "imp", seat = 2, at = "1,0" },
} })
tw.unit("imp", { max_hp = 3 })
tw.status("calm", { modify = { max_hp = function(game) return #game:units() end } })
tw.variable("kept", { on = "match" })
tw.pile("deck", {})
tw.effect("later", function(game, data) game:set(game, "kept", data) end)
tw.on("before_damage", function(game, event) game:log(`{event} {event.piece}`) end)
"#;

const LIBRARY: &str = "string.find string.match string.gmatch string.gsub string.format string.split string.pack \
    string.unpack string.byte table.insert table.remove table.move table.sort table.concat table.find table.clear \
    table.freeze table.foreach unpack utf8.len utf8.offset math.max math.log math.random tostring next pairs rawget \
    rawset setmetatable getmetatable pcall xpcall require error";

const VALUES: &str = r#"nil true false 0 1 2 -1 0.5 2^31 2^53 0/0 "" "imp" "calm" "kept" "deck" "later" "0,0" "\255"
    "(.)%1" "%b()" "[^a]-$" "%*%s" "i4z" {} {1,2} {1,nil,3} {by=game:units()[1]} {data={game}} game game:units()
    game:units()[1] game:units()[2] game:cell(2,2) game:cells() game.seats[1] game.kept game:threat({}) print
    vector.one string.rep("x",2e6) table.create(5000,1) setmetatable({},{__index=game}) function()return(game)end"#;

/// Makes two calls. The result of the first can be an argument of the second.
const COMMAND: &str = r#"
local function pick(game, list) return list[game:roll(0, 255) % #list + 1] end
local function call(game, earlier)
	local chosen, arguments = pick(game, functions), { n = game:roll(0, 255) % 6 }
	for position = 1, arguments.n do arguments[position] = pick(game, values)(game, earlier) end
	return chosen(game, unpack(arguments, 1, arguments.n))
end
tw.command("go", { apply = function(game) call(game, select(2, pcall(call, game))) end })
"#;

fn lua() -> String {
    let methods = include_str!("../../../scripts/turnwright.d.luau").lines().filter_map(|line| {
        let (name, rest) = line.trim().split_once(": (")?;
        rest.starts_with("self: Game").then(|| format!("game:{name}"))
    });
    let functions = methods.chain(LIBRARY.split_whitespace().map(String::from));
    let functions: Vec<_> = functions.map(|name| format!("function(game, ...) return {name}(...) end")).collect();
    assert!(functions.len() > 80);
    let values = VALUES.split_whitespace().chain(["earlier"; 6]);
    let values: Vec<_> = values.map(|value| format!("function(game, earlier) return {value} end")).collect();
    format!("{GAME}local functions = {{ {} }}\nlocal values = {{ {} }}{COMMAND}", functions.join(","), values.join(","))
}

thread_local! {
    static MATCH: RefCell<Match> = RefCell::new(start(&script(&lua()).unwrap()).unwrap());
}

libfuzzer_sys::fuzz_target!(|dice: &[u8]| {
    MATCH.with_borrow_mut(|game| {
        game.restart(0).unwrap();
        for dice in dice.chunks(14).take(8) {
            let (Ok(command), before) = (game.parse("go"), game.hash()) else { break };
            game.force_dice(dice.iter().map(|&die| i64::from(die)));
            assert!(game.play(&command).is_ok() || game.hash() == before);
        }
    });
});
