// The worker that makes agents' decisions. It is sent the player's code, and then one errand at a time.

import { Program } from "./program.js";

/** @type {Promise<Program>} */
let program;

addEventListener("message", async (/** @type {MessageEvent<WebAssembly.Module | string>} */ { data }) => {
  if (typeof data !== "string") {
    program = Program.start(data);
    return;
  }
  try {
    postMessage((await program).obey({ op: "decide", errand: data }).verdict);
  } catch (error) {
    postMessage(/** @satisfies {Verdict} */ ({ crashed: String(error) }));
  }
});
