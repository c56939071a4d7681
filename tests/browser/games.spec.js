// Each bundled game, from the lobby to its end screen, by clicking.

import { expect, test } from "./support.js";

async function start(player, game, scenario, seats = ["human", "random"]) {
  await player.key(game).click();
  if (scenario) await player.key(`${game}:${scenario}`).click();
  for (const [index, seat] of seats.entries()) await player.key(`seat-${index + 1}`).selectOption(seat);
  await player.page.locator(".seed input").fill("5");
  await player.key("play").click();
  await player.turn();
}

async function expectEnding(player) {
  const { winners } = player.state.view;
  const verdict = winners.length === 0 ? "A draw" : winners.includes(1) ? "Victory" : "Defeat";
  await expect(player.page.locator("dialog.ending h1")).toHaveText(verdict);
  if (winners.length === 1)
    await expect(player.page.locator("dialog.ending .lead")).toContainText(`Seat ${winners[0]} wins`);
}

/** Strikes with the selected piece if it can, and else walks it towards the enemy. Says whether it struck. */
async function advance(player) {
  const [target] = await player.marked(".target.enemy");
  if (target) return player.give(() => player.click(target)).then(() => true);
  const enemies = player.state.view.pieces.filter(({ owner }) => owner === 2).map(({ cells }) => cells[0].split(","));
  const gap = (cell) =>
    Math.min(...enemies.map(([x, y]) => Math.hypot(x - cell.split(",")[0], y - cell.split(",")[1])));
  const [goal] = (await player.marked(".reach")).sort((a, b) => gap(a) - gap(b));
  if (goal) await player.give(() => player.click(goal));
  return false;
}

test("skirmish", async ({ page, serve, sit }) => {
  const player = await sit(page, await serve());
  await start(player, "skirmish", "battle", ["human", "ai"]);
  while (!player.state.outcome) {
    for (const { id } of player.state.view.pieces.filter(({ owner }) => owner === 1)) {
      if (player.state.outcome || !player.piece(id)?.ready) continue;
      await player.select(id);
      await advance(player);
    }
    if (!player.state.outcome) await player.endTurn();
  }
  await expectEnding(player);
  expect(player.plays.some(({ first, command }) => first?.startsWith("move") && command.startsWith("attack"))).toBe(
    true,
  );

  const { length } = player.state;
  await player.key("replay").click();
  await expect(page.locator(".position")).toHaveText(`0 / ${length}`);
  await expect(page.locator(".world .piece")).toHaveCount(14);
  await page.locator(".replay input").fill(String(length));
  await expect(page.locator(".world .piece")).toHaveCount(player.state.view.pieces.length);
});

test("legions", async ({ page, serve, sit }) => {
  const player = await sit(page, await serve());
  await start(player, "legions", "hex", ["human", "ai"]);
  await expect(page.locator(".queue .active")).toHaveCount(1);
  while (!player.state.outcome) {
    await player.settle();
    if (!(await advance(player))) await player.endTurn();
  }
  await expectEnding(player);
  expect(new Set(player.plays.map(({ command }) => command.split(" ")[0]))).toContain("strike");
});

test("lanes", async ({ page, serve, sit }) => {
  const player = await sit(page, await serve());
  await start(player, "lanes");
  for (let hero = 0; hero < 6; hero++) {
    expect(player.state.view.pieces.filter(({ owner }) => owner === 2)).toEqual([]);
    await page.locator(".choice").first().click();
    // The heroes of the front lane are listed first, and there are five.
    const position = hero < 5 ? String(6 + hero) : "0";
    await player.give(() => player.click(position));
  }
  while (!player.state.outcome) {
    await player.settle();
    const [target] = await player.marked(".target.enemy");
    await (target ? player.give(() => player.click(target)) : player.endTurn());
  }
  await expectEnding(player);
  expect(player.plays.filter(({ command }) => command.startsWith("strike")).length).toBeGreaterThan(5);
});

test("gems", async ({ page, serve, sit }) => {
  const player = await sit(page, await serve());
  await start(player, "gems", null, ["human", "ai"]);
  const item = (word, where = ".match") => page.locator(`${where} button.item[data-word="${word}"]`).first();
  while (!player.state.outcome) {
    const commands = player.state.offers.map(({ text }) => text);
    const [verb, argument] = (commands.find((command) => command.startsWith("buy")) ?? commands[0]).split(" ");
    await player.give(async () => {
      if (!argument) return player.key(`verb-${verb}`).click();
      // An answer to a choice is given at once.
      if (verb === "return") return item(argument, ".side-panels").click();
      if (verb === "welcome") return item(argument).click();
      for (const word of argument.split("+").reverse()) await item(word).click();
      await player.key(`give-${verb}`).click();
    });
    expect(player.plays.at(-1).command).toBe([verb, argument].join(" ").trim());
  }
  await expectEnding(player);
  expect(player.state.view.holders["seat 1"].fields.score).toBeGreaterThan(0);
});

test("a command of two cells, with undo, redo and a rematch", { tag: "@firefox" }, async ({ page, serve, sit }) => {
  const player = await sit(page, await serve("breakthrough", "--seats", "human,human"));
  await player.turn();
  await player.click("3,1");
  await player.give(() => player.click("4,2"));
  expect(player.plays).toEqual([{ command: "move 3,1 4,2" }]);
  const moved = page.locator('.piece[data-cell="4,2"]');
  await player.give(() => player.key("undo").click());
  await expect(moved).toHaveCount(0);
  await player.give(() => player.key("redo").click());
  await expect(moved).toHaveCount(1);
  await player.key("menu").click();
  await player.key("resign").click();
  await page.locator("dialog.confirm .primary").click();
  await expect(page.locator("dialog.ending h1")).toHaveText("Seat 1 wins");
  await player.key("rematch").click();
  await player.give(() => page.locator("dialog.confirm .primary").click());
  await expect(moved).toHaveCount(0);
});

test("a card game that describes no panels", async ({ page, serve, sit, write }) => {
  const mod = write("high", {
    "mod.toml": 'id = "high"\nversion = "1.0.0"',
    "main.lua": `local tw = require("@turnwright")
      tw.card("ace", { name = "<img src=x>" })
      tw.pile("hand", { per_seat = true, visible = "owner" })
      tw.event("dialogue", { text = "{speaker}: {line}" })
      tw.game({ order = "seats", rounds = 3, setup = function(game)
        for seat in game.seats do game:spawn("ace", seat, { pile = "hand", seat = seat }) end
        game:emit("dialogue", { speaker = "Dealer", line = "Name your bid." })
      end })
      tw.scenario("first", {})
      tw.scenario("second", { name = "The Return" })
      tw.command("bid", {
        args = { { type = "piece", options = function(game, seat) return game:pile("hand", seat) end },
                 { type = "number", options = { 1, 2 } } },
        apply = function(game, seat, _, bid) game:finish({ winners = { seat }, reason = "bid " .. bid, next = "second" }) end,
      })`,
  });
  const player = await sit(page, await serve(mod));
  await expect(page.locator("dialog.dialogue")).toContainText("Name your bid.");
  await page.getByText("Continue").click();
  await player.turn();
  await expect(page.locator(".item.back")).toHaveCount(1);
  await page.locator("button.item", { hasText: "<img src=x>" }).click();
  await player.key("choice-2").click();
  await expect(page.locator("dialog.ending")).toContainText("Bid 2");
  await player.key("next-chapter").click();
  await expect(page.locator(".titles h1")).toContainText("The Return");
});
