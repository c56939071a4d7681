// The dialogs of a match: its menu, rules, invitations, hand-over and end.

import { closeDialog, complain, confirmed, languageSelect, notify, openDialog } from "../dialogs.js";
import { h, icon, seatClass, select } from "../dom.js";
import { isSite, request } from "../link.js";
import { prefer, settings } from "../settings.js";
import { capitalised, listed, t } from "../text.js";
import { abilityLine, edgeLine, kindCard, statusLine, terrainCard } from "./cards.js";
import { nextChapter } from "./interlude.js";

/** @import { Icon } from "../dom.js" */
/** @import { MatchScreen } from "./screen.js" */

/** A game with a deck has too many kinds to list, and shows them on the table. */
const LISTED_CATEGORIES = ["unit", "item"];

/** A button that closes its dialog. @param {string} key @param {Icon} symbol @param {() => unknown} act */
function exit(key, symbol, act, isPrimary = false) {
  const onclick = () => {
    closeDialog();
    act();
  };
  return h("button", { class: isPrimary && "primary", "data-key": key, onclick }, icon(symbol), t(key));
}

/** @param {MatchScreen} screen */
export function showMenu(screen) {
  const { state } = screen;
  const plays = ["human", "guest"].includes(state.seats[(state.view.seat ?? 0) - 1]?.player) && !state.outcome;
  const resign = async () =>
    (await confirmed(t("resign.sure"), t("resign.detail"), t("resign"))) && screen.order("resign");
  const reload = () => request({ op: "reload" }).then((isNews) => isNews || notify(t("reload.unchanged")), complain);
  // The match comes again in the new language, and waits behind a replay or an animation.
  const showTranslated = async () => {
    screen.replay.close();
    screen.hurry();
    screen.pump();
    await screen.pumping;
    showMenu(screen);
  };
  /** @type {[string, string][]} */
  const paces = [
    ["1.6", t("pace.slow")],
    ["1", t("pace.normal")],
    ["0.45", t("pace.fast")],
    ["0", t("pace.instant")],
  ];
  openDialog(
    "menu",
    t("menu"),
    h(
      "div",
      "stack",
      exit("rules", "book", () => showRules(screen)),
      state.host && exit("save", "save", () => save()),
      state.length > 0 && exit("replay", "play", () => screen.replay.open()),
      state.host &&
        !isSite &&
        state.seats.filter(({ player }) => player === "human" || player === "guest").length > 1 &&
        exit("invite", "link", () => showInvitations(screen)),
      plays && exit("resign", "flag", resign),
      screen.canEdit && exit("reload", "redo", reload),
      state.host && exit("rematch", "redo", rematch),
      state.host && exit("lobby", "home", screen.leave),
    ),
    h(
      "label",
      "setting",
      t("pace"),
      select("pace", paces, settings.pace, (pace) => {
        prefer({ pace });
        screen.drawBoardAgain();
      }),
    ),
    h("label", "setting", t("language"), languageSelect(showTranslated)),
  );
}

const rematch = async () =>
  (await confirmed(t("rematch.sure"), t("rematch.detail"), t("rematch"))) && request({ op: "rematch" }).catch(complain);

const save = () => request({ op: "save" }).then((name) => notify(t("saved", { name })), complain);

/** @param {MatchScreen} screen */
export function showRules({ library, board, canEdit }) {
  const { book } = library;
  /** @param {string} key @param {Child[]} entries */
  const part = (key, entries) => entries.length > 0 && [h("h4", {}, t(`rules.${key}`)), h("div", "grid", entries)];
  const kinds = book.kinds.filter(({ category }) => LISTED_CATEGORIES.includes(category));
  const keys = ["arrows", "enter", "digits", "escape", "n", "c", "i", "e", "t", "h", "z", "space", "zoom"];
  if (board.canRise) keys.push("r", "v");
  if (canEdit) keys.push("w");
  openDialog(
    "rules",
    library.title(),
    h("p", "lead", library.objective()),
    h(
      "p",
      "muted",
      [t(`order-${book.order}`), book.zones && t("rules.zones"), t("rules.limit", book)].filter(Boolean).join(" "),
    ),
    part(
      "commands",
      book.abilities.filter(({ by_piece }) => !by_piece).map((ability) => abilityLine(library, ability, {})),
    ),
    part(
      "pieces",
      kinds.map((kind) => kindCard(library, kind)),
    ),
    part("terrain", book.terrains.length > 1 ? book.terrains.map((terrain) => terrainCard(library, terrain)) : []),
    part(
      "edges",
      book.edges.map((kind) => edgeLine(library, kind)),
    ),
    part(
      "statuses",
      book.statuses.map(({ id }) => statusLine(library, id)),
    ),
    part(
      "keys",
      keys.map((key) => h("div", "key", h("kbd", {}, t(`key-${key}`)), t(`key-${key}.does`))),
    ),
    h("p", "muted", t("rules.mods", { mods: book.mods.map(([name, version]) => `${name} ${version}`).join(", ") })),
  );
}

/** @param {MatchScreen} screen */
export function showInvitations(screen) {
  const { state } = screen;
  const invite = (/** @type {number} */ seat) =>
    request({ op: "invite", seat })
      .then(() => screen.pumping)
      .then(() => showInvitations(screen), complain);
  const offers = state.seats.map(
    ({ player }, index) =>
      player === "human" &&
      index + 1 !== state.view.seat &&
      h("button", { onclick: () => invite(index + 1) }, t("invite.seat", { seat: index + 1 })),
  );
  const { otherOrigins } = screen.library;
  /** @param {string} link */
  const everywhere = (link) => [link, ...otherOrigins.map((origin) => `${origin}/${new URL(link).hash}`)];
  /** @param {string} link @param {number} index */
  const row = (link, index) =>
    h(
      "label",
      `seating ${seatClass(index + 1)}`,
      h("span", "pip", index + 1),
      h("input", {
        class: "grow",
        readonly: true,
        value: link,
        "aria-label": t("seat", { seat: index + 1 }),
        onclick: (event) => event.target.select(),
      }),
      // Browsers keep the clipboard from pages that are neither local nor encrypted.
      isSecureContext &&
        h(
          "button",
          { onclick: () => navigator.clipboard.writeText(link).then(() => notify(t("invite.copied"))) },
          t("invite.copy"),
        ),
    );
  const rows = state.seats.flatMap(({ link }, index) => (link ? everywhere(link).map((each) => row(each, index)) : []));
  const advice = otherOrigins.length > 0 && h("p", "muted", t("invite.addresses"));
  openDialog("invite", t("invite"), h("p", "muted", t("invite.detail")), advice, rows, offers);
}

/** Covers the screen until the next player takes it. @param {MatchScreen} screen @param {number} seat */
export function showCurtain(screen, seat) {
  const sit = h(
    "button",
    { class: "primary", autofocus: true, onclick: () => screen.order("sit") },
    t("handover.ready"),
  );
  openDialog(
    "curtain",
    null,
    h("span", `pip ${seatClass(seat)}`, seat),
    h("h2", {}, t("handover", { seat })),
    h("p", "muted", t("handover.detail")),
    sit,
  );
}

/** The winners first, and then the best. @param {State} state @param {number[]} scores @param {boolean} isPersonal Whether one seat is the player's. */
function scoreTable({ view }, scores, isPersonal) {
  const rows = scores.map((score, index) => ({ score, seat: index + 1, hasWon: !!view.winners?.includes(index + 1) }));
  rows.sort((a, b) => Number(b.hasWon) - Number(a.hasWon) || b.score - a.score);
  return h(
    "ol",
    { class: "scores", "aria-label": t("ending.scores") },
    rows.map(({ score, seat, hasWon }) =>
      h(
        "li",
        seatClass(seat),
        h("span", "pip", seat),
        h("span", "grow", isPersonal && seat === view.seat ? t("you") : t("seat", { seat })),
        hasWon && icon("crown"),
        h("b", {}, score),
      ),
    ),
  );
}

/** @param {MatchScreen} screen */
export function showEnding(screen) {
  const { state } = screen;
  const { interlude } = screen.library.book;
  const winners = state.view.winners ?? [];
  const people = state.seats.filter(({ player }) => player === "human").length;
  const isPersonal = state.view.seat !== null && (!state.host || people === 1);
  const verdict =
    winners.length === 0
      ? interlude
        ? "story"
        : "draw"
      : !isPersonal
        ? "won"
        : winners.includes(state.view.seat ?? 0)
          ? "victory"
          : "defeat";
  const winner = t(winners.length > 1 ? "ending.shared" : "ending.won", {
    seat: winners[0],
    seats: listed(winners.map(String)),
  });
  const reason = capitalised(state.outcome?.reason ?? "");
  // A reason is worded from the winner's side, so it would mislead without the winner's name.
  const needsNoName = verdict === "won" || winners.length === 0;
  const lead = needsNoName ? reason : reason ? t("ending.because", { winner, reason }) : winner;
  const length = [t("ending.rounds", { count: state.view.round }), t("ending.commands", { count: state.length })];
  const dialog = openDialog(
    "ending",
    "",
    h("div", `laurel ${verdict}`, icon(verdict === "defeat" || verdict === "draw" ? "flag" : "crown")),
    h("h1", {}, verdict === "won" ? winner : t(`ending.${verdict}`)),
    lead && h("p", "lead", lead),
    state.outcome?.scores && scoreTable(state, state.outcome.scores, isPersonal),
    !interlude && h("p", "muted", length.join(" · ")),
    h(
      "footer",
      {},
      state.host && state.outcome?.next && exit("next-chapter", "next", nextChapter, true),
      state.host && exit("rematch", "redo", rematch, !state.outcome?.next),
      exit("replay", "play", () => screen.replay.open()),
      state.host && exit("lobby", "home", screen.leave),
    ),
  );
  dialog.dataset.verdict = verdict;
}
