// What forecasts, cards, the log and the result tell a player, and what they keep to themselves.

import { expect, test } from "./support.js";

/** A hero between a thorny hedgehog and a weak rat. */
const thicket = (write) =>
  write("thicket", {
    "mod.toml": 'id = "thicket"\nversion = "1.0.0"',
    "main.lua": `local tw = require("@turnwright")
      tw.variable("spines", { default = 0 })
      tw.variable("ledger", { default = 7, shown = false })
      tw.variable("rival")
      tw.variable("points", { on = "seat", default = 0 })
      tw.variable("weather", { on = "match", default = "fair" })
      tw.variable("turns_seen", { on = "seat", default = 3, shown = false })
      tw.unit("hero", { max_hp = 20, move = 1, abilities = { "hit", "volley" } })
      tw.unit("hedgehog", { max_hp = 40 })
      tw.unit("rat", { max_hp = 6 })
      tw.ability("hit", { target = "enemy", range = 1, apply = function(game, user, target)
        game:log(\`{user} lunges at {target}.\`)
        game:set(user, "rival", target)
        game:damage(target, 15, { by = user })
        game:add(user.owner, "points", 8)
        if target.kind == "thicket:hedgehog" then
          game:add(target, "spines", -2)
          game:damage(user, 3, { by = target, cause = "thorns" })
        end
      end })
      tw.ability("volley", {
        target = "word",
        options = function() return { "thicket:rat", "thicket:hedgehog" } end,
        apply = function(game, user, kind)
          for _, enemy in game:enemies(user) do
            if enemy.kind == kind then game:damage(enemy, 4, { by = user }) end
          end
        end,
      })
      tw.game({ order = "sides", rounds = 1, map = { width = 5, height = 3 }, pieces = {
        { kind = "hero", seat = 1, at = "1,1" }, { kind = "hedgehog", seat = 2, at = "2,1" },
        { kind = "rat", seat = 2, at = "0,1" }, { kind = "rat", seat = 2, at = "4,1" } } })`,
  });

const IDS = /\b[abn]\d+\b|[a-z]:[a-z]/;

test("a forecast gives the whole blow, its causes and its variables", async ({ page, serve, sit, write }) => {
  const player = await sit(page, await serve(thicket(write)));
  await player.turn();
  await player.select("a1");
  await player.hover("0,1");
  await expect(page.locator('[data-party="b2"] b')).toHaveText("15damage");
  await expect(page.locator(".label")).toHaveText("15");
  await expect(page.locator('[data-party="a1"] .tag')).toHaveText(["No counterattack"]);
  await player.hover("2,1");
  await expect(page.locator('[data-party="a1"] .tag')).toHaveText(["Hurt by: Thorns"]);
  await expect(page.locator('[data-party="b1"] .tag')).toHaveText(["Spines −2"]);
  await player.key("verb-volley").click();
  await player.key("choice-thicket:rat").hover();
  await expect(page.locator(".label")).toHaveText(["4", "4"]);
  await expect(page.locator(".forecast h3")).toHaveText("Volley");
});

test("variables show at their defaults, and bookkeeping and ids never do", async ({ page, serve, sit, write }) => {
  const player = await sit(page, await serve(thicket(write), "--seats", "human,human"));
  await player.turn();
  await player.select("a1");
  await expect(page.locator(".stats dt")).toHaveText(["Move", "Spines"]);
  await expect(page.locator(".side-panels .item")).toHaveText(["Weather: Fair", "Points0", "Points0"]);
  await player.hover("4,1");
  await expect(page.locator(".guide")).toContainText("Rat is at distance 3 from Hero");
  await player.give(() => player.click("2,1"));
  await player.hover("1,1");
  await expect(page.locator(".inspector")).toContainText("RivalHedgehog");
  await page.getByText("Hedgehog takes 15 damage from Hero").hover();
  await expect(page.locator(".meant")).toHaveAttribute("data-meant", "b1");
  await expect(page.locator(".log")).toContainText("Hero lunges at Hedgehog.");
  await player.endTurn();
  await player.endTurn();
  await expect(page.locator(".scores li")).toHaveText(["1Seat 18", "2Seat 20"]);
  expect(await page.locator("body").innerText()).not.toMatch(IDS);
});

for (const name of ["gems", "legions", "lanes", "skirmish"]) {
  test(`${name} shows no id`, async ({ page, serve, sit }) => {
    const player = await sit(page, await serve(name, "--seats", "human,random", "--seed", "3"));
    await player.turn();
    for (let commands = 0; commands < 8; commands++) {
      await page.keyboard.press("h");
      await expect(page.locator(".give")).toBeVisible();
      expect(await page.locator("body").innerText()).not.toMatch(IDS);
      await player.give(() => page.keyboard.press("Enter"));
    }
  });
}

test("Chinese has no gaps where the ids were", async ({ page, serve, sit }) => {
  const player = await sit(page, await serve("skirmish", "--scenario", "seize"), "pace=0&language=zh-CN");
  await player.turn();
  await page.keyboard.press("n");
  await expect(page.locator(".reach").first()).toBeVisible();
  const [cell] = await player.marked(".reach");
  await player.give(() => player.click(cell));
  await expect(page.locator(".log li").last()).toHaveText(/^\p{Script=Han}+移动到 /u);
});
