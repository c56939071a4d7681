// The isometric view, edges, facing, owners, marks, carriers and the timeline.

import { expect, repository, test } from "./support.js";

const CLIFFS = repository("tests/fixtures/cliffs");

/** A game of knights, with more keys for `tw.game` and more Lua. */
const game = (write, keys, more = "") =>
  write("yard", {
    "mod.toml": 'id = "yard"\nversion = "1.0.0"',
    "main.lua": `local tw = require("@turnwright")
      tw.unit("knight", { max_hp = 20, move = 3, sight = 3, speed = 10 })
      tw.edge("wall", { cost = "impassable", blocks_sight = true })
      ${more}
      tw.game({ rounds = 20, ${keys} })`,
  });

/** A knight at the foot of a tower, and one behind a wall. */
const tower = (write, topology = "square4") =>
  game(
    write,
    `order = "sides", fog = true, topology = "${topology}", map = { width = 7, height = 6 },
    pieces = {
      { kind = "knight", seat = 1, at = "1,1" }, { kind = "knight", seat = 1, at = "0,4" },
      { kind = "knight", seat = 2, at = "6,5" },
    },
    setup = function(game)
      for _, at in { { 2, 2 }, { 1, 2 }, { 2, 1 } } do game:set_elevation(game:cell(at[1], at[2]), 4) end
      game:set_edge(game:cell(0, 4), game:cell(0, 5), "wall")
    end`,
  );

const cursor = (page) => page.locator(".cursor");

test("every cell of the reach is picked where it is drawn, from all four sides @firefox", async ({
  page,
  serve,
  sit,
}) => {
  const player = await sit(page, await serve(CLIFFS));
  await player.turn();
  await player.select("a2");
  const places = new Set();
  for (let turns = 0; turns < 4; turns++) {
    places.add(String(await player.point("0,4")));
    for (const cell of ["0,5", "2,3", "3,4", "0,2"]) {
      await player.hover(cell);
      await expect(cursor(page)).toHaveAttribute("data-cell", cell);
    }
    await (turns % 2 ? player.key("turn").click() : page.keyboard.press("r"));
  }
  expect(places.size).toBe(4);
  await player.give(() => player.click("2,3"));
  expect(player.piece("a2").cells).toEqual(["2,3"]);
});

test("the arrows turn with the view, and the flat view is remembered", async ({ page, serve, sit }) => {
  const player = await sit(page, await serve(CLIFFS));
  await player.turn();
  for (const [key, cell] of [
    ["ArrowUp", "1,0"],
    ["r", "1,0"],
    ["ArrowUp", "0,0"],
    ["v", "0,0"],
    ["ArrowDown", "0,1"],
  ]) {
    await page.keyboard.press(key);
    await expect(cursor(page)).toHaveAttribute("data-cell", cell);
  }
  await page.reload();
  await player.turn();
  await expect(page.locator(".world")).not.toHaveClass(/raised/);
  await player.hover("3,1");
  await expect(page.locator(".card.terrain")).toContainText("Height 3");
  const light = (column) =>
    page
      .locator(".ground canvas")
      .evaluate(
        (canvas, x) =>
          canvas.getContext("2d").getImageData((canvas.width * (x + 0.5)) / 8, canvas.height / 4, 1, 1).data[1],
        column,
      );
  expect(await light(3)).toBeGreaterThan((await light(5)) + 30);
});

for (const topology of ["square4", "hex-odd-r"]) {
  test(`on ${topology}, a piece shows through a cliff or a wall, and can be clicked`, async ({
    page,
    serve,
    sit,
    write,
  }) => {
    const player = await sit(page, await serve(tower(write, topology)));
    await player.turn();
    await expect(page.locator('[data-piece="a1"] .covered')).toHaveCount(1);
    await expect(page.locator(".wall")).toHaveClass(/seen-through/);
    await expect(page.locator(".fog")).toBeVisible();
    await player.select("a1");
    await page.keyboard.press("Escape");
    for (const _ of [1, 2]) await page.keyboard.press("Shift+R");
    await expect(page.locator('[data-piece="a1"] .covered')).toHaveCount(0);
    await expect(page.locator(".wall")).not.toHaveClass(/seen-through/);
  });
}

test("edges are drawn and told of, and a piece walks through a link and opens a door", async ({ page, serve, sit }) => {
  const player = await sit(page, await serve(CLIFFS), "pace=0.2");
  await player.turn();
  await expect(page.locator(".wall:has(image)")).toHaveCount(3);
  expect(await player.marked(".link:has(image)")).toEqual(["0,0", "7,5"]);
  await player.select("a1");
  await player.hover("7,5");
  await expect(page.locator(".link-line .head")).toHaveCount(1);
  await expect(page.locator(".card.terrain")).toContainText("Leads here from 0,0");
  await player.give(() => player.click("7,5"));
  await expect(page.locator('[data-piece="a1"]')).toHaveAttribute("data-cell", "7,5");
  await player.select("a2");
  await player.hover("3,4");
  await expect(page.locator(".card.terrain")).toContainText("DoorImpassable · Blocks sight");
  await player.give(() => player.click("3,4"));
  await player.key("verb-open").click();
  await player.give(() => player.click("4,4"));
  await expect(page.locator(".wall")).toHaveCount(2);
  await player.key("book").click();
  await expect(page.locator("dialog.rules")).toContainText("FenceCosts 1 more to cross");
});

test("a piece is mirrored by the way that it faces on the screen", async ({ page, serve, sit }) => {
  const player = await sit(page, await serve(CLIFFS));
  await player.turn();
  const mirrored = page.locator('[data-piece="a1"] .picture[transform]');
  await expect(page.locator(".facing")).toHaveCount(4);
  await expect(mirrored).toHaveCount(0);
  await player.select("a1");
  await player.give(() => player.click("0,1"));
  await expect(mirrored).toHaveCount(1);
  for (const _ of [1, 2]) await page.keyboard.press("r");
  await expect(mirrored).toHaveCount(0);
});

test("owners, marks and one-way edges show", async ({ page, serve, sit, write }) => {
  const keys = `order = "sides", map = { width = 5, height = 3 },
    pieces = { { kind = "knight", seat = 1, at = "0,0" }, { kind = "knight", seat = 2, at = "4,2" } },
    setup = function(game)
      game:set(game:cell(2, 0), "owner", 2)
      game:set_edge(game:cell(1, 2), game:cell(2, 2), "wall", { one_way = true })
    end,
    marks = function(game)
      return {
        { cell = game:cell(2, 1), colour = "#d04030", art = "coin", text = "+2" },
        { edge = { game:cell(1, 2), game:cell(2, 2) }, art = "key" },
        { piece = game:units(1)[1], seat = 1, text = "Chief" },
      }
    end`;
  const player = await sit(page, await serve(game(write, keys)));
  await player.turn();
  await expect(page.locator(".plot")).toHaveCSS("stroke", "rgb(244, 121, 59)");
  await expect(page.locator(".tint")).toHaveCSS("fill", "rgb(208, 64, 48)");
  await expect(page.locator(".badge:has(image)")).toHaveText(["+2", ""]);
  await expect(page.locator('[data-piece="a1"] .badge')).toHaveText("Chief");
  await expect(page.locator(".one-way")).toHaveCount(1);
  await player.hover("2,0");
  await expect(page.locator(".card.terrain .owner")).toHaveText("Seat 2");
});

test("a carrier can be selected, boarded and unloaded", async ({ page, serve, sit, write }) => {
  const keys = `order = "sides", map = { width = 6, height = 3 }, pieces = {
    { kind = "knight", seat = 1, at = "0,0" }, { kind = "archer", seat = 1, at = "0,2" },
    { kind = "truck", seat = 1, at = "1,1" }, { kind = "knight", seat = 2, at = "5,2" } }`;
  const more = 'tw.unit("truck", { like = "knight", capacity = 2 }) tw.unit("archer", { like = "knight" })';
  const player = await sit(page, await serve(game(write, keys, more)), "pace=0.2");
  await player.turn();
  await player.select("a1");
  await player.click("1,1");
  await player.key("select").click();
  await expect(page.locator(".card .cargo")).toHaveText("Aboard: 0 of 2");
  expect(player.plays).toEqual([]);
  for (const [id, confirm] of [
    ["a1", () => player.click("1,1")],
    ["a2", () => player.key("board").click()],
  ]) {
    await player.select(id);
    await player.click("1,1");
    await player.give(confirm);
  }
  await expect(page.locator('[data-piece="a3"] .passenger')).toHaveCount(2);
  await player.select("a3");
  await expect(page.locator(".inspector")).toContainText(/Aboard: 2 of 2.*Knight20\/20.*Archer/);
  await player.key("verb-unload").click();
  await player.key("choice-a2").click();
  await player.give(() => player.click("2,1"));
  expect(player.piece("a2").cells).toEqual(["2,1"]);
  // The only passenger needs no picking.
  await player.key("verb-unload").click();
  await player.give(() => player.click("1,0"));
  await expect(page.locator(".passenger")).toHaveCount(0);
});

test("the timeline shows who is next, as often as they are", async ({ page, serve, sit, write }) => {
  const keys = `order = "timeline", map = { width = 5, height = 3 },
    pieces = { { kind = "wolf", seat = 1, at = "0,0" }, { kind = "knight", seat = 2, at = "4,2" } }`;
  const player = await sit(page, await serve(game(write, keys, 'tw.unit("wolf", { like = "knight", speed = 20 })')));
  const { view } = await player.turn();
  const turns = await page.locator(".turn-of").evaluateAll((all) => all.map((each) => each.dataset.turn));
  expect(turns).toEqual(["a1", ...view.queue]);
  expect(turns).toHaveLength(13);
  await page.locator('[data-turn="b1"]').first().hover();
  await expect(page.locator(".meant")).toHaveAttribute("data-meant", "b1");
  await player.key("book").click();
  await expect(page.locator("dialog.rules")).toContainText("when its charge is full");
});

test("a border that runs behind two cliffs is cut by both", async ({ page, serve, sit }) => {
  await sit(page, await serve(CLIFFS));
  const ends = await page.evaluate(async () => {
    const { boxAt, subtract } = await import("/board/polygons.js");
    const [line, cliffs] = [[0, 100].map((x) => ({ x, y: 0 })), [20, 70].map((x) => boxAt({ x, y: 0 }, 10, 5, 5))];
    return subtract([line], cliffs).map((part) =>
      [Math.min, Math.max].map((end) => Math.round(end(...part.map(({ x }) => x)))),
    );
  });
  expect(ends.sort((a, b) => a[0] - b[0])).toEqual([
    [0, 10],
    [30, 60],
    [80, 100],
  ]);
});
