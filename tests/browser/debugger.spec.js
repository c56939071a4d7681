// `turnwright debug`, as an editor drives it. No browser is started.

import { spawn } from "node:child_process";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "./editor.js";
import { expect, PROGRAM, repository } from "./support.js";

const MAIN = `local tw = require("@turnwright")
tw.game({ order = "sides", rounds = 9, map = { width = 4, height = 2 }, abilities = { "hit", "fumble" }, pieces = {
	{ kind = "imp", seat = 1, at = "0,0" }, { kind = "imp", seat = 2, at = "1,0", statuses = { "shield" } } } })
tw.stat("power") -- declare
tw.unit("imp", { max_hp = 60, move = 2, power = 6 })
tw.status("shield", { modify = { power = function(_, piece)
	return piece.hp // 30
end }, on = { before_damage = function(_, _, event)
	return event.amount - 2 -- shield
end } })

local function strength(game, user)
	local roll = game:roll(1, 6) -- roll
	return user.power + roll -- sum
end

tw.ability("hit", { target = "enemy", range = 1, apply = function(game, user, target)
	local from, notes = user.cell, { tries = { 1, 2 } } -- first
	-- comment
	local amount = strength(game, user) -- call
	game:damage(target, amount + target.power // 9, { by = user }) -- damage
	print("dealt", amount, from.x, #notes.tries) -- last
end })
tw.ability("fumble", { target = "enemy", range = 1, apply = function(game, user, target)
	local weapon = if game.round > 1 then nil else { edge = 1 }
	game:damage(target, weapon.edge, { by = user }) -- fumble
end })
tw.ai("brute", { terms = { pain = function(game)
	return -game:units(2)[1].hp -- term
end }, weights = { pain = 10 } })
`;

const TESTS = `local test = require("@turnwright/test")
test("two blows", {}, function(_, t)
	t.dice(3, 5) -- dice
	t.play("hit a1 b1") -- blow
	t.equal(t.piece("b1").hp, 53) -- check
	t.play("end")
	t.play("hit b1 a1")
	t.equal(t.piece("a1").hp, 48)
end)
test("a wrong guess", {}, function(_, t)
	local guess = 7
	t.equal(t.piece("b1").hp, guess) -- guess
end)
test("a long count", {}, function(_, t)
	for _ = 1, 40000 do
		for _ = 1, 100000 do end
		t.seat()
	end
end)
`;

/**
 * The number of the line that ends in a comment, or 0.
 * @param {string} text
 * @param {string} mark
 */
const lineOf = (text, mark) => text.split("\n").findIndex((line) => line.endsWith(`-- ${mark}`)) + 1;
/** @param {string} mark */
const at = (mark) => lineOf(MAIN, mark) || lineOf(TESTS, mark);

const BLOWS = ["hit a1 b1", "end", "hit b1 a1", "end", "hit a1 b1", "end"];
/** @param {object[]} requests for `engine` */
const lines = (requests) => requests.map((request) => `${JSON.stringify(request)}\n`).join("");

/** @type {string} The paths of the mod, its script and its tests. */
let duel, main, rules;

test.beforeEach(({ write }) => {
  duel = write("duel", { "mod.toml": "id = 'duel'\nversion = '1.0.0'", "main.lua": MAIN, "tests/rules.lua": TESTS });
  [main, rules] = [join(duel, "main.lua"), join(duel, "tests", "rules.lua")];
});

/**
 * Plays commands with no debugger, and gives their save and the hash of the state after each.
 * @param {(args: string[], input: string) => { stdout: string }} run
 * @param {string[]} commands
 * @param {string[]} game the arguments that start the match
 */
function played(run, commands, game = [duel]) {
  const save = test.info().outputPath("match.save");
  const requests = commands.flatMap((command) => [{ op: "do", command }, { op: "state" }]);
  const { stdout } = run(["engine", ...game], lines([...requests, { op: "save", path: save }]));
  const answers = stdout.trim().split("\n").map(JSON.parse);
  expect(answers.filter((answer) => !answer.ok)).toEqual([]);
  return { save, hashes: answers.flatMap((answer) => answer.hash ?? []) };
}

/**
 * The hashes that the debugger has given for commands.
 * @param {string} text its console
 */
const hashesIn = (text) => [...text.matchAll(/^command .*?\(state (\w+)\)/gms)].map((found) => found[1]);

test("the debugger stops at a breakpoint, and shows the stack, pieces and cells", async ({ open }) => {
  const editor = await open();
  expect(editor.capabilities).toMatchObject({ supportsStepBack: true, supportsConditionalBreakpoints: true });
  await editor.prepare({ test: duel, filter: "blows" });
  const placed = await editor.breakAt(main, at("comment"), at("shield"), 999);
  expect(placed).toMatchObject([{ verified: true, line: at("call") }, { verified: true }, { verified: false }]);

  const stop = await editor.go("configurationDone");
  expect(stop).toMatchObject({ reason: "breakpoint", hitBreakpointIds: [placed[0].id] });
  expect(stop.frames).toMatchObject([
    { name: "ability duel:hit apply", line: at("call"), source: { path: main } },
    { line: at("blow"), source: { path: rules } },
  ]);
  expect(await editor.title()).toBe("tests/rules.lua: two blows");
  expect(await editor.variables("Locals")).toMatchObject({
    target: { value: "Imp b1", type: "piece" },
    from: { value: "cell 0,0", type: "cell" },
    notes: { value: "{ tries = {…} }", type: "table" },
  });
  const fields = { hp: { value: "60" }, power: { value: "8" }, "(statuses)": { value: '{ "duel:shield" }' } };
  expect(await editor.variables("Locals", "target")).toMatchObject(fields);
  expect(await editor.variables("Locals", "target", "cell")).toMatchObject({ x: { value: "1" } });
  expect(await editor.variables("Locals", "notes", "tries")).toMatchObject({ "[2]": { value: "2" } });
  expect(Object.keys(await editor.variables("Upvalues"))).toEqual(["strength"]);
  expect(await editor.variables("Match", "(pieces)")).toMatchObject({ "[1]": { value: "Imp a1" } });

  const inner = await editor.go("continue");
  expect(inner.frames.map((frame) => frame.line)).toEqual([at("shield"), at("damage"), at("blow")]);
  expect([await editor.value("event.amount"), await editor.value("amount, b1", 1)]).toEqual(["9", "9, Imp b1"]);
  await editor.breakAt(main);
  expect((await editor.go("continue")).reason).toBe("terminated");
  expect(editor.console).toMatch(/main.lua:\d+: dealt\s9.*two blows\s+passed/s);
  expect(editor.exitCode).toBe(0);
});

test("the debugger steps into, over and out of functions, and back", async ({ open }) => {
  const editor = await open();
  await editor.prepare({ test: duel, filter: "blows", stopOnEntry: true });
  expect(await editor.go("configurationDone")).toMatchObject({ reason: "entry", line: at("dice") });
  const steps = [
    ["next", "blow"],
    ["stepIn", "first"],
    ["next", "call"],
    ["stepIn", "roll"],
    ["next", "sum"],
    ["stepBack", "roll"],
    ["stepBack", "call"],
    ["stepIn", "roll"],
    ["stepOut", "damage"],
    ["next", "last"],
    ["stepBack", "damage"],
  ];
  for (const [command, mark] of steps) {
    expect(await editor.go(command), `${command} to ${mark}`).toMatchObject({ reason: "step", line: at(mark) });
  }
  expect(await editor.value("target.hp, amount")).toBe("60, 9");
  await editor.go("next");
  expect(await editor.value("target.hp")).toBe("53");
  expect((await editor.go("stepOut")).frames).toMatchObject([{ source: { path: rules } }]);
  expect(await editor.go("reverseContinue")).toMatchObject({ reason: "entry", line: at("dice") });
});

test("the debugger's breakpoints have conditions, counts and messages", async ({ open, run }) => {
  const editor = await open();
  await editor.prepare({ save: played(run, BLOWS).save });
  const placed = await editor.breakAt(
    main,
    { line: at("first"), condition: "user.owner == 2" },
    { line: at("call"), hitCondition: ">= 3" },
    { line: at("damage"), logMessage: "{user.id} hits {target} of {#{ 1, 2 }}" },
    { line: at("last"), hitCondition: "often" },
  );
  expect(placed[3]).toMatchObject({ verified: false, message: expect.stringContaining("expected a count") });
  expect((await editor.go("configurationDone")).line).toBe(at("first"));
  expect(await editor.title()).toBe("command 3, seat 2> hit b1 a1");
  expect((await editor.go("continue")).line).toBe(at("call"));
  expect(await editor.title()).toContain("command 5");
  expect(editor.console.match(/\w+ hits .*/g)).toEqual(["a1 hits Imp b1 of 2", "b1 hits Imp a1 of 2"]);

  await editor.breakAt(main, { line: at("last"), condition: "user.pwoer > 1" });
  expect((await editor.go("continue")).line).toBe(at("last"));
  expect(editor.console).toMatch(/condition fails: .*pwoer/);
});

test("the debugger goes back through the commands of a save", async ({ open, run }) => {
  const editor = await open();
  await editor.prepare({ save: played(run, BLOWS).save, from: 5 });
  await editor.breakAt(main, at("damage"));
  const moment = async (command) => [
    (await editor.go(command)).line,
    await editor.title(),
    await editor.value("amount, a1.hp, b1.hp"),
  ];
  const [last, second, first] = [
    await moment("configurationDone"),
    await moment("reverseContinue"),
    await moment("reverseContinue"),
  ];
  expect([first, second, last].map((each) => each[1].split(",")[0])).toEqual(["command 1", "command 3", "command 5"]);
  expect(first[2]).toMatch(/^\d+, 60, 60$/);
  expect(editor.console).toBe("");
  expect([await moment("continue"), await moment("continue")]).toEqual([second, last]);
});

for (const kind of ["test", "save"]) {
  test(`looking at a ${kind} in the debugger changes no line that runs, and no result`, async ({ open, run }) => {
    const { save, hashes } = played(run, BLOWS);
    const configuration = kind === "save" ? { save } : { test: duel, filter: "blows" };
    const walk = async (look) => {
      const [editor, trail] = [await open(), []];
      await editor.prepare({ ...configuration, stopOnEntry: true });
      for (let stop = await editor.go("configurationDone"); stop.line; stop = await editor.go("stepIn")) {
        trail.push(stop.frames.map((frame) => frame.line).join());
        await look(editor, stop);
      }
      return { trail, console: editor.console, exitCode: editor.exitCode };
    };
    const plain = await walk(() => {});
    expect(plain.trail.length).toBeGreaterThan(20);
    expect([plain.exitCode, hashesIn(plain.console)]).toEqual([0, kind === "save" ? hashes : []]);

    const prying = await walk(async (editor, { line, frames }) => {
      await editor.lookAtEverything();
      await editor.value("a1.power, b1.power, game:units(2)");
      await expect(editor.value("game:roll(1, 6)")).rejects.toThrow("an expression may only look");
      await expect(editor.value("game:damage(b1, 1)")).rejects.toThrow("an expression may only look");
      if (frames[0].source.path === rules) {
        expect(await editor.value("table.find(t.legal(), 'end') ~= nil")).toBe("true");
        await expect(editor.value("t.play('end')")).rejects.toThrow("only look");
      }
      if (frames[0].source.path === main && line === at("last")) {
        await expect(editor.value("table.insert(notes.tries, 3)")).rejects.toThrow();
        expect((await editor.go("stepBack")).line).toBe(at("damage"));
        expect((await editor.go("next")).line).toBe(line);
      }
    });
    expect(prying).toEqual(plain);
  });
}

test("the debugger gives the results of a bundled game", async ({ open, run }) => {
  const save = test.info().outputPath("match.save");
  expect(
    run(["play", "legions", "--text", "--seats", "human,random"], `${"auto\n".repeat(8)}save ${save}\n`).status,
  ).toBe(0);
  const editor = await open();
  await editor.prepare({ save });
  await editor.go("configurationDone");
  const { stdout } = run(["engine", "legions"], lines([{ op: "load", path: save }, { op: "state" }]));
  expect(hashesIn(editor.console).length).toBeGreaterThanOrEqual(8);
  expect(hashesIn(editor.console).at(-1)).toBe(JSON.parse(stdout.split("\n")[1]).hash);
  expect(editor.console).not.toContain("otherwise");
});

test("the debugger stops at errors and failed tests, unless told not to", async ({ open, run }) => {
  const { save } = played(run, ["end", "end"]);
  const editor = await open();
  await editor.prepare({ save, try: "fumble a1 b1" });
  expect(await editor.go("configurationDone")).toMatchObject({ reason: "exception", line: at("fumble") });
  expect((await editor.ask("exceptionInfo", { threadId: 1 })).description).toContain("edge");
  expect(await editor.value("weapon, target")).toBe("nil, Imp b1");
  expect((await editor.go("stepBack")).reason).toBe("step");
  expect((await editor.go("continue")).reason).toBe("exception");
  expect([(await editor.go("continue")).reason, editor.exitCode]).toEqual(["terminated", 1]);

  const [careful, careless] = [await open(), await open()];
  for (const each of [careful, careless]) await each.prepare({ test: duel, filter: "guess" });
  expect(await careful.go("configurationDone")).toMatchObject({ reason: "exception", line: at("guess") });
  expect(await careful.value("guess")).toBe("7");
  await careless.ask("setExceptionBreakpoints", { filters: [] });
  expect([(await careless.go("configurationDone")).reason, careless.exitCode]).toEqual(["terminated", 1]);
  expect(careless.console).toContain(`rules.lua:${at("guess")}`);
});

test("the debugger stops while mods load if it is asked to, or if they fail", async ({ open }) => {
  const editor = await open();
  await editor.prepare({ test: duel, filter: "blows", loading: true });
  await editor.breakAt(main, at("declare"));
  expect((await editor.go("configurationDone")).line).toBe(at("declare"));
  expect(await editor.value("type(tw.stat)")).toBe('"function"');

  writeFileSync(main, MAIN.replace('tw.stat("power")', "local sizes = {} print(sizes.big.width)"));
  const broken = await open();
  await broken.prepare({ test: duel });
  expect(await broken.go("configurationDone")).toMatchObject({ reason: "exception", line: at("declare") });
  expect(await broken.value("sizes")).toBe("{}");
});

test("the debugger stops in the AI's trials only if it is asked to", async ({ open, run }) => {
  const { save } = played(run, [], [duel, "--seats", "duel:brute,random"]);
  const stops = async (trials) => {
    const [editor, seen] = [await open(), []];
    await editor.prepare({ save, try: "auto", trials });
    await editor.breakAt(main, at("first"), at("term"));
    for (let stop = await editor.go("configurationDone"); stop.line; stop = await editor.go("continue")) {
      seen.push(stop.line);
    }
    return { seen, result: editor.console.match(/> hit a1 b1.*/s)?.[0] };
  };
  const [without, within] = [await stops(false), await stops(true)];
  expect(without).toEqual({ seen: [at("first")], result: expect.stringContaining("damage") });
  expect(within.seen).toContain(at("term"));
  expect(within.seen.filter((line) => line === at("first")).length).toBeGreaterThan(1);
  expect(within.result).toBe(without.result);
});

test("the debugger can pause a long run", async ({ open }) => {
  const editor = await open();
  await editor.prepare({ test: duel, filter: "long count" });
  await editor.ask("configurationDone");
  await expect(editor.ask("stackTrace", { threadId: 1 })).rejects.toThrow("no script is stopped");
  expect(await editor.go("pause")).toMatchObject({ reason: "pause", frames: [{ source: { path: rules } }] });
});

test("the debugger follows a running match, and never holds it up", async ({ open, env }) => {
  const editor = await open();
  await editor.prepare({ request: "attach" });
  expect(await editor.breakAt(main, at("damage"))).toMatchObject([{ verified: false }]);
  const moved = [];
  editor.on("breakpoint", ({ body }) => moved.push(body.breakpoint));
  await editor.ask("configurationDone");

  const match = spawn(PROGRAM, ["play", duel, "--text", "--seats", "human,human"], { env });
  let screen = "";
  match.stdout.on("data", (data) => {
    screen += data;
  });
  const type = (...commands) => match.stdin.write(`${commands.join("\n")}\n`);
  try {
    expect((await editor.after(() => type("hit a1 b1"))).line).toBe(at("damage"));
    expect(moved).toMatchObject([{ verified: true, line: at("damage") }]);
    type("end", "hit b1 a1", "end");
    await expect.poll(() => screen).toMatch(/a1 takes.*Round 2/is);
    await editor.go("continue");
    expect(await editor.title()).toContain("command 3");
    await editor.ask("continue", { threadId: 1 });
    await expect.poll(() => editor.console).toContain("command 4");

    const tried = await editor.go("evaluate", { expression: "fumble a1 b1", context: "repl" });
    expect(tried).toMatchObject({ reason: "exception", line: at("fumble") });
    await editor.ask("continue", { threadId: 1 });

    type("move a1 0,1");
    await expect.poll(() => editor.console).toContain("command 5, seat 1> move a1 0,1");
    type("undo", "move a1 1,1");
    await expect.poll(() => editor.console).toContain("command 5, seat 1> move a1 1,1");

    writeFileSync(main, MAIN.replace("user.power + roll", "40"));
    await editor.after(() => type("reload", "hit a1 b1"));
    expect([await editor.title(), await editor.value("amount")]).toEqual(["command 6, seat 1> hit a1 b1", "40"]);

    const late = await open();
    await late.prepare({ request: "attach" });
    await late.breakAt(main, at("first"));
    await late.ask("configurationDone");
    expect((await late.go("pause")).reason).toBe("pause");
    expect(hashesIn(late.console)).toEqual([]);
    expect((await late.go("reverseContinue")).line).toBe(at("first"));
    expect(await late.title()).toContain("command 6");
  } finally {
    match.kill();
  }
});

test("the debugger hands over the files of a zip, and takes breakpoints in them and in copies", async ({
  open,
  run,
}) => {
  const zip = test.info().outputPath("duel.zip");
  expect(run(["mods", "pack", duel, "-o", zip]).status).toBe(0);
  const { save } = played(run, BLOWS, [zip]);
  const editor = await open({ linesStartAt1: false });
  await editor.prepare({ save });
  const other = test.info().outputPath("other.lua");
  copyFileSync(repository("mods/connect_four/main.lua"), other);
  expect(await editor.breakAt(other, 3)).toMatchObject([
    { verified: false, message: expect.stringMatching(/no script/) },
  ]);
  expect(await editor.breakAt(main, at("call") - 1)).toMatchObject([{ verified: true, line: at("call") - 1 }]);

  const [{ source, line }] = (await editor.go("configurationDone")).frames;
  expect([line, source.name, source.path]).toEqual([at("call") - 1, "duel/main.lua", undefined]);
  const { sourceReference } = source;
  for (const args of [{ sourceReference }, { source, sourceReference }]) {
    expect((await editor.ask("source", args)).content).toBe(MAIN);
  }
  await editor.ask("setBreakpoints", { source, breakpoints: [{ line: at("sum") - 1 }] });
  expect((await editor.go("continue")).line).toBe(at("sum") - 1);
});

test("the debugger says what is wrong with a request, and goes on", async ({ open, run }) => {
  const editor = await open();
  const { save } = played(run, BLOWS);
  const refused = async (cases) => {
    for (const [command, args, why] of cases) await expect(editor.ask(command, args), command).rejects.toThrow(why);
  };
  await refused([
    ["launch", {}, "give either `test`"],
    ["launch", { test: 7 }, "the arguments of `launch` are wrong"],
    ["launch", { test: duel, filter: "nothing" }, 'no test has "nothing"'],
    ["launch", { save: main }, "is not a Turnwright save"],
    ["launch", { save, from: 7 }, "the save has 6 commands"],
    ["attach", { save: `${save}.gone` }, "cannot read"],
    ["attach", { test: duel }, "use `launch`"],
    ["next", { threadId: 1 }, "no script is stopped"],
    ["disassemble", {}, "has no request `disassemble`"],
  ]);
  await editor.prepare({ save, stopOnEntry: true });
  await editor.go("configurationDone");
  await refused([
    ["launch", { save }, "is being debugged already"],
    ["scopes", { frameId: 99 }, "there is no frame 99"],
    ["variables", { variablesReference: 99 }, "there is no variable 99"],
    ["source", { sourceReference: 99 }, "there is no source 99"],
    ["setBreakpoints", { source: {} }, "a source needs"],
    ["exceptionInfo", { threadId: 1 }, "not at an error"],
    ["evaluate", { expression: "1 +" }, "not a Lua expression"],
    ["evaluate", { expression: "(function() while true do end end)()" }, "ran for more than"],
  ]);
  expect([(await editor.go("continue")).reason, editor.exitCode]).toEqual(["terminated", 0]);
});

test("the debugger skips a message that it cannot read, and ends if it cannot find the next", ({ run }) => {
  const framed = (text) => `Content-Length: ${text.length}\r\n\r\n${text}`;
  const threads = framed('{"seq":1,"type":"request","command":"threads"}');
  const skipping = run(["debug"], [framed("{"), framed("{}"), framed(" ".repeat(2 ** 20 + 1)), threads].join(""));
  expect(skipping.status).toBe(0);
  expect(skipping.stdout).toMatch(/not a request.*missing field.*at most 1048576.*"success":true/s);
  for (const [input, why] of [
    ["hello\n", 'expected a header such as `Content-Length: 120`, found "hello"'],
    ["Content-Length: -1\r\n\r\n", "expected a header"],
    ["x".repeat(5000), "expected a header"],
    ["Content-Length: 99999999999\r\n\r\n{}", "ends within a message"],
  ]) {
    expect(run(["debug"], input)).toMatchObject({ status: 1, stdout: "", stderr: expect.stringContaining(why) });
  }
});

test("a new mod is set up for the debugger in VS Code", async ({ open, run }) => {
  const folder = test.info().outputPath("extra");
  expect(run(["new", folder, "--for", duel]).status).toBe(0);
  const read = (path) => readFileSync(join(folder, ".vscode", path), "utf8");
  const [adapter] = JSON.parse(read("extensions/turnwright/package.json")).contributes.debuggers;
  expect([adapter.runtime, ...adapter.args]).toEqual(["turnwright", "debug"]);
  const { configurations } = JSON.parse(
    read("launch.json").replace(/"\$\{workspaceFolder\}"/g, JSON.stringify(folder)),
  );
  for (const { name: _, type, request, ...keys } of configurations) {
    expect(type).toBe(adapter.type);
    expect(Object.keys(adapter.configurationAttributes[request].properties)).toEqual(
      expect.arrayContaining(Object.keys(keys)),
    );
  }

  const editor = await open();
  await editor.prepare(configurations[0]);
  const script = join(folder, "main.lua");
  const line =
    readFileSync(script, "utf8")
      .split("\n")
      .findIndex((text) => text.includes("game:log")) + 1;
  await editor.breakAt(script, line);
  expect((await editor.go("configurationDone")).frames[0]).toMatchObject({ line, name: "on round_start" });
});
