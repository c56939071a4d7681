// The same matches on every platform. This machine and WebAssembly always play. PLATFORMS names the others, by their
// scripts in .ci, which must have built them: `PLATFORMS="windows arm64"`. `.ci/platforms` does all of that.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { cpSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { openBare, test } from "./sites.js";
import { expect, PROGRAM, repository } from "./support.js";

const others = (process.env.PLATFORMS ?? "").split(" ").filter(Boolean);
const PROGRAMS = {
  here: [PROGRAM],
  ...Object.fromEntries(others.map((name) => [name, [repository(`.ci/${name}`), "run"]])),
};
const isGame = (manifest) => existsSync(manifest) && !readFileSync(manifest, "utf8").includes("depends");
const GAMES = readdirSync(repository("mods")).filter((id) => isGame(repository(`mods/${id}/mod.toml`)));
const ARITHMETIC = "arithmetic";

/** A hash of all that a save says of its match: the opening state, and each command with its events and its change. */
function hashOf(save) {
  const records = save.trim().split("\n").slice(1);
  // A `table` says where the mods are on that machine.
  const kept = records.map((line) => JSON.parse(line)[1]).filter((record) => !("table" in record));
  expect(JSON.stringify(kept.at(-1))).toContain('"type":"over"');
  return `${kept.length - 1} commands, ${createHash("sha256").update(JSON.stringify(kept)).digest("hex").slice(0, 16)}`;
}

for (const id of [...GAMES, ARITHMETIC]) {
  const tag = ["skirmish", ARITHMETIC].includes(id) ? ["@firefox"] : [];
  test(`${id} has the same hash everywhere`, { tag }, async ({ page, publish }, info) => {
    if (id === ARITHMETIC) cpSync(repository("tests/fixtures/arithmetic"), info.outputPath(id), { recursive: true });
    const match = [id, "--seed", "7", "--seats", "ai,random"];

    await openBare(page, publish(...match), id);
    const inBrowser = await page.evaluate(async () => {
      const ending = await player.ending;
      if (!ending.outcome) throw new Error(JSON.stringify(ending));
      const { ok: name } = await player.ask({ op: "save" });
      return (await player.ask({ op: "download_save", name })).ok;
    });
    const hashes = { wasm: hashOf(inBrowser) };
    for (const [name, [program, ...first]] of Object.entries(PROGRAMS)) {
      const options = { cwd: info.outputDir, env: { ...process.env, TURNWRIGHT_HOME: name }, input: "" };
      execFileSync(program, [...first, "play", ...match, "--text"], {
        ...options,
        stdio: ["pipe", "ignore", "inherit"],
      });
      const saves = readdirSync(info.outputPath(name, "saves"));
      expect(saves).toHaveLength(1);
      hashes[name] = hashOf(readFileSync(info.outputPath(name, "saves", saves[0]), "utf8"));
    }
    console.log(`${id}: ${hashes.here} (${Object.keys(hashes).join(", ")})`);
    expect(hashes).toEqual(Object.fromEntries(Object.keys(hashes).map((name) => [name, hashes.here])));
  });
}

test("in WebAssembly, a number too large for an integer does what it does on x86-64", async ({
  page,
  publish,
  write,
}) => {
  const mod = write("huge", {
    "mod.toml": 'id = "huge"\nversion = "1.0.0"\ndepends = ["tic_tac_toe"]',
    "main.lua": `require("@turnwright").on("turn_start", function(game)
      local huge = 1e19 * game.round
      game:log(string.format("%d [%s] %d", bit32.band(huge, 0xffffffff), ("abc"):sub(1, huge), huge))
    end)`,
  });
  await page.goto(publish(mod));
  await expect(page.locator(".log")).toContainText("0 [] -9223372036854775808");
});
