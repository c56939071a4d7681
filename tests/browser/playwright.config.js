import { execFileSync } from "node:child_process";

// Playwright's own browsers are not downloaded: CHROMIUM names one, or else it is found on the PATH.
const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();

export default {
  timeout: 240_000,
  expect: { timeout: 20_000 },
  workers: 1,
  reporter: "list",
  use: {
    actionTimeout: 20_000,
    viewport: { width: 1360, height: 820 },
    screenshot: "only-on-failure",
    launchOptions: { executablePath },
  },
};
