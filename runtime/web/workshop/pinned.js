// The forecast that was last looked at, kept in sight and asked for again after each edit.

import { fill, h } from "../dom.js";
import { forecastCard, healthChange } from "../match/forecast.js";
import { t } from "../text.js";

/** @import { Workshop } from "./workshop.js" */

/** The mouse crosses other targets on its way to the workshop, and those are not meant. */
const DWELL_MS = 250;

export class PinnedForecast {
  element = h("div", { class: "pinned", "aria-live": "polite" });
  /** `before` is what it was until an edit last changed it. @type {{ plan: Plan, moment: string, now: Preview | string, before?: Preview } | undefined} */
  pinned;
  /** @type {Preview | undefined} */
  pointedAt;
  /** @type {number | undefined} */
  timer;

  /** @param {Workshop} workshop */
  constructor(workshop) {
    this.workshop = workshop;
    workshop.element.addEventListener("pointer", () => workshop.isOpen && this.follow());
  }

  follow() {
    const { screen } = this.workshop;
    const { controls, preview } = screen;
    if (preview !== this.pointedAt) {
      this.pointedAt = preview;
      clearTimeout(this.timer);
      if (preview) this.timer = setTimeout(() => this.pin(preview), DWELL_MS);
    }
    const { pinned } = this;
    if (!pinned || screen.isBusy) return;
    if (pinned.moment !== controls.moment) return Object.assign(this, { pinned: undefined }).draw();
    const answer = controls.preview(pinned.plan);
    if (!answer || answer === pinned.now) return;
    const outcome = (/** @type {Preview | string} */ each) => typeof each === "object" && JSON.stringify(each.forecast);
    if (typeof pinned.now === "object" && outcome(pinned.now) !== outcome(answer)) pinned.before = pinned.now;
    pinned.now = answer;
    this.draw();
  }

  /** @param {Preview} preview */
  pin(preview) {
    const { screen } = this.workshop;
    const [plan] = [...screen.controls.previews].find(([, known]) => known === preview) ?? [];
    if (!plan || preview === this.pinned?.now || !forecastCard(screen, preview)) return;
    this.pinned = { plan: JSON.parse(plan), moment: screen.controls.moment, now: preview };
    this.draw();
  }

  draw() {
    const { screen } = this.workshop;
    const { now, before } = this.pinned ?? {};
    const hint = screen.state.view.pieces.some(({ max_hp }) => max_hp > 0) && t("numbers.pin");
    if (typeof now !== "object") return void fill(this.element, (now ?? hint) && h("p", "muted", now ?? hint));
    fill(this.element, forecastCard(screen, now));
    for (const party of before ? this.element.querySelectorAll("[data-party]") : []) {
      const change = (/** @type {Preview | undefined} */ preview) =>
        healthChange(preview?.forecast.pieces.find(({ id }) => id === party.getAttribute("data-party")));
      const was = h("span", "tag was", t("numbers.was", { value: change(before) || "0" }));
      if (change(before) !== change(now)) party.querySelector(".tags")?.prepend(was);
    }
  }
}
