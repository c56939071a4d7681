// What the tests of exported sites share: exporting, a plain file server, and a line to the player with no page.

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { test as base, PROGRAM } from "./support.js";

/** No more than any file server knows. In particular it knows nothing of WebAssembly. */
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

export const test = base.extend({
  /** Runs the program in the test's own folder, and gives what it prints. */
  run: async ({ browserName: _ }, use, info) => {
    mkdirSync(info.outputDir, { recursive: true });
    const env = { ...process.env, TURNWRIGHT_HOME: info.outputPath("home") };
    await use((args, input = "") => execFileSync(PROGRAM, args, { cwd: info.outputDir, env, input, encoding: "utf8" }));
  },

  /** The address of a server of the test's own folder. */
  files: async ({ browserName: _ }, use, info) => {
    const server = createServer(async ({ url }, response) => {
      const path = new URL(url, "http://localhost").pathname.replace(/\/$/, "/index.html");
      const bytes = await readFile(join(info.outputDir, path)).catch(() => undefined);
      response.writeHead(bytes ? 200 : 404, { "content-type": TYPES[extname(path)] ?? "application/octet-stream" });
      response.end(bytes);
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    await use(`http://127.0.0.1:${server.address().port}`);
    server.closeAllConnections();
    server.close();
  },

  /** Exports a game into a subfolder of that server, and gives its address. */
  publish: async ({ run, files }, use) => {
    await use((...args) => {
      run(["export", ...args, "-o", "games/mine"]);
      return `${files}/games/mine/`;
    });
  },
});

/**
 * Opens a site's worker with nothing to draw, which is much quicker. In the page, `player.ask(request, file)` then gives
 * the reply, `player.state` is the last state, and `player.ending` settles with the match.
 */
export async function openBare(page, address, game) {
  const folder = (await (await fetch(address)).text()).match(/turnwright-[0-9a-f]+/)[0];
  await page.goto(`${address}${folder}/logo.svg`);
  await page.evaluate(async (game) => {
    const worker = new Worker("site/game.js", { type: "module" });
    const [ending, welcome, waiting] = [Promise.withResolvers(), Promise.withResolvers(), []];
    const ask = (request, file) => {
      const text = JSON.stringify({ id: waiting.length, ...request });
      worker.postMessage(file ? new Blob([text, "\n", file]) : text);
      return new Promise((resolve) => waiting.push(resolve));
    };
    window.player = { ask, ending: ending.promise };
    worker.onmessage = ({ data }) => {
      if (data.stopped) for (const resolve of [...waiting, ending.resolve, welcome.resolve]) resolve(data);
      for (const push of (data.pushes ?? []).map((text) => JSON.parse(text))) {
        if (push.type === "reply") waiting[push.id](push);
        if (push.type === "welcome") welcome.resolve();
        if (push.outcome || push.broken || push.type === "unopened") ending.resolve(push);
        if (push.type !== "state") continue;
        window.player.state = push;
        ask({ op: "shown", state: push.number });
      }
    };
    worker.postMessage({ game, languages: [], lobby: false });
    await welcome.promise;
  }, game);
}
