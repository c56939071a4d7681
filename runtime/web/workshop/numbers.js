// Numbers: every definition's numbers in a table, each with where it comes from.

import { classes, fill, h, icon, picture, select } from "../dom.js";
import { fileLink, shortName } from "../editor.js";
import { t } from "../text.js";
import { ask, refusalView } from "./ask.js";
import { PinnedForecast } from "./pinned.js";

/** @import { Library } from "../match/library.js" */
/** @import { Workshop } from "./workshop.js" */

/** Those that are edited most come first. */
const SORTS = ["unit", "card", "piece", "item", "ability", "command", "status", "terrain", "movement", "edge", "ai"];
const MOST_ROWS = 150;
/** With more columns than this, or with most cells empty, each definition lists its own keys instead. */
const MOST_COLUMNS = 14;

/** An id without its mod. @param {string} id */
const bare = (id) => id.slice(id.indexOf(":") + 1);

/** What players call a definition. @param {Library} library @param {string} sort @param {string} id */
export function definitionName(library, sort, id) {
  const { kinds, abilities, statuses, terrains, edges } = library;
  /** @type {Record<string, Map<string, Label>>} */
  const known = { ability: abilities, command: abilities, status: statuses, terrain: terrains, edge: edges };
  const labels = SORTS.slice(0, 4).includes(sort) ? kinds : known[sort];
  return labels?.get(id)?.name ?? (sort === "game" ? library.book.game.name : bare(id));
}

export class NumbersTab {
  offer = h("div");
  toolbar = h("div", "toolbar");
  sheet = h("div", { class: "sheet", onkeydown: (event) => this.onKey(event) });
  origin = h("div", "origin");
  /** @type {Numbers} */
  numbers = { sheets: [], seen: {} };
  sort = "";
  filter = h("input", { class: "grow", "data-key": "filter", oninput: () => this.drawSheet() });
  /** The cell that last had the focus. @type {{ id: string, key: string } | undefined} */
  current;
  /** What has been typed and is not in the files, by the key of its cell. @type {Map<string, string>} */
  typed = new Map();
  /** @type {Child} */
  refusal;
  /** Edits go one by one, since each needs the hashes that the last has left. */
  queue = Promise.resolve();
  isDrawing = false;

  /** @param {Workshop} workshop */
  constructor(workshop) {
    this.workshop = workshop;
    this.forecast = new PinnedForecast(workshop);
    this.element = h("div", "numbers", this.offer, this.toolbar, this.sheet, this.origin, this.forecast.element);
  }

  get shown() {
    return this.numbers.sheets.find(({ sort }) => sort === this.sort);
  }

  refresh() {
    this.forecast.draw();
    return this.enqueue(() => "numbers");
  }

  /** @param {() => WorkshopAsk} question @param {() => void} [done] */
  enqueue(question, done) {
    this.queue = this.queue.then(async () => {
      try {
        this.numbers = await ask(question());
        if (done || this.typed.size === 0) this.refusal = null;
        done?.();
      } catch (error) {
        this.refusal = refusalView(error, () => this.refresh());
      }
      this.draw();
    });
    return this.queue;
  }

  /** @param {string} id @param {string} key @param {string} value */
  commit(id, key, value) {
    const [{ sort }, cell] = [this, this.keyOf(id, key)];
    this.enqueue(
      () => ({ set_number: { sort, id, key, value, seen: this.numbers.seen } }),
      () => this.typed.get(cell) === value && this.typed.delete(cell),
    );
  }

  /** @param {string} id @param {string} key */
  keyOf(id, key) {
    return `${this.sort} ${id} ${key}`;
  }

  draw() {
    const rank = (/** @type {NumberSheet} */ { sort }) => SORTS.indexOf(sort) + 1 || SORTS.length + 1;
    const sorts = this.numbers.sheets.toSorted((a, b) => rank(a) - rank(b)).map(({ sort }) => sort);
    if (!this.shown) this.sort = sorts[0] ?? "";
    const choose = (/** @type {string} */ sort) => Object.assign(this, { sort, current: undefined }).drawSheet();
    const chooser = select(
      "sort",
      sorts.map((sort) => [sort, t(`sort-${sort}`)]),
      this.sort,
      choose,
    );
    chooser.ariaLabel = t("numbers.sort");
    Object.assign(this.filter, { placeholder: t("numbers.filter"), ariaLabel: t("numbers.filter") });
    fill(this.offer, this.workshop.modOffer());
    fill(this.toolbar, sorts.length > 0 && [chooser, this.filter]);
    this.drawSheet();
  }

  drawSheet() {
    const { shown, sheet } = this;
    const { library } = this.workshop.screen;
    const wanted = this.filter.value.trim().toLowerCase();
    const has = (/** @type {string} */ text) => text.toLowerCase().includes(wanted);
    const named = shown?.rows.filter(({ id }) => has(bare(id)) || has(definitionName(library, this.sort, id))) ?? [];
    // What fits no definition may fit a key.
    const fitting = shown?.keys.filter((key) => named.length > 0 || has(key)) ?? [];
    const all = named.length > 0 ? named : (shown?.rows ?? []).filter(({ cells }) => fitting.some((key) => cells[key]));
    const rows = all.slice(0, MOST_ROWS);
    const keys = fitting.filter((key) => rows.some(({ cells }) => cells[key]));
    const filled = rows.reduce((sum, { cells }) => sum + keys.filter((key) => cells[key]).length, 0);
    const isGrid = rows.length > 1 && keys.length <= MOST_COLUMNS && filled > 0.45 * rows.length * keys.length;

    const { scrollTop, scrollLeft } = sheet;
    const focused = document.activeElement instanceof HTMLInputElement ? document.activeElement : undefined;
    this.isDrawing = true;
    fill(
      sheet,
      rows.length === 0 ? h("p", "muted", t("numbers.none")) : isGrid ? this.grid(rows, keys) : this.list(rows, keys),
      all.length > rows.length && h("p", "muted", t("numbers.more", { count: all.length - rows.length })),
    ).scrollTo(scrollLeft, scrollTop);
    if (focused && document.activeElement instanceof HTMLInputElement)
      document.activeElement.setSelectionRange(focused.selectionStart, focused.selectionEnd);
    this.isDrawing = false;
    this.drawOrigin();
  }

  /** @param {NumberRow} row */
  title({ id }) {
    const { library } = this.workshop.screen;
    const art = ["game", "scenario", "ai", "movement"].includes(this.sort) ? undefined : library.art(id);
    const name = definitionName(library, this.sort, id);
    const isShared = this.shown?.rows.some(
      (row) => row.id !== id && definitionName(library, this.sort, row.id) === name,
    );
    return h("span", { class: "name", title: id }, picture(art, "mini"), name, isShared && h("i", {}, bare(id)));
  }

  /** @param {NumberRow[]} rows @param {string[]} keys */
  grid(rows, keys) {
    /** @param {NumberRow} row */
    const line = (row) =>
      h(
        "tr",
        {},
        h("th", { scope: "row" }, this.title(row)),
        keys.map((key) => h("td", {}, this.input(row, key))),
      );
    const headings = keys.map((key) => h("th", { scope: "col" }, keyLabel(key)));
    return h("table", {}, h("thead", {}, h("tr", {}, h("td"), headings)), h("tbody", {}, rows.map(line)));
  }

  /** @param {NumberRow[]} rows @param {string[]} keys */
  list(rows, keys) {
    /** @param {NumberRow} row */
    const fields = (row) =>
      keys.map((key) => row.cells[key] && h("label", {}, h("span", {}, keyLabel(key)), this.input(row, key)));
    return rows.map((row) => h("section", {}, h("h3", {}, this.title(row)), h("div", "keys", fields(row))));
  }

  /** @param {NumberRow} row @param {string} key */
  input({ id, cells, destination }, key) {
    /** @type {NumberCell | undefined} */
    const cell = cells[key];
    const [name, value] = [this.keyOf(id, key), cell?.value ?? ""];
    const isWritable = (cell?.destination ?? destination).to === "file";
    const mark = cell?.overrides && isWritable ? "changed" : cell?.origins.at(-1)?.like && "inherited";
    return h("input", {
      class: classes(mark, this.typed.has(name) && "typed", value.length > 5 && "long"),
      value: this.typed.get(name) ?? value,
      readonly: !isWritable,
      spellcheck: "false",
      autocomplete: "off",
      "data-key": name,
      "aria-label": `${definitionName(this.workshop.screen.library, this.sort, id)} ${key}`,
      onfocus: ({ target }) => {
        if (this.isDrawing) return;
        target.select();
        Object.assign(this, { current: { id, key } }).drawOrigin();
      },
      oninput: ({ target }) => (target.value === value ? this.typed.delete(name) : this.typed.set(name, target.value)),
      onblur: ({ target }) => !this.isDrawing && this.typed.has(name) && this.commit(id, key, target.value),
      onkeydown: ({ key: pressed, target }) => {
        if (pressed === "Enter" && this.typed.has(name)) this.commit(id, key, target.value);
        if (pressed !== "Escape") return;
        this.typed.delete(name);
        Object.assign(this, { refusal: null }).drawSheet();
      },
    });
  }

  /** Up and down go to the cell above and below. @param {KeyboardEvent} event */
  onKey(event) {
    const [step, { target }] = [{ ArrowUp: -1, ArrowDown: 1 }[event.key], event];
    if (!step || !(target instanceof HTMLInputElement)) return;
    event.preventDefault();
    const column = target.closest("td")?.cellIndex;
    const inputs = [...this.sheet.querySelectorAll("input")].filter((each) => each.closest("td")?.cellIndex === column);
    inputs[inputs.indexOf(target) + step]?.focus();
  }

  drawOrigin() {
    const { id = "", key = "" } = this.current ?? {};
    const row = this.shown?.rows.find((each) => each.id === id);
    if (!row) return void fill(this.origin, this.refusal || (this.shown && h("p", "muted", t("numbers.hint"))));
    /** @type {NumberCell | undefined} */
    const cell = row.cells[key];
    const destination = cell?.destination ?? row.destination;
    /** @param {NumberOrigin} origin */
    const step = ({ value, like, file, line }) =>
      h(
        "li",
        {},
        h("b", {}, value),
        h("span", "grow muted", like && t("numbers.like", { id: like })),
        fileLink(file, line),
      );
    const reset = () => this.commit(id, key, "");
    fill(
      this.origin,
      h(
        "div",
        "row",
        h("code", "grow", `${id} · ${key}`),
        cell?.overrides &&
          destination.to === "file" &&
          h("button", { class: "bare", "data-key": "reset", onclick: reset }, icon("undo"), t("numbers.reset")),
      ),
      h("ol", {}, cell?.origins.map(step)),
      this.refusal ||
        h(
          "p",
          "muted",
          destination.to === "file"
            ? t(destination.patch ? "numbers.patch" : "numbers.file", { file: shortName(destination.file) })
            : t(`numbers.${destination.to}`),
        ),
    );
  }
}

/** A dotted key, which may break at its dots. @param {string} key */
function keyLabel(key) {
  const cut = key.lastIndexOf(".") + 1;
  return [cut > 0 && [h("i", {}, key.slice(0, cut)), h("wbr")], key.slice(cut)];
}
