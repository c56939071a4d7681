// The workshop: making a mod, changing it, and asking why. Its files are tested in tests/suite/workshop.

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { expect, PROGRAM, test } from "./support.js";

/** Two against one, within reach of each other. */
const CLASH = {
  "mod.toml": 'id = "clash"\nversion = "1.0.0"\ndepends = ["skirmish"]',
  "maps/yard.txt": "# A yard.\n4 7\nPPPPPPP\nPPPPPPP\nPPPPPPP\nPPPPPPP\n",
  "scenarios.toml": `[yard]
map = "maps/yard.txt"
pieces = [
    { seat = 1, kind = "skirmish:archer", at = "0,0", statuses = ["skirmish:enraged"] }, # angry
    { seat = 2, kind = "skirmish:guardian", at = "2,0" },
    { seat = 2, kind = "skirmish:rider", at = "6,3" },
]
`,
};

const clash = (write, seats) => [
  "skirmish",
  "--mod",
  write("clash", CLASH),
  ...`--scenario clash:yard --seed 1 --seats ${seats}`.split(" "),
];

function run(info, ...args) {
  const env = { ...process.env, TURNWRIGHT_HOME: info.outputPath("home") };
  return execFileSync("sh", ["-c", '"$0" "$@" 2>&1', PROGRAM, ...args], { env, encoding: "utf8" });
}

/** The middle of a cell in the painter, on a square map of this size. */
async function onCanvas(page, [width, height], cell) {
  const [box, [x, y]] = [await page.locator(".map-canvas .world").boundingBox(), cell.split(",").map(Number)];
  return [box.x + (box.width * (x + 0.5)) / width, box.y + (box.height * (y + 0.5)) / height];
}

async function stroke(page, size, from, to = from) {
  await page.mouse.move(...(await onCanvas(page, size, from)));
  await page.mouse.down();
  await page.mouse.move(...(await onCanvas(page, size, to)));
  await page.mouse.up();
}

async function name(player, text) {
  await player.key("name").fill(text);
  await player.key("named").click();
  await expect(player.page.locator("dialog.naming")).toHaveCount(0);
}

async function shoot(player) {
  await player.select("a1");
  await player.give(() => player.click("2,0"));
}

test("a mod is made, a number changed, a map painted and a test kept", async ({ page, serve, sit }, info) => {
  const read = (path) => readFileSync(info.outputPath("home/mods/storm", path), "utf8");
  const player = await sit(page, await serve());
  await player.key("make-mod").click();
  await name(player, "Storm");
  await expect(player.key("storm")).toBeChecked();
  await player.key("play").click();
  await player.turn();

  const attack = player.key("unit skirmish:archer attack");
  await attack.fill("21");
  await player.give(() => attack.press("Enter"));
  expect(player.state.view.pieces.find(({ kind }) => kind === "skirmish:archer").fields.attack).toBeGreaterThan(20);
  expect(read("units.toml")).toMatch(/^# A new unit.*\["skirmish:archer"\]\nattack = 21\n$/s);
  await expect(page.locator(".origin a").last()).toHaveAttribute("href", /^vscode:\/\/file\/.*storm\/units\.toml:\d+$/);

  await player.key("tab-maps").click();
  await player.key("map-scenario").selectOption("skirmish:seize");
  await expect(page.locator(".maps .where")).toContainText("keep.txt");
  await player.key("resize").click();
  await player.key("columns").fill("14");
  await player.key("rows").fill("12");
  await player.key("resized").click();
  await player.key("paint-terrain-skirmish:forest").click();
  await stroke(page, [14, 12], "0,11", "5,11");
  await player.key("layer-pieces").click();
  await player.key("paint-kind-storm:duelist").click();
  await stroke(page, [14, 12], "1,11");
  await player.key("play-map").click();
  await player.give(() => name(player, '<b>"Wood"</b>'));
  await expect(page.locator(".top-bar h1")).toHaveText('Skirmish · <b>"Wood"</b>');
  expect(read("maps/b_wood_b.txt")).toMatch(/^# A walled keep.*\n12 14\n(.{14}\n){11}FFFFFF[^F]{8}\n/);

  const duelist = player.state.view.pieces.find(({ kind }) => kind === "storm:duelist");
  expect(duelist.cells).toEqual(["1,11"]);
  player.board = undefined;
  await player.select(duelist.id);
  await player.give(() => player.click("2,11"));
  await player.key("tab-tests").click();
  await player.key("keep").click();
  await name(player, "a duelist walks in the wood");
  expect(read("tests/a_duelist_walks_in_the_wood.lua")).toContain(`t.play("move ${duelist.id} 2,11")`);
  await player.key("run-tests").click();
  await expect(page.locator(".tests .verdict")).toHaveText("2 passed, 0 failed");

  expect(run(info, "test", "storm")).toContain("2 passed, 0 failed");
  const checked = run(info, "check", "storm", "--scenario", "storm:b_wood_b", "--games", "1", "--commands", "4");
  expect(checked).toContain("0 errors and 0 warnings");
});

test("the forecast follows an edit, and the match can be rewound to before what it changed", async ({
  page,
  serve,
  sit,
  write,
}) => {
  const player = await sit(page, await serve(...clash(write, "human,human")));
  await player.turn();
  await player.key("workshop").click();
  const attack = player.key("unit skirmish:archer attack");
  await expect(attack).toBeVisible();
  await player.select("a1");
  await player.hover("2,0");
  const pinned = page.locator(".pinned .forecast");
  const before = await pinned.textContent();
  await attack.fill("1.5");
  await attack.press("Enter");
  await expect(page.locator(".origin .refusal")).toHaveText("`1.5` is not a whole number");
  await attack.fill("24");
  await player.give(() => attack.press("Enter"));
  await expect(pinned.locator(".was")).toBeVisible();
  expect(await pinned.textContent()).not.toBe(before);

  await player.give(() => player.click("2,0"));
  await attack.focus();
  await player.give(() => player.key("reset").click());
  await expect(page.locator(".banners")).toContainText("attack a1 b1");
  await player.key("tab-edits").click();
  await expect(page.locator(".changes li")).toHaveText(/Archer attack24 → 16/);
  await player.give(() => player.key("rewind").click());
  expect([player.state.length, player.piece("b1").hp]).toEqual([0, player.piece("b1").max_hp]);

  await player.key("tab-console").click();
  await player.key("lua").fill("game:damage(b1, 3) return '<i>' .. b1.wounds");
  await player.give(() => player.key("lua").press("Enter"));
  await expect(page.locator(".console .value")).toHaveText('"<i>3"');
});

test("the painter mirrors, fills and undoes, and saves over nobody's change", async ({
  page,
  serve,
  sit,
  write,
}, info) => {
  const read = (path) => readFileSync(info.outputPath("clash", path), "utf8");
  const player = await sit(page, await serve(...clash(write, "human,human")), "pace=0&workshop=maps");
  await player.key("paint-terrain-skirmish:hill").click();
  await stroke(page, [7, 4], "1,0", "1,3");
  await player.key("fill").click();
  await player.key("paint-terrain-skirmish:forest").click();
  await stroke(page, [7, 4], "0,2");
  await stroke(page, [7, 4], "4,2");
  await player.key("map-undo").click();
  await player.key("across").click();
  await player.key("layer-regions").click();
  await player.key("brush").click();
  await stroke(page, [7, 4], "3,1");
  await player.give(() => player.key("save-map").click());
  expect(read("maps/yard.txt")).toBe(`# A yard.\n4 7\n${"FHPPPHF\n".repeat(4)}\nregion goal 3,1\n`);
  expect(read("scenarios.toml")).toContain('statuses = ["skirmish:enraged"] }, # angry\n');
  expect(read("scenarios.toml")).toContain('{ seat = 2, kind = "skirmish:archer", at = "6,0"');

  await stroke(page, [7, 4], "3,2");
  const theirs = `4 7\n${"PPPPPPP\n".repeat(4)}`;
  write("clash", { "maps/yard.txt": theirs });
  await expect(page.locator(".maps .notes")).toContainText("has changed since you began");
  await player.key("save-map").click();
  await expect(page.locator(".maps .refusal")).toContainText("nothing was written");
  await player.key("keep-mine").click();
  await name(player, "Mine");
  expect([read("maps/yard.txt"), read("maps/mine.txt")]).toEqual([theirs, expect.stringContaining("3,2")]);
});

test("a number, a hit and an AI's move each say why", async ({ page, serve, sit, write }) => {
  const player = await sit(page, await serve(...clash(write, "human,ai")));
  await player.turn();
  await player.select("a1");
  await player.key("why-attack").click();
  await expect(page.locator(".why .stat.asked li")).toHaveText([/^16skirmish\/units.toml:\d+$/, /^\+25%from Enraged/]);

  await player.give(() => player.click("2,0"));
  const line = page.locator(".log li", { hasText: "Guardian takes" });
  await line.click();
  await expect(page.locator(".trace .asked")).toHaveText(await line.textContent());
  const hook = page.locator(".trace > .hook > .locals", { hasText: "skirmish:attack apply" });
  await expect(hook.locator("> summary a")).toHaveAttribute("href", /^vscode:\/\/file\/.*abilities\.lua:\d+$/);
  await expect(hook).toContainText("Guardian b1");
  await expect(hook.locator(".called", { hasText: "roll()" })).toContainText(/attack20.*strength\d+/);
  await expect(page.locator(".why .piece-stats > summary")).toContainText(["Archer", "Guardian"]);

  if (player.state.view.round === 1 && player.state.view.deciding === 1) await player.endTurn();
  await page.locator(".log li", { hasText: "Rider moves" }).first().click();
  const played = page.locator(".candidate", { hasText: "played" });
  await expect(played.locator("summary")).toContainText("move b2");
  expect(await played.locator(".share").count()).toBeGreaterThan(0);
  await expect(page.locator('.heat-map .piece[data-cell="6,3"]')).toHaveCount(1);
  expect(await page.locator(".heat-map .heat").count()).toBeGreaterThan(5);
});

test("a guest can ask why, and nothing else", async ({ page, browser, serve, sit, write }, info) => {
  const host = await sit(page, await serve(...clash(write, "human,guest")));
  await host.turn();
  const guest = await sit(await browser.newPage(), host.state.seats[1].link, "pace=0&workshop=numbers");
  await expect(page.locator("dialog.invite")).toHaveCount(0);
  await shoot(host);

  await guest.page.locator(".log li", { hasText: "Guardian takes" }).click();
  await expect(guest.page.locator(".trace .asked")).toBeVisible();
  await expect(guest.page.locator(".workshop [role=tab]")).toHaveText(["Why"]);
  await expect(guest.page.locator(".workshop .file").first()).toHaveText(/^skirmish\/\w+\.lua:\d+$/);
  await expect(guest.page.locator('.workshop a, [data-key="workshop"], [data-key="make-mod"]')).toHaveCount(0);

  const refusals = await guest.page.evaluate(async () => {
    const { request } = await import("./link.js");
    const edit = { sort: "unit", id: "skirmish:archer", key: "attack", value: "1", seen: {} };
    const asks = [{ set_number: edit }, { map: null }, { keep_test: { name: "a", commands: [[1, "attack a1 b1"]] } }];
    const requests = [{ op: "make_mod", name: "mine", mods: null }, ...asks.map((ask) => ({ op: "workshop", ask }))];
    return Promise.all(requests.map((each) => request(each).catch(({ code }) => code)));
  });
  expect(refusals).toEqual(Array(4).fill("refusal-host-only"));
  expect(readdirSync(info.outputPath("clash")).sort()).toEqual(["maps", "mod.toml", "scenarios.toml"]);
  expect(guest.received.join()).not.toContain(info.outputPath());
});

test("balance plays matches, and shows the lab's report", async ({ page, serve, sit }) => {
  const player = await sit(page, await serve("tic_tac_toe", "--seats", "human,human"), "pace=0&workshop=balance");
  await player.key("games").selectOption("20");
  await player.key("run-balance").click();
  await expect(page.locator(".balance .score")).toHaveCount(2, { timeout: 120_000 });
  await expect(page.frameLocator(".balance iframe").locator("svg").first()).toBeVisible();
});
