import { execFileSync } from "node:child_process";

// Playwright's own browsers are not downloaded: CHROMIUM and FIREFOX name them, or else they are found on the PATH.
const found = (...names) =>
  execFileSync("sh", ["-c", `${names.map((name) => `command -v ${name}`).join(" || ")} || echo ${names[0]}`], {
    encoding: "utf8",
  }).trim();

export default {
  timeout: 240_000,
  expect: { timeout: 20_000 },
  workers: 1,
  reporter: "list",
  use: {
    actionTimeout: 20_000,
    viewport: { width: 1360, height: 820 },
    screenshot: "only-on-failure",
  },
  projects: [
    { name: "chromium", use: { launchOptions: { executablePath: process.env.CHROMIUM ?? found("chromium") } } },
    {
      name: "firefox",
      grep: /@firefox/,
      // This channel drives an ordinary Firefox, through WebDriver BiDi. Playwright stays at 1.64 because later
      // versions send `emulation.setMediaFeaturesOverride`, which Firefox ESR 153 does not know.
      use: {
        browserName: "firefox",
        channel: "moz-firefox",
        launchOptions: { executablePath: process.env.FIREFOX ?? found("firefox-esr", "firefox") },
      },
    },
  ],
};
