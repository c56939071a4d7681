// Measures, and asserts no time: MEASURE=1 npx playwright test speed

import { test } from "./support.js";

const summary = (times) => {
  const at = (share) => times.toSorted((a, b) => a - b)[Math.floor(share * (times.length - 1))].toFixed(1);
  return `median ${at(0.5)} ms, 95th percentile ${at(0.95)} ms, of ${times.length}`;
};

for (const hasHeights of [false, true])
  test(`a 64 by 64 map with 200 pieces${hasHeights ? ", and heights" : ""}`, async ({ page, serve, sit, write }) => {
    test.skip(!process.env.MEASURE, "a measurement");
    const kinds = ["swordsman", "archer", "rider", "mage", "axeman"];
    const pieces = Array.from({ length: 200 }, (_, index) => {
      const at = `${12 + 2 * (index % 20)},${17 + 3 * Math.floor(index / 20)}`;
      return `{ seat = ${index % 20 < 10 ? 1 : 2}, kind = "skirmish:${kinds[index % 5]}", at = "${at}" }`;
    });
    const rows = Array.from({ length: 64 }, (_, y) =>
      Array.from({ length: 64 }, (_, x) => "PPPFPPHPP"[(x * x + y * 7) % 9]).join(""),
    );
    const heights = rows.map((row, y) =>
      [...row].map((_, x) => Math.round(2 + Math.sin(x / 3) + Math.sin(y / 2))).join(""),
    );
    const mod = write("vast", {
      "mod.toml": 'id = "vast"\nversion = "1.0.0"\ndepends = ["skirmish"]',
      "vast.txt": ["64 64", ...rows, ...(hasHeights ? ["", "elevation", ...heights] : [])].join("\n"),
      "scenarios.toml": `[vast]\nmap = "vast.txt"\npieces = [${pieces.join(",")}]`,
    });
    const player = await sit(page, await serve("skirmish", "--mod", mod, "--scenario", "vast"));
    await player.turn();
    await player.select(player.state.view.pieces.find(({ cells }) => cells[0] === "28,32").id);
    await page.waitForTimeout(1000);

    // From the event to the end of the layout that it causes.
    await page.evaluate(() => {
      window.hovers = [];
      let start;
      addEventListener(
        "pointermove",
        () => {
          start = performance.now();
        },
        true,
      );
      addEventListener("pointermove", () => document.body.offsetWidth && window.hovers.push(performance.now() - start));
    });
    for (let step = 0; step < 150; step++) await page.mouse.move(340 + 40 * (step % 9), 270 + 40 * (step % 7));
    console.log(`hover: ${summary(await page.evaluate(() => window.hovers))}`);

    await page.mouse.move(500, 400);
    await page.mouse.down();
    const frames = await page.evaluate(async () => {
      const times = [];
      for (let step = 0; step <= 300; step++) {
        const at = { clientX: 500 + 450 * Math.sin(step / 25), clientY: 400 + 350 * Math.sin(step / 40) };
        document.querySelector(".board").dispatchEvent(new PointerEvent("pointermove", { pointerId: 1, ...at }));
        times.push([await new Promise(requestAnimationFrame), document.querySelector(".world").style.transform]);
      }
      if (new Set(times.map((time) => time[1])).size < 200) throw new Error("the board did not pan");
      return times.slice(1).map(([time], index) => time - times[index][0]);
    });
    console.log(`frames while panning: ${summary(frames)}`);
  });
