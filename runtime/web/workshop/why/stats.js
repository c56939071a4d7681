// A piece's numbers by source: what its definition says, and each status, aura and bonus.

import { classes, h } from "../../dom.js";
import { fileLink } from "../../editor.js";
import { amounts, portraitOf, signed } from "../../match/cards.js";
import { t } from "../../text.js";

/** @import { Library } from "../../match/library.js" */

/** The number that was asked about comes first. @param {Library} library @param {PieceWhy} why @param {string} field */
export function pieceView(library, { piece, stats }, field) {
  const others = stats.filter((stat) => stat.field !== field && isTelling(stat));
  return [
    h("header", "row", pieceTitle(library, piece)),
    stats.filter((stat) => stat.field === field).map((stat) => statView(library, stat, true)),
    others.map((stat) => statView(library, stat)),
  ];
}

/** Folded up, with its stats in sight. @param {Library} library @param {PieceWhy} why */
export function partyView(library, { piece, stats }) {
  const telling = stats.filter(isTelling);
  /** @param {StatWhy} stat */
  const tag = ({ field, value, base }) =>
    base !== null &&
    h("span", classes("tag", value !== base && "modified"), library.fieldName(field), h("b", {}, String(value)));
  return h(
    "details",
    "piece-stats",
    h("summary", {}, pieceTitle(library, piece), h("div", "values", telling.map(tag))),
    h(
      "div",
      {},
      telling.map((stat) => statView(library, stat)),
    ),
  );
}

/** @param {StatWhy} stat */
const isTelling = ({ writings, modifiers }) => writings.length + modifiers.length > 0;

/** @param {Library} library @param {PieceView} piece */
const pieceTitle = (library, piece) => [
  portraitOf(library, piece),
  h("h3", "grow", library.pieceName(piece), h("small", {}, piece.id)),
];

/** @param {Library} library @param {StatWhy} stat */
function statView(library, { field, value, base, writings, declared, modifiers }, isAsked = false) {
  /** @param {string} amount @param {Child} source @param {FileLine | null} location */
  const row = (amount, source, location) =>
    h(
      "li",
      {},
      h("code", {}, amount),
      h("span", "grow muted", source),
      location && fileLink(location.file, location.line),
    );
  /** @param {ModifierWhy} modifier */
  const modifierRow = (modifier) =>
    row(
      amounts(modifier) || "+0",
      t(`why.${modifier.source}`, { status: library.name("status", modifier.status) }),
      modifier.location,
    );
  const sum = (/** @type {"add" | "percent"} */ key) => modifiers.reduce((total, modifier) => total + modifier[key], 0);
  return h(
    "section",
    classes("stat", isAsked && "asked"),
    h(
      "div",
      "row",
      h("strong", "grow", library.fieldName(field)),
      h("b", {}, value === null ? "–" : library.value(value)),
    ),
    h(
      "ol",
      {},
      writings.map(({ text, inherited_from, location }) =>
        row(text, inherited_from && t("numbers.like", { id: inherited_from }), location),
      ),
      writings.length === 0 && row(String(base ?? ""), t(base === null ? "why.variable" : "why.default"), declared),
      modifiers.map(modifierRow),
    ),
    base !== null &&
      sum("percent") !== 0 &&
      h("p", "muted", t("why.formula", { base, add: signed(sum("add")), percent: 100 + sum("percent") })),
  );
}
