// Pointing and clicking on boards.

import { expect, test } from "./support.js";

/** An add-on with two units a few cells apart. */
const duel = (write, map = "{ width = 8, height = 6 }", topology = "square4") =>
  write("duel", {
    "mod.toml": 'id = "duel"\nversion = "1.0.0"\ndepends = ["skirmish"]',
    "scenarios.toml": `[duel]
      map = ${map}
      topology = "${topology}"
      pieces = [
        { seat = 1, kind = "skirmish:swordsman", at = "1,2", statuses = ["skirmish:enraged"] },
        { seat = 2, kind = "skirmish:spearman", at = "3,2" },
      ]`,
  });
const playing = (mod) => ["skirmish", "--mod", mod, "--scenario", "duel", "--seats", "human,human"];

for (const topology of ["square4", "hex-odd-r", "hex-even-r", "hex-odd-q", "hex-even-q"]) {
  test(`the pointer finds its cell on ${topology} at every size and zoom`, async ({ page, serve, sit, write }) => {
    const player = await sit(page, await serve(...playing(duel(write, undefined, topology))));
    await player.turn();
    for (const [width, height, wheel] of [
      [1360, 820, 0],
      [390, 800, 0],
      [900, 700, -300],
    ]) {
      await page.setViewportSize({ width, height });
      await player.settle();
      await player.hover("3,2");
      await page.mouse.wheel(0, wheel);
      await player.settle();
      const size = (await page.locator(".world").boundingBox()).width / 9;
      for (const cell of ["2,2", "3,3", "4,1"]) {
        const [x, y] = await player.point(cell);
        for (const [dx, dy] of [
          [1, 1],
          [-1, -1],
        ]) {
          await page.mouse.move(x + dx * size * 0.3, y + dy * size * 0.3);
          expect(await player.marked(".cursor")).toEqual([cell]);
        }
      }
    }
  });
}

test("a forecast comes first, and the strike is from the cell that was pointed at", async ({
  page,
  serve,
  sit,
  write,
}) => {
  const player = await sit(page, await serve(...playing(duel(write))));
  await player.turn();
  await player.select("a1");
  await player.hover("7,5");
  await expect(page.locator(".guide")).toHaveText(/needs 9 points to reach 7,5, and has 4/);
  await player.hover("3,1");
  await player.hover("3,2");
  await expect(page.locator('[data-party="a1"]')).toContainText(/Struck in return.*Enraged.*Attack \+25%/);
  const [least, most] = (await page.locator('[data-party="b1"] b').textContent()).match(/\d+/g).map(Number);
  await player.give(() => player.click("3,2"));
  expect(player.plays).toEqual([{ first: "move a1 3,1", command: "attack a1 b1" }]);
  const { hp, max_hp } = player.piece("b1");
  expect(max_hp - hp).toBeGreaterThanOrEqual(least);
  expect(max_hp - hp).toBeLessThanOrEqual(most);
});

test("clicking fast during an animation gives one command", async ({ page, serve, sit, write }) => {
  const player = await sit(page, await serve(...playing(duel(write))), "pace=1.6");
  await player.turn();
  await player.select("a1");
  const target = await player.point("3,2");
  await player.give(() => page.mouse.click(...target, { clickCount: 6 }));
  expect(player.plays).toHaveLength(1);
  await player.give(() => player.key("end").dblclick());
  expect(player.plays).toHaveLength(2);
});

test("the keyboard plays, and is warned of idle pieces", { tag: "@firefox" }, async ({ page, serve, sit, write }) => {
  const player = await sit(page, await serve(...playing(duel(write))));
  await player.turn();
  await page.keyboard.press("e");
  await expect(page.locator("dialog.confirm")).toContainText("One piece can still act");
  await page.keyboard.press("Escape");
  await expect(page.locator("dialog")).toHaveCount(0);
  await page.keyboard.press("n");
  await expect(page.locator(".reach").first()).toBeAttached();
  for (const key of ["2", "ArrowRight", "ArrowRight"]) await page.keyboard.press(key);
  await player.give(() => page.keyboard.press("Enter"));
  expect(player.plays).toEqual([{ first: "move a1 2,2", command: "bash a1 b1" }]);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 800 }, hasTouch: true, isMobile: true });

  test("the first tap shows what the second does", async ({ page, serve, sit, write }) => {
    const player = await sit(page, await serve(...playing(duel(write))), "pace=0&language=zh-CN");
    await player.turn();
    const tap = async (cell) => page.touchscreen.tap(...(await player.point(cell)));
    await tap("1,2");
    await expect(page.locator(".target")).toBeAttached();
    await tap("3,2");
    await expect(page.locator(".forecast")).toContainText("会受到反击");
    expect(player.plays).toEqual([]);
    await player.give(() => tap("3,2"));
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  });
});

test("a Tiled map is drawn with its own tiles, on its cells", async ({ page, serve, sit, write }) => {
  write("duel", {
    "tiles.svg": `<svg xmlns="http://www.w3.org/2000/svg" width="32" height="16">
      <rect width="32" height="16" fill="#00f"/><rect x="16" width="8" height="16" fill="#f00"/></svg>`,
    // The last tile of the first row is flipped, so its red half is on the right.
    "field.tmx": `<map version="1.10" orientation="orthogonal" width="4" height="3" tilewidth="16" tileheight="16">
      <tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="2" columns="2">
        <image source="tiles.svg" width="32" height="16"/><tile id="0" type="plain"/><tile id="1" type="plain"/>
      </tileset>
      <layer id="1" name="ground" width="4" height="3"><data encoding="csv">1,2,1,2147483650,1,1,1,1,1,1,1,1</data></layer>
    </map>`,
  });
  await sit(page, await serve(...playing(duel(write, '"field.tmx"'))));
  const reds = await page.locator(".ground canvas").evaluate((canvas) => {
    const red = (half) =>
      canvas.getContext("2d").getImageData((canvas.width * (half + 0.5)) / 8, 20, 1, 1).data[0] > 200;
    return [0, 1, 2, 3, 4, 5, 6, 7].filter(red);
  });
  expect(reds).toEqual([2, 7]);
});

/** A BMP file of one row, with a colour for each pixel. */
function bitmap(...colours) {
  const file = Buffer.alloc(54 + 4 * colours.length);
  file.write("BM");
  const header = { 2: file.length, 10: 54, 14: 40, 18: colours.length, 22: 1, 26: 0x180001 };
  for (const [at, value] of Object.entries(header)) file.writeUInt32LE(value, Number(at));
  for (const [index, colour] of colours.entries()) file.writeUIntLE(colour, 54 + 3 * index, 3);
  return file;
}

test("an isometric map is played on diamonds, without its transparent colour", async ({ page, serve, sit, write }) => {
  write("duel", {
    "ground.svg": `<svg xmlns="http://www.w3.org/2000/svg" width="32" height="16"><path d="M16 0 32 8 16 16 0 8" fill="#00f"/></svg>`,
    "flag.bmp": bitmap(0xff0000, 0xff00ff),
    // The object covers the middle of the picture. Its left half is red, and its right half is transparent.
    "field.tmx": `<map orientation="isometric" width="4" height="4" tilewidth="32" tileheight="16">
      <tileset firstgid="1" tilewidth="32" tileheight="16"><image source="ground.svg"/><tile id="0" type="plain"/></tileset>
      <tileset firstgid="2" tilewidth="2" tileheight="1"><image source="flag.bmp" trans="ff00ff"/></tileset>
      <layer width="4" height="4"><data encoding="csv">${Array(16).fill(1)}</data></layer>
      <objectgroup><object gid="2" x="40" y="40" width="32" height="16"/></objectgroup>
    </map>`,
  });
  const player = await sit(page, await serve(...playing(duel(write, '"field.tmx"'))));
  await player.turn();
  const colours = await page.locator(".ground canvas").evaluate((canvas) => {
    const at = (x, y) => [...canvas.getContext("2d").getImageData(canvas.width * x, canvas.height * y, 1, 1).data];
    return [at(0.44, 0.5), at(0.56, 0.5), at(0.05, 0.05)];
  });
  expect(colours).toEqual([
    [255, 0, 0, 255],
    [0, 0, 255, 255],
    [0, 0, 0, 0],
  ]);
  const box = await page.locator(".world").boundingBox();
  for (const [x, y] of [
    [0, 0],
    [3, 0],
    [1, 3],
  ]) {
    await page.mouse.move(box.x + (box.width * (x - y + 4)) / 8, box.y + (box.height * (x + y + 1)) / 8);
    await expect.poll(() => player.marked(".cursor")).toEqual([`${x},${y}`]);
  }
});

test("pixel art is not smoothed", async ({ page, serve, sit, write }) => {
  write("duel", {
    "art/dot.bmp": bitmap(0xff0000, 0x00ff00),
    "main.lua": `local tw = require("@turnwright")
      tw.unit("dot", { like = "skirmish:swordsman" })
      tw.on("start", function(game) game:spawn("dot", 1, game:cell(0, 0)) end)`,
  });
  await (await sit(page, await serve(...playing(duel(write))))).turn();
  await expect(page.locator('[data-piece="a2"] .body image')).toHaveCSS("image-rendering", "pixelated");
  await expect(page.locator('[data-piece="a1"] .body image')).toHaveCSS("image-rendering", "auto");
});
