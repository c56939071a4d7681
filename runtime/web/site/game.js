// The worker that is an exported site's server. It gives the player one order at a time, and acts on its news.

import { takeAssets, withAddresses } from "./assets.js";
import { addressOf, Program } from "./program.js";
import { Store, Taken } from "./store.js";

/** @param {string} name */
async function download(name) {
  const response = await fetch(addressOf(name));
  if (!response.ok) throw new Error(`${name} could not be loaded: ${response.status} ${response.statusText}`);
  return response;
}

const code = download("player.wasm.zlib").then(({ body }) => {
  const unpacked = body?.pipeThrough(new DecompressionStream("deflate"));
  return WebAssembly.compileStreaming(new Response(unpacked, { headers: { "content-type": "application/wasm" } }));
});
const loading = Promise.all([
  code.then(Program.start),
  download("game.zip").then((response) => response.arrayBuffer()),
  download("match.json").then((response) => response.text()),
]);

/** @type {Program} */
let program;
/** None where the browser allows none. @type {Store | undefined} */
let store;
let isUnsaved = false;
let isWorkDue = false;
/** @type {Worker | undefined} */
let thinker;
/** It never settles once the game has stopped. @type {Promise<unknown>} */
let last = Promise.resolve();

const tell = (/** @type {FromGame} */ message) => postMessage(message);

/** @param {() => unknown} step */
function inTurn(step) {
  last = last.then(step).catch(stop);
}

/** @param {unknown} error */
function stop(error) {
  tell({ stopped: error instanceof Taken ? "taken" : "crashed", detail: String(error) });
  return new Promise(() => {});
}

/** @param {Opening} opening */
async function open({ game, languages, lobby }) {
  const [started, mods, first_match] = await loading;
  program = started;
  let refusal;
  store = await Store.open(game, program.files, () => stop(new Taken())).catch((error) => {
    refusal = error;
    return undefined;
  });
  await give({ op: "open", first_match, languages, lobby }, mods);
  if (!store) tell({ unsaved: String(refusal) });
}

/** @param {PlayerOrder} order @param {ArrayBuffer} [attachment] */
async function give(order, attachment) {
  const news = program.obey(order, attachment);
  if (news.stops_thinking) stopThinking();
  if (news.errand !== null) think(await code, news.errand);
  takeAssets(program.files, news.assets);
  // The page is shown only what a reload would bring back.
  const trouble = await store
    ?.keep()
    .catch((error) => (error instanceof Taken ? Promise.reject(error) : String(error)));
  tell({ pushes: news.pushes.map(withAddresses) });
  if (trouble && !isUnsaved) tell({ unsaved: trouble });
  isUnsaved = trouble !== undefined;
  if (news.has_work && !isWorkDue) {
    // Requests that have come meanwhile go first, and may cancel the task.
    isWorkDue = true;
    setTimeout(() => inTurn(work));
  }
}

function work() {
  isWorkDue = false;
  return give({ op: "work" });
}

/** @param {WebAssembly.Module} module @param {string} errand */
function think(module, errand) {
  if (!thinker) {
    const worker = new Worker(new URL("thinking.js", import.meta.url), { type: "module" });
    /** @param {Verdict} verdict */
    const finish = (verdict) => {
      // A worker that has been stopped may have answered just before.
      if (thinker !== worker) return;
      if (typeof verdict === "object" && "crashed" in verdict) stopThinking();
      return give({ op: "decided", verdict });
    };
    worker.onmessage = ({ data }) => inTurn(() => finish(data));
    worker.onerror = (event) => {
      event.preventDefault();
      inTurn(() => finish({ crashed: event.message ?? "site/thinking.js could not be loaded" }));
    };
    worker.postMessage(module);
    thinker = worker;
  }
  thinker.postMessage(errand);
}

function stopThinking() {
  thinker?.terminate();
  thinker = undefined;
}

addEventListener("message", (/** @type {MessageEvent<ToGame>} */ { data }) =>
  inTurn(async () => {
    if (typeof data === "string") return give({ op: "ask", text: data });
    return data instanceof Blob ? give({ op: "upload" }, await data.arrayBuffer()) : open(data);
  }),
);
