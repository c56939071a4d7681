// Pictures of every screen, for a person to look at: SCREENS=folder npx playwright test screens

import { expect, test } from "./support.js";

const SIZES = {
  desktop: { viewport: { width: 1360, height: 820 }, colorScheme: null },
  phone: { viewport: { width: 390, height: 800 }, hasTouch: true, isMobile: true, deviceScaleFactor: 2 },
};

/** Follows the hints until a state is worth a picture. */
async function playUntil(player, isDone) {
  while (!isDone(player.state) && !player.state.outcome) {
    await player.page.keyboard.press("h");
    await expect(player.page.locator(".give")).toBeVisible();
    await player.give(() => player.page.keyboard.press("Enter"));
  }
}

/** Points at something that can be struck, with whichever piece can. */
async function aim(player) {
  const { view } = player.state;
  for (const { id } of view.active ? [view] : view.pieces.filter(({ owner, ready }) => owner === 1 && ready)) {
    if (id) await player.page.keyboard.press("n");
    await player.settle();
    const [target] = await player.marked(".target.enemy");
    if (target) return player.hover(target).then(() => player.settle());
  }
}

const inRound = (round) => (state) => state.view.round >= round;
const SCENES = {
  skirmish: [["skirmish", "--scenario", "seize"], inRound(3)],
  fog: [["skirmish", "--scenario", "escort"], inRound(3)],
  legions: [["legions", "--scenario", "grand"], inRound(3)],
  lanes: [["lanes"], inRound(1)],
  deploying: [["lanes"], (state) => state.length > 4],
  gems: [["gems", "--seats", "human,ai,ai"], inRound(11)],
  tic_tac_toe: [["tic_tac_toe", "--seats", "human,random"], inRound(3)],
  breakthrough: [["breakthrough", "--seats", "human,random"], inRound(3)],
  connect_four: [["connect_four", "--seats", "human,random"], inRound(3)],
};

for (const [size, options] of Object.entries(process.env.SCREENS ? SIZES : {})) {
  test.describe(size, () => {
    test.use(options);
    const settings = `pace=0&language=${process.env.SCREENS_LANGUAGE ?? "en"}`;
    const shoot = async (page, name) => {
      await page.waitForTimeout(500);
      await page.screenshot({ path: `${process.env.SCREENS}/${size}-${name}.png`, animations: "disabled" });
    };

    test("lobby", async ({ page, serve, sit }) => {
      const player = await sit(page, await serve(), settings);
      await expect(player.key("play")).toBeEnabled();
      await shoot(page, "lobby");
    });

    test("dialogs", async ({ page, serve, sit, write }) => {
      const player = await sit(
        page,
        await serve("skirmish", "--mod", "skirmish-campaign", "--scenario", "ford"),
        settings,
      );
      await shoot(page, "dialogue");
      const edit = (text) =>
        write("rich", { "mod.toml": 'id = "rich"\nversion = "1.0.0"\ndepends = ["gems"]', "main.lua": text });
      await page.goto(await serve("gems", "--mod", edit("-- Nothing yet."), "--seats", "human,human,guest"));
      await shoot(page, "invite");
      await page.keyboard.press("Escape");
      edit('local tw = require("@turnwright")\n\ntw.patch("gems:game", { nubmers = { goal = 20 } })\n');
      await expect(page.locator("dialog.problems")).toBeVisible();
      await shoot(page, "problem");
      await player.give(() => edit("-- Nothing again."));
      for (const colour of ["red", "blue", "black"]) await page.locator(`.table [data-word="${colour}"]`).click();
      await shoot(page, "picking");
      await player.key("give-take").click();
      await shoot(page, "curtain");
    });

    test("workshop", async ({ page, serve, sit }) => {
      const player = await sit(page, await serve("skirmish", "--scenario", "seize", "--seed", "3"), settings);
      const open = (tab) => player.key(`tab-${tab}`).click();
      const take = async (name) => {
        await player.settle();
        await page.locator(".notice").evaluateAll((notices) => notices.map((notice) => notice.remove()));
        await shoot(page, `workshop-${name}`);
      };
      await player.turn();
      await playUntil(player, inRound(3));
      await player.key("workshop").click();
      await take("no-mod");
      await player.key("make-mod").click();
      await player.key("name").fill("storm");
      await take("make-mod");
      await player.give(() => player.key("named").click());
      if (size === "desktop") await aim(player);
      await page.waitForTimeout(400);
      await player.key("unit skirmish:captain attack").fill("22");
      await player.give(() => page.keyboard.press("Enter"));
      await page.mouse.move(0, 0);
      await take("numbers");
      for (const tab of ["why", "edits", "maps"]) await open(tab).then(() => take(tab));
      await player.key("layer-pieces").click();
      await take("pieces");
      await player.key("resize").click();
      await take("resize");
      await page.keyboard.press("Escape");
      await open("console");
      for (const line of ["a1.name, a1.hp", "game:damage(b1, 5)", "a1.atack"]) {
        await player.key("lua").fill(line);
        await page.keyboard.press("Enter");
      }
      await take("console");
      await player.key("close-workshop").click();
      await player.endTurn();
      for (const [name, selector] of Object.entries({
        hit: ".seat-1:text('damage from Archer')",
        move: ".seat-2:text('moves')",
      })) {
        await page.locator(`.log li${selector}`).last()[options.hasTouch ? "tap" : "click"]();
        await expect(page.locator('.why[aria-busy="false"]')).toBeVisible();
        await take(`why-${name}`);
        await player.key("close-workshop").click();
      }
      await page.keyboard.press("n");
      await player.key("why-attack").click();
      await take("why-number");
      await open("tests");
      await player.key("from-3").check();
      await player.key("keep").click();
      await player.key("name").fill("the keep is held");
      await player.key("named").click();
      await player.key("run-tests").click();
      await take("tests");
      await open("balance");
      await player.key("games").selectOption("20");
      await player.key("run-balance").click();
      await expect(page.locator(".balance iframe")).toBeVisible({ timeout: 200_000 });
      await take("balance");
    });

    for (const [name, [args, isDone]] of Object.entries(SCENES)) {
      test(name, async ({ page, serve, sit }) => {
        const player = await sit(page, await serve(...args, "--seed", "3"), settings);
        await player.turn();
        await playUntil(player, isDone);
        await aim(player);
        await shoot(page, name);
        await player.key("book").click();
        await shoot(page, `${name}-rules`);
        if (name !== "skirmish") return;
        await page.keyboard.press("Escape");
        await player.key("menu").click();
        await shoot(page, "menu");
        await player.key("resign").click();
        await player.give(() => page.locator("dialog.confirm .primary").click());
        await shoot(page, "ending");
        await player.key("replay").click();
        await shoot(page, "replay");
      });
    }
  });
}
