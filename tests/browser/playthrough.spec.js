// Each bundled game to its end by its hints, with pictures for a person to look at:
// SCREENS=folder npx playwright test playthrough

import { expect, test } from "./support.js";

const PHONE = { hasTouch: true, isMobile: true };
const SIZES = {
  desktop: { viewport: { width: 1360, height: 820 } },
  upright: { viewport: { width: 390, height: 800 }, ...PHONE },
  sideways: { viewport: { width: 800, height: 390 }, ...PHONE },
};
/** Each with the round that counts as its middle. */
const GAMES = { skirmish: 3, legions: 3, lanes: 2, gems: 12, frontline: 6, citadel: 2 };

for (const [size, options] of Object.entries(process.env.SCREENS ? SIZES : {})) {
  test.describe(size, () => {
    test.use(options);
    for (const [game, middle] of Object.entries(GAMES)) {
      test(game, async ({ page, serve, sit }) => {
        test.setTimeout(600_000);
        const player = await sit(page, await serve(game, "--seats", "human,random", "--seed", "3"));
        const press = (button) => (options.hasTouch ? button.tap() : button.click());
        const shoot = async (name) => {
          await page.waitForTimeout(300);
          await page.screenshot({ path: `${process.env.SCREENS}/${size}-${game}-${name}.png`, animations: "disabled" });
        };
        // A player says yes to what a hint has led to.
        await page.evaluate(() => {
          const agree = () => document.querySelector("dialog:is(.confirm, .dialogue) .primary")?.click();
          new MutationObserver(agree).observe(document.body, { childList: true });
        });
        await player.turn();
        await shoot("start");
        let hasMiddle = false;
        while (!player.state.outcome) {
          await press(player.key("hint"));
          await expect(page.locator(".give")).toBeInViewport({ ratio: 0.9 });
          if (!hasMiddle && player.state.view.round >= middle) {
            hasMiddle = true;
            await shoot("middle");
          }
          await player.give(() => press(page.locator(".give")));
        }
        await expect(page.locator("dialog.ending")).toBeVisible();
        await shoot("result");
        console.log(`${size} ${game}: ${player.plays.length} commands, ${player.state.view.round} rounds`);
      });
    }
  });
}
