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
    const player = await openDuel({ page, serve, sit, write });
    // Each move takes a tenth of a second by the page's clock, however busy the machine is.
    await page.evaluate(() => {
      let now = performance.now();
      performance.now = () => now;
      addEventListener("pointermove", () => (now += 100), true);
    });
    await page.mouse.move(...(await player.point("3,2")), { steps: 20 });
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

const PHONES = { upright: { width: 390, height: 664 }, sideways: { width: 844, height: 340 } };

for (const [held, viewport] of Object.entries(PHONES)) {
  test.describe(`on a phone held ${held}`, () => {
    test.use({ viewport, hasTouch: true, isMobile: true });

    test("the prompt and every seat's points are in view", async ({ page, serve, sit }) => {
      const player = await sit(page, await serve("gems", "--seats", "human,ai,ai,ai"));
      await player.turn();
      await expect(page.locator(".guide")).toBeInViewport({ ratio: 1 });
      const points = (seat) => page.getByRole("button", { name: `Seat ${seat}: 0 points` });
      for (const seat of [1, 2, 3, 4]) await expect(points(seat)).toBeInViewport({ ratio: 1 });
      await expect(page.locator(".table .as-card").last()).toBeInViewport({ ratio: 1 });
      await points(3).tap();
      await expect(page.locator(".panel.seat-3 .as-token").first()).toBeInViewport();
      for (const colour of ["red", "blue", "black"]) await page.locator(`.table [data-word="${colour}"]`).tap();
      for (const key of ["give-take", "close"]) await expect(player.key(key)).toBeInViewport({ ratio: 1 });
    });

    test("a forecast leaves the board and the buttons free, and a tap on it presses none", async ({
      page,
      serve,
      sit,
      write,
    }) => {
      const player = await openDuel({ page, serve, sit, write });
      await page.touchscreen.tap(...(await player.point("2,2")));
      await page.touchscreen.tap(...(await player.point("3,2")));
      await expect(page.locator(".forecast")).toBeVisible();
      const forecast = await page.locator(".forecast").boundingBox();
      const field = await page.locator(".field").boundingBox();
      const gap = Math.max(forecast.x - field.x - field.width, forecast.y - field.y - field.height);
      expect(gap).toBeGreaterThan(-1);
      await page.touchscreen.tap(forecast.x + forecast.width - 40, forecast.y + 10);
      await player.settle();
      await expect(page.locator("dialog")).toHaveCount(0);
      expect(player.plays).toEqual([]);
    });

    test("a tap is not taken for a click where the browser calls it one", async ({ page, serve, sit, write }) => {
      // Safari does so.
      await page.addInitScript(() => {
        addEventListener("click", (event) => Object.defineProperty(event, "pointerType", { value: "mouse" }), true);
      });
      const player = await sit(page, await serve(cards(write)));
      await player.turn();
      await player.key("verb-rest").tap();
      await expect(player.key("give-rest")).toBeVisible();
      expect(player.plays).toEqual([]);
    });
  });
}

/** A game of sides, with no board, in which seat 1 has a card to play and can rest until it has. */
const cards = (write) =>
  write("cards", {
    "mod.toml": 'id = "cards"\nversion = "1.0.0"',
    "main.lua": `local tw = require("@turnwright")
      tw.card("spark", {})
      tw.pile("hand", { per_seat = true, visible = "owner" })
      tw.game({ order = "sides", rounds = 3, setup = function(game)
        for seat in game.seats do game:spawn("spark", seat, { pile = "hand", seat = seat }) end
      end })
      tw.command("cast", {
        args = { { type = "piece", options = function(game, seat) return game:pile("hand", seat) end } },
        apply = function(game, _, card) game:remove(card) end,
      })
      tw.command("rest", {
        usable = function(game, seat) return #game:pile("hand", seat) > 0 end,
        apply = function() end,
      })`,
  });

test("the hint to end the turn waits until no card can be played", async ({ page, serve, sit, write }) => {
  const player = await sit(page, await serve(cards(write)));
  await player.turn();
  await expect(page.locator(".guide")).toContainText(/You can: .*Cast/);
  await expect(player.key("end")).not.toHaveClass(/primary/);
  await expect(page.getByRole("img", { name: "Face down, Hand 1" })).toBeVisible();
  await page.getByRole("button", { name: "Spark" }).click();
  await player.give(() => player.key("give-cast").click());
  await expect(page.locator(".guide")).toContainText("End your turn");
  await expect(player.key("end")).toHaveClass(/primary/);
});

test("cards and tokens have names that say what they show", async ({ page, serve, sit }) => {
  await (await sit(page, await serve("gems"))).turn();
  await expect(page.locator('.table [data-word="red"]')).toHaveAccessibleName("Red 4");
  await expect(page.locator(".table .back").first()).toHaveAccessibleName(/^Face down, Level 3 \d+$/);
  for (const card of await page.locator(".table .as-card[data-piece]").all())
    await expect(card).toHaveAccessibleName(/, (White|Blue|Green|Red|Black)(, \w+ \d)+$/);
});

test("what cannot be selected cannot be in Safari either", async ({ request, serve }) => {
  const address = await serve();
  for (const sheet of ["base", "board", "dialogs", "panels"]) {
    const text = await (await request.get(new URL(`style/${sheet}.css`, address).href)).text();
    expect(text.match(/-webkit-user-select/g)).toHaveLength(text.match(/ user-select/g).length);
  }
});

test("a defeat names the winner", async ({ page, serve, sit, write }) => {
  const player = await openDuel({ page, serve, sit, write }, "human,ai");
  while (!player.state.outcome) await player.endTurn();
  await expect(page.locator("dialog.ending h1")).toHaveText("Defeat");
  await expect(page.locator("dialog.ending .lead")).toHaveText("Seat 2 wins: The enemy is destroyed");
});
