// Cards that describe a piece, a kind or a cell, made from the definitions.

import { classes, h, picture, seatClass } from "../dom.js";
import { t } from "../text.js";

/** @import { Library } from "./library.js" */

/** These show as bars and marks, or only matter to the turn machine. */
const UNLISTED = ["max_hp", "wounds"];
/** The runtime's own fields of these names have a place of their own on a card. */
const SET_APART = ["owner", "elevation", "own_name", "portrait"];

/** @param {Library} library @param {string} kind @param {number | null} owner */
export const portrait = (library, kind, owner, art = library.art(kind, "kinds")) =>
  h("span", `portrait ${seatClass(owner)}`, picture(art, "") || library.glyph(kind));

/** @param {Library} library @param {PieceView} piece */
export const portraitOf = (library, piece) => portrait(library, piece.kind, piece.owner, library.pieceArt(piece));

/** @param {number} amount */
export const signed = (amount) => (amount < 0 ? `−${-amount}` : `+${amount}`);

/** "+2, +25%". @param {Pick<Modifier, "add" | "percent">} modifier */
export const amounts = ({ add, percent }) =>
  [add && signed(add), percent && `${signed(percent)}%`].filter(Boolean).join(", ");

/** "Attack +2, +25%". @param {Library} library @param {Modifier} modifier */
const modifierText = (library, modifier) => `${library.fieldName(modifier.field)} ${amounts(modifier)}`;

/** @typedef {(field: string) => unknown} AskWhy */

/** A field's value, as a button if it can be asked about. @param {string} text @param {string} field @param {AskWhy} [askWhy] */
const askable = (text, field, askWhy) =>
  askWhy
    ? h("button", { class: "askable", title: t("why"), "data-key": `why-${field}`, onclick: () => askWhy(field) }, text)
    : text;

/** Each change to a holder's stats, with where it comes from. @param {Library} library @param {HolderView} holder */
export const modifierLines = (library, { modifiers = [] }) =>
  modifiers
    .filter(({ field, source }) => (source || !UNLISTED.includes(field)) && library.isShown(field))
    .map((modifier) =>
      h(
        "div",
        "source",
        h("span", {}, modifier.source ? library.name("status", modifier.source) : t("bonus")),
        modifierText(library, modifier),
      ),
    );

/**
 * The fields that say something: a mod's variables, what every such piece must have, and what differs from its default.
 * @param {Library} library @param {string} scope @param {Fields} values
 */
export function telling(library, scope, values) {
  const isTelling = (/** @type {FieldEntry} */ { name, required, variable, declared, default: usual }) =>
    Object.hasOwn(values, name) &&
    !UNLISTED.includes(name) &&
    (declared || !SET_APART.includes(name)) &&
    library.value(values[name]) !== "" &&
    ((variable && declared) || JSON.stringify(values[name]) !== JSON.stringify(usual) || (required && !!usual));
  return library.book.fields.filter((field) => field.scope === scope && field.shown && isTelling(field));
}

/** @param {Library} library @param {string} scope @param {Pick<HolderView, "fields" | "modifiers">} holder @param {AskWhy} [askWhy] */
function stats(library, scope, { fields, modifiers = [] }, askWhy) {
  const entry = (/** @type {FieldEntry} */ { name }) => {
    const change = modifiers
      .filter(({ field }) => field === name)
      .reduce((sum, { add, percent }) => sum + add + percent, 0);
    return h(
      "div",
      {},
      h("dt", {}, library.fieldName(name)),
      h("dd", classes(change > 0 && "good", change < 0 && "bad"), askable(library.value(fields[name]), name, askWhy)),
    );
  };
  const shown = telling(library, scope, fields);
  return shown.length > 0 && h("dl", "stats", shown.map(entry));
}

/** @param {Library} library @param {string} id @param {Child} note */
export function statusLine(library, id, note = null) {
  const status = library.statuses.get(id);
  const about =
    status && (status.description || status.modifiers.map((each) => modifierText(library, each)).join("; "));
  return entry(library.art(id, "statuses"), h("strong", library.mood(id), library.name("status", id)), note, about);
}

/** "Range 2–3 · every 3 rounds". @param {Ability} ability @param {Fields} fields */
export function abilityNotes({ range, cooldown }, fields = {}) {
  const ends = [...new Set(range?.map((end) => (typeof end === "number" ? end : fields[end])))];
  const reach = ends.length > 0 && !ends.includes(undefined) && t("range", { range: ends.join("–") });
  return [reach, cooldown > 0 && t("cooldown", { count: cooldown })].filter(Boolean).join(" · ");
}

/** @param {Library} library @param {Ability | undefined} ability @param {Fields} fields */
export const abilityLine = (library, ability, fields, note = "") =>
  ability &&
  entry(
    library.art(ability.id, "abilities"),
    h("strong", {}, library.name("ability", ability.id)),
    note || abilityNotes(ability, fields),
    ability.description,
  );

/** @param {string | undefined} art @param {Child} name @param {Child} note @param {Child} about */
const entry = (art, name, note, about) =>
  h("div", "entry", h("div", {}, picture(art, "mini"), name, h("small", {}, note)), about && h("p", {}, about));

/** @param {PieceView} piece */
export const healthBar = ({ hp, max_hp, owner }, least = hp, most = hp) =>
  h("div", {
    class: `bar ${seatClass(owner)}`,
    "--sure": Math.min(least, hp) / max_hp,
    "--maybe": Math.min(Math.max(most, 0), max_hp) / max_hp,
    "--now": hp / max_hp,
  });

/** @param {Library} library @param {PieceView} piece @param {PieceView[]} carried @param {AskWhy} [askWhy] */
export function pieceCard(library, piece, carried, askWhy) {
  const kind = library.kinds.get(piece.kind);
  const isUnit = (/** @type {PieceView} */ item) => library.kinds.get(item.kind)?.category === "unit";
  const subtitle = [piece.named && kind?.name, piece.owner !== null && t("seat", { seat: piece.owner })]
    .filter(Boolean)
    .join(" · ");
  return h(
    "section",
    "card",
    h(
      "header",
      {},
      portraitOf(library, piece),
      h(
        "div",
        "grow",
        h("h3", {}, library.pieceName(piece), h("small", {}, subtitle)),
        piece.max_hp > 0 &&
          h("div", "row", healthBar(piece), h("span", "hp", askable(`${piece.hp}/${piece.max_hp}`, "max_hp", askWhy))),
      ),
    ),
    kind?.description && h("p", "muted", kind.description),
    stats(library, "piece", piece, askWhy),
    modifierLines(library, piece),
    piece.statuses.map(({ id, turns }) => statusLine(library, id, turns !== null && t("turns", { count: turns }))),
    !!kind?.capacity &&
      h("h4", "cargo", t("cargo", { aboard: carried.filter(isUnit).length, capacity: kind.capacity })),
    carried.map((item) =>
      entry(
        library.pieceArt(item),
        h("strong", {}, library.pieceName(item)),
        isUnit(item) ? `${item.hp}/${item.max_hp}` : t("carried"),
        null,
      ),
    ),
    piece.abilities.map(([word, round]) =>
      abilityLine(library, library.verbs.get(word), piece.fields, round ? t("ready-in", { round }) : ""),
    ),
  );
}

/** @param {Library} library @param {Kind} kind */
export const kindCard = (library, kind) =>
  h(
    "section",
    "card",
    h(
      "header",
      {},
      portrait(library, kind.id, null),
      h(
        "div",
        "grow",
        h("h3", {}, library.name("kind", kind.id)),
        !!kind.fields.max_hp && h("span", "muted", t("health", { hp: kind.fields.max_hp })),
      ),
    ),
    kind.description && h("p", "muted", kind.description),
    stats(library, "piece", kind),
    kind.capacity > 0 && h("h4", "cargo", t("cargo.capacity", kind)),
    kind.traits.map((id) => statusLine(library, id)),
    kind.abilities.map((id) => abilityLine(library, library.abilities.get(id), kind.fields)),
  );

/** @param {Library} library @param {EdgeKind} kind @param {string} [where] What is to be said of one edge of the kind. */
export function edgeLine(library, kind, where) {
  const cost = kind.cost === null ? t("impassable") : kind.cost > 0 && t("edge.cost", kind);
  const notes = [where, cost, kind.opaque && t("opaque")].filter(Boolean).join(" · ");
  return entry(library.art(kind.id, "edges"), h("strong", {}, kind.name), notes, kind.description);
}

/** The edges at a cell. Those that would read the same are one line. @param {Library} library @param {string} cell @param {EdgeView[]} edges */
export function edgeLines(library, cell, edges) {
  /** @param {EdgeView} edge */
  const where = ({ link, one_way, from, to }) => {
    if (!link) return one_way ? t(from === cell ? "edge.out" : "edge.in") : "";
    return t(one_way && to === cell ? "edge.arrival" : "edge.link", { cell: from === cell ? to : from });
  };
  return [...new Map(edges.map((edge) => [edge.kind + where(edge), edge])).values()].flatMap((edge) => {
    const kind = library.edges.get(edge.kind);
    return kind ? edgeLine(library, kind, where(edge)) : [];
  });
}

/**
 * @param {Library} library @param {Terrain} terrain
 * @param {{ cell?: string, holder?: HolderView, owner?: number, elevation?: number, edges?: Child }} site One cell of it.
 */
export function terrainCard(library, terrain, { cell = "", holder, owner, elevation, edges } = {}) {
  // The view leaves out a cell whose variables are all at their defaults.
  const variables = library.book.fields.filter(
    (field) => cell && field.scope === "cell" && field.variable && field.default !== null,
  );
  const usual = { ...Object.fromEntries(variables.map((field) => [field.name, field.default])), ...terrain.fields };
  const notes = [
    elevation !== undefined && t("elevation", { elevation }),
    terrain.cost === null ? t("impassable") : t("cost", { cost: terrain.cost }),
    terrain.opaque && t("opaque"),
  ];
  const landmark = library.book.landmarks[cell];
  return h(
    "section",
    "card terrain",
    h(
      "header",
      {},
      h(
        "span",
        { class: "swatch", "--colour": terrain.colour && `rgb(${terrain.colour})` },
        picture(library.art(terrain.id, "terrain"), ""),
      ),
      h(
        "div",
        "grow",
        h("h3", {}, library.name("terrain", terrain.id), h("small", {}, cell)),
        h("span", "muted", notes.filter(Boolean).join(" · ")),
      ),
      owner !== undefined && h("span", `tag owner ${seatClass(owner)}`, t("seat", { seat: owner })),
      cell && landmark && h("span", "tag", library.value(landmark)),
    ),
    terrain.description && h("p", "muted", terrain.description),
    stats(library, "cell", holder ?? { fields: usual }),
    [...new Set([...terrain.traits, ...(holder?.statuses.map(({ id }) => id) ?? [])])].map((id) =>
      statusLine(library, id),
    ),
    edges,
  );
}
