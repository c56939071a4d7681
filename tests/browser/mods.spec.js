// Editing, breaking and installing mods, and going on from a save.

import { execFileSync } from "node:child_process";
import { expect, PROGRAM, test } from "./support.js";

const MANIFEST = 'id = "zap"\nname = "Zap"\nversion = "1.2.3"\ndepends = ["skirmish"]';
const script = (body) => `local tw = require("@turnwright")
tw.ability("zap", { target = "enemy", range = 40, sight = false, cost = "free", apply = function(game, _, target)
	${body}
end })
tw.patch("skirmish:mage", { abilities = { add = { "zap" } } })
`;

async function zap(player) {
  const { pieces } = player.state.view;
  const [mage, victim] = [1, 2].map((seat) =>
    pieces.find(({ kind, owner }) => kind === "skirmish:mage" && owner === seat),
  );
  for (const key of ["Escape", "Escape"]) await player.page.keyboard.press(key);
  await player.select(mage.id);
  await player.key("verb-zap").click();
  const { length } = player.plays;
  await player.click(victim.cells[0]);
  await expect.poll(() => player.plays.length).toBe(length + 1);
  await player.settle();
  return victim.hp - player.piece(victim.id).hp;
}

test("an edit shows at once, and a broken one waits for its mending", async ({ page, serve, sit, write }) => {
  const edit = (body) => write("zap", { "main.lua": script(body) });
  write("zap", { "mod.toml": MANIFEST });
  const player = await sit(page, await serve("skirmish", "--mod", edit("game:damage(target, 1)")));
  await player.turn();
  expect(await zap(player)).toBe(1);

  await player.give(() => edit("game:damage(target, 2)"));
  await expect(page.locator(".notice")).toHaveText("Reloaded zap/main.lua");
  expect(await zap(player)).toBe(2);

  const overlay = page.locator("dialog.problems");
  edit("game:damage(target, ))");
  await expect(overlay.locator(".place")).toHaveText(/zap\/main.lua:3$/);
  await expect(overlay.locator(".culprit")).toContainText("game:damage(target, ))");
  await player.give(() => edit("error('no lightning today')"));
  await expect(overlay).toHaveCount(0);

  expect(await zap(player)).toBe(0);
  await expect(overlay).toContainText("no lightning today");
  await player.give(() => edit("game:damage(target, 3)"));
  await expect(overlay).toHaveCount(0);
  expect(await zap(player)).toBe(3);
  expect(player.state.length).toBe(3);

  const art = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 64 64"><circle cx="32" cy="32" r="20"/></svg>';
  await player.give(() => write("zap", { "art/zap.svg": art }));
  await expect(player.key("verb-zap").locator("img")).toHaveJSProperty("complete", true);
});

test("a dropped zip is installed, ticked, played, saved and continued", async ({ page, serve, sit, write }, info) => {
  const zip = info.outputPath("zap.zip");
  const mod = write("zap", {
    "mod.toml": MANIFEST,
    "main.lua": script("game:damage(target, 4)"),
    "locale/zh-CN.ftl": "ability-zap = 闪电",
  });
  execFileSync(PROGRAM, ["mods", "pack", mod, "-o", zip], { stdio: "ignore" });
  const player = await sit(page, await serve());
  await expect(player.key("play")).toBeEnabled();
  await player.drop(zip, ".lobby");
  await expect(page.locator(".add-on", { hasText: "Zap" })).toContainText(/1\.2\.3.*Needs Skirmish/);
  await player.key("zap").check();
  await player.settle();
  await player.key("play").click();
  await player.turn();
  await player.key("menu").click();
  await player.key("save").click();
  await expect(page.locator(".notice")).toHaveText("Saved as skirmish-1.save");
  expect(await zap(player)).toBe(4);

  await player.key("menu").click();
  await player.key("language").selectOption("zh-CN");
  await expect(player.key("verb-zap")).toContainText("闪电");
  await player.key("lobby").click();
  await player.give(() => page.locator(".save", { hasText: "skirmish-1" }).click());
  expect(player.state.length).toBe(0);
  expect(await zap(player)).toBe(4);
});

test("the menu reloads by hand", async ({ page, serve, sit }) => {
  const player = await sit(page, await serve("skirmish"));
  await player.turn();
  await player.key("menu").click();
  await player.key("reload").click();
  await expect(page.locator(".notice")).toHaveText("The rules are up to date.");
});
