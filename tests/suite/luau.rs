//! Scripts mean in the sandbox what they mean in plain Luau, which is the oracle here.

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use crate::support::{Folder, script, seeded};

/// All that a function returns, or its error without the place, in printable text.
const OUTCOME: &str = r#"local function outcome(run)
    local results, text = table.pack(pcall(run)), ""
    if not results[1] then results[2] = results[2]:sub((results[2]:find(": ", 1, true) or -1) + 2) end
    for position = 1, results.n do text ..= `{type(results[position])} {results[position]};` end
    local printable = ""
    for position = 1, #text do
        local byte = text:byte(position)
        printable ..= if byte < 32 or byte > 126 then `<{byte}>` else string.char(byte)
    end
    return printable
end
"#;

/// A script that fails unless each body of a function gives what it does in plain Luau.
fn comparison(bodies: &[impl AsRef<str>]) -> String {
    let luau = mlua::Lua::new();
    let compare = |body: &str| {
        let outcome = format!("outcome(function(...) {body}\nend)");
        let expected: String = luau.load(format!("{OUTCOME} return {outcome}")).set_name("=plain").eval().unwrap();
        format!("expect({outcome}, {expected:?})\n")
    };
    let expect =
        "local function expect(found, wanted) if found ~= wanted then error(`{found} is not {wanted}`, 2) end end";
    format!("{OUTCOME}{expect}\n{}", bodies.iter().map(|body| compare(body.as_ref())).collect::<String>())
}

const SYNTAX: &[&str] = &[
    "const a, b: number = 1, 2 const function f(x) return x ^ b end return f(a + 2)",
    "local const, type, export, continue = 1, 2, 3, {} const, type = 4, 5 export ^= 2 continue.x = 1 return const, type, export",
    "local function type(x) return x end type 'a' type { } type(1) for _ = 1, 2 do continue end return type [[b]]",
    "@[deprecated { use = 'g' }] local function f(x) return x ^ 2 end @native const function g() return 3 end return f(g())",
    "local f local function set() @native @checked function f() return 1 end end set() return f(), (@native function() return 2 end)()",
    "local x = 3 x ^= 2 x ^= 1 + 1 return x",
    "local calls, t = 0, { a = { 2 } } local function get() calls += 1 return t end get().a[calls] ^= 3 return t.a[1], calls",
    "local t = { a = 2 } t . --[[ a ]] a ^= 2 ^ 2 (function() t.a ^= 0.5 end)() return t.a",
    "local x = 2 local function square() x ^= 2 end square() square() return x",
    "local o = setmetatable({}, { __pow = function(a, b) return type(a) .. type(b) end }) local p = o p ^= 2 return p, 2 ^ o, '2' ^ '3'",
    "local x = 3 local y = x ^ 2\n(function() x = 1 end)() return x, y",
    "local x = 2 repeat x += 1 until x ^ 2 > 2 ^ 4\n(function() end)() return x",
    "return 2^-2^2, -2^2, 2^#'abc'*2, 2 :: any ^ 3 :: number, 2 ^ if true then 1 else 2 ^ 3, (2^2)^3, 1e+1^2, 0x1e+1^2, .5^1_0",
    "local function two() return 2, 9 end return two() ^ two(), select('#', 2 ^ two())",
    "return `{2^3}a\\{\\u{41}{ `{ ({ 3 })[1] ^ 2 }` }`, '\\'^', \"\\z\n ^\\\\\", [==[]]^]==] --[=[ ^ ]=] --[ ^",
    "type A<T = (number), U... = ...string> = | { [T]: typeof(1 < 2) } | <V>(V, U...) -> ...V local x: A<number>? = 2 return x ^ 2",
    "return 1 :: <A...>() -> A... < 2, 1 :: typeof(1) < 2",
    "type function F(t) for _ in t do end return types.number end type B = & {} & {} return 1",
    "local function f<T, U...>(a: T & {}, b: (x: T) -> (T, U...) -> (), c: 'x' | [[\n]], ...: U...): (T, U...) return a, ... end return f<<number>>(1, 2, 3, 4)",
    "local o = { get = function(self: any, n: typeof(2 ^ 2)) return n end } return o:get<<() -> ()>>(1) :: nil < 2",
    "local s = 0 for _, n: number in(if s then { 1, 2 } else {})do s += n end for _, n in ipairs({ 4 }) and { 8 } do s += n end return s",
    "local ipairs = function(t) return t end local s = 0 for _, n in ipairs({ a = 1 }) do s += n end return s",
    "local n = 0 local t = { n = 1; [n] = function() n = 2 end, n == 0 } t[0]() return n, t.n, t[1]",
];

const LIBRARIES: &[&str] = &[
    "return math.tau, math.e, math.phi, math.sqrt2, math.nan ~= math.nan, math.map(1, 0, 4, 0, 8), math.noise(0.5, 0.25)",
    "return math.lerp(1, 10, 0.5), math.lerp(0.1, 0.7, 1), math.log('8', '2'), math.max('1', 2), bit32.bor('1', 2)",
    "return math.sin({})",
    "local v = vector.create(3, 4, 0) return v, v.x, vector.magnitude(v), vector.lerp(v, vector.zero, 0.5), typeof(v)",
    "return vector.angle(vector.create(1, 0, 0), vector.create(0, 1, 0), -vector.one) // 0.001",
    "return string.format('key: 0x%016x', 255), tostring('a: 0x0123456789abcdef'), `{'b: 0x0123456789abcdef'}`",
    "return string.format('%s', {})",
    "local named = setmetatable({}, { __tostring = function() return 'named' end }) return `{named}`, tostring(named)",
    "return table.foreach({ a = 1 }, function(k, v) return k .. v end), table.foreachi({ 5, 6 }, function(i, v) return i == 2 and v or nil end)",
    "local t = { 3, 1, 2 } table.sort(t) table.insert(t, 1, 0) table.remove(t, 2) return table.concat(table.move(t, 1, 3, 2), ' ')",
    "table.insert({}, 1, 2, 3)",
    "return ('a,b'):split()[2], string.find(12345, 34), string.gsub(12345, 3, 0.5), ('abc'):find('b', -2, true)",
    "return string.gsub('abc', '%w', { a = 1, b = false }), string.gsub('abc', '.', function(c) return c == 'b' and 'B' end)",
    "return string.gsub('abc', '.', { b = {} })",
    "return string.gsub('abc', '.', true)",
    "return string.match('abc')",
    "return string.match(('a'):rep(300), ('a?'):rep(199)) ~= nil, pcall(string.match, ('a'):rep(300), ('a?'):rep(200))",
    "return select('#', string.match('', ('()'):rep(32))), pcall(string.match, '', ('()'):rep(33))",
];

#[test]
fn the_language_and_its_libraries_mean_the_same_in_every_mode() {
    let folder = Folder::new();
    folder.write("m/mod.toml", "id = 'm'\nversion = '1.0.0'\ndepends = ['skirmish']");
    folder.write("m/main.lua", comparison(&[SYNTAX, LIBRARIES].concat()));
    folder.write("m/tests/t.lua", "require('@turnwright/test')('loads', { like = 'skirmish:battle' }, function() end)");
    for command in ["engine skirmish --mod m", "check m --games 0", "test m", "test m --coverage"] {
        let (status, output, errors) = folder.run(command, "");
        assert_eq!(status, 0, "{command}: {output}{errors}");
    }
}

#[test]
fn the_libraries_have_all_of_luaus_names() {
    let luau = mlua::Lua::new();
    let mut lua = String::new();
    for library in ["bit32", "math", "string", "table", "utf8", "vector"] {
        for pair in luau.globals().get::<mlua::Table>(library).unwrap().pairs::<String, mlua::Value>() {
            let (name, value) = pair.unwrap();
            let expected = value.type_name().replace("integer", "number");
            lua += &format!("assert(type({library}['{name}']) == '{expected}')\n");
        }
    }
    script(&["tic_tac_toe"], &lua).load().map_err(|problems| problems.to_string()).unwrap();
}

/// Luau's compiler works such calls out with this machine's C library, unless it is told not to.
#[test]
fn portable_functions_stay_so_beside_a_global_of_the_same_name() {
    let lua = "function lerp() end function sinh() end
        local maths = (function() return math end)()
        for n = 1, 2000 do
            assert(math.lerp(0.1, 0.7, n / 3001) == maths.lerp(0.1, 0.7, n / 3001) and math.sinh(n / 7) == maths.sinh(n / 7))
            assert(math.lerp(0.1, 0.7, n / 3001) == 0.1 + (0.7 - 0.1) * (n / 3001))
        end";
    script(&["tic_tac_toe"], lua).load().map_err(|problems| problems.to_string()).unwrap();
}

#[test]
fn patterns_match_as_luaus_do() {
    let text = |parts: &'static str, most| {
        let parts = prop::sample::select(parts.split(' ').collect::<Vec<_>>());
        prop::collection::vec(parts, 0..most).prop_map(|parts| format!("'{}'", parts.concat()))
    };
    let subject = text(r"a a b B 1 ( ) ] - ^ % \032 \v \000 \200", 9);
    let pattern = text(
        r"a a b . . * * + - ? ( ) () (.) (a*) ^ $ [ ] [^ [ab] [^a] [a-c] []-a] [%a-] % %a %W %s %p %U %z %% %0 %1 %2 %b() %baa %b %f[%w] %f \000",
        6,
    );
    let call = (0..5_usize, subject, pattern, text("x %0 %1 %2 %% %", 3), -3..5).prop_map(
        |(function, text, pattern, template, number)| match function {
            0 => format!("return string.find({text}, {pattern}, {number})"),
            1 => format!("return string.match({text}, {pattern})"),
            2 => format!("return string.gsub({text}, {pattern}, {template}, {number})"),
            3 => format!("return string.gsub({text}, {pattern}, function(a, b) return b or a .. '!' end)"),
            _ => format!(
                "local s = '' for a, b in string.gmatch({text}, {pattern}) do s ..= `{{a}},{{b}} ` end return s"
            ),
        },
    );
    let mut runner = TestRunner::new(seeded(0));
    for _ in 0..10 {
        let calls: Vec<_> = (0..1000).map(|_| call.new_tree(&mut runner).unwrap().current()).collect();
        script(&["tic_tac_toe"], &comparison(&calls)).load().unwrap_or_else(|problems| panic!("{problems}"));
    }
}

/// Neither Luau's parser nor the rewrite has a thread of its own to go deep in.
#[test]
fn the_deepest_scripts_load_on_a_small_stack() {
    let nests = [("(", ")"), ("not ", ""), ("(function() return ", " end)"), ("if x then 1 else ", ""), ("`{", "}`")];
    let load = move || {
        for (open, close) in nests {
            let nested = |depth| format!("local x = ... return {}x{}", open.repeat(depth), close.repeat(depth));
            let compiles = |&depth: &usize| mlua::chunk::Compiler::new().compile(nested(depth)).is_ok();
            let deepest = Vec::from_iter(1..1000).partition_point(compiles);
            script(&["tic_tac_toe"], &nested(deepest - 1)).load().unwrap_or_else(|problems| panic!("{problems}"));
        }
    };
    std::thread::Builder::new().stack_size(1 << 20).spawn(load).unwrap().join().unwrap();
}
