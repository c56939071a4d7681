// Asking the server's workshop, and showing why it refuses.

import { problemCard } from "../dialogs.js";
import { h, icon } from "../dom.js";
import { Refusal, request } from "../link.js";
import { capitalised, t } from "../text.js";

/** @param {WorkshopAsk} question @param {(progress: Progress) => void} [onProgress] */
export const ask = (question, onProgress) => request({ op: "workshop", ask: question }, onProgress);

/** Offers to show what the host's seat may not know. @param {() => unknown} again Asks once more. */
export const lookFirst = (again) =>
  h(
    "div",
    "callout",
    h("p", "grow", t("workshop.secret")),
    h("button", { "data-key": "look", onclick: () => ask("look").then(again, again) }, icon("eye"), t("workshop.look")),
  );

/** Nothing for a request that another has overtaken. @param {unknown} error @param {() => unknown} again @returns {Child} */
export function refusalView(error, again) {
  if (!(error instanceof Refusal)) throw error;
  if (error.code === "refusal-look-first") return lookFirst(again);
  if (error.problems?.length) return h("div", { class: "refusal", role: "alert" }, error.problems.map(problemCard));
  return !error.stale && h("p", { class: "refusal bad", role: "alert" }, capitalised(error.message));
}

/** A slow request, with a button that starts it or stops it and a bar for its progress. */
export class Run {
  /** None unless it is under way. @type {Partial<Progress> | undefined} */
  progress;
  /** Tells the latest start from earlier ones, whose replies no longer count. */
  number = 0;

  /** @param {Lane} lane @param {() => void} redraw */
  constructor(lane, redraw) {
    this.lane = lane;
    this.redraw = redraw;
  }

  /** Gives nothing if it is stopped. @param {WorkshopAsk} question */
  async start(question) {
    const number = ++this.number;
    /** @param {Partial<Progress> | undefined} progress */
    const report = (progress) => number === this.number && Object.assign(this, { progress }).redraw();
    report({});
    try {
      const answer = await ask(question, report);
      return number === this.number ? answer : undefined;
    } finally {
      report(undefined);
    }
  }

  stop() {
    Object.assign(this, { number: this.number + 1, progress: undefined }).redraw();
    ask({ cancel: this.lane }).catch(() => {});
  }

  /** @param {string} label @param {() => unknown} start */
  controls(label, start) {
    const { progress, lane } = this;
    const key = `run-${lane}`;
    if (!progress) return h("button", { class: "primary", "data-key": key, onclick: start }, icon("play"), label);
    return [
      h("button", { "data-key": key, onclick: () => this.stop() }, icon("close"), t("workshop.stop")),
      h("progress", {
        class: "grow",
        "aria-label": label,
        max: progress.total,
        value: progress.total && progress.done,
      }),
      h("span", "muted", [progress.done, progress.total].filter(Boolean).join(" / ")),
    ];
  }
}
