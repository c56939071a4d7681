// The workshop's stylesheets, which a page that never opens it does not fetch.

import { h } from "../dom.js";

/** @type {Promise<unknown> | undefined} */
let loading;

/** @param {string} name */
const load = (name) =>
  new Promise((done) => {
    const href = new URL(name, import.meta.url).href;
    document.head.append(h("link", { rel: "stylesheet", href, onload: done, onerror: done }));
  });

export function loadStyle() {
  loading ??= Promise.all(["workshop.css", "maps/maps.css", "why/why.css"].map(load));
  return loading;
}
