// The console: lines of Lua on the match.

import { fill, h } from "../dom.js";
import { Refusal } from "../link.js";
import { recall, remember } from "../storage.js";
import { t } from "../text.js";
import { ask, refusalView } from "./ask.js";

const MOST_LINES = 200;

export class ConsoleTab {
  hint = h("p", "muted");
  lines = h("div", { class: "lines", role: "log" }, this.hint);
  input = h("textarea", {
    rows: 1,
    spellcheck: "false",
    autocapitalize: "off",
    "data-key": "lua",
    onkeydown: (event) => this.onKey(event),
  });
  element = h("div", "console", this.lines, h("label", "typing", h("span", { "aria-hidden": true }, "›"), this.input));
  /** @type {string[]} */
  history = JSON.parse(recall("localStorage", "console") ?? "[]");
  /** Which line of the history is being recalled. */
  recalled = this.history.length;

  refresh() {
    fill(this.hint, t("console"));
    Object.assign(this.input, { ariaLabel: t("tab-console"), placeholder: t("console.example") });
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const { input, history } = this;
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    const ahead = step === 1 ? input.value.slice(input.selectionEnd) : input.value.slice(0, input.selectionStart);
    if (step && !ahead.includes("\n")) {
      event.preventDefault();
      this.recalled = Math.min(Math.max(this.recalled + step, 0), history.length);
      input.value = history[this.recalled] ?? "";
    }
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    const line = input.value.trim();
    if (!line) return;
    this.history = [...history.filter((old) => old !== line), line].slice(-MOST_LINES);
    remember("localStorage", "console", JSON.stringify(this.history));
    [this.recalled, input.value] = [this.history.length, ""];
    const result = h("div", "result");
    this.lines.append(h("div", "line", h("pre", "said", line), result));
    if (this.lines.childElementCount > MOST_LINES) this.lines.firstElementChild?.remove();
    this.run(line, result);
  }

  /** @param {string} line @param {HTMLElement} result */
  async run(line, result) {
    try {
      /** @type {Evaluated} */
      const { text, events } = await ask({ evaluate: line });
      fill(
        result,
        events.map((event) => h("p", "muted", event)),
        text && h("pre", "value", text),
      );
    } catch (error) {
      // The line is right above its error, and needs no excerpt.
      for (const problem of (error instanceof Refusal && error.problems) || [])
        if (problem.place?.file === "console") problem.place = null;
      const isOvertaken = error instanceof Refusal && error.stale;
      fill(result, isOvertaken ? h("p", "bad", t("console.stale")) : refusalView(error, () => this.run(line, result)));
    }
    this.lines.scrollTo(0, this.lines.scrollHeight);
  }
}
