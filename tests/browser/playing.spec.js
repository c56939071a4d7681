// What a player means by a click, a tap or a key, and what the page tells them.

import { expect, test } from "./support.js";

/** An add-on in which a mage, a1, can hit a spearman, b1, from where it stands. */
const duel = (write, notes = "") =>
  write("duel", {
    "mod.toml": 'id = "duel"\nversion = "1.0.0"\ndepends = ["skirmish"]',
    "scenarios.toml": `[duel]
      description = "A duel. ${notes}"
      map = { width = 8, height = 6 }
      pieces = [
        { seat = 1, kind = "skirmish:mage", at = "1,2", statuses = ["skirmish:enraged"] },
        { seat = 2, kind = "skirmish:spearman", at = "3,2", statuses = ["skirmish:enraged"] },
      ]`,
  });

/** Opens the duel, with the mage selected. */
async function openDuel({ page, serve, sit, write }, seats = "human,human") {
  const player = await sit(page, await serve("skirmish", "--mod", duel(write), "--scenario", "duel", "--seats", seats));
  await player.turn();
  await player.select("a1");
  return player;
}

test.describe("a piece that can already hit its target", () => {
  test("stays put when the mouse goes straight there, however slowly", async ({ page, serve, sit, write }) => {
    await page.clock.install();
    const player = await openDuel({ page, serve, sit, write });
    const [[from, y], [to]] = [await player.point("1,2"), await player.point("3,2")];
    await page.clock.pauseAt(Date.now() + 60_000);
    for (let step = 1; step <= 20; step++) {
      await page.mouse.move(from + ((to - from) * step) / 20, y);
      await page.clock.runFor(100);
    }
    await page.clock.resume();
    await player.give(() => player.click("3,2"));
    expect(player.plays).toEqual([{ command: "attack a1 b1" }]);
  });

  test("stays put when the cursor goes straight there", async ({ page, serve, sit, write }) => {
    const player = await openDuel({ page, serve, sit, write });
    for (const key of ["ArrowRight", "ArrowRight"]) await page.keyboard.press(key, { delay: 500 });
    await player.give(() => page.keyboard.press("Enter"));
    expect(player.plays).toEqual([{ command: "attack a1 b1" }]);
  });

  test("strikes from a cell on which the mouse rested", async ({ page, serve, sit, write }) => {
    const player = await openDuel({ page, serve, sit, write });
    await player.hover("2,2");
    await page.waitForTimeout(600);
    await player.give(() => player.click("3,2"));
    expect(player.plays).toEqual([{ first: "move a1 2,2", command: "attack a1 b1" }]);
  });
});
