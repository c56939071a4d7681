// Cards and tokens say why they cannot be used, where the player points or clicks.

import { expect, repository, test } from "./support.js";

/** card_7 costs 4 red. */
const GEMS = ["gems", "--option", "deck_1=7,0", "--seed", "1"];
const idOf = (player, kind) => player.state.view.pieces.find((piece) => piece.kind === kind).id;

test("gems says what is missing", { tag: "@firefox" }, async ({ page, serve, sit }) => {
  const player = await sit(page, await serve(...GEMS, "--seats", "human,random"));
  await player.turn();
  const item = (word) => page.locator(`.table button.item[data-word="${word}"]`);
  const [guide, notice] = [page.locator(".guide"), page.locator(".notice")];
  await item(idOf(player, "gems:card_7")).hover();
  await expect(guide).toHaveText("You need 4 more red");
  await item(idOf(player, "gems:card_7")).click();
  await player.key("barred-buy").click({ force: true });
  await expect(notice).toHaveText("You need 4 more red");
  await page.keyboard.press("Escape");
  await item("gold").click();
  await expect(notice).toHaveText("Gold comes only with a card that you reserve");

  for (let reserved = 0; reserved < 3; reserved++) {
    await item(3).click();
    await player.give(() => player.key("give-reserve_top").click());
  }
  await item(3).click();
  await expect(notice).toHaveText("Your reserve is full");
});

test("gems says so in Chinese", async ({ page, serve, sit }) => {
  const player = await sit(page, await serve(...GEMS), "pace=0&language=zh-CN");
  await player.turn();
  await page.locator(`.table [data-word="${idOf(player, "gems:card_7")}"]`).hover();
  await expect(page.locator(".guide")).toHaveText("你还差 4 枚红色筹码");
});

test("tricks says which suit to follow, and shows both cards of a trick", async ({ page, serve, sit }) => {
  const player = await sit(
    page,
    await serve(repository("examples/mods/tricks"), "--seats", "random,human", "--seed", "1"),
  );
  await player.turn();
  await page.locator("button.item:not(.lit)").first().click();
  await expect(page.locator(".notice")).toHaveText(/^You must play a (sun|moon)$/);
  await page.locator("button.item.lit").first().click();
  await player.give(() => player.key("give-play").click());
  await expect(page.locator(".panel", { hasText: "took the last trick" }).locator(".item .name")).toHaveCount(2);
});
