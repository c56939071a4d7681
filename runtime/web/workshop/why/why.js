// Why: what lies behind a line of the log, or behind a number on a card.

import { fill, h, icon, iconButton, seatClass } from "../../dom.js";
import { Refusal, request } from "../../link.js";
import { capitalised, t } from "../../text.js";
import { lookFirst, refusalView } from "../ask.js";
import { decisionView } from "./decision.js";
import { hooksView } from "./hooks.js";
import { partyView, pieceView } from "./stats.js";

/** @import { Workshop } from "../workshop.js" */

/** @typedef {{ event: GameEvent } | { piece: string, field: string }} Question */

/** The events that tell which command was given. */
const CHOICES = ["step", "used", "chose"];

export class WhyTab {
  heading = h("section", "asked-about");
  decision = h("section");
  answer = h("section");
  element = h("div", "why stack-of-parts", this.heading);
  /** @type {Question | undefined} */
  question;
  /** The match and the seat that it was asked from. */
  askedFrom = "";
  /** Tells the latest question from earlier ones, whose answers no longer count. */
  number = 0;

  /** @param {Workshop} workshop */
  constructor(workshop) {
    this.workshop = workshop;
  }

  get screen() {
    return this.workshop.screen;
  }

  get viewer() {
    return [this.screen.number, this.screen.state.view.seat].join();
  }

  /** Whether the question is gone: its line was undone, or another player has taken the screen. */
  get isPast() {
    const { question } = this;
    return this.askedFrom !== this.viewer || (!!question && "event" in question && this.indexOf(question.event) < 0);
  }

  /** Its place among the lines that the log shows. @param {GameEvent} event */
  indexOf({ log_index, type }) {
    return this.screen.log.events.findIndex((each) => each.log_index === log_index && each.type === type);
  }

  /** @param {Question | undefined} question */
  setQuestion(question) {
    Object.assign(this, { question, askedFrom: this.viewer });
    // Of a move, one asks why it was chosen. Of what it did, one asks how that came about.
    const isChoice = !!question && "event" in question && CHOICES.includes(question.event.type);
    const parts = [fill(this.decision), fill(this.answer)];
    fill(this.element, this.heading, isChoice ? parts : parts.reverse());
  }

  follow() {
    if (this.isPast || !this.question || "piece" in this.question) this.refresh();
    else this.drawHeading();
  }

  hide() {
    this.screen.log.mark(undefined);
  }

  async refresh() {
    if (this.isPast) this.setQuestion(undefined);
    const { question, screen } = this;
    this.number += 1;
    screen.log.mark(question && "event" in question ? question.event : undefined);
    this.drawHeading();
    if (!question) return;
    if ("piece" in question)
      return this.ask({ piece: question.piece }, this.answer, (why) => pieceView(screen.library, why, question.field));
    const { log_index } = question.event;
    /** @type {LineWhy | undefined} */
    const line = await this.ask({ line: log_index }, this.answer, (line) => this.lineView(line));
    if (!line?.by_agent) return;
    await this.ask({ decision: log_index }, this.decision, (decision) => decisionView(screen, decision, line));
  }

  /**
   * Shows the answer or the refusal. Gives the answer, unless another question has been asked meanwhile.
   * @param {WhyAsk} ask @param {HTMLElement} place @param {(answer: any) => Child} view
   */
  async ask(ask, place, view) {
    const { number } = this;
    this.element.ariaBusy = "true";
    const answer = await request({ op: "why", ask }).catch((error) => {
      if (number === this.number) fill(place, this.refusalView(error));
    });
    if (number !== this.number) return undefined;
    this.element.ariaBusy = "false";
    if (answer) fill(place, view(answer));
    return answer;
  }

  /** @param {unknown} error */
  refusalView(error) {
    if (!(error instanceof Refusal)) throw error;
    if (error.code === "refusal-why-no-command") return h("p", "muted", capitalised(error.message));
    const isSecret = error.code === "refusal-why-hidden" || error.code === "refusal-why-edited";
    return isSecret ? this.secretNote() : refusalView(error, () => this.refresh());
  }

  secretNote() {
    return this.workshop.isHost ? lookFirst(() => this.refresh()) : h("p", "muted", t("why.guarded"));
  }

  drawHeading() {
    const { question, screen } = this;
    const lines = screen.log.events;
    /** @param {GameEvent | undefined} event */
    const go = (event) => event && this.workshop.explain({ event });
    if (!question) {
      const last = h("button", { "data-key": "why-last", onclick: () => go(lines.at(-1)) }, icon("eye"), t("why.last"));
      const hints = ["why.line", "why.number", "why.agent"].map((key) => h("p", "muted", t(key)));
      return void fill(this.heading, h("h3", {}, t("why")), hints, lines.length > 0 && last);
    }
    if ("piece" in question) return void fill(this.heading);
    const index = this.indexOf(question.event);
    /** @param {"back" | "forward"} way @param {GameEvent | undefined} event */
    const step = (way, event) =>
      iconButton(way, t(`why.${way}`), () => go(event), { "data-key": `why-${way}`, "aria-disabled": !event });
    fill(
      this.heading,
      h(
        "div",
        "row",
        h("h3", "grow", lines[index].text),
        step("back", lines[index - 1]),
        step("forward", lines[index + 1]),
      ),
    );
  }

  /** @param {LineWhy} line */
  lineView(line) {
    const { command, why, parties } = line;
    return [
      h(
        "div",
        "row",
        h("h4", "grow", t("why.ran")),
        command && [h("span", `pip ${seatClass(command[0])}`, command[0]), h("code", {}, command[1])],
      ),
      !why.is_as_played && h("p", "callout", t("why.edited")),
      hooksView(this.screen, line),
      why.is_guarded && this.secretNote(),
      parties.length > 0 && h("h4", {}, t("why.before")),
      parties.map((party) => partyView(this.screen.library, party)),
    ];
  }
}
