// What a player prefers. It stays in the browser.

import { recall, remember } from "./storage.js";

const stored = new URLSearchParams(recall("localStorage", "settings") ?? "");
const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;

export const settings = {
  /** Empty until one is chosen. The server then goes by the browser's languages. */
  language: stored.get("language") ?? "",
  /** What the length of every animation is multiplied by. */
  pace: stored.get("pace") ?? (calm ? "0" : "1"),
  /** How a board with heights is shown: "raised" or "flat". Empty until one is chosen. */
  view: stored.get("view") ?? "",
  sound: stored.get("sound") ?? "on",
  /** The tab at which the workshop is open; empty if it is closed. */
  workshop: stored.get("workshop") ?? "",
  /** What links to files open. */
  editor: stored.get("editor") ?? "vscode",
};

/** @param {Partial<typeof settings>} changes */
export function prefer(changes) {
  remember("localStorage", "settings", new URLSearchParams(Object.assign(settings, changes)).toString());
}
