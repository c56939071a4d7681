// The mod's tests, and keeping the last commands as one.

import { problemCard } from "../dialogs.js";
import { classes, fill, h, icon, seatClass } from "../dom.js";
import { fileLink } from "../editor.js";
import { t } from "../text.js";
import { ask, Run, refusalView } from "./ask.js";
import { askName } from "./naming.js";

/** @import { Workshop } from "./workshop.js" */

export class TestsTab {
  keeping = h("section");
  running = h("section");
  element = h("div", "tests stack-of-parts", this.keeping, this.running);
  run = new Run("tests", () => this.drawResults());
  /** @type {Child} */
  results;
  /** The commands that a test can be made of. @type {[number, string][]} */
  recent = [];
  /** How many of the last of them. */
  kept = 1;
  /** The test that was last written. @type {KeptTest | undefined} */
  written;

  /** @param {Workshop} workshop */
  constructor(workshop) {
    this.workshop = workshop;
  }

  refresh() {
    this.drawResults();
    return this.follow();
  }

  async follow() {
    try {
      this.recent = await ask("recent");
      this.kept = Math.max(Math.min(this.kept, this.recent.length), 1);
      this.drawKeeping();
    } catch (error) {
      this.drawKeeping(refusalView(error, () => this.follow()));
    }
  }

  /** @param {Child} [refusal] */
  drawKeeping(refusal) {
    const { recent, written, workshop } = this;
    /** @param {[number, string]} command @param {number} index */
    const line = ([seat, text], index) => {
      const count = recent.length - index;
      const onchange = () => Object.assign(this, { kept: count }).drawKeeping();
      return h(
        "label",
        classes(seatClass(seat), count <= this.kept && "kept"),
        h("input", {
          type: "radio",
          name: "first",
          checked: count === this.kept,
          "data-key": `from-${count}`,
          onchange,
        }),
        h("span", "pip", seat),
        h("code", {}, text),
      );
    };
    const before = this.keeping.querySelector(".recent");
    const list = h("div", { class: "recent", role: "radiogroup", "aria-label": t("keep-test.from") }, recent.map(line));
    const keep = h(
      "button",
      { "data-key": "keep", disabled: !workshop.ownMod, onclick: () => this.keep() },
      icon("save"),
      t("keep-test.count", { count: this.kept }),
    );
    const scrolled = before?.textContent === list.textContent ? before?.scrollTop : undefined;
    fill(
      this.keeping,
      h("h3", {}, t("keep-test")),
      workshop.modOffer(),
      refusal ||
        (recent.length === 0
          ? h("p", "muted", t("keep-test.none"))
          : [h("p", "muted", t("keep-test.from")), list, keep]),
      written && [
        h("p", "row", h("span", "row good", icon("check"), t("keep-test.done")), fileLink(written.file, null)),
        h("pre", "listing", written.text),
      ],
    );
    list.scrollTop = scrolled ?? list.scrollHeight;
  }

  async keep() {
    const commands = this.recent.slice(-this.kept);
    const written = await askName("keep-test", {}, (name) => ask({ keep_test: { name, commands } }));
    if (written) Object.assign(this, { written }).drawKeeping();
  }

  async start() {
    this.results = null;
    try {
      /** @type {TestOutcome[] | undefined} */
      const outcomes = await this.run.start("tests");
      if (outcomes) this.results = results(outcomes);
    } catch (error) {
      this.results = refusalView(error, () => this.start());
    }
    this.drawResults();
  }

  drawResults() {
    const controls = this.run.controls(t("tests.run"), () => this.start());
    fill(this.running, h("h3", {}, t("tests")), h("div", "row", controls), this.results);
  }
}

/** Files with a failure come first. @param {TestOutcome[]} outcomes */
function results(outcomes) {
  const hasFailed = (/** @type {TestOutcome} */ { problems }) => problems.length > 0;
  const failed = outcomes.filter(hasFailed).length;
  const files = [...Map.groupBy(outcomes, ({ file }) => file)];
  files.sort((a, b) => Number(b[1].some(hasFailed)) - Number(a[1].some(hasFailed)));
  /** @param {TestOutcome} outcome */
  const line = (outcome) =>
    h(
      "li",
      {},
      h(
        "div",
        "row",
        h("span", hasFailed(outcome) ? "bad" : "good", icon(hasFailed(outcome) ? "close" : "check")),
        outcome.name,
      ),
      outcome.problems.map(problemCard),
      outcome.log.length > 0 && h("pre", "listing", outcome.log.join("\n")),
    );
  const verdict = outcomes.length ? t("tests.result", { passed: outcomes.length - failed, failed }) : t("tests.none");
  return [
    h("p", { class: classes("verdict", failed > 0 ? "bad" : outcomes.length > 0 && "good"), role: "status" }, verdict),
    files.map(([file, own]) => h("div", {}, fileLink(file, null), h("ul", "outcomes", own.map(line)))),
  ];
}
