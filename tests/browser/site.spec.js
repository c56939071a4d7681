// Exported sites, from a plain file server. Build the player first, with .ci/player.

import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { test as base, openBare } from "./sites.js";
import { expect, repository } from "./support.js";

/** Firefox plays the long matches only in the full check, .ci/platforms. */
const SLOW = process.env.PLATFORMS === undefined ? [] : ["@firefox"];
const TOO_DEEP = "nests_too_deeply.lua";

const manifest = (id, ...needs) =>
  `id = "${id}"\nname = "${id}"\nversion = "1.0.0"\ndepends = ${JSON.stringify(needs)}`;

const test = base.extend({
  /** Packs an add-on that is one script, and gives the zip's path. */
  pack: async ({ run, write }, use, info) => {
    await use((id, game, script) => {
      run(["mods", "pack", write(id, { "mod.toml": manifest(id, game), "main.lua": script }), "-o", `${id}.zip`]);
      return info.outputPath(`${id}.zip`);
    });
  },
});

/** A player says yes to what a hint has led to, reads all that is said, and goes on to the next chapter. */
const agreeToAll = (page) =>
  page.addInitScript(() => {
    const agree = () =>
      document.querySelector('dialog:is(.confirm, .dialogue) .primary, [data-key="next-chapter"]')?.click();
    addEventListener("DOMContentLoaded", () => new MutationObserver(agree).observe(document.body, { childList: true }));
  });

async function followHint(player) {
  const asked = player.sent.length;
  await player.page.keyboard.press("h");
  // A choice of several has its button before the hint has come.
  await expect.poll(() => player.sent.slice(asked).some(({ ask }) => ask === "hint"), { intervals: [5] }).toBe(true);
  const { id } = player.sent.findLast(({ ask }) => ask === "hint");
  const isAnswered = () => player.received.some((text) => text.startsWith(`{"type":"reply","id":${id},`));
  await expect.poll(isAnswered, { intervals: [5] }).toBe(true);
  await player.page.locator(".give").waitFor({ state: "attached" });
  return player.give(() => player.page.keyboard.press("Enter"));
}

async function expectToSurviveReload(player) {
  const { view, length } = player.state;
  const after = await player.reload();
  expect([after.length, after.view.pieces, after.view.round]).toEqual([length, view.pieces, view.round]);
}

async function openLobby(player) {
  await player.key("menu").click();
  await player.key("lobby").click();
  await expect(player.key("play")).toBeEnabled();
}

test("frontline is played to its end, across a reload", { tag: SLOW }, async ({ page, publish, sit }) => {
  await agreeToAll(page);
  const player = await sit(page, publish("frontline", "--seed", "3", "--seats", "human,random"));
  await player.turn();
  await expect(page).toHaveTitle(/Frontline/);
  while (player.state.view.round < 3) await followHint(player);
  await expectToSurviveReload(player);
  while (!player.state.outcome) await followHint(player);
  await expect(page.locator("dialog.ending h1")).toHaveText("Victory");

  await player.key("replay").click();
  await expect(page.locator(".position")).toHaveText(`0 / ${player.state.length}`);
  await page.locator(".replay input").fill(String(player.state.length));
  await expect(page.locator(".world .piece")).toHaveCount(player.state.view.pieces.length);
});

test("a campaign is played to its end, with a reload in each chapter", { tag: SLOW }, async ({
  page,
  publish,
  sit,
}) => {
  await agreeToAll(page);
  const player = await sit(
    page,
    publish("skirmish", "--mod", "skirmish-campaign", "--seed", "1", "--seats", "human,random"),
  );
  const chapters = new Set();
  await player.turn();
  while (player.state.outcome?.next !== false) {
    const title = await page.locator(".titles h1").textContent();
    const { outcome, number } = player.state;
    if (outcome) await player.turn(number);
    else if ((await followHint(player)).outcome === null && !chapters.has(title)) {
      chapters.add(title);
      await expectToSurviveReload(player);
    }
  }
  await expect(page.locator("dialog.ending h1")).toHaveText("Victory");
  expect(chapters.size).toBe(5);
});

test("the zip is under 3 MB", async ({ run }, info) => {
  run(["export", "frontline", "-o", "site.zip"]);
  expect(statSync(info.outputPath("site.zip")).size).toBeLessThan(3_000_000);
});

// Firefox downloads the file too, but does not tell Playwright.
test("saves move to the program and back", async ({ page, publish, run, sit }, info) => {
  const player = await sit(page, publish("tic_tac_toe", "--seats", "human,human"));
  await player.turn();
  await player.give(() => player.click("1,1"));
  await player.give(() => player.click("0,0"));
  await openLobby(player);
  const [download] = await Promise.all([page.waitForEvent("download"), player.key("download").click()]);
  await download.saveAs(info.outputPath("out.save"));
  run(["play", "--text", "--load", "out.save"], "mark 2,2\n/save back.save\n");

  await player.give(() => page.locator(".upload input").setInputFiles(info.outputPath("back.save")));
  expect(player.state.view.pieces.map(({ cells }) => cells[0]).sort()).toEqual(["0,0", "1,1", "2,2"]);
  await expectToSurviveReload(player);
  await openLobby(player);
  await expect(page.locator(".save-row")).toHaveCount(2);
});

test("a pack that is dropped in lasts, and one that never stops is stopped", async ({ page, pack, publish, sit }) => {
  const script = 'local tw = require("@turnwright")\ntw.on("turn_end", function()\nwhile true do end\nend)';
  const zip = pack("spin", "skirmish", script);
  const player = await sit(page, publish("skirmish"));
  await player.turn();
  await player.drop(zip, ".world");
  await expect(page.locator(".notice")).toHaveText("Installed spin");
  await expect(player.key("play")).toBeEnabled();
  await expect(page.locator(".game")).toHaveCount(1);
  await expect(player.key("make-mod")).toHaveCount(0);
  await expect(player.key("seat-2").locator("option[value=guest]")).toHaveCount(0);

  await player.reload();
  await openLobby(player);
  await player.key("spin").check();
  await player.give(() => player.key("play").click());
  await player.key("end").click();
  await page.locator("dialog.confirm .primary").click();
  await expect(page.locator("dialog.problems")).toContainText("ran for more than");
  await expect(page.locator("dialog.problems .culprit")).toContainText("while true do end");
  await page.keyboard.press("Escape");
  expect((await followHint(player)).length).toBeGreaterThan(0);
});

test("scripts that run away are stopped at their line", { tag: "@firefox" }, async ({ page, pack, publish }) => {
  test.setTimeout(900_000);
  // Those that the platform has a say in: time, memory and the stack. MISBEHAVING=. tries them all,
  // but for the one that the browser itself stops, which has the next test.
  const chosen = new RegExp(process.env.MISBEHAVING ?? "^(slow_steps|growing_table|recursive_.*)\\.");
  const names = readdirSync(repository("tests/misbehaving")).filter((name) => chosen.test(name) && name !== TOO_DEEP);
  expect(names.length).toBeGreaterThan(0);
  const address = publish("skirmish");
  for (const name of names) {
    const source = readFileSync(repository(`tests/misbehaving/${name}`), "utf8");
    const line = source.split("\n").findIndex((text) => text.includes("-- error: ")) + 1;
    const [comment, expected] = source.match(/-- error: (.*)/);
    const zip = pack("bad", "skirmish", source.replace(comment, ""));
    await openBare(page, address, name);
    const reply = await page.evaluate(
      async (bytes) => {
        const installed = await player.ask({ op: "upload", name: "bad.zip" }, new Uint8Array(bytes));
        if (!("ok" in installed)) return installed;
        await player.ask({ op: "start", mods: ["bad"], seats: ["human", "human"] });
        return player.ask({ op: "at", state: player.state.number, ask: { play: { command: "end" } } });
      },
      [...readFileSync(zip)],
    );
    const told = reply.problems?.map(({ message, help, place }) => `${message} ${help} at ${place?.line};`).join();
    expect.soft(told ?? JSON.stringify(reply), name).toContain(expected);
    expect.soft(told, name).toContain(`at ${line};`);
  }
});

test("after the browser has stopped the player, the match is still there", async ({ page, pack, publish, sit }) => {
  const script = readFileSync(repository(`tests/misbehaving/${TOO_DEEP}`));
  const zip = pack("deep", "tic_tac_toe", script);
  const player = await sit(page, publish("tic_tac_toe", "--seats", "human,human"));
  await player.turn();
  await player.give(() => player.click("1,1"));
  await openLobby(player);
  await page.locator(".drop input").setInputFiles(zip);
  await expect(page.locator("dialog.curtain")).toContainText("Maximum call stack size exceeded");
  await page.getByText("Open the lobby").click();
  await player.key("latest").click();
  await expect(page.locator(".world .piece")).toHaveCount(1);
  await openLobby(player);
  await expect(player.key("deep")).toHaveCount(0);
});

test("the game answers while an AI thinks, and a thought is given up", async ({ page, publish, sit }) => {
  const player = await sit(page, publish("breakthrough", "--seats", "human,uct:1000000"));
  const { offers, number } = await player.turn();
  for (const { word } of offers[0].parts) await player.click(player.piece(word)?.cells[0] ?? word);
  await expect.poll(() => player.state.view.deciding).toBe(2);
  await page.keyboard.press("z");
  expect((await player.turn(number + 1)).length).toBe(0);
  // A hint is thought of in the same place, so it would wait for a thought that had not been stopped.
  await page.keyboard.press("h");
  await expect(page.locator(".give")).toBeVisible();
});

test("an AI's error is shown at its line", async ({ page, publish, sit, write }) => {
  const script = 'local tw = require("@turnwright")\ntw.ai("lost", { choose = function()\nerror("no idea")\nend })';
  const mod = write("lost", { "mod.toml": manifest("lost", "tic_tac_toe"), "main.lua": script });
  await sit(page, publish(mod, "--seats", "lost,human"));
  await expect(page.locator("dialog.problems .culprit")).toContainText('error("no idea")');
});

test("a shared screen hides each hand from the other player, after a reload too", async ({ page, publish, sit }) => {
  const player = await sit(page, publish("gems", "--seats", "human,human"));
  const ready = page.locator("dialog.curtain .primary");
  await expect(page.locator(".match")).toBeVisible();
  await page.reload();
  await expect(page.locator("dialog.curtain")).toContainText("1");
  await ready.click();
  await player.turn();
  await page.keyboard.press("h");
  await page.locator(".give").click();
  await expect(page.locator("dialog.curtain")).toContainText("2");
  await ready.click();
  expect((await player.turn()).view.seat).toBe(2);
});

test("a second tab takes the saves over, and loses nothing", async ({ context, page, publish, sit }) => {
  const first = await sit(page, publish("tic_tac_toe", "--seats", "human,human"));
  await first.turn();
  await first.give(() => first.click("1,1"));
  const second = await sit(await context.newPage(), first.address);
  expect((await second.turn()).length).toBe(1);
  await expect(page.locator("dialog.curtain")).toContainText("another tab");
  await second.give(() => second.click("0,0"));

  await page.bringToFront();
  await page.getByText("Play here").click();
  await expect(page.locator(".world .piece")).toHaveCount(2);
  await expect(second.page.locator("dialog.curtain")).toContainText("another tab");
});

test("a save whose mod has left the site is kept, and says what it needs", async ({ page, publish, sit, write }) => {
  const script =
    'require("@turnwright").game({ order = "seats", rounds = 9 })\nrequire("@turnwright").command("pass", { apply = function() end })';
  const extra = write("extra", {
    "mod.toml": manifest("extra", "game"),
    "main.lua": 'require("@turnwright").status("odd", {})',
  });
  const game = write("game", { "mod.toml": manifest("game"), "main.lua": script });
  const player = await sit(page, publish(game, "--mod", extra, "--seats", "human,human"));
  await player.turn();
  await player.give(() => player.key("verb-pass").click());
  publish(game);
  expect((await player.reload()).length).toBe(0);
  await openLobby(player);
  await page.locator(".save", { hasText: "extra" }).click();
  await expect(page.locator("dialog.problems")).toContainText("the save needs the mod `extra`");
});

/** Shows a site in a frame of a page at another address, and makes one move there. */
async function playInFrame(page, address, outerOrigin, folder, beforeMove = async () => {}) {
  writeFileSync(`${folder}/frame.html`, `<iframe src="${address}" width="1200" height="750"></iframe>`);
  await page.goto(`${outerOrigin}/frame.html`);
  const game = page.frameLocator("iframe");
  await beforeMove(game);
  await game.locator('.match[aria-busy="false"] .world').click();
  await expect(game.locator(".world .piece")).toHaveCount(1);
  return game;
}

test("it plays in a frame, and keeps its saves there", async ({ files, page, publish }, info) => {
  const game = await playInFrame(page, publish("tic_tac_toe", "--seats", "human,human"), files, info.outputDir);
  await page.reload();
  await expect(game.locator(".world .piece")).toHaveCount(1);
});

// A test's Chromium is like a private window, which gives no storage to a frame of another site.
test("with no storage it says so, and plays", async ({ files, page, publish }, info) => {
  const [address, otherSite] = [
    publish("tic_tac_toe", "--seats", "human,human"),
    files.replace("127.0.0.1", "localhost"),
  ];
  await playInFrame(page, address, otherSite, info.outputDir, async (game) => {
    await expect(game.locator("dialog.unsaved")).toContainText("not keeping your saves");
    await game.locator('dialog.unsaved [data-key="close"]').click();
  });
});
