// The page's way to the server of an exported site, which runs in a worker.

const game = document.querySelector('meta[name="turnwright-game"]')?.getAttribute("content") ?? "";

/** A worker, and the error with which it fails to load, if it does. */
function startWorker() {
  const worker = new Worker(new URL("game.js", import.meta.url), { type: "module" });
  /** @type {Promise<string>} */
  const failure = new Promise((resolve) =>
    worker.addEventListener("error", ({ message }) => resolve(message ?? "site/game.js could not be loaded")),
  );
  return { worker, failure };
}

// The site's page loads this module before the others, so that the player is on its way meanwhile.
const first = startWorker();

/** @param {Listener} listener @returns {Channel} */
export function openChannel(listener) {
  /** None while the game is stopped. @type {Worker | undefined} */
  let running;

  /** @param {ReturnType<typeof startWorker>} started @param {boolean} lobby */
  function open({ worker, failure }, lobby) {
    /** @param {"taken" | "crashed"} is @param {string} detail */
    const stop = (is, detail) => {
      if (running !== worker) return;
      worker.terminate();
      running = undefined;
      listener.lose();
      // The match that has crashed would do so again.
      listener.report({ is, detail, restart: () => open(startWorker(), is === "crashed") });
    };
    running = worker;
    failure.then((detail) => stop("crashed", detail));
    worker.onmessage = (/** @type {MessageEvent<FromGame>} */ { data }) => {
      if ("pushes" in data) for (const text of data.pushes) listener.receive(JSON.parse(text));
      else if ("unsaved" in data) listener.report({ is: "unsaved", detail: data.unsaved });
      else stop(data.stopped, data.detail);
    };
    worker.postMessage(/** @satisfies {ToGame} */ ({ game, languages: listener.languages(), lobby }));
  }

  open(first, false);
  return {
    send(data) {
      running?.postMessage(data);
      return running !== undefined;
    },
  };
}
