// What the last edit changed, with the offer to rewind, and the problems of the mods as they are now.

import { complain, problemCard } from "../dialogs.js";
import { fill, h, icon, iconButton } from "../dom.js";
import { fileLink } from "../editor.js";
import { t } from "../text.js";
import { ask, lookFirst, refusalView } from "./ask.js";
import { definitionName } from "./numbers.js";

/** @import { Workshop } from "./workshop.js" */

const MOST_CHANGES = 40;

export class EditsTab {
  changes = h("section");
  problems = h("section");
  element = h("div", "edits stack-of-parts", this.changes, this.problems);
  count = 0;
  /** @type {LastEdit | undefined} */
  edit;
  /** The decision at which the other tabs offer the rewind. It is dropped once play goes on. @type {string | undefined} */
  offeredAt;

  /** @param {Workshop} workshop */
  constructor(workshop) {
    this.workshop = workshop;
  }

  refresh() {
    return Promise.all([this.readEdit(), this.readProblems()]);
  }

  follow() {
    if (this.offeredAt !== undefined && this.offeredAt !== this.workshop.screen.controls.moment) this.withdraw();
  }

  withdraw() {
    this.offeredAt = undefined;
    this.workshop.drawFrame();
  }

  async readEdit() {
    try {
      const before = JSON.stringify(this.edit);
      /** @type {LastEdit} */
      const edit = await ask("last_edit");
      if (JSON.stringify(edit) !== before) this.offeredAt = this.workshop.screen.controls.moment;
      this.edit = edit;
      fill(this.changes, h("h3", {}, t("last-edit")), this.describe(edit));
      this.workshop.drawFrame();
    } catch (error) {
      const refusal = refusalView(error, () => this.readEdit());
      if (refusal) fill(this.changes, h("h3", {}, t("last-edit")), refusal);
    }
  }

  async readProblems() {
    try {
      /** @type {Problem[]} */
      const problems = await ask("problems");
      const fine = h("p", "row good", icon("check"), t("mod-problems.none"));
      fill(this.problems, h("h3", {}, t("mod-problems")), problems.length > 0 ? problems.map(problemCard) : fine);
      this.count = problems.length;
      this.workshop.drawFrame();
    } catch (error) {
      const refusal = refusalView(error, () => this.readProblems());
      if (refusal) fill(this.problems, h("h3", {}, t("mod-problems")), refusal);
    }
  }

  /** @param {LastEdit} edit */
  describe({ files, numbers, difference, secret }) {
    if (files.length === 0) return h("p", "muted", t("last-edit.none"));
    /** @param {NumberChange} change */
    const line = ({ sort, id, key, was, now }) =>
      h(
        "li",
        "row",
        h("span", "grow", definitionName(this.workshop.screen.library, sort, id), " ", h("code", "muted", key)),
        h("span", "muted", was ?? "–", " → "),
        h("b", {}, now ?? "–"),
      );
    return [
      h(
        "div",
        "row files",
        files.map((file) => fileLink(file, null)),
      ),
      numbers.length > 0 && h("ul", "changes", numbers.slice(0, MOST_CHANGES).map(line)),
      numbers.length > MOST_CHANGES && h("p", "muted", t("numbers.more", { count: numbers.length - MOST_CHANGES })),
      secret
        ? lookFirst(() => this.readEdit())
        : !difference
          ? h("p", "muted", t("last-edit.same"))
          : h(
              "div",
              "difference",
              h(
                "p",
                {},
                t("last-edit.differs", { number: difference.after + 1 }),
                " ",
                h("code", {}, difference.command),
              ),
              h(
                "dl",
                {},
                [h("dt", {}, t("last-edit.was")), h("dd", "muted", difference.was)],
                [h("dt", {}, t("last-edit.now")), h("dd", {}, difference.now)],
              ),
              this.rewindButton(difference, t("last-edit.rewind-to")),
            ),
    ];
  }

  /** @param {Difference} difference @param {string} label */
  rewindButton({ after, command }, label) {
    const onclick = () => ask({ rewind: { after, command: command ?? "" } }).then(() => this.readEdit(), complain);
    return h("button", { "data-key": "rewind", onclick }, icon("undo"), label);
  }

  /** The offer to rewind, for the other tabs. */
  banner() {
    const difference = this.edit?.difference;
    if (!difference || this.offeredAt === undefined) return false;
    return h(
      "div",
      "callout",
      h("p", "grow", t("last-edit.differs", { number: difference.after + 1 }), " ", h("code", {}, difference.command)),
      this.rewindButton(difference, t("last-edit.rewind")),
      iconButton("close", t("close"), () => this.withdraw(), { "data-key": "withdraw" }),
    );
  }
}
