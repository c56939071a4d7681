// A hook's choices and a command's arguments, as a player makes them.

import { readFileSync } from "node:fs";
import { expect, repository, test } from "./support.js";

const PARLOUR = repository("tests/fixtures/parlour");
const modOf = (write, script, files = {}) =>
  write("trial", {
    "mod.toml": 'id = "trial"\nversion = "1.0.0"',
    "main.lua": `local tw = require("@turnwright")\n${script}`,
    ...files,
  });

/** The game that the guide's listings make. */
function guide(write) {
  const listings = [...readFileSync(repository("docs/choices.md"), "utf8").matchAll(/```lua\n(.*?)```/gs)];
  return write("reef", {
    "mod.toml": 'id = "reef"\nversion = "1.0.0"',
    "main.lua": listings.map(([, code]) => code).join("\n"),
  });
}

test("several are picked, unpicked and confirmed in one request", { tag: "@firefox" }, async ({
  page,
  serve,
  sit,
  write,
}) => {
  const player = await sit(page, await serve(guide(write), "--seats", "human,random", "--seed", "1"));
  await player.turn();
  await player.give(() => player.key("verb-swap").click());
  const [cards, tally] = [page.locator(".hand button.item"), page.locator(".tally")];
  await expect(page.locator(".prompt")).toHaveText("Swap which?");
  await expect(page.locator(".choice")).toHaveCount(0);
  await cards.nth(0).click();
  await cards.nth(1).click();
  await cards.nth(2).click();
  await expect(page.locator(".notice")).toHaveText("No more than 2 can be picked");
  await cards.nth(0).click();
  await expect(tally).toHaveText("1 picked, of up to 2");
  await cards.nth(2).press("Enter");
  await page.reload();
  await expect(tally).toHaveText("2 picked, of up to 2");
  const [, second, third] = player.state.view.choice.options.map(({ word }) => `choose ${word}`);
  await player.key("give-done").click();
  await expect.poll(() => player.plays).toEqual([{ command: "swap" }, { picks: [second, third], command: "done" }]);
});

test("an optional choice is declined, and a speaker's answers are sentences", async ({ page, serve, sit, write }) => {
  const player = await sit(page, await serve(guide(write), "--seats", "human,random", "--seed", "1"));
  await player.turn();
  await player.give(() => player.key("verb-visit").click());
  await expect(page.locator(".speech h3")).toHaveText("Diver");
  await expect(page.getByRole("group", { name: "Fresh from the reef. Will you buy?" })).toBeFocused();
  const buy = page.locator(".speech .choice").first();
  await expect(buy).toHaveText(/Sell me two\.You need 4 coins4 Coins/);
  await expect(buy).toBeDisabled();
  await expect(buy.locator("img")).toBeVisible();
  await page.keyboard.press("1");
  await expect(page.locator(".notice")).toHaveText("You need 4 coins");
  await player.give(() => page.keyboard.press("2"));
  expect(player.plays.at(-1)).toEqual({ command: "choose leave" });

  while (player.state.view.choice) await player.give(() => page.locator(".choice").first().click());
  await player.give(() => player.key("verb-sell").click());
  await player.give(() => player.key("verb-decline").click());
  expect(player.plays.at(-1)).toEqual({ command: "decline" });
});

test("cells and pieces are chosen on the board", async ({ page, serve, sit, write }) => {
  const mod = write("trial", {
    "mod.toml": 'id = "trial"\nversion = "1.0.0"\ndepends = ["skirmish"]',
    "main.lua": `local tw = require("@turnwright")
      tw.command("rally", { cost = "free", apply = function(game, seat)
        local units = game:units(seat)
        game:choose_some(seat, { units[1].cell, units[2].cell, { value = units[3].cell, refused = "too wet" } }, { min = 2 })
        game:choose(seat, { units[1], units[2] })
      end })`,
  });
  const player = await sit(page, await serve("skirmish", "--mod", mod));
  await player.turn();
  await player.give(() => player.key("verb-rally").click());
  const [first, second, wet] = player.state.view.choice.options.map(({ word }) => word);
  expect((await player.marked(".target")).sort()).toEqual([first, second].sort());
  await player.click(wet);
  await expect(page.locator(".notice")).toHaveText("Too wet");
  await player.click(first);
  await expect(player.key("give-done")).toBeDisabled();
  await player.hover(second);
  await page.keyboard.press("Enter");
  await expect(page.locator(".tally")).toHaveText("2 of 2 picked");
  await player.give(() => player.key("give-done").click());
  const { word } = player.state.view.choice.options[1];
  await player.give(() => player.click(second));
  expect(player.plays.at(-1)).toEqual({ command: `choose ${word}` });
});

test("guests answer at once, and keep a half-made answer", async ({ browser, page, serve, sit, write }) => {
  const mod = modOf(
    write,
    `tw.game({ order = "seats", seats = { 3, 3 }, rounds = 3 })
    tw.command("bid", { apply = function(game)
      game:choose_together({ { 1, 2, 3 }, { 1, 2, 3 }, { 1, 2, 3 } }, { prompt = "Name two.", min = 2, max = 2 })
    end })`,
  );
  const host = await sit(page, await serve(mod, "--seats", "human,guest,guest", "--listen", "127.0.0.1"));
  await expect(page.locator("dialog.invite input")).toHaveCount(2);
  const links = await page.locator("dialog.invite input").evaluateAll((all) => all.map(({ value }) => value));
  const [second, third] = [await sit(await browser.newPage(), links[0]), await sit(await browser.newPage(), links[1])];
  await host.give(() => host.key("verb-bid").click());
  await second.key("choice-3").click();
  const answer = async (player, ...words) => {
    for (const word of words) await player.key(`choice-${word}`).click();
    await player.key("give-done").click();
  };
  await answer(host, 1, 2);
  await expect(page.locator(".guide")).toHaveText("You have answered. Waiting for 2 more: seats 2 and 3…");
  await answer(third, 1, 2);
  await expect(second.page.locator(".seat.current")).toHaveCount(1);
  await expect(second.key("choice-3")).toHaveAttribute("aria-pressed", "true");
  await answer(second, 1);
  await expect(page.locator(".log")).toContainText("Seat 2 chooses: 3, 1");
  for (const guest of [second, third]) await guest.page.close();
});

test("a shared screen is covered between the answers to one question", async ({ page, serve, sit }) => {
  const player = await sit(page, await serve(PARLOUR, "--seats", "human,human"));
  await player.turn();
  await player.give(() => player.key("verb-duel").click());
  const { word } = player.state.view.choice.options[0];
  await page.locator(".hand button.item").click();
  await expect(page.locator("dialog.curtain")).toContainText("Pass the screen to seat 2");
  await expect(page.locator(".match")).toBeHidden();
  await player.give(() => page.getByText("I am ready").click());
  await expect(page.locator(".prompt")).toHaveText("Bid a card.");
  expect(await page.content()).not.toMatch(new RegExp(`\\b${word}\\b`));
});

test("arguments are described, refused, joined and given in any order", async ({ page, serve, sit, write }) => {
  const mod = modOf(
    write,
    `tw.game({ order = "seats", rounds = 9 })
    local function command(name, args) tw.command(name, { cost = "free", args = args, apply = function() end }) end
    command("hire", { { type = "word", options = {
      { value = "cook", text = "A <b>cook</b>", description = "Feeds you.", price = 2 },
      { value = "guard", text = "A guard", refused = "the barracks are empty" },
    } } })
    command("sail", { { type = "word", options = function() return { { value = "north", refused = "no wind" } } end } })
    command("mix", { { type = "word", options = { "red+white", "red+blue" } } })
    command("bid", { { type = "number", options = { 1, 2 } }, { type = "number", options = { 1, 2 } } })
    tw.command("rest", { apply = function() end })`,
  );
  const player = await sit(page, await serve(mod));
  await player.turn();
  await player.key("verb-sail").click();
  await expect(player.key("choice-north")).toContainText("No wind");
  await player.key("verb-hire").click();
  await expect(page.locator(".choice")).toHaveText(["A <b>cook</b>Feeds you.2", "A guardThe barracks are empty"]);
  await player.give(() => player.key("choice-cook").click());

  await player.key("verb-mix").click();
  await player.key("choice-white").click();
  await player.key("picked-0").click();
  await player.key("choice-blue").click();
  await player.key("choice-red").click();
  await player.give(() => player.key("give-mix").click());

  await player.key("verb-bid").click();
  await player.key("choice-1-1").click();
  await player.give(() => player.key("choice-2").click());
  expect(player.plays.map(({ command }) => command)).toEqual(["hire cook", "mix red+blue", "bid 2 1"]);
});

test("frontline names its units, and says why one cannot be built", async ({ page, serve, sit }) => {
  const player = await sit(page, await serve("frontline"));
  await player.turn();
  const card = page.locator(".side-panels button.item:not(.lit)").last();
  await expect(card.locator("> .name")).toBeVisible();
  await expect(card.locator("> .art")).toHaveCSS("object-fit", "contain");
  await card.click();
  await expect(page.locator(".notice")).toHaveText(/^You need \d+ more funds$/);

  // With all funds spent, no command to build is offered at all.
  while (player.state.offers.some(({ verb }) => verb === "build")) {
    const [factory, unit] = player.state.offers.findLast(({ verb }) => verb === "build").parts;
    await page.locator(`.side-panels [data-word="${unit.word}"]`).click();
    await player.give(() => player.click(factory.word));
  }
  await page.locator(".side-panels button.item").first().hover();
  await expect(page.locator(".guide")).toHaveText(/^You need \d+ more funds$/);
});

test("a hero of lanes is placed by its position first", async ({ page, serve, sit }) => {
  const player = await sit(page, await serve("lanes"));
  await player.turn();
  await player.click("6");
  await player.give(() => player.key("choice-warden").click());
  expect(player.plays).toEqual([{ command: "deploy warden 6" }]);
});

const DECK = `tw.property("power", { default = 0 })
  tw.pile("deck", { visible = "none" })
  tw.pile("hand", { per_seat = true, visible = "owner" })
  tw.pile("field")
  tw.card("spark", { power = 2, description = "Light every lamp on the field." })
  tw.game({ order = "seats", rounds = 9, setup = function(game)
    for index = 1, 40 do
      game:spawn("spark", nil, if index <= 4 then { pile = "hand", seat = 1 } elseif index <= 30 then "field" else "deck")
    end
  end })
  tw.command("play", { cost = "free", target = "piece", options = { pile = "hand" }, apply = function(game, seat, card)
    game:place(card, "field")
    game:place(game:pile("deck")[1], { pile = "hand", seat = seat })
  end })`;

test("a card with no art is read, enlarged, and seen to travel", async ({ page, serve, sit, write }) => {
  const player = await sit(page, await serve(modOf(write, DECK)), "pace=8");
  await player.turn();
  const card = page.locator(".hand .item.as-card").first();
  await expect(card).toHaveText("SparkLight every lamp on the field.Power2");
  await card.click({ button: "right" });
  await expect(page.locator("dialog.enlarged")).toContainText("Light every lamp");
  await page.keyboard.press("Escape");
  await card.dispatchEvent("pointerdown", { pointerType: "touch" });
  await page.locator("dialog.enlarged header button").click();
  await card.click();
  await player.key("enlarge").click();
  await page.locator("dialog.enlarged header button").click();
  await player.key("give-play").click();
  // One goes to the field, and one comes from the deck.
  await expect(page.locator(".flying")).toHaveCount(2);
  await expect(page.locator(".flying")).toHaveCount(0);
});

test("the hand stays in sight on a phone", async ({ page, serve, sit, write }) => {
  await (await sit(page, await serve(modOf(write, DECK)))).turn();
  for (const [width, height] of [
    [390, 800],
    [800, 390],
  ]) {
    await page.setViewportSize({ width, height });
    for (const card of await page.locator(".hand .item.as-card").all()) await expect(card).toBeInViewport({ ratio: 1 });
  }
});

test("an interlude is a scene that passes on once it has been read", async ({ page, serve, sit, write }) => {
  const mod = modOf(
    write,
    `tw.event("dialogue", { text = "{speaker}: {line}" })
    tw.pile("party")
    tw.card("guide", { description = "Knows the way." })
    tw.game({ order = "seats", rounds = 3 })
    tw.command("win", { apply = function(game, seat) game:finish({ winners = { seat }, next = "camp" }) end })
    tw.scenario("battle", {})
    tw.scenario("camp", { interlude = true, next = "battle", setup = function(game)
      local guide = game:spawn("guide", 1, "party")
      game:set(guide, "own_name", "Mara")
      game:set(guide, "portrait", "healer")
      game:choose(1, { { value = "on", text = "We march." } }, { speaker = "Mara", prompt = "Well?", art = "fire" })
      game:emit("dialogue", { speaker = guide, line = "At dawn, then." })
    end })`,
  );
  const player = await sit(page, await serve(mod, "--scenario", "camp"));
  await player.turn();
  const { stock } = JSON.parse(player.received.find((text) => text.startsWith('{"type":"rules"'))).media;
  await expect(page.locator(".scene-title")).toHaveText("Camp");
  await expect(page.locator(".backdrop")).toHaveAttribute("src", stock.fire);
  await expect(page.locator(".speech .portrait img")).toHaveAttribute("src", stock.healer);
  await page.locator(".table .item", { hasText: "Mara" }).hover();
  await expect(page.locator(".inspector h3")).toHaveText("MaraGuide");
  await expect(page.locator(".inspector .portrait img")).toHaveAttribute("src", stock.healer);
  await player.key("choice-on").click();
  await expect(page.locator("dialog.dialogue h3")).toHaveText("Mara");
  await expect(page.locator(".log li", { hasText: "Mara: At dawn" }).locator("img")).toHaveAttribute(
    "src",
    stock.healer,
  );
  expect(player.sent.map(({ op }) => op)).not.toContain("next_chapter");
  await page.locator("dialog.dialogue .primary").click();
  await player.key("verb-win").click();
  await expect(page.locator("dialog.ending h1")).toHaveText("Victory");
});

test("the log does not say that a move has ended", async ({ page, serve, sit }) => {
  const player = await sit(page, await serve("skirmish"));
  await player.turn();
  await player.select("a4");
  const [cell] = (await player.marked(".reach")).slice(-1);
  await player.give(() => player.click(cell));
  await expect(page.locator(".log")).toContainText("moves to");
  await expect(page.locator(".log")).not.toContainText("ends its move");
});
