// What an AI weighed: the board as it was then under a heat map, and the candidates term by term.

import { Board } from "../../board/board.js";
import { patch } from "../../board/patch.js";
import { classes, fill, h, svg } from "../../dom.js";
import { listed, t } from "../../text.js";

/** @import { MatchScreen } from "../../match/screen.js" */

/** As many as are shown until more are asked for. */
const FIRST_CANDIDATES = 5;

/** @param {number} score */
const shown = (score) => score.toFixed(1).replace("-", "−");

/** Those that count, and what they leave of the score. @param {CandidateWhy} candidate */
function termsOf({ terms, score }) {
  /** @type {[string, number]} */
  const noise = [t("why.noise"), terms.reduce((rest, [, value]) => rest - value, score)];
  return [...terms, noise].filter(([, value]) => Math.abs(value) >= 0.05);
}

/** @param {MatchScreen} screen @param {Decision} decision @param {LineWhy} line */
export function decisionView(screen, { why, view, stand_ins }, { command }) {
  const { candidates, count, heat } = why;
  const title = h("h4", {}, t("why.weighed"), count > 1 && h("small", {}, t("why.candidates", { count })));
  if (candidates.length === 0) return [title, h("p", "muted", t("why.no-terms"))];
  if (count === 1 && candidates[0].terms.length === 0) return [title, h("p", "muted", t("why.only"))];
  const played = candidates.find(({ commands }) => commands[0] === command?.[1]);
  const map = Object.keys(heat).length > 1 ? heatMap(screen, view, heat, played?.cell ?? undefined) : undefined;
  const largest = Math.max(...candidates.flatMap(termsOf).map(([, value]) => Math.abs(value)));

  /** @param {[string, number]} term */
  const termRow = ([name, value]) => [
    h("code", {}, name),
    h("span", { class: classes("share", value < 0 && "against"), "--share": Math.abs(value) / largest }),
    h("span", {}, shown(value)),
  ];
  /** @param {CandidateWhy} candidate */
  const candidateView = (candidate) =>
    h(
      "details",
      {
        class: "candidate",
        open: candidate === (played ?? candidates[0]),
        onpointerenter: () => map?.point(candidate.cell ?? undefined),
      },
      h(
        "summary",
        {},
        h("code", "grow", candidate.commands.join(", ")),
        candidate === played && h("span", "tag good", t("why.played")),
        h("b", {}, shown(candidate.score)),
      ),
      h("div", "terms", termsOf(candidate).map(termRow)),
    );
  /** @type {HTMLElement} */
  const more = h(
    "button",
    {
      class: "bare",
      "data-key": "more-candidates",
      onclick: () => more.replaceWith(...candidates.slice(FIRST_CANDIDATES).map(candidateView)),
    },
    t("why.more", { count: candidates.length - FIRST_CANDIDATES }),
  );
  return [
    title,
    map?.element,
    h(
      "div",
      { class: "candidates", onpointerleave: () => map?.point(undefined) },
      candidates.slice(0, FIRST_CANDIDATES).map(candidateView),
      candidates.length > FIRST_CANDIDATES && more,
    ),
    stand_ins.length > 0 && h("p", "muted", t("why.stand-ins", { things: listed(stand_ins) })),
  ];
}

/**
 * It is a board of its own, since the pieces of the match have moved on.
 * @param {MatchScreen} screen @param {View} view @param {DecisionWhy["heat"]} heat @param {string | undefined} chosen
 */
function heatMap({ library }, view, heat, chosen) {
  const reading = h("span", "grow");
  /** @param {string | undefined} cell */
  const point = (cell = chosen) => {
    board.point({ cell });
    const score = cell !== undefined && heat[cell]?.score;
    fill(reading, typeof score === "number" && t("why.heat", { cell, score: shown(score) }));
  };
  const board = new Board({ hover: (spot) => point(spot?.cell), click: (spot) => point(spot?.cell), cancel: () => {} });
  board.view = "flat";
  board.show(view, library, () => false);
  const { layout } = board;
  const cells = Object.entries(heat).map(
    /** @returns {Child} */ ([cell, { rank }]) => {
      const { x, y } = layout.centre(cell);
      return [
        patch(layout, [cell], 0.94, { class: "heat", "data-cell": cell, "--rank": rank }),
        svg("text", { class: "rank", x, y }, rank),
      ];
    },
  );
  fill(board.marks, cells);
  point();
  board.camera.focus = layout.centre(...Object.keys(heat));
  const frame = h("div", { class: "frame", "--shape": layout.width / layout.height }, board.element);
  // The wheel scrolls the tab, and zooms only with Ctrl.
  frame.addEventListener("wheel", (event) => event.ctrlKey || event.stopPropagation(), {
    capture: true,
    passive: true,
  });
  const element = h(
    "figure",
    "heat-map",
    frame,
    h("figcaption", "row muted", reading, t("why.worst"), h("span", "scale"), t("why.best")),
  );
  return { element, point };
}
