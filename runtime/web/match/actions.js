// The bar under the board: what can be ordered now, and what the order so far still needs.

import { confirmed, notify } from "../dialogs.js";
import { classes, h, icon, iconButton, picture } from "../dom.js";
import { capitalised, listed, t } from "../text.js";
import { abilityNotes, portraitOf } from "./cards.js";
import { enlargeCurrent } from "./enlarge.js";
import { isPassingOn } from "./interlude.js";
import { wordsIn } from "./items.js";
import { objectionTo } from "./objections.js";
import { describedFor, optionCalled, optionName, optionsOf, priceText, wordName } from "./options.js";
import { clickableOn } from "./tray.js";

/** @import { Candidate, Pick } from "./draft.js" */
/** @import { Selection } from "./selection.js" */
/** @import { MatchScreen } from "./screen.js" */

/** @param {MatchScreen} screen */
export async function endTurn(screen) {
  const idle = screen.controls
    .idle()
    .filter(
      ({ id }) =>
        screen.controls.listed.some(({ piece, verb }) => piece === id && verb !== "wait") || !screen.moved.has(id),
    );
  const names = listed([...new Set(idle.map((piece) => screen.library.pieceName(piece)))]);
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
  const { choice, awaited } = state.view;
  if (state.view.deciding === null) return isPassingOn(screen) ? "" : t("over");
  if (choice?.answered) return t("choice.answered", { count: awaited.length, seats: listed(awaited.map(String)) });
  if (!controls.isToPlay)
    return t(state.seats[state.view.deciding - 1].away ? "guide.away" : "guide.waiting", { seat: state.view.deciding });
  // The tray has the prompt.
  if (choice) return choice.secret ? t("choice.secret") : "";
  if (state.view.prompt) return library.phrase(state.view.prompt);
  if (controls.boarding) return t("boarding", { name: library.pieceName(controls.boarding.carrier) });
  if (controls.isUnloading) return t(draft.picks.length > 0 ? "unloading.cell" : "unloading.passenger");
  const terms = draft
    .complete()
    .slice(0, 1)
    .flatMap((offer) => optionsOf(controls, offer).flatMap((option) => termsOf(screen, option)));
  if (terms.length > 0) return terms.join(" · ");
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

/** What a mod says of an option that has been picked. @param {MatchScreen} screen @param {OptionView} option */
function termsOf({ library }, { text, description, price }) {
  const cost = price === null ? [] : t("price", { price: priceText(library, price) });
  return [text, description].flatMap((each) => (each ? library.phrase(each) : [])).concat(cost);
}

/** A command in words. @param {MatchScreen} screen @param {Candidate} offer */
function spell(screen, { verb, parts }) {
  return [
    screen.library.verbName(verb),
    parts.map(({ word, sort }) => partName(screen, word, sort, [verb])).join(" · "),
  ]
    .filter(Boolean)
    .join(": ");
}

/** @param {MatchScreen} screen @param {string} word @param {string} sort @param {string[]} verbs */
function partName(screen, word, sort, verbs) {
  const option = optionCalled(screen.controls, word, verbs);
  return option ? optionName(screen, option) : wordName(screen, word, sort);
}

/** @param {MatchScreen} screen @param {{ carrier: PieceView, offer: Candidate }} boarding */
function boardingBar(screen, { carrier, offer }) {
  const name = screen.library.pieceName(carrier);
  return h(
    "div",
    "verbs",
    portraitOf(screen.library, carrier),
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
  const { draft, hinted, selection } = controls;
  const isClickable = clickableOn(screen);
  const available = draft.candidates([], null);
  const actor = controls.commands || available.some(({ piece }) => piece) ? screen.piece(draft.piece) : undefined;
  const isAnswering = !controls.canEnd && library.book.order !== "seats";
  const abilities = isAnswering ? [] : (actor?.abilities.map(([word]) => word) ?? []);
  // A seat's command needs no button if what it starts with can be clicked.
  const needsButton = (/** @type {Candidate} */ { piece, parts, verb }) =>
    verb !== "end" && (piece !== null || !parts[0] || !isClickable(parts[0]));
  // A command whose options are all refused can still be opened, to see why.
  const described = describedFor(controls).filter(
    ({ earlier, option }) => earlier.length === 0 && !isClickable(option),
  );
  const offered = [...available.filter(needsButton), ...described].map(({ verb }) => verb);
  const verbs = state.view.choice ? [] : [...new Set([...abilities, ...offered])];
  const isOnlyVerb = verbs.length === 1 && draft.hasOneVerb && available[0].verb === verbs[0];
  const decline = state.view.choice && available.find(({ verb }) => verb === "decline");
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
    const opens = offer || described.some((each) => each.verb === verb);
    const refusal = opens ? undefined : (controls.selected?.refusals[verb] ?? t("no-target"));
    const reason = round ? t("ready-in", { round }) : refusal && capitalised(refusal);
    return h(
      "button",
      {
        class: "verb",
        "data-key": `verb-${verb}`,
        "aria-pressed": draft.verb === verb,
        "aria-disabled": !opens,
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

  /** @param {Selection} selection */
  const unreadyButton = ({ least }) =>
    h(
      "button",
      { "aria-disabled": true, "data-key": "give-done", onclick: () => screen.explain(t("choice.too-few", { least })) },
      t("verb-done"),
    );

  /** @param {Pick} pick @param {number} index */
  const pickedTag = (pick, index) => {
    const piece = screen.piece(pick.word);
    const name = partName(screen, pick.word, piece ? "piece" : "word", draft.verb ? [draft.verb] : []);
    return h(
      "button",
      {
        class: "tag picked",
        "data-key": `picked-${index}`,
        "aria-label": t("choice.unpick", { name }),
        onclick: () => controls.unpick(pick),
      },
      picture(piece ? library.pieceArt(piece) : library.art(pick.word), "mini"),
      name,
    );
  };

  const picked = selection ? [] : draft.picks.filter(({ onBoard }) => !onBoard);
  const hasCard = draft.picks.some(({ word }) => screen.piece(word) && wordsIn(screen.panels).has(word));
  return [
    h(
      "div",
      "verbs",
      actor && portraitOf(library, actor),
      picked.map(pickedTag),
      selection && h("span", { class: "tally", role: "status" }, selection.tally()),
      !isOnlyVerb && picked.length === 0 && verbs.map(verbButton),
      selection && complete.length === 0 && unreadyButton(selection),
      complete.map(giveButton),
      barred.map(barredButton),
      decline &&
        h(
          "button",
          { class: "verb", "data-key": "verb-decline", onclick: () => screen.giveOffer(decline) },
          t("verb-decline"),
        ),
      hasCard && iconButton("enlarge", `${t("enlarge")} (I)`, () => enlargeCurrent(screen)),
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
