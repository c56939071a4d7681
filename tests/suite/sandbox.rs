//! What mods cannot do, and what ordinary Lua still can.

use std::time::{Duration, Instant};

use serde_json::json;
use turnwright::lab::lint;
use turnwright::mods::Pack;

use crate::support::{Folder, Playing, assert_says, inline_mod, problems, repository, script, start};

const MARKER: &str = "-- error: ";

/// Each file is the script of an add-on, with the message that it must get on the line at fault.
/// The promise is 2 seconds; the cap here leaves room for a machine that is busy with other tests.
#[test]
#[expect(clippy::disallowed_methods, reason = "a mod that is never stopped must fail the test")]
fn misbehaving_mods_are_stopped_at_the_line_at_fault() {
    let mut paths: Vec<_> =
        repository("tests/misbehaving").read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    assert!(paths.len() >= 40);
    let mut failures = Vec::new();
    for path in paths {
        let source = std::fs::read_to_string(&path).unwrap();
        let (line, expected) =
            (1..).zip(source.lines()).find_map(|(number, line)| Some((number, line.split_once(MARKER)?.1))).unwrap();
        let folder = Folder::new();
        folder.write("bad/mod.toml", "id = 'bad'\nversion = '1.0.0'\ndepends = ['skirmish']");
        // The report quotes the line, and must not pass by quoting the expectation.
        folder.write("bad/main.lua", source.replace(&format!("{MARKER}{expected}"), ""));
        let began = Instant::now();
        let (report, megabytes) = provoke(&folder);
        println!("{:5} ms {megabytes:4} MB {}", began.elapsed().as_millis(), path.display());
        let is_right = [expected, "`bad`", &format!("bad/main.lua:{line}:")].iter().all(|part| report.contains(part));
        if !is_right || megabytes > 512 || began.elapsed() > Duration::from_secs(20) {
            failures.push(format!("{} ({megabytes} MB, {:?}):\n{report:.1500}", path.display(), began.elapsed()));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
}

/// The error that loading the mod or ending a turn gives, and the most memory that was in use.
fn provoke(folder: &Folder) -> (String, u64) {
    let mut engine = folder.engine("skirmish --mod bad");
    let Some(before) = engine.try_send(r#"{"op": "state"}"#) else {
        let (status, errors) = engine.exit();
        assert_eq!(status, Some(1), "{errors}");
        return (errors, 0);
    };
    let answer = engine.send(&json!({ "op": "do", "command": "end" }).to_string());
    if engine.state()["hash"] != before["hash"] {
        return ("the command was not rolled back".into(), 0);
    }
    engine.give("wait a1");
    (answer["error"].as_str().unwrap_or("no error").into(), engine.peak_megabytes())
}

/// What some Lua returns, as text, when a hook runs it after `at_load` has run.
fn evaluate(at_load: &str, in_hook: &str) -> Result<String, String> {
    let lua =
        format!("{at_load}\ntw.on('turn_end', function(game) game:log(tostring((function() {in_hook} end)())) end)");
    let events =
        start(&script(&["skirmish"], &lua), None, 0).attempt("end").map_err(|rejection| rejection.to_string())?;
    Ok(events[1].clone())
}

#[test]
fn iteration_has_one_order() {
    let table = "{ z = 0, [game:units()[9]] = 0, [10] = 0, a = 0, [game:cell(0, 1)] = 0, [game:units()[2]] = 0, [-1] = 0, [2] = 0 }";
    for iterator in ["t", "pairs(t)", "next, t"] {
        let lua = format!(
            "local t, s = {table}, '' for key in {iterator} do s ..= (type(key) == 'table' and key.id or key) .. ' ' end return s"
        );
        assert_eq!(evaluate("", &lua).unwrap(), "-1 2 10 a z a2 b2 0,1 ");
    }
}

#[test]
fn addresses_do_not_show() {
    let shown = evaluate("", "local t = {} return `{t} {tostring(print)} {string.format('%*', t)}`").unwrap();
    assert_eq!(shown, "table function table");
    let shown = evaluate("", "return string.format('%%* %5d%% %* %*', 1, game:threat({}), game:cell(1, 2))").unwrap();
    assert_eq!(shown, "%*     1% userdata 1,2");
}

#[test]
fn the_rewrite_keeps_what_lua_means() {
    let cases = [
        ("return 2 ^ 3 ^ 2 + -2 ^ 2 + ({ 3 })[1] ^ #{ 1, 2 }", "517"),
        ("local n = 0 local function add(k) n += k end add(2) add(3) return n", "5"),
        ("local n = 0 for _, k in { 1, 2 } --[[ here ]] do local n = k n += 1 end return n", "0"),
        ("local x = 1 repeat local y = x x += 1 until (function() y += 1 return y > 3 end)() return x", "4"),
        (
            "local o = { n = 1 } function o:twice() local function f() self = { n = self.n * 2 } end f() return self.n end return o:twice()",
            "2",
        ),
        ("return select('#', pcall(function() return 1, 2, 3 end)) .. select(2, pcall(error, 'caught'))", "4caught"),
        (
            "local s = 0 for k in setmetatable({}, { __iter = function() return ipairs({ 5, 6 }) end }) do s += k end return s",
            "3",
        ),
        ("return math.floor(math.sin(1) * 1000) + math.log(8, 2) + math.pow(2, 4)", "860"),
    ];
    for (lua, expected) in cases {
        assert_eq!(evaluate("", lua).as_deref(), Ok(expected), "{lua}");
    }
}

#[test]
fn classes_work_if_index_is_set_at_load_and_otherwise_the_error_says_so() {
    let class = "local Class = {} function Class:new(o)\n self.__index = self return setmetatable(o, self) end function Class:size() return self.n end";
    assert_says(
        &evaluate(class, "return Class:new({ n = 3 }):size()").unwrap_err(),
        &["`self.__index` cannot be changed", "set `__index` at load"],
    );
    let mended = "local Class = {} Class.__index = Class function Class:new(o) return setmetatable(o, self) end function Class:size() return self.n end";
    assert_eq!(evaluate(mended, "return Class:new({ n = 3 }):size()").unwrap(), "3");
}

#[test]
fn a_table_printer_works() {
    let printer = "local function dump(value, seen)
        if type(value) ~= 'table' then return tostring(value) end
        seen = seen or {}
        if seen[value] then return '<cycle>' end
        seen[value] = true
        local parts = {}
        for key, item in pairs(value) do parts[#parts + 1] = key .. '=' .. dump(item, seen) end
        return '{' .. table.concat(parts, ',') .. '}'
    end";
    assert_eq!(
        evaluate(printer, "local t = { b = { 7 }, a = true } t.c = t return dump(t)").unwrap(),
        "{a=true,b={1=7},c=<cycle>}"
    );
}

#[test]
fn a_memoised_function_works_within_a_hook_and_otherwise_the_error_says_what_to_do() {
    let memoise = "local function memoise(f) local cache = {} return function(n) cache[n] = cache[n] or f(n) return cache[n] end end";
    assert_eq!(evaluate(memoise, "return memoise(function(n) return n * n end)(5)").unwrap(), "25");
    let error =
        evaluate(&format!("{memoise} local square = memoise(function(n) return n * n end)"), "return square(5)")
            .unwrap_err();
    assert_says(&error, &["`cache[n]` cannot be changed", "fill caches"]);
}

#[test]
fn a_loop_goes_on_past_an_item_that_it_has_cleared() {
    for iterator in ["t", "pairs(t)", "next, t"] {
        let lua =
            format!("local t, s = {{ 1, 2, 3 }}, '' for _, item in {iterator} do s ..= item t[2] = nil end return s");
        assert_eq!(evaluate("", &lua), Ok("13".into()), "{iterator}");
    }
    assert_says(&evaluate("", "for _ in pairs(nil) do end").unwrap_err(), &["cannot iterate over nil"]);
}

/// No piece is an enemy, so all 18 million pairs are turned down without a script.
#[test]
fn arguments_that_multiply_without_making_a_command_are_stopped() {
    let lua = "tw.unit('pawn', { max_hp = 1 })
        tw.game({ order = 'seats', rounds = 9, map = { width = 300, height = 300 }, setup = function(game)
            for x = 0, 199 do game:spawn('pawn', 1, game:cell(x, 0)) end
        end })
        tw.command('pair', { args = { { type = 'cell' }, { type = 'enemy' } }, apply = function() end })";
    let fault = start(&script(&[], lua), None, 0).options().map(drop).unwrap_err();
    assert_says(&fault.to_string(), &["more than 10000000 combinations of arguments"]);
}

/// A script that waits for its output to be read gets no processor time, as on a busy machine.
#[test]
fn time_in_which_a_script_does_not_run_is_not_held_against_it() {
    let folder = Folder::new();
    folder.write("slow/mod.toml", "id = 'slow'\nversion = '1.0.0'\ndepends = ['skirmish']");
    let lua = "local x = 0
        for _ = 1, 4 do
            print(string.rep('.', 30000))
            for i = 1, 1e6 do x += math.sin(i) * math.cos(i) end
        end";
    folder.write("slow/main.lua", lua);
    let engine = folder.program("engine skirmish --mod slow").spawn().unwrap();
    std::thread::sleep(Duration::from_secs(4));
    let output = engine.wait_with_output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr).replace('.', ""));
}

#[test]
fn library_calls_cost_what_they_do_and_not_what_they_might() {
    let lua = "local text, at, words = string.rep('(word) ', 100000), 1, 0
        while at <= #text do
            at = select(2, text:find('^%b()%s*', at)) + 1
            words += utf8.len(text, at - 1, at - 1) + #text:sub(text:find('w', 1, true))
        end
        local stack = table.create(100000, 1)
        while table.find(stack, 1) do table.remove(stack) end
        return words + #stack + #table.move({}, 1, 2 ^ 31 - 2, 2)";
    assert_eq!(evaluate("", lua).unwrap(), "200000");
    let lua = "return string.find(string.rep('a', 5e6), string.rep('a', 2e6) .. 'b', 1, true)";
    assert_eq!(evaluate("", lua).unwrap(), "nil");
}

/// Looked up on every use, the names take ten times as long as the locals.
#[test]
fn library_names_are_looked_up_at_load() {
    let time = |names: &str| {
        let lua = format!(
            "local clone, rep, len, find = table.clone, string.rep, utf8.len, table.find
            local kept = {{}}
            function kept.run() local a, b, c, d for _ = 1, 2e7 do a, b, c, d = {names} end return a, b, c, d end
            kept.run()"
        );
        let (pack, began) = (script(&["tic_tac_toe"], &lua), cpu_time::ThreadTime::now());
        pack.load().unwrap();
        began.elapsed()
    };
    let (locals, names) = (time("clone, rep, len, find"), time("table.clone, string.rep, utf8.len, table.find"));
    assert!(names < 3 * locals, "{names:?} against {locals:?}");
}

fn add_on(files: &[(&str, &str)]) -> Pack {
    Pack::of(vec![inline_mod("test", &["tic_tac_toe"], files)], None).unwrap()
}

fn checked(pack: &Pack) -> String {
    lint(pack, pack.mods().last().unwrap()).to_string()
}

#[test]
fn a_weak_table_is_reported_where_it_was_made() {
    let class =
        "local scratch = #setmetatable({}, { __mode = 'v' })\nreturn { children = setmetatable({}, { __mode = 'k' }) }";
    let main = "local class = require('./class')\nrequire('@turnwright').on('turn_end', function() return class end)";
    let report = problems(&add_on(&[("main.lua", main), ("class.lua", class)]));
    assert_says(&report, &["a weak table", "test/class.lua:2", "remove `__mode`"]);
}

#[test]
fn a_missing_name_gets_the_same_advice_from_check_as_in_play() {
    let cases: [(&str, &[&str]); 5] = [
        ("noise.at()", &["no global `noise`", "test/lib.lua:1 assigns it", "`local noise = require(\"./lib\")`"]),
        ("math.tointeger(3)", &["no `math.tointeger`", "`math.floor(x)`"]),
        ("table.insrt({}, 1)", &["no `table.insrt`", "did you mean `insert`"]),
        ("bit.band(1, 2)", &["no global `bit`", "`bit32`"]),
        ("tostrng(1)", &["no global `tostrng`", "did you mean `tostring`"]),
    ];
    for (call, parts) in cases {
        let main = format!("require('./lib') require('@turnwright').on('turn_end', function()\n{call} end)");
        let pack = add_on(&[("main.lua", &main), ("lib.lua", "noise = { at = print }")]);
        let mut game = start(&pack, None, 0);
        let command = game.legal().remove(0);
        for report in [game.rejection(&command), checked(&pack)] {
            assert_says(&report, parts);
            assert_says(&report, &["test/main.lua:2"]);
        }
    }
    assert_says(&evaluate("", "return math.maxinteger - 1").unwrap_err(), &["no `math.maxinteger`", "`math.huge`"]);
    let extended = problems(&add_on(&[("main.lua", "function string.trim(s) return s end")]));
    assert_says(&extended, &["`string.trim` cannot be changed", "`local function trim(…)`"]);
}

#[test]
fn a_script_can_test_for_what_a_library_lacks() {
    assert_eq!(checked(&add_on(&[("main.lua", "return if math.type then math.type(1) else nil")])), "");
}
