// Saves in the lobby, and a connection that dies in silence.

import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { expect, PROGRAM, test } from "./support.js";

test(
  "every save can be found, renamed, deleted and continued",
  { tag: "@firefox" },
  async ({ page, serve, sit }, info) => {
    const saves = info.outputPath("home/saves");
    const save = (game, names, commands = []) => {
      const requests = [
        ...commands.map((command) => ({ op: "do", command })),
        ...names.map((name) => ({ op: "save", path: `${saves}/${name}.save` })),
      ];
      execFileSync(PROGRAM, ["engine", game], { input: requests.map((each) => JSON.stringify(each)).join("\n") });
    };
    save("connect_four", ["oldest"], ["drop 3"]);
    const names = Array.from({ length: 14 }, (_, index) => `match-${index}`);
    save("tic_tac_toe", names);
    save("tic_tac_toe", ["won"], ["mark 0,0", "mark 1,0", "mark 0,1", "mark 1,1", "mark 0,2"]);

    const player = await sit(page, await serve());
    const rows = page.locator(".save-row");
    await expect(rows).toHaveCount(12);
    await expect(rows.first()).toContainText(/won · Round 3 · Seat 1 wins/);
    await expect(player.key("latest")).toBeInViewport();
    await player.key("more").click();
    await expect(rows).toHaveCount(16);

    await player.key("search").pressSequentially("CONNECT old");
    await expect(rows).toHaveCount(1);
    await player.key("search").fill("connect");
    await player.key("rename").click();
    await page.locator("dialog input").fill("won");
    await page.keyboard.press("Enter");
    await expect(page.locator(".notice")).toContainText("already");
    await page.locator("dialog input").fill("周末 <b>");
    await page.keyboard.press("Enter");
    await expect(page.locator(".notice")).toContainText("cannot have");
    await page.locator("dialog input").fill("周末");
    await page.keyboard.press("Enter");
    await expect(rows).toContainText(["周末"]);

    await player.key("search").fill("won");
    await expect(rows).toContainText(["Seat 1 wins"]);
    await player.key("delete").click();
    await page.locator("dialog .primary").click();
    await expect(rows).toHaveCount(0);
    expect(readdirSync(saves).filter((name) => !name.startsWith("match-"))).toEqual(["周末.save"]);
    await player.key("latest").click();
    await expect(page).toHaveTitle(/Tic-tac-toe/);
  },
);

test("a page that hears nothing connects again", async ({ page, serve, sit }) => {
  const cut = [];
  await page.clock.install();
  await page.routeWebSocket(/socket/, (socket) => {
    const [server, index] = [socket.connectToServer(), cut.push(false) - 1];
    server.onMessage((message) => cut[index] || socket.send(message));
    socket.onClose(() => cut[index] || server.close());
  });
  await sit(page, await serve("tic_tac_toe"));
  await expect(page).toHaveTitle(/Tic-tac-toe/);
  cut[0] = true;
  await page.clock.fastForward(21_000);
  await expect.poll(() => cut.length).toBe(2);
  await expect(page.locator(".offline[role=status]")).toBeHidden();
});

test("a failing autosave is told as that, until it works again", async ({ page, serve, sit }, info) => {
  mkdirSync(info.outputPath("home"), { recursive: true });
  writeFileSync(info.outputPath("home/saves"), "in the way");
  const player = await sit(page, await serve("tic_tac_toe", "--seats", "human,human"));
  await player.turn();
  await player.give(() => player.click("0,0"));
  await expect(page.locator(".trouble")).toContainText("The match is not being autosaved");
  await expect(page.locator("dialog")).toHaveCount(0);
  rmSync(info.outputPath("home/saves"));
  await player.give(() => player.click("1,1"));
  await expect(page.locator(".trouble")).toBeHidden();
  expect(readdirSync(info.outputPath("home/saves"))).toHaveLength(1);
});

test("several packs are installed at once", async ({ page, serve, sit, write }, info) => {
  const zips = ["Ash", "Birch"].map((name) => {
    const id = name.toLowerCase();
    const mod = write(id, { "mod.toml": `id = "${id}"\nname = "${name}"\nversion = "1.0.0"\ndepends = ["skirmish"]` });
    execFileSync(PROGRAM, ["mods", "pack", mod, "-o", info.outputPath(`${id}.zip`)], { stdio: "ignore" });
    return info.outputPath(`${id}.zip`);
  });
  const player = await sit(page, await serve());
  await expect(player.key("play")).toBeEnabled();
  await page.locator(".drop input").setInputFiles(zips);
  await expect(page.locator(".notice")).toHaveText("Installed Ash, Birch");
  await expect(page.locator(".add-on", { hasText: /Ash|Birch/ })).toHaveCount(2);
});

test("an updated mod keeps its old version, and each can be removed", async ({ page, serve, sit, write }, info) => {
  const env = { ...process.env, TURNWRIGHT_HOME: info.outputPath("home") };
  for (const version of ["1.0.0", "2.0.0"]) {
    const mod = write("ash", {
      "mod.toml": `id = "ash"\nname = "Ash"\nversion = "${version}"\ndepends = ["skirmish"]`,
    });
    execFileSync(PROGRAM, ["mods", "install", mod], { env });
  }
  const player = await sit(page, await serve());
  await player.key("ash").check();
  await player.settle();
  await player.key("installed").click();
  const rows = page.locator("dialog.installed .save-row");
  await expect(rows).toHaveText(["Ash 2.0.0", /Ash 1\.0\.0.*kept for old saves/]);
  for (const left of [1, 0]) {
    await rows.last().locator("button").click();
    await page.locator("dialog.confirm .primary").click();
    await expect(rows).toHaveCount(left);
  }
  await expect(player.key("ash")).toHaveCount(0);
  await expect(player.key("play")).toBeEnabled();
});

test("taking moves back past dice is a choice", async ({ page, serve, sit }) => {
  for (const isAllowed of [false, true]) {
    const player = await sit(page, await serve());
    await player.key("gems").click();
    await player.settle();
    await player.key("seat-2").selectOption("human");
    await player.key("rewind").setChecked(isAllowed);
    await player.key("play").click();
    await player.turn();
    const ask = { play: { command: "reserve_top 1" } };
    await page.evaluate(async (message) => (await import("/link.js")).request(message), {
      op: "at",
      state: player.state.number,
      ask,
    });
    await expect.poll(() => player.state.length).toBe(1);
    expect(player.state.no_undo === null).toBe(isAllowed);
  }
});

test("a guest's link is offered at every address", async ({ page, serve, sit }) => {
  // This machine may have only one.
  await page.routeWebSocket(/socket/, (socket) => {
    const more = '"other_origins":["http://second.invalid:1"]';
    socket.connectToServer().onMessage((text) => socket.send(text.replace('"other_origins":[]', more)));
  });
  await sit(page, await serve("tic_tac_toe", "--seats", "human,guest", "--listen", "127.0.0.1"));
  const links = page.locator("dialog.invite input");
  await expect(links).toHaveCount(2);
  const { hash } = new URL(await links.first().inputValue());
  await expect(links.last()).toHaveValue(`http://second.invalid:1/${hash}`);
});
