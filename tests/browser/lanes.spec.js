// Lanes as a player meets it: the two sides, warnings, refusals, and heroes that share a position.

import { expect, test } from "./support.js";

const teams = (first, second) => ["lanes", "--option", `team_1=${first}`, "--option", `team_2=${second}`];

test("your side is marked, and a misplaced hero is warned of", { tag: "@firefox" }, async ({ page, serve, sit }) => {
  const player = await sit(page, await serve("lanes"));
  await player.turn();
  const own = page.locator(".territory.own");
  await expect(own).toHaveText("Your side");
  const box = await own.locator("path").boundingBox();
  await player.key("choice-warden").click();
  expect((await player.point("6"))[0]).toBeLessThan(box.x + box.width);

  await player.hover("0");
  await expect(page.locator(".guide")).toContainText("Has half its attack");
  await player.click("0");
  await expect(page.locator("dialog.confirm")).toContainText("Has half its attack");
  await page.locator("dialog.confirm footer button").first().click();
  await player.give(() => player.click("6"));
  await player.key("choice-lancer").click();
  await player.click("0");
  await player.give(() => page.locator("dialog.confirm .primary").click());
  expect(player.plays).toEqual([{ command: "deploy warden 6" }, { command: "deploy lancer 0" }]);
});

test("Auto asks first", async ({ page, serve, sit }) => {
  const player = await sit(page, await serve(...teams("stalker,", "warden,")));
  await player.turn();
  await player.key("verb-auto").click();
  await expect(page.locator("dialog.confirm")).toContainText("fight by itself");
  await page.keyboard.press("Escape");
  await expect(player.key("verb-auto")).not.toHaveAttribute("aria-pressed", "true");
  expect(player.plays).toEqual([]);
  await player.key("verb-auto").click();
  await player.give(() => page.locator("dialog.confirm .primary").click());
  expect(player.plays).toEqual([{ command: "auto" }]);
});

/** The middle of a piece on the screen. */
async function figure(page, id) {
  const box = await page.locator(`.piece[data-piece="${id}"] image`).first().boundingBox();
  return [box.x + box.width / 2, box.y + box.height / 2];
}

test("the front lane shields the back", async ({ page, serve, sit }) => {
  const player = await sit(page, await serve(...teams("stalker,", "warden@12,archer@18")));
  await player.turn();
  await player.settle();
  await page.mouse.move(...(await figure(page, "b2")));
  await expect(page.locator(".guide")).toHaveText("The front lane shields it");
});

test("each hero of a shared position can be picked", { tag: "@firefox" }, async ({ page, serve, sit }) => {
  const crowd = teams("stalker@0,herald@6", "warden@12,reaver@12,lancer@12");
  const player = await sit(page, await serve(...crowd));
  await player.turn();
  await player.settle();
  for (const id of ["b1", "b2", "b3"]) {
    await page.mouse.move(...(await figure(page, id)));
    await expect(page.locator(".meant")).toHaveAttribute("data-meant", id);
  }
  await player.give(async () => page.mouse.click(...(await figure(page, "b2"))));
  await player.settle();
  await page.mouse.move(...(await figure(page, "b1")));
  await page.keyboard.press("c");
  const next = await page.locator(".meant").getAttribute("data-meant");
  expect(next).not.toBe("b1");
  await page.keyboard.press("Enter");
  await expect.poll(() => player.plays.map(({ command }) => command)).toEqual(["strike a1 b2", `strike a2 ${next}`]);
});
