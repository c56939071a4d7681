// The bar under the board: what can be ordered now, and what the order so far still needs.

import { confirmed, notify } from "../dialogs.js";
import { classes, h, icon, iconButton, picture } from "../dom.js";
import { capitalised, listed, t } from "../text.js";
import { abilityNotes, portrait } from "./cards.js";
import { isPlace } from "./draft.js";
import { objectionTo } from "./objections.js";
import { wordOf } from "./panels.js";

/** @import { Candidate } from "./draft.js" */
/** @import { MatchScreen } from "./screen.js" */

const MOST_CHOICES = 200;

/** @param {MatchScreen} screen */
export async function endTurn(screen) {
  const idle = screen.controls
    .idle()
    .filter(
      ({ id }) =>
        screen.controls.listed.some(({ piece, verb }) => piece === id && verb !== "wait") || !screen.moved.has(id),
    );
  const names = listed([...new Set(idle.map(({ kind }) => screen.library.name("kind", kind)))]);
  if (screen.isBusy || !screen.controls.canEnd) return;
  const { number } = screen.state;
  if (
    idle.length > 0 &&
    !(await confirmed(t("end.idle", { count: idle.length }), t("end.detail", { names }), t("verb-end")))
  )
    return;
  if (number === screen.state.number) screen.give({ command: "end" });
}

/** One line on what the player is to do. @param {MatchScreen} screen */
export function guidance(screen) {
  const { state, controls, library } = screen;
  const { draft } = controls;
  if (state.view.deciding === null) return t("over");
  if (!controls.isToPlay)
    return t(state.seats[state.view.deciding - 1].away ? "guide.away" : "guide.waiting", { seat: state.view.deciding });
  if (state.view.prompt) return library.phrase(state.view.prompt);
  if (controls.boarding) return t("boarding", { name: library.name("kind", controls.boarding.carrier.kind) });
  if (controls.isUnloading) return t(draft.picks.length > 0 ? "unloading.cell" : "unloading.passenger");
  const ability = library.verbs.get(draft.verb ?? draft.candidates().find(() => draft.isBegun)?.verb ?? "");
  if (ability && (draft.verb || draft.complete().length === 0)) return ability.description || t("guide.target");
  if (draft.isBegun) return t("guide.confirm");
  if (controls.commands) return t(controls.selected?.reach.length === 0 ? "guide.act" : "guide.move");
  const hasPieces = controls.idle().length > 0 || state.view.active !== null;
  if (library.book.order === "seats" || (!hasPieces && !controls.isDone)) {
    const verbs = [...new Set(controls.listed.map(({ verb }) => verb))].map((verb) => library.verbName(verb));
    return t(draft.aimable().length > 0 && screen.board.layout.cells.size > 0 ? "guide.turn" : "guide.table", {
      verbs: verbs.join(" · "),
    });
  }
  return t(hasPieces ? "guide.select" : "guide.done");
}

/** A command in words. @param {MatchScreen} screen @param {Candidate} offer */
function spell(screen, { verb, parts }) {
  return [screen.library.verbName(verb), parts.map(({ word, sort }) => wordName(screen, word, sort)).join(" · ")]
    .filter(Boolean)
    .join(": ");
}

/** @param {MatchScreen} screen @param {string} word @param {string} sort */
function wordName(screen, word, sort) {
  const kind = sort === "word" ? screen.library.kindCalled(word)?.id : screen.piece(word)?.kind;
  return kind ? screen.library.name("kind", kind) : screen.library.value(word);
}

/** @param {MatchScreen} screen @param {{ carrier: PieceView, offer: Candidate }} boarding */
function boardingBar(screen, { carrier, offer }) {
  const name = screen.library.name("kind", carrier.kind);
  return h(
    "div",
    "verbs",
    portrait(screen.library, carrier.kind, carrier.owner),
    h(
      "button",
      { class: "give primary", "data-key": "board", onclick: () => screen.giveOffer(offer) },
      t("boarding.board", { name }),
    ),
    h(
      "button",
      { "data-key": "select", onclick: () => screen.controls.select(carrier.id) },
      t("boarding.select", { name }),
    ),
    iconButton("close", t("cancel"), () => screen.controls.cancel()),
  );
}

/** @param {MatchScreen} screen */
export function actionBar(screen) {
  const { controls, library, state } = screen;
  if (controls.boarding) return boardingBar(screen, controls.boarding);
  const { draft, hinted } = controls;
  const inPanels = new Set(
    screen.panels.flatMap(({ rows }) => rows.flatMap((row) => (Array.isArray(row) ? row.flatMap(wordOf) : []))),
  );
  const isClickable = (/** @type {Part} */ part) =>
    inPanels.has(part.word) || (isPlace(part) && screen.piece(part.word)?.cells.length !== 0);
  const available = draft.candidates([], null);
  const actor = controls.commands || available.some(({ piece }) => piece) ? screen.piece(draft.piece) : undefined;
  const isAnswering = !controls.canEnd && library.book.order !== "seats";
  const abilities = isAnswering ? [] : (actor?.abilities.map(([word]) => word) ?? []);
  // A seat's command needs no button if what it starts with can be clicked.
  const needsButton = (/** @type {Candidate} */ { piece, parts, verb }) =>
    verb !== "end" && (piece !== null || !parts[0] || !isClickable(parts[0]));
  const verbs = [...new Set([...abilities, ...available.filter(needsButton).map(({ verb }) => verb)])];
  const isOnlyVerb = verbs.length === 1 && available.every(({ verb, parts }) => verb === verbs[0] && parts.length > 0);
  const nextParts = (draft.isBegun || isOnlyVerb ? draft.candidates() : []).flatMap(({ parts }) =>
    parts[0] && !isClickable(parts[0]) ? parts[0] : [],
  );
  const choices = [...new Map(nextParts.map((part) => [part.word, part])).values()].slice(0, MOST_CHOICES);
  const complete = hinted ? [hinted] : draft.complete();
  const barred =
    draft.picks.length === 1 && complete.length > 0
      ? (draft.picks[0].verbs ?? []).filter((verb) => !complete.some((offer) => offer.verb === verb))
      : [];

  /** @param {Candidate | undefined} offer */
  const previewing = (offer) => ({
    onpointerenter: () => controls.consider(offer),
    onpointerleave: () => controls.consider(undefined),
  });

  /** @param {string} verb @param {number} index */
  const verbButton = (verb, index) => {
    const ability = library.verbs.get(verb);
    const offer = available.find((each) => each.verb === verb);
    const round = actor?.abilities.find(([word]) => word === verb)?.[1];
    const refusal = offer ? undefined : (controls.selected?.refusals[verb] ?? t("no-target"));
    const reason = round ? t("ready-in", { round }) : refusal && capitalised(refusal);
    return h(
      "button",
      {
        class: "verb",
        "data-key": `verb-${verb}`,
        "aria-pressed": draft.verb === verb,
        "aria-disabled": !offer,
        title: [ability?.description, ability && abilityNotes(ability, actor?.fields), reason]
          .filter(Boolean)
          .join("\n"),
        onclick: () => (reason ? notify(reason, "bad") : controls.choose(verb, screen.presses.isByMouse || !ability)),
        ...previewing(offer?.parts.length === 0 ? offer : undefined),
      },
      index < 9 && h("kbd", {}, index + 1),
      picture(library.art(ability?.id, "abilities"), "mini"),
      library.verbName(verb),
      round && h("small", {}, icon("clock"), round - state.view.round),
    );
  };

  /** @param {Part} part */
  const choiceButton = ({ word, sort }) => {
    const kind = sort === "word" ? library.kindCalled(word) : undefined;
    const [pick, piece] = [{ word, onBoard: false, key: word }, screen.piece(word)];
    // The command that it would complete, if there is just one.
    const left = () => draft.candidates([...draft.picks, pick]);
    const sole = (/** @type {Candidate[]} */ [first, second]) =>
      !second && first?.parts.length === 0 ? first : undefined;
    return h(
      "button",
      {
        class: "choice",
        "data-key": `choice-${word}`,
        onclick: () => controls.pick(pick, screen.presses.isByMouse),
        onpointerenter: () => {
          screen.inspect(kind ?? piece);
          controls.consider(sole(left()));
        },
        onpointerleave: () => controls.consider(undefined),
      },
      picture(library.art(kind?.id ?? screen.piece(word)?.kind ?? word), "mini"),
      wordName(screen, word, sort),
      !!piece?.max_hp && h("small", {}, `${piece.hp}/${piece.max_hp}`),
    );
  };

  /** @param {Candidate} offer @param {number} index */
  const giveButton = (offer, index) =>
    h(
      "button",
      {
        class: classes("give", index === 0 && "primary"),
        "data-key": `give-${offer.verb}`,
        onclick: () => screen.giveOffer(offer),
        ...previewing(offer),
      },
      hinted ? spell(screen, offer) : library.verbName(offer.verb),
    );

  /** @param {string} verb */
  const barredButton = (verb) => {
    const objection = objectionTo(controls, draft.picks[0], verb);
    return h(
      "button",
      {
        "aria-disabled": true,
        "data-key": `barred-${verb}`,
        onclick: () => screen.explain(objection),
        onpointerenter: () => controls.doubt(objection),
        onpointerleave: () => controls.doubt(undefined),
      },
      library.verbName(verb),
    );
  };

  const picked = draft.picks.filter(({ onBoard }) => !onBoard);
  return [
    h(
      "div",
      "verbs",
      actor && portrait(library, actor.kind, actor.owner),
      picked.map(({ word }) =>
        h(
          "span",
          "tag picked",
          picture(library.art(screen.piece(word)?.kind ?? word), "mini"),
          wordName(screen, word, screen.piece(word) ? "piece" : "word"),
        ),
      ),
      !isOnlyVerb && picked.length === 0 && verbs.map(verbButton),
      choices.map(choiceButton),
      complete.map(giveButton),
      barred.map(barredButton),
      (draft.isBegun || hinted) && iconButton("close", t("cancel"), () => controls.cancel()),
    ),
    h(
      "div",
      "turn",
      controls.isToPlay && iconButton("hint", `${t("hint")} (H)`, () => controls.hint()),
      controls.idle().length > 0 && iconButton("next", `${t("next-piece")} (N)`, () => controls.nextPiece()),
      controls.canEnd &&
        h(
          "button",
          {
            class: classes("end", ["sides", "seats"].includes(library.book.order) && controls.isDone && "primary"),
            "data-key": "end",
            onclick: () => endTurn(screen),
          },
          t("verb-end"),
          h("kbd", {}, "E"),
        ),
    ),
  ];
}
