// Stock art, sprite sheets, and what presentation.toml gives to whom.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect, PROGRAM, repository, test } from "./support.js";

const stock = (name) => readFileSync(repository(`scripts/art/${name}.svg`), "utf8");

/** The file that a picture shows. */
const fileOf = (picture) =>
  picture
    .evaluate((each) => each.getAttribute("href") ?? each.getAttribute("src"))
    .then((address) => picture.page().request.get(new URL(address, picture.page().url()).href))
    .then((response) => response.text());

const duel = (write, files, more = "") =>
  write("duel", {
    "mod.toml": 'id = "duel"\nversion = "1.0.0"',
    "main.lua": `local tw = require("@turnwright")
      tw.unit("hero", { max_hp = 20, move = 3, abilities = { "sword" } })
      tw.unit("wolf", { max_hp = 20, move = 3 })
      tw.ability("sword", { target = "enemy", range = 1, apply = function(game, user, target)
        game:damage(target, 5, { by = user })
      end })
      tw.game({ order = "sides", rounds = 9, map = { width = 5, height = 3 },
        pieces = { { kind = "hero", seat = 1, at = "0,1" }, { kind = "wolf", seat = 2, at = "3,1" } } })
      ${more}`,
    ...files,
  });

/** A sheet of 128 by 96 pixels, with frames of 32. */
const withSheet = (write) =>
  duel(write, {
    "art/frames.png": readFileSync(repository("mods/citadel/art/duelist_sheet.png")),
    "presentation.toml": 'kinds.hero.sheet = { art = "frames", size = 32, idle = 4, walk = 4, strike = 4, lands = 3 }',
  });

test("a mod's own art comes before the stock, and presentation.toml before both", async ({
  page,
  serve,
  sit,
  write,
}) => {
  const own = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 64 64"><circle r="9"/></svg>';
  const files = { "art/sword.svg": own, "art/hero.svg": own, "presentation.toml": 'kinds.hero.art = "king"' };
  const player = await sit(page, await serve(duel(write, files)));
  await player.turn();
  await player.select("a1");
  expect(await fileOf(page.locator('[data-piece="a1"] image'))).toBe(stock("king"));
  expect(await fileOf(page.locator('[data-piece="b1"] image'))).toBe(stock("wolf"));
  expect(await fileOf(player.key("verb-sword").locator("img"))).toBe(own);
});

test("a new game has a picture for every piece and terrain", async ({ page, serve, sit }, info) => {
  execFileSync(PROGRAM, ["new", "first", "--game"], { cwd: info.outputPath() });
  const player = await sit(page, await serve(info.outputPath("first")));
  await player.turn();
  await expect(page.locator(".piece image")).toHaveCount(4);
  await player.key("book").click();
  await expect(page.locator(".rules .swatch img")).toHaveCount(3);
});

test("a sprite walks, and its blow lands on the third frame", async ({ page, serve, sit, write }) => {
  const player = await sit(page, await serve(withSheet(write)), "pace=1");
  await player.turn();
  await player.select("a1");
  await expect(page.locator(".sprite image")).toHaveCSS("image-rendering", "pixelated");
  expect(await fileOf(page.locator(".card .portrait img"))).toContain('viewBox="0 0 32 32"');
  // Notes the row of each pose, and how long the blow had been under way when the damage showed.
  await page.evaluate(() => {
    window.seen = { rows: {} };
    new MutationObserver(() => {
      const [pose, image] = [
        document.querySelector('[data-piece="a1"]').dataset.pose,
        document.querySelector(".sprite image"),
      ];
      window.seen.rows[pose ?? "idle"] = new DOMMatrix(getComputedStyle(image).transform).f / -64 + 0;
      if (pose === "strike") window.seen.began ??= document.timeline.currentTime;
      if (document.querySelector(".float.bad")) window.seen.landed ??= document.timeline.currentTime;
    }).observe(document.querySelector(".world"), { subtree: true, childList: true, attributeFilter: ["data-pose"] });
  });
  await player.give(() => player.click("3,1"));
  await expect(page.locator(".log")).toContainText("takes 5 damage");
  await expect.poll(() => page.evaluate(() => window.seen.rows)).toEqual({ idle: 0, walk: 1, strike: 2 });
  expect(await page.evaluate(() => window.seen.landed - window.seen.began)).toBeGreaterThan(200);
});

test("sprites keep still for a player who prefers less motion", async ({ page, serve, sit, write }) => {
  const player = await sit(page, await serve(withSheet(write)), "pace=1");
  await player.turn();
  await expect(page.locator(".sprite image")).toHaveCSS("animation-name", "idle");
  await page.emulateMedia({ reducedMotion: "reduce" });
  await expect(page.locator(".sprite image")).toHaveCSS("animation-name", "none");
});

test("a mod's own event `moved` keeps its entry, and a move does not set it off", async ({
  page,
  serve,
  sit,
  write,
}) => {
  const more = `tw.event("moved", { text = "{piece} is moved to tears." })
    tw.on("damaged", function(game, event) game:emit("moved", { piece = event.piece }) end)`;
  const files = { "presentation.toml": 'events.moved.frames = ["heart"]' };
  const player = await sit(page, await serve(duel(write, files, more)), "pace=0.3");
  await player.turn();
  await page.evaluate(() => {
    window.shown = 0;
    new MutationObserver((changes) => {
      window.shown += changes
        .flatMap(({ addedNodes }) => [...addedNodes])
        .filter(({ tagName }) => tagName === "image").length;
    }).observe(document.querySelector(".over"), { subtree: true, childList: true });
  });
  await player.select("a1");
  await player.give(() => player.click("2,1"));
  expect(await page.evaluate(() => window.shown)).toBe(0);
  await player.settle();
  await player.give(() => player.click("3,1"));
  await expect(page.locator(".log")).toContainText("Wolf is moved to tears.");
  expect(await page.evaluate(() => window.shown)).toBe(1);
});
