// "Is it balanced?": matches between AIs without the add-ons and with them, and the lab's report.

import { classes, fill, h, seatClass, select } from "../dom.js";
import { t } from "../text.js";
import { Run, refusalView } from "./ask.js";

const COUNTS = ["20", "100", "400", "2000"];

/** @param {number} share */
const percent = (share) => `${Math.round(100 * share)}%`;

export class BalanceTab {
  top = h("section");
  result = h("section", "outcome");
  element = h("div", "balance stack-of-parts", this.top, this.result);
  controls = h("div", "row");
  run = new Run("balance", () => this.drawControls());
  games = "100";

  refresh() {
    fill(this.top, h("h3", {}, t("balance")), h("p", "muted", t("balance.detail")), this.controls);
    this.drawControls();
  }

  drawControls() {
    const games = select(
      "games",
      COUNTS.map((count) => [count, t("balance.games", { count })]),
      this.games,
      (games) => Object.assign(this, { games }),
    );
    games.ariaLabel = t("balance");
    fill(
      this.controls,
      this.run.controls(t("balance.run"), () => this.start()),
      !this.run.progress && games,
    );
  }

  async start() {
    try {
      /** @type {Balance | undefined} */
      const balance = await this.run.start({ balance: Number(this.games) });
      if (balance) fill(this.result, summary(balance));
    } catch (error) {
      const refusal = refusalView(error, () => this.start());
      if (refusal) fill(this.result, refusal);
    }
  }
}

/** @param {Balance} balance */
function summary({ games, seats, report }) {
  const moved = seats.map(({ base }) => (base && (base[1].low > 0 || base[1].high < 0) ? base[1].rate : 0));
  const gain = Math.max(...moved);
  const verdict = !seats[0].base
    ? t("balance.alone")
    : gain > 0
      ? t("balance.favours", { seat: moved.indexOf(gain) + 1, points: Math.round(100 * gain) })
      : t("balance.even", { count: games });
  /** @param {Rate} rate @param {string} label */
  const bar = ({ rate, low, high }, label, isBase = false) => [
    h("span", "muted", label),
    h("span", { class: classes("interval", isBase && "base"), "--rate": rate, "--low": low, "--high": high }),
    h("span", { title: `${percent(low)} – ${percent(high)}` }, percent(rate)),
  ];
  /** @param {SeatBalance} seat @param {number} index */
  const row = ({ score, base }, index) =>
    h(
      "div",
      `score ${seatClass(index + 1)}`,
      h("span", { class: "pip", title: t("seat", { seat: index + 1 }) }, index + 1),
      h(
        "div",
        {},
        base && bar(base[0], t("balance.base"), true),
        bar(score, t(base ? "balance.mods" : "balance.score")),
      ),
    );
  return [
    h("p", { class: "verdict", role: "status" }, verdict),
    seats.map(row),
    h("a", { href: report, target: "_blank" }, t("balance.report")),
    h("iframe", { src: report, sandbox: true, title: t("balance.report") }),
  ];
}
