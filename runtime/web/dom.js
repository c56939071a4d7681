// Building elements. Strings become text nodes, so nothing from a mod or a player is ever markup.

/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

/**
 * An HTML element. `on…` attributes are listeners, and `--…` custom properties.
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag @param {string | Attributes} attributes A string is the class. @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  return fill(dress(document.createElement(tag), attributes), children);
}

/**
 * @template {keyof SVGElementTagNameMap} T
 * @param {T} tag @param {string | Attributes} attributes @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(dress(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes), children);
}

/**
 * Replaces an element's children. The focus stays on whatever has the same `data-key`.
 * @template {Element} T
 * @param {T} element @param {Child[]} children
 */
export function fill(element, ...children) {
  const focused = element.contains(document.activeElement) && document.activeElement?.getAttribute("data-key");
  element.replaceChildren(...nodes(children));
  const again = focused && element.querySelector(`[data-key="${CSS.escape(focused)}"]`);
  if (again instanceof HTMLElement) again.focus({ preventScroll: true });
  return element;
}

/** @param {Child} child @returns {(Node | string)[]} */
function nodes(child) {
  if (Array.isArray(child)) return child.flatMap(nodes);
  if (child === false || child === null || child === undefined) return [];
  return [child instanceof Node ? child : String(child)];
}

/**
 * @template {HTMLElement | SVGElement} T
 * @param {T} element @param {string | Attributes} attributes
 */
function dress(element, attributes) {
  for (const [name, value] of Object.entries(typeof attributes === "string" ? { class: attributes } : attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value === false || value === null || value === undefined) continue;
    else if (name.startsWith("--")) element.style.setProperty(name, String(value));
    else element.setAttribute(name, value === true && !name.startsWith("aria-") ? "" : String(value));
  }
  return element;
}

/** The names that are not false, as a `class`. @param {unknown[]} names */
export const classes = (...names) => names.filter(Boolean).join(" ");

/** The class that gives a seat's colour. @param {number | null | undefined} seat */
export const seatClass = (seat) => `seat-${seat ?? 0}`;

/** @param {string | undefined} address @param {string} className */
export const picture = (address, className) =>
  !!address && h("img", { class: className, src: address, alt: "", draggable: "false" });

const ICONS = {
  menu: "M4 7h16M4 12h16M4 17h16",
  close: "M6 6l12 12M18 6L6 18",
  undo: "M9 5L4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  redo: "M15 5l5 5-5 5M20 10H10a5 5 0 0 0 0 10h3",
  book: "M12 6c-2-2-6-2-9-1v14c3-1 7-1 9 1 2-2 6-2 9-1V5c-3-1-7-1-9 1v14",
  sound: "M4 9v6h4l5 4V5L8 9zM17 9a4 4 0 0 1 0 6M19.500 6a8 8 0 0 1 0 12",
  muted: "M4 9v6h4l5 4V5L8 9zM17 9l5 6M22 9l-5 6",
  danger: "M12 4L2.500 20h19zM12 10v5M12 17.500v.1",
  next: "M6 6l6 6-6 6M13 6l6 6-6 6",
  back: "M15 6l-6 6 6 6",
  forward: "M9 6l6 6-6 6",
  play: "M8 5l11 7-11 7z",
  pause: "M8 5v14M16 5v14",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  fit: "M4 9V4h5M20 9V4h-5M4 15v5h5M20 15v5h-5",
  turn: "M20 4v5h-5M19.500 9A8 8 0 1 0 20 14",
  flat: "M4 4h16v16H4zM12 4v16M4 12h16",
  raised: "M12 3l8 4.500v9L12 21l-8-4.500v-9zM4 7.500l8 4.500 8-4.500M12 12v9",
  flag: "M6 21V4h12l-3 4 3 4H6",
  hint: "M9 18h6M10 21h4M9 15c0-2-3-3-3-6a6 6 0 0 1 12 0c0 3-3 4-3 6z",
  save: "M12 4v11M7 10l5 5 5-5M5 20h14",
  upload: "M12 15V4M7 9l5-5 5 5M5 20h14",
  link: "M10 14l4-4M11 7l1-1a4 4 0 0 1 6 6l-1 1M13 17l-1 1a4 4 0 0 1-6-6l1-1",
  home: "M4 11l8-7 8 7M6 10v10h12V10",
  crown: "M4 18L3 7l5 4 4-6 4 6 5-4-1 11zM5 21h14",
  clock: "M12 3a9 9 0 1 0 .1 0M12 7v5l3 2",
  rename: "M4 20l1-4L16 5l3 3L8 19zM14 7l3 3",
  delete: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  enlarge: "M10 4a6 6 0 1 0 .1 0M14.500 14.500L20 20M7.500 10h5M10 7.500v5",
  check: "M5 13l4 4L19 7",
  workshop: "M14.500 4a5 5 0 0 0-4.300 6.800L4 17l3 3 6.200-6.200A5 5 0 0 0 20 8l-3.200 3-2.800-1-1-2.800L16 4.200z",
  eye: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0zM12 9a3 3 0 1 0 .1 0",
  brush: "M20 4l-9 9M11 13c-4-1-5 2-5 4 0 1-1 2-2 3 5 1 9-2 7-7z",
  fill: "M10 3l8 9-7 7-7-7 7-7M4 12h14M20 16c2 3 1 4 0 4s-2-1 0-4z",
  pan: "M12 3v18M3 12h18M9 6l3-3 3 3M9 18l3 3 3-3M6 9l-3 3 3 3M18 9l3 3-3 3",
  erase: "M9 20l-5-5L15 4l6 6-10 10zM9 10l6 6M11 20h9",
  resize: "M4 4h16v16H4zM4 12h8v8M13 11l4-4M13 7h4v4",
  across: "M12 3v18M9 7v10H3zM15 7v10h6z",
  down: "M3 12h18M7 9h10V3zM7 15h10v6z",
  round: "M10 4v9H3zM14 20v-9h7zM12 12v.1",
};

/** @typedef {keyof typeof ICONS} Icon */

/** @param {Icon} name */
export const icon = (name) =>
  svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d: ICONS[name] }));

/** A button that shows only an icon. @param {Icon} name @param {string} label @param {() => unknown} onclick @param {Attributes} more */
export const iconButton = (name, label, onclick, more = {}) =>
  h("button", { class: "bare", title: label, "aria-label": label, "data-key": name, onclick, ...more }, icon(name));

/**
 * @param {string} key @param {[string, string][]} options Values with their labels.
 * @param {string} chosen @param {(value: string) => unknown} choose
 */
export const select = (key, options, chosen, choose) =>
  h(
    "select",
    { "data-key": key, onchange: (event) => choose(event.target.value) },
    options.map(([value, label]) => h("option", { value, selected: value === chosen }, label)),
  );
