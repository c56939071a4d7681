// The workshop beside a match: its frame and its tabs. The host has all of them, and a guest only Why.

import { complain } from "../dialogs.js";
import { fill, h, icon, iconButton, select } from "../dom.js";
import { EDITORS, fileLink } from "../editor.js";
import { request } from "../link.js";
import { prefer, settings } from "../settings.js";
import { t } from "../text.js";
import { BalanceTab } from "./balance.js";
import { ConsoleTab } from "./console.js";
import { EditsTab } from "./edits.js";
import { MapsTab } from "./maps/maps.js";
import { makeMod } from "./naming.js";
import { NumbersTab } from "./numbers.js";
import { TestsTab } from "./tests.js";
import { WhyTab } from "./why/why.js";

/** @import { MatchScreen } from "../match/screen.js" */
/** @import { Question } from "./why/why.js" */

/**
 * @typedef {object} Tab
 * @property {HTMLElement} element
 * @property {() => unknown} refresh It has come into sight, or the rules have changed while it is.
 * @property {() => unknown} [follow] The match has moved on while it is in sight.
 * @property {() => unknown} [hide]
 * @property {number} [count] For a badge.
 */

const NARROWEST = 380;

export class Workshop {
  tabBar = h("div", { class: "tabs", role: "tablist", onkeydown: (event) => this.steer(event) });
  closer = h("span");
  banner = h("div", { class: "banners", "aria-live": "polite" });
  page = h("div", { class: "page", role: "tabpanel" });
  footer = h("footer");
  grip = h("div", { class: "grip", onpointerdown: (event) => this.drag(event) });
  element = h(
    "section",
    // What is typed here is not for the match.
    { class: "workshop", hidden: true, "data-repeats": true, onkeydown: (event) => event.stopPropagation() },
    this.grip,
    h("header", {}, this.tabBar, this.closer),
    this.banner,
    this.page,
    this.footer,
  );
  listening = new AbortController();
  chosen = "";

  /** @param {MatchScreen} screen @param {boolean} isHost */
  constructor(screen, isHost) {
    this.screen = screen;
    this.isHost = isHost;
    this.why = new WhyTab(this);
    this.edits = isHost ? new EditsTab(this) : undefined;
    /** @type {Record<string, Tab>} */
    this.tabs = {
      why: this.why,
      ...(this.edits && {
        numbers: new NumbersTab(this),
        maps: new MapsTab(this),
        console: new ConsoleTab(),
        tests: new TestsTab(this),
        edits: this.edits,
        balance: new BalanceTab(),
      }),
    };
    this.chosen = isHost ? "numbers" : "why";
    this.attach(screen);
  }

  get isOpen() {
    return !this.element.hidden;
  }

  /** The mod that edits go to, if the modder has one in play. */
  get ownMod() {
    return this.screen.rules.folders.findLast(({ own }) => own !== null);
  }

  /** Follows a match, in the place of the last. @param {MatchScreen} screen */
  attach(screen) {
    this.listening.abort();
    Object.assign(this, { screen, listening: new AbortController() });
    const { signal } = this.listening;
    let areRulesNew = true;
    const follow = () => {
      if (!this.isOpen) return;
      if (areRulesNew) this.refresh();
      else this.tabs[this.chosen].follow?.();
      areRulesNew = false;
      this.edits?.follow();
    };
    const noteRules = () => {
      areRulesNew = true;
    };
    screen.news.addEventListener("rules", noteRules, { signal });
    screen.news.addEventListener("state", follow, { signal });
    screen.news.addEventListener("problems", () => this.isOpen && this.edits?.refresh(), { signal });
    screen.news.addEventListener("pointer", () => this.element.dispatchEvent(new Event("pointer")), { signal });
  }

  toggle() {
    if (this.isOpen) this.close();
    else this.open(this.chosen);
    if (this.isOpen) this.focusTab();
  }

  /** @param {Question} question */
  explain(question) {
    this.why.setQuestion(question);
    this.open("why");
  }

  /** @param {string} name */
  open(name) {
    const wasOpen = this.isOpen;
    if (name !== this.chosen) this.tabs[this.chosen].hide?.();
    this.chosen = Object.hasOwn(this.tabs, name) ? name : "why";
    this.element.hidden = false;
    prefer({ workshop: this.chosen });
    if (wasOpen) this.show();
    else this.refresh();
  }

  close() {
    this.tabs[this.chosen].hide?.();
    // The next key is for the match.
    /** @type {HTMLElement | null} */ (this.element.querySelector(":focus"))?.blur();
    this.element.hidden = true;
    this.screen.element.inert = false;
    prefer({ workshop: "" });
  }

  refresh() {
    this.edits?.follow();
    this.show();
    if (this.chosen !== "edits") this.edits?.refresh();
  }

  show() {
    const tab = this.tabs[this.chosen];
    // The painter takes the whole window.
    this.screen.element.inert = this.chosen === "maps";
    Object.assign(this.element, { ariaLabel: t("workshop") }).dataset.tab = this.chosen;
    if (this.page.firstChild !== tab.element) fill(this.page, tab.element);
    this.page.ariaLabel = t(`tab-${this.chosen}`);
    this.drawFrame();
    tab.refresh();
  }

  drawFrame() {
    /** @param {string} name */
    const button = (name) =>
      h(
        "button",
        {
          role: "tab",
          "data-key": `tab-${name}`,
          "aria-selected": name === this.chosen,
          tabindex: name === this.chosen ? 0 : -1,
          onclick: () => this.open(name),
        },
        t(`tab-${name}`),
        !!this.tabs[name].count && h("span", "count", this.tabs[name].count),
      );
    fill(this.tabBar, Object.keys(this.tabs).map(button));
    fill(
      this.closer,
      iconButton("close", `${t("close")} (W)`, () => this.close(), { "data-key": "close-workshop" }),
    );
    const { ownMod } = this;
    /** @type {[string, string][]} */
    const editors = Object.entries(EDITORS).map(([id, { name }]) => [id, name]);
    const chooseEditor = (/** @type {string} */ editor) => {
      prefer({ editor });
      this.show();
    };
    fill(
      this.footer,
      this.isHost && [
        h("span", "grow", ownMod ? [t("workshop.mod"), " ", fileLink(ownMod.label)] : t("workshop.no-mod")),
        h("label", "row", t("workshop.editor"), select("editor", editors, settings.editor, chooseEditor)),
      ],
    );
    fill(this.banner, this.chosen !== "edits" && this.chosen !== "maps" && this.edits?.banner());
  }

  /** An offer to make a mod, unless the modder has one. */
  modOffer() {
    const make = async () => {
      const made = await makeMod(this.screen.library.book.game.name, null);
      if (made) await request({ op: "add_mod", name: made.id }).catch(complain);
    };
    return (
      !this.ownMod &&
      h(
        "div",
        "callout",
        h("p", "grow", t("workshop.needs-mod")),
        h("button", { class: "primary", "data-key": "make-mod", onclick: make }, icon("plus"), t("make-mod")),
      )
    );
  }

  focusTab() {
    /** @type {HTMLElement | null} */ (this.tabBar.querySelector('[aria-selected="true"]'))?.focus();
  }

  /** @param {KeyboardEvent} event */
  steer({ key }) {
    const [names, step] = [Object.keys(this.tabs), { ArrowLeft: -1, ArrowRight: 1 }[key]];
    if (key === "Escape" || key === "w") return this.close();
    if (!step) return;
    this.open(names[(names.indexOf(this.chosen) + step + names.length) % names.length]);
    this.focusTab();
  }

  /** @param {PointerEvent} event */
  drag({ pointerId }) {
    this.grip.setPointerCapture(pointerId);
    this.grip.onpointermove = ({ clientX }) => {
      if (!this.grip.hasPointerCapture(pointerId)) return;
      const width = Math.min(Math.max(innerWidth - clientX, NARROWEST), innerWidth - 1.5 * NARROWEST);
      this.element.style.setProperty("--width", `${width}px`);
    };
  }
}
