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

/** A double click as slow as a person's, so that the page has answered the first click by the second. */
async function doubleClick(player, [x, y]) {
  const { mouse } = player.page;
  await mouse.move(x, y);
  for (const clickCount of [1, 2]) {
    await mouse.down({ clickCount });
    await mouse.up({ clickCount });
    await player.page.waitForTimeout(300);
  }
}

async function middleOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width / 2, y + height / 2];
}

test.describe("a double click", () => {
  test("drops one disc", async ({ page, serve, sit }) => {
    const player = await sit(page, await serve("connect_four", "--seats", "human,human"));
    await player.turn();
    await doubleClick(player, await player.point("3,0"));
    expect(player.plays).toHaveLength(1);
  });

  test("leaves an ability chosen, and a dialog open", async ({ page, serve, sit, write }) => {
    const player = await openDuel({ page, serve, sit, write });
    await doubleClick(player, await middleOf(player.key("verb-fireball")));
    await expect(player.key("verb-fireball")).toHaveAttribute("aria-pressed", "true");
    await doubleClick(player, await middleOf(player.key("end")));
    await expect(page.locator("dialog.confirm")).toBeVisible();
    await page.keyboard.press("Escape");
    await expect(page.locator("dialog")).toHaveCount(0);
    expect(player.plays).toEqual([]);
  });

  test("leaves a card picked, and picks two of a stack", async ({ page, serve, sit }) => {
    const player = await sit(page, await serve("gems"));
    await player.turn();
    const card = page.locator(".table button.as-card[data-piece]").first();
    await doubleClick(player, await middleOf(card));
    await expect(card).toHaveAttribute("aria-pressed", "true");
    await doubleClick(player, await middleOf(page.locator('.table [data-word="red"]')));
    await expect(page.locator('.table [data-word="red"] .picks')).toHaveText("+2");
    expect(player.plays).toEqual([]);
  });
});

test("a rematch asks first", async ({ page, serve, sit, write }) => {
  const player = await openDuel({ page, serve, sit, write });
  await player.key("menu").click();
  await player.key("rematch").click();
  await expect(page.locator("dialog.confirm")).toContainText("Start a rematch?");
  await page.getByRole("button", { name: "Cancel" }).click();
  await player.settle();
  expect(player.sent.map(({ op }) => op)).not.toContain("rematch");
});

test("the chosen ability lasts through a reload, but not past a command", async ({ page, serve, sit, write }) => {
  const player = await openDuel({ page, serve, sit, write });
  const fireball = player.key("verb-fireball");
  await fireball.click();
  await player.give(() => duel(write, "Edited."));
  await player.settle();
  await expect(fireball).toHaveAttribute("aria-pressed", "true");
  await page.reload();
  await expect(fireball).toHaveAttribute("aria-pressed", "true");
  await player.settle();
  await player.give(() => player.click("3,2"));
  expect(player.plays).toEqual([{ command: "fireball a1 3,2" }]);
  expect(await page.evaluate(() => sessionStorage.getItem("draft"))).toBe(null);
});

for (const [pointer, point] of Object.entries({
  cursor: (player) => player.page.keyboard.press("ArrowUp"),
  mouse: (player) => player.hover("1,1"),
})) {
  test(`after a hint, Enter follows the ${pointer} once it has moved`, async ({ page, serve, sit, write }) => {
    const player = await openDuel({ page, serve, sit, write });
    await page.keyboard.press("h");
    await expect(page.locator(".give")).toBeVisible();
    await point(player);
    await player.give(() => page.keyboard.press("Enter"));
    expect(player.plays).toEqual([{ command: "move a1 1,1" }]);
  });
}
