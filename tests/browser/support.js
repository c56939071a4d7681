// What the tests share: a server with a home of its own, and a player's hands.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { test as base, expect } from "@playwright/test";

export { expect };

export const repository = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
export const PROGRAM = process.env.TURNWRIGHT ?? repository("target/debug/turnwright");

export const test = base.extend({
  /** Runs `turnwright play` with some arguments, and gives the address that it prints. */
  serve: async ({ browserName: _ }, use, info) => {
    const servers = [];
    await use(async (...args) => {
      const env = { ...process.env, TURNWRIGHT_HOME: info.outputPath("home") };
      const server = spawn(PROGRAM, ["play", "--no-open", "--port", "0", ...args], { env });
      servers.push(server);
      let complaints = "";
      server.stderr.on("data", (data) => {
        complaints += data;
      });
      const ended = once(server, "close").then(() => []);
      const [address] = await Promise.race([once(createInterface(server.stdout), "line"), ended]);
      expect(address ?? complaints).toMatch(/^http:/);
      return address;
    });
    for (const server of servers) server.kill();
  },

  /** Makes a player of a page. The test fails if the page throws, or logs an error. */
  sit: async ({ browserName }, use) => {
    const errors = [];
    await use(async (page, address, settings = "pace=0") => {
      page.on("pageerror", (error) => errors.push(error.stack));
      page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
      await page.addInitScript((text) => {
        // Firefox runs this in the blank page too, and every browser in a sandboxed frame. Neither has storage.
        if (location.protocol === "http:" && window === top)
          localStorage.setItem("settings", localStorage.getItem("settings") ?? text);
      }, settings);
      const player = new Player(page, address);
      await player.listenFromWithin(browserName === "firefox");
      await page.goto(address);
      return player;
    });
    expect(errors).toEqual([]);
  },

  /** Writes a file of a mod in the test's own folder, and gives the mod's path. */
  write: async ({ browserName: _ }, use, info) => {
    await use((id, files) => {
      for (const [name, text] of Object.entries(files)) {
        const path = info.outputPath(join(id, name));
        mkdirSync(dirname(path), { recursive: true });
        writeFileSync(path, text);
      }
      return info.outputPath(id);
    });
  },
});

/** By page, since a test may seat one player after another at it. */
const lastPlayers = new WeakMap();

class Player {
  /** Every message to the page, as text, and every one from it. */
  received = [];
  sent = [];

  constructor(page, address) {
    this.page = page;
    this.address = address;
    page.on("websocket", (socket) => {
      socket.on("framereceived", ({ payload }) => this.received.push(payload));
      socket.on("framesent", ({ payload }) => typeof payload === "string" && this.sent.push(JSON.parse(payload)));
    });
  }

  /** Playwright hears nothing of a site's worker, nor of WebSockets in Firefox, so the page itself tells it. */
  async listenFromWithin(tellsOfSockets) {
    const { page } = this;
    const isListening = lastPlayers.has(page);
    lastPlayers.set(page, this);
    if (isListening) return;
    await page.exposeFunction("frameReceived", (text) => void lastPlayers.get(page).received.push(text));
    await page.exposeFunction("frameSent", (text) => void lastPlayers.get(page).sent.push(JSON.parse(text)));
    await this.page.addInitScript((tellsOfSockets) => {
      window.Worker = class extends Worker {
        constructor(...args) {
          super(...args);
          this.addEventListener("message", ({ data }) => {
            for (const text of data.pushes ?? []) window.frameReceived(text);
          });
        }

        postMessage(data) {
          if (typeof data === "string") window.frameSent(data);
          super.postMessage(data);
        }
      };
      if (!tellsOfSockets) return;
      window.WebSocket = class extends WebSocket {
        constructor(...args) {
          super(...args);
          this.addEventListener("message", ({ data }) => window.frameReceived(data));
        }

        send(data) {
          if (typeof data === "string") window.frameSent(data);
          super.send(data);
        }
      };
    }, tellsOfSockets);
  }

  /** Loads the page again, and waits for this player's turn. */
  async reload() {
    await this.page.goto("about:blank");
    Object.assign(this, { received: [], sent: [] });
    await this.page.goto(this.address);
    return this.turn();
  }

  get state() {
    return JSON.parse(this.received.findLast((text) => text.startsWith('{"type":"state"')) ?? "null");
  }

  get plays() {
    return this.sent.flatMap((request) => request.ask?.play ?? []);
  }

  piece(id) {
    return this.state.view.pieces.find((piece) => piece.id === id);
  }

  key(key) {
    return this.page.locator(`[data-key="${key}"]`);
  }

  /** Waits until the page shows the latest state, and it is this player's turn or the end. */
  async turn(after = 0) {
    const isDue = async () => {
      const { state } = this;
      if (!state || state.number <= after || (state.offers.length === 0 && !state.outcome)) return false;
      return (await this.page.locator(`.match[data-state="${state.number}"][aria-busy="false"]`).count()) === 1;
    };
    await expect.poll(isDue, { intervals: [15], timeout: 60_000 }).toBe(true);
    return this.state;
  }

  /** Does something that gives a command, and waits for the next turn. */
  async give(act) {
    const { number } = this.state;
    await act();
    return this.turn(number);
  }

  /** The middle of a cell on the screen. On a grid it is worked out here, apart from the client's own sums. */
  async point(cell) {
    if ((await this.page.locator(".world.raised").count()) > 0) {
      // In the isometric view it is where a piece's base or the cell's mark was drawn.
      const drawn = `.piece[data-cell="${cell}"] .base, .world :is(.reach, .target, .link)[data-cell="${cell}"]`;
      return this.page
        .locator(drawn)
        .last()
        .evaluate((mark) => {
          const { x, y, width, height } = (mark.querySelector(".part-hidden") ?? mark).getBoundingClientRect();
          return [x + width / 2, y + height / 2];
        });
    }
    if (!cell.includes(",")) {
      const box = await this.page.locator(`.world path[data-cell="${cell}"]`).first().boundingBox();
      return [box.x + box.width / 2, box.y + box.height / 2];
    }
    this.board ??= JSON.parse(this.received.findLast((text) => text.includes('"board":{'))).view.board;
    const { topology, width, terrain } = this.board;
    const centre = (x, y) => {
      const shift = (line) => (topology.includes(line % 2 ? "odd" : "even") ? 0.5 : 0);
      if (topology.endsWith("-r")) return [x + 0.5 + shift(y), y * 0.75 + 0.5];
      return topology.endsWith("-q") ? [x * 0.75 + 0.5, y + 0.5 + shift(x)] : [x + 0.5, y + 0.5];
    };
    const all = terrain.flatMap((each, index) =>
      each === null ? [] : [centre(index % width, Math.floor(index / width))],
    );
    const [across, down] = [0, 1].map((axis) => Math.max(...all.map((each) => each[axis])) + 0.5);
    const [x, y] = centre(...cell.split(",").map(Number));
    const box = await this.page.locator(".world").boundingBox();
    return [box.x + (box.width * x) / across, box.y + (box.height * y) / down];
  }

  async hover(cell) {
    await this.page.mouse.move(...(await this.point(cell)));
  }

  async click(cell) {
    await this.page.mouse.click(...(await this.point(cell)));
  }

  /** Drops a file on a part of the page. */
  async drop(path, selector) {
    const dataTransfer = await this.page.evaluateHandle(
      ([name, bytes]) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([new Uint8Array(bytes)], name));
        return transfer;
      },
      [basename(path), [...readFileSync(path)]],
    );
    await this.page.dispatchEvent(selector, "drop", { dataTransfer });
  }

  /** The cells that have a mark. */
  marked(selector) {
    return this.page.locator(`.world ${selector}`).evaluateAll((marks) => marks.map((mark) => mark.dataset.cell));
  }

  /** Clicks a piece, and waits for what it can do. */
  async select(id) {
    const asked = this.sent.length;
    await this.click(this.piece(id).cells[0]);
    await expect.poll(() => this.sent.slice(asked).some((request) => request.ask?.piece === id)).toBe(true);
    await this.settle();
  }

  /** Waits until every request has been answered and drawn. */
  async settle() {
    const isAnswered = () =>
      this.received.some((text) => text.startsWith(`{"type":"reply","id":${this.sent.at(-1).id},`));
    const isQuiet = () => this.page.evaluate(() => new Promise(requestAnimationFrame)).then(isAnswered);
    await expect.poll(isQuiet, { intervals: [10] }).toBe(true);
    await this.page.evaluate(() => new Promise(requestAnimationFrame));
  }

  async endTurn() {
    const { number } = this.state;
    await this.key("end").click();
    const confirm = this.page.locator("dialog.confirm .primary");
    if (await confirm.isVisible()) await confirm.click();
    return this.turn(number);
  }
}
