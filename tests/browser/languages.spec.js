// The page in the runtime's languages, and in one that only a mod brings.

import { expect, test } from "./support.js";

const RUSSIAN = `
-unit = { $case ->
    [genitive] мечника
   *[nominative] мечник
}
kind-guard = Страж
    .description = Брат { -unit(case: "genitive") }.
watch = { $p1 } стоит на посту { NUMBER($n1) } ч.
    .source = Guard a1 keeps watch for 3 hours.
greeting = Добро пожаловать
    .source = 欢迎
text-orders = Приказы

verb-end = Закончить ход
happened-step = { $piece } шагает на { $to }.
    .paid = { $piece } идёт на { $to } за { $cost }.
refusal-nothing-to-undo = нечего отменять
end =
    .idle = { $count ->
        [one] Может ходить { $count } фигура
        [few] Могут ходить { $count } фигуры
       *[many] Могут ходить { $count } фигур
    }
`;

/** An add-on with two guards against a spearman. */
const watch = (write, files) => [
  "skirmish",
  "--scenario",
  "watch",
  "--mod",
  write("watch", {
    "mod.toml": 'id = "watch"\nversion = "1.0.0"\ndepends = ["skirmish"]',
    "main.lua": `local tw = require("@turnwright")
      tw.unit("guard", { like = "skirmish:swordsman", name = "Guard" })
      tw.patch("skirmish:game", { panels = function()
        return { { title = "Orders", rows = { "欢迎", "Guard a2 keeps watch for 12 hours." } } }
      end })`,
    "scenarios.toml": `[watch]
      map = { width = 8, height = 6 }
      pieces = [
        { seat = 1, kind = "guard", at = "1,2" },
        { seat = 1, kind = "guard", at = "1,4" },
        { seat = 2, kind = "skirmish:spearman", at = "7,2" },
      ]`,
    ...files,
  }),
];

test("a language that a mod brings is chosen in the menu, and kept", async ({ page, serve, sit, write }) => {
  const player = await sit(page, await serve(...watch(write, { "locale/ru.ftl": RUSSIAN })));
  await player.turn();
  await player.select("a1");
  await player.give(() => player.click("2,3"));
  await expect(page.locator(".log li").last()).toHaveText("Guard moves to 2,3 (cost 2, 2 left).");

  await player.key("menu").click();
  await expect(player.key("language").locator("option")).toHaveText(["English", /中文/, "Русский"]);
  await player.give(() => player.key("language").selectOption("ru"));
  await player.settle();
  await page.keyboard.press("Escape");
  await expect(page.locator("html")).toHaveAttribute("lang", "ru");
  await expect(page.locator(".log li").last()).toHaveText("Страж идёт на 2,3 за 2.");
  await expect(page.locator(".panel > *")).toHaveText(["Приказы", "Добро пожаловать", "Страж стоит на посту 12 ч."]);
  await player.hover("1,4");
  await expect(page.locator(".inspector")).toContainText(/Страж.*Брат мечника\./);
  // What the mod leaves out stays in English.
  await expect(page.locator(".seats .round")).toHaveText("Round 1");

  await player.give(() => player.key("undo").click());
  await page.keyboard.press("z");
  await expect(page.locator(".notice")).toHaveText("Нечего отменять");

  await page.reload();
  await expect(player.key("end")).toContainText("Закончить ход");
  await player.key("end").click();
  await expect(page.locator("dialog.confirm h2")).toHaveText("Могут ходить 2 фигуры");
});

test("a guest gets the browser's language, and the host keeps its own", async ({
  browser,
  page,
  serve,
  sit,
  write,
}) => {
  const args = [...watch(write, { "locale/ru.ftl": RUSSIAN }), "--seats", "guest,human", "--listen", "127.0.0.1"];
  await sit(page, await serve(...args));
  const link = await page.locator("dialog.invite input").inputValue();
  const guest = await sit(await browser.newPage({ locale: "ru-RU" }), link);
  await guest.turn();
  await guest.select("a1");
  await guest.give(() => guest.click("2,2"));
  await expect(guest.page.locator(".log li").last()).toHaveText("Страж идёт на 2,2 за 1.");
  await expect(page.locator(".log li").last()).toHaveText("Guard moves to 2,2 (cost 1, 3 left).");
  await guest.page.close();
});

test("the lobby, a match and its save are in Chinese", async ({ page, serve, sit }) => {
  const player = await sit(page, await serve());
  await expect(player.key("play")).toBeEnabled();
  await player.key("language").selectOption("zh-CN");
  await expect(player.key("tic_tac_toe")).toContainText("井字棋");
  await player.key("tic_tac_toe").click();
  await player.settle();
  await expect(player.key("seat-1").locator(":checked")).toHaveText("玩家");
  await player.key("play").click();
  await player.turn();
  await expect(page.locator(".titles > *")).toHaveText(["井字棋", "将三个记号连成一线。"]);
  await player.give(() => player.click("1,1"));
  await player.key("menu").click();
  await player.key("lobby").click();
  await expect(page.locator(".save strong")).toHaveText("井字棋");
});

test("an edited translation shows at once, in a graph's captions too", async ({ page, serve, sit, write }) => {
  write("hall", {
    "mod.toml": 'id = "hall"\nversion = "1.0.0"',
    "hall.json": JSON.stringify({ positions: [{ id: 1, lane: "porch" }], links: [] }),
    "main.lua": `local tw = require("@turnwright")
      tw.game({ order = "seats", rounds = 3 })
      tw.scenario("hall", { map = "hall.json" })
      tw.command("knock", { apply = function() end })`,
  });
  const edit = (text) => write("hall", { "locale/de.ftl": `text-porch = ${text}` });
  const player = await sit(page, await serve(edit("Vorbau")), "pace=0&language=de");
  await player.turn();
  await expect(page.locator(".caption")).toHaveText("Vorbau");
  await player.give(() => edit("Veranda"));
  await expect(page.locator(".caption")).toHaveText("Veranda");
});

test("a language that is chosen during a replay closes it", async ({ page, serve, sit }) => {
  const player = await sit(page, await serve("tic_tac_toe", "--seats", "human,human"));
  await player.turn();
  await player.give(() => player.click("1,1"));
  await player.key("menu").click();
  await player.key("replay").click();
  await expect(page.locator(".world .piece")).toHaveCount(0);
  await player.key("menu").click();
  await player.give(() => player.key("language").selectOption("zh-CN"));
  await expect(page.locator("dialog.menu h2")).toHaveText("菜单");
  await expect(page.locator(".world .piece")).toHaveCount(1);
  await expect(page.locator(".log")).toContainText("1 号位");
});
