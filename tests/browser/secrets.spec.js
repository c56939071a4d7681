// What one player must not learn of another.

import { expect, test } from "./support.js";

/** Reserves the top card of a deck, and gives its id. */
async function reserve(player, level) {
  await player.turn();
  const { number, view } = player.state;
  await player.page.locator(`.table .item.back[data-word="${level}"]`).click();
  await player.key("give-reserve_top").click();
  await expect.poll(() => player.state.number).toBeGreaterThan(number);
  return player.state.view.piles.find(({ id, seat }) => id === "gems:reserve" && seat === view.seat).pieces[0];
}

test("no frame to one browser holds the other's hidden card", async ({ browser, page, serve, sit }) => {
  const seed = "918273645";
  const host = await sit(page, await serve("gems", "--seats", "human,guest", "--seed", seed, "--listen", "127.0.0.1"));
  const link = await page.locator("dialog.invite input").inputValue();
  const guest = await sit(await browser.newPage(), link);
  await expect(page.locator("dialog.invite")).toHaveCount(0);

  const cards = [];
  for (const [player, level] of [
    [host, 3],
    [guest, 2],
  ]) {
    const id = await reserve(player, level);
    await expect(player.page.locator(`.side-panels [data-piece="${id}"]`)).toBeVisible();
    cards.push(player.piece(id));
  }
  // The guest comes back, both play on, and both scrub through the replay.
  await guest.page.reload();
  for (const player of [host, guest]) {
    await player.turn();
    for (const colour of player === host ? ["red", "red"] : ["blue", "blue"]) {
      await player.page.locator(`.table [data-word="${colour}"]`).click();
    }
    await player.key("give-take").click();
  }
  for (const player of [host, guest]) {
    await expect.poll(() => player.state.length).toBe(4);
    await expect(player.page.locator(".side-panels .item.back")).toHaveCount(1);
    await player.key("menu").click();
    await player.key("replay").click();
    await player.key("toggle").click();
    await expect(player.page.locator(".position")).toHaveText("4 / 4");
    await player.settle();
  }

  // The rulebook lists every kind of card, and says nothing of where one is.
  const mentions = (player, { id, kind }) =>
    player.received.filter(
      (frame) =>
        new RegExp(`\\b${id}\\b`).test(frame) || (!frame.startsWith('{"type":"rules"') && frame.includes(`"${kind}"`)),
    );
  expect(mentions(host, cards[0]).length).toBeGreaterThan(0);
  expect(mentions(guest, cards[1]).length).toBeGreaterThan(0);
  expect(mentions(guest, cards[0])).toEqual([]);
  expect(mentions(host, cards[1])).toEqual([]);
  expect(guest.received.filter((frame) => frame.includes(seed))).toEqual([]);
  await guest.page.close();
});

test("a shared screen is covered between turns", { tag: "@firefox" }, async ({ page, serve, sit }) => {
  const player = await sit(page, await serve("gems", "--seats", "human,human"));
  const id = await reserve(player, 1);
  await expect(page.locator("dialog.curtain")).toContainText("Pass the screen to seat 2");
  await expect(page.locator(".match")).toBeHidden();
  await player.give(() => page.getByText("I am ready").click());
  await expect(page.locator(".side-panels .item.back")).toHaveCount(1);
  expect(await page.content()).not.toMatch(new RegExp(`\\b${id}\\b`));
});
