// How long an exported site takes, for docs/performance.md. It measures and asserts no time:
// TIMING=1 TURNWRIGHT=../../target/release/turnwright npx playwright test site-timing

import { openBare, test } from "./sites.js";
import { expect } from "./support.js";

const RUNS = 5;
const GAMES = process.env.TIMING ? ["frontline", "skirmish", "gems", "connect_four"] : [];

async function median(measure) {
  const times = [];
  for (let run = 0; run < RUNS; run++) times.push(await measure(run));
  return Math.round(times.sort((a, b) => a - b)[RUNS >> 1]);
}

async function timed(act) {
  const began = performance.now();
  await act();
  return performance.now() - began;
}

for (const game of GAMES) {
  test(game, { tag: "@firefox" }, async ({ browser, browserName, publish, run }) => {
    /** Each visit is a first one, with nothing cached or saved. */
    const visit = async (act) => {
      const page = await browser.newPage();
      const time = await timed(() => act(page));
      await page.context().close();
      return time;
    };
    const address = publish(game);
    const opening = await median(() =>
      visit(async (page) => {
        await page.goto(address, { waitUntil: "commit" });
        await page.waitForFunction(() => document.querySelector('.match[aria-busy="false"] [data-key="hint"]'));
      }),
    );

    const match = [game, "--seed", "1", "--seats", "ai,ai"];
    publish(...match);
    let commands;
    const inBrowser = await median(() =>
      visit(async (page) => {
        await openBare(page, address, game);
        commands = await page.evaluate(async () => (await player.ending).length);
      }),
    );
    const inProgram = await median(() => timed(() => run(["play", ...match, "--text"])));
    expect(commands).toBeGreaterThan(0);
    console.log(
      `${browserName} ${game}: first command ${opening} ms; ${commands} commands ${inBrowser} ms, program ${inProgram} ms`,
    );
  });
}
