// What a command may do, shown before it is given.

import { h } from "../dom.js";
import { capitalised, t } from "../text.js";
import { healthBar, modifierLines, portraitOf, signed, telling } from "./cards.js";

/** @import { MatchScreen } from "./screen.js" */

const CERTAIN = 1 - 1e-9;
const MOST_PARTIES = 5;

/** What is not certain never reads as 0% or 100%. @param {number} chance */
const percent = (chance) => (chance > CERTAIN ? 100 : Math.min(Math.max(Math.round(100 * chance), 1), 99));

/** The least and the most change in health, as "7–9" lost or "+3" regained; nothing if there is none. @param {Prospect["hp"]} hp */
function span(hp) {
  const changes = Object.keys(hp)
    .map(Number)
    .sort((a, b) => Math.abs(a) - Math.abs(b));
  const [least, most] = [changes[0], changes.at(-1)];
  if (!most) return "";
  if (least === most) return most < 0 ? String(-most) : signed(most);
  return least * most < 0
    ? `${signed(least)}…${signed(most)}`
    : `${most < 0 ? "" : "+"}${Math.abs(least)}–${Math.abs(most)}`;
}

/** What a piece may suffer or regain. A killing blow counts whole, as the log will have it. @param {Prospect | undefined} prospect */
export function healthChange(prospect) {
  const { hp = {}, dealt = {} } = prospect ?? {};
  const isOnlyHurt = Object.keys(dealt).some(Number) && Object.keys(hp).every((change) => Number(change) <= 0);
  return span(isOnlyHurt ? Object.fromEntries(Object.entries(dealt).map(([amount, chance]) => [-amount, chance])) : hp);
}

/** "−3" or "−2…−5". @param {Record<number, number>} chances Of each change. */
function variableChange(chances) {
  const changes = Object.keys(chances)
    .map(Number)
    .sort((a, b) => Math.abs(a) - Math.abs(b));
  const ends = new Set([changes[0], changes[changes.length - 1]]);
  return [...ends].map((change) => (change === 0 ? "0" : signed(change))).join("…");
}

/**
 * How a command's user is hurt, each with its chance. Damage of the sort that the command deals, or of no sort, is a
 * counterattack. Any other goes by its cause.
 * @param {Prospect | undefined} user @param {Prospect[]} others @param {boolean} isInArea @returns {[string, number][]}
 */
function reprisals(user, others, isInArea) {
  const isHurt = (/** @type {Prospect | undefined} */ prospect) => Object.keys(prospect?.dealt ?? {}).some(Number);
  const causes = Object.entries(user?.causes ?? {});
  const named = causes.filter(([cause]) => !others.some((other) => cause in other.causes));
  /** @type {[string, number][]} */
  const lines = named.map(([cause, chance]) => [
    t("hurt-by", { cause: capitalised(cause.replaceAll("_", " ")) }),
    chance,
  ]);
  if (!others.some(isHurt) || isInArea) return lines;
  if (!isHurt(user)) return [[t("counter.none"), 1]];
  return causes.length === 0 || named.length < causes.length ? [[t("counter"), 1], ...lines] : lines;
}

/** @param {MatchScreen} screen @param {Preview} preview */
export function forecastCard(screen, { offer, forecast, parties, area }) {
  const { library } = screen;
  const { verb, piece: actor } = offer;
  const prospects = new Map(forecast.pieces.map((prospect) => [prospect.id, prospect]));
  const isTouched = (/** @type {Prospect} */ { hp, gains, loses, kinds, owners, variables }) =>
    span(hp) || Object.keys({ ...variables, ...gains, ...loses, ...kinds, ...owners }).length > 0;
  const others = forecast.pieces.filter(({ id }) => id !== actor);
  if (parties.length === 0 || !forecast.pieces.some(isTouched)) return false;

  /** @param {[PieceView, HolderView]} party */
  const describe = ([piece, ground]) => {
    const prospect = prospects.get(piece.id);
    const [isActor, changes] = [piece.id === actor, Object.keys(prospect?.hp ?? { 0: 1 }).map(Number)];
    const [least, most] = [Math.min(...changes), Math.max(...changes)];
    /** @param {string} text @param {number} chance @param {string} mood */
    const tag = (text, chance, mood = "") =>
      h("span", `tag ${mood}`, chance > CERTAIN ? text : `${text} ${percent(chance)}%`);
    const terrain = library.name("terrain", screen.board.layout.cells.get(piece.cells[0])?.terrain);
    const onGround =
      library.terrains.size > 1 ? telling(library, "cell", ground.fields).filter(({ variable }) => !variable) : [];
    const figures =
      parties.length <= 2 ? telling(library, "piece", piece.fields).filter(({ required }) => required) : [];
    return h(
      "div",
      { class: "party", "data-party": piece.id },
      portraitOf(library, piece),
      h(
        "div",
        "grow",
        h(
          "div",
          "row",
          h("strong", "grow", library.pieceName(piece)),
          h(
            "b",
            least < 0 ? "bad" : "good",
            healthChange(prospect),
            least < 0 && most <= 0 && h("small", {}, t("damage")),
          ),
        ),
        piece.max_hp > 0 &&
          h("div", "row", healthBar(piece, piece.hp + least, piece.hp + most), h("span", "hp", piece.hp)),
        h(
          "div",
          "row tags",
          isActor &&
            reprisals(prospect, others, area.length > 1 && area.includes(piece.cells[0])).map(([text, chance]) =>
              tag(text, chance),
            ),
          Object.entries(prospect?.variables ?? {}).map(([name, chances]) =>
            tag(`${library.fieldName(name)} ${variableChange(chances)}`, 1),
          ),
          !!prospect?.dies && h("span", "tag bad", t(isActor ? "dies" : "kill", { percent: percent(prospect.dies) })),
          Object.entries(prospect?.gains ?? {}).map(([name, chance]) => tag(`+ ${name}`, chance)),
          Object.entries(prospect?.loses ?? {}).map(([name, chance]) => tag(`− ${name}`, chance)),
          Object.entries(prospect?.kinds ?? {}).map(([kind, chance]) => tag(`→ ${library.name("kind", kind)}`, chance)),
          Object.entries(prospect?.owners ?? {}).map(([seat, chance]) =>
            tag(seat === "0" ? t("forecast.no-owner") : t("forecast.owner", { seat }), chance),
          ),
          Object.entries(prospect?.moves ?? {}).map(([cell, chance]) => tag(`→ ${cell}`, chance)),
        ),
        figures.length > 0 &&
          h(
            "div",
            "figures",
            figures.map(({ name }) => `${library.fieldName(name)} ${library.value(piece.fields[name])}`).join(" · "),
          ),
        onGround.map(({ name }) =>
          h(
            "div",
            "source",
            h("span", {}, terrain),
            `${library.fieldName(name)} ${library.value(ground.fields[name])}`,
          ),
        ),
        modifierLines(library, piece),
      ),
    );
  };
  // Those who are struck come first.
  const order = [...parties.filter(([{ id }]) => id !== actor), ...parties.filter(([{ id }]) => id === actor)];
  return h(
    "section",
    "forecast",
    h("h3", {}, library.verbName(verb)),
    order.slice(0, MOST_PARTIES).map(describe),
    order.length > MOST_PARTIES && h("p", "muted", t("forecast.more", { count: order.length - MOST_PARTIES })),
    forecast.interrupted > 0 && h("p", "muted", t("forecast.interrupted")),
    forecast.stand_ins.length > 0 && h("p", "muted", t("forecast.hidden")),
    forecast.sampled && h("p", "muted", t("forecast.sampled", { runs: forecast.runs })),
  );
}
