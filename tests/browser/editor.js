// An editor's side of `turnwright debug`, on the protocol's own client library.

import { spawnSync } from "node:child_process";
import { DebugClient } from "@vscode/debugadapter-testsupport";
import { test as base, expect, PROGRAM } from "./support.js";

const PATIENCE = 60_000;
const THREAD = { threadId: 1 };

export const test = base.extend({
  /** The environment of the program, with a home of the test's own. */
  env: ({ browserName: _ }, use, info) => use({ ...process.env, TURNWRIGHT_HOME: info.outputPath("home") }),

  /** Runs the program to its end, and gives its status and what it wrote. */
  run: ({ env }, use) => use((args, input = "") => spawnSync(PROGRAM, args, { env, input, encoding: "utf8" })),

  /** Starts the debugger, and gives an editor that has greeted it. The test fails if the debugger does. */
  open: async ({ env }, use) => {
    const editors = [];
    await use(async (abilities = {}) => {
      const editor = new Editor(env);
      editors.push(editor);
      await editor.start();
      const greeting = { adapterID: "turnwright", supportsVariableType: true, ...abilities };
      editor.capabilities = await editor.ask("initialize", greeting);
      return editor;
    });
    for (const editor of editors) await editor.close();
  },
});

/**
 * @typedef {import("@vscode/debugprotocol").DebugProtocol.SourceBreakpoint} SourceBreakpoint
 * @typedef {import("@vscode/debugprotocol").DebugProtocol.StackFrame} StackFrame
 * @typedef {import("@vscode/debugprotocol").DebugProtocol.Variable} Variable
 * @typedef {{ reason: string, text?: string, hitBreakpointIds?: number[], frames: StackFrame[], line?: number }} Stop
 *   Why a run has stopped, and where. Its reason is "terminated" if it has ended.
 */

class Editor extends DebugClient {
  /** All that has been written to the debug console. */
  console = "";
  /** The debugger's standard error, which has the message of a panic. */
  complaints = "";

  /** @param {NodeJS.ProcessEnv} env */
  constructor(env) {
    super(PROGRAM, "debug", "turnwright", { env });
    this.on("output", ({ body }) => {
      this.console += body.output;
    });
    this.on("exited", ({ body }) => {
      this.exitCode = body.exitCode;
    });
  }

  async start() {
    await super.start();
    this._adapterProcess.stderr.on("data", (data) => {
      this.complaints += data;
    });
  }

  /**
   * Sends a request, and gives the body of its response.
   * @param {string} command
   * @param {object} [args]
   */
  async ask(command, args) {
    return (await this.send(command, args)).body;
  }

  /**
   * Says what to debug. Nothing runs until `go("configurationDone")`.
   * @param {{ request?: string }} configuration
   */
  async prepare(configuration) {
    const ready = new Promise((resolve) => this.once("initialized", resolve));
    await this.ask(configuration.request ?? "launch", configuration);
    await ready;
  }

  /**
   * Replaces the breakpoints of a file, and gives them as they are placed.
   * @param {string} path
   * @param {(number | SourceBreakpoint)[]} wanted
   */
  async breakAt(path, ...wanted) {
    const breakpoints = wanted.map((each) => (typeof each === "number" ? { line: each } : each));
    return (await this.ask("setBreakpoints", { source: { path }, breakpoints })).breakpoints;
  }

  /**
   * Sends a request that sets the run going, and waits for where that leads.
   * @param {string} command
   * @param {object} [args]
   */
  go(command, args = THREAD) {
    return this.after(() => this.ask(command, args));
  }

  /**
   * @param {() => unknown} cause
   * @returns {Promise<Stop>}
   */
  async after(cause) {
    const next = new Promise((resolve, reject) => {
      const timer = setTimeout(() => reject(new Error(`the run neither stops nor ends:\n${this.console}`)), PATIENCE);
      for (const name of ["stopped", "terminated"]) {
        this.removeAllListeners(name).once(name, (event) => {
          clearTimeout(timer);
          resolve(event);
        });
      }
    });
    const [{ event, body }] = await Promise.all([next, cause()]);
    if (event === "terminated") return { reason: event, frames: [] };
    this.frames = (await this.ask("stackTrace", THREAD)).stackFrames;
    return { ...body, frames: this.frames, line: this.frames[0].line };
  }

  /** What is running. */
  async title() {
    return (await this.ask("threads")).threads[0].name;
  }

  /**
   * @param {string} expression
   * @param {number} frame 0 for the innermost
   */
  async value(expression, frame = 0) {
    return (await this.ask("evaluate", { expression, frameId: this.frames[frame].id, context: "watch" })).result;
  }

  /**
   * The variables of a scope of the innermost function, or of one that lies within it, by their names.
   * @param {string[]} path such as "Locals", "target"
   * @returns {Promise<Record<string, Variable>>}
   */
  async variables(...path) {
    const byName = (all) => Object.fromEntries(all.map((each) => [each.name, each]));
    let level = byName((await this.ask("scopes", { frameId: this.frames[0].id })).scopes);
    for (const name of path) {
      level = byName((await this.ask("variables", { variablesReference: level[name].variablesReference })).variables);
    }
    return level;
  }

  /** Opens every variable, as far down as a piece's fields. */
  async lookAtEverything() {
    for (const scope of Object.keys(await this.variables())) {
      for (const { variablesReference } of Object.values(await this.variables(scope))) {
        if (variablesReference > 0) await this.ask("variables", { variablesReference });
      }
    }
  }

  /** Leaves. The debugger must then end by itself, and without an error. */
  async close() {
    const adapter = this._adapterProcess;
    try {
      expect(adapter.exitCode, this.complaints).toBe(null);
      await this.ask("disconnect");
      await expect.poll(() => adapter.exitCode).toBe(0);
    } finally {
      this.stopAdapter();
    }
  }
}
