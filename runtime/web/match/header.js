// Above the board: the objective, the round, the seats, and who is next.

import { notify } from "../dialogs.js";
import { classes, h, icon, iconButton, seatClass } from "../dom.js";
import { prefer, settings } from "../settings.js";
import { t } from "../text.js";
import { healthBar, portraitOf } from "./cards.js";
import { showMenu, showRules } from "./scenes.js";

/** @import { MatchScreen } from "./screen.js" */

const LONGEST_QUEUE = 15;

/** @param {MatchScreen} screen */
export function toggleSound(screen) {
  prefer({ sound: settings.sound === "off" ? "on" : "off" });
  screen.drawChoices();
}

/** @param {MatchScreen} screen */
export const toggleWorkshop = async (screen) => (await screen.workshop()).toggle();

/** @param {MatchScreen} screen */
export function undo(screen) {
  return screen.state.no_undo ? notify(screen.state.no_undo, "bad") : screen.order("undo");
}

/** @param {MatchScreen} screen */
export function header(screen) {
  const { state, library, controls } = screen;
  const people = state.seats.filter(({ player }) => player === "human").length;
  /** @param {SeatInfo} seat @param {number} index */
  const seatChip = ({ player, name: playerName, away }, index) => {
    const isMe = index + 1 === state.view.seat && (state.host ? people === 1 && player === "human" : true);
    const name = isMe
      ? t("you")
      : player === "human"
        ? t("seat", { seat: index + 1 })
        : player === "guest"
          ? t(away ? "guest.away" : "guest")
          : playerName;
    return h(
      "span",
      classes("seat", seatClass(index + 1), state.view.awaited.includes(index + 1) && "current"),
      h("span", "pip", index + 1),
      h("span", "who", name),
    );
  };
  const threatens = !library.book.interlude && library.book.order !== "seats" && !screen.board.layout.isGraph;
  return [
    iconButton("menu", t("menu"), () => showMenu(screen)),
    h(
      "div",
      "titles",
      h("h1", {}, library.title()),
      library.objective() !== "" &&
        h("p", { class: "objective", title: library.objective() }, icon("flag"), h("span", {}, library.objective())),
    ),
    screen.showProblems && h("button", { class: "alarm", onclick: screen.showProblems }, icon("danger"), t("problems")),
    h(
      "div",
      "seats",
      state.view.round > 0 && !library.book.interlude && h("span", "round", t("round", state.view)),
      state.seats.map(seatChip),
    ),
    h(
      "nav",
      {},
      iconButton("undo", `${t("undo")} (Z)`, () => undo(screen), { "aria-disabled": state.no_undo !== null }),
      iconButton("redo", `${t("redo")} (Y)`, () => screen.order("redo"), { "aria-disabled": !state.redo }),
      threatens &&
        iconButton("danger", `${t("danger")} (T)`, () => controls.showDanger(!controls.showsDanger), {
          "aria-pressed": controls.showsDanger,
        }),
      screen.canEdit && iconButton("workshop", `${t("workshop")} (W)`, () => toggleWorkshop(screen)),
      iconButton("book", `${t("rules")} (?)`, () => showRules(screen)),
      iconButton(
        settings.sound === "off" ? "muted" : "sound",
        `${t(settings.sound === "off" ? "unmute" : "mute")} (M)`,
        () => toggleSound(screen),
      ),
    ),
  ];
}

/** Whose turn it is and who follows. On a timeline a piece can come more than once. @param {MatchScreen} screen */
export function queue(screen) {
  const { active, queue: later } = screen.state.view;
  /** @param {PieceView} piece */
  const turn = (piece, isNow = false) =>
    h(
      "span",
      {
        class: classes("turn-of", isNow && "active"),
        role: "img",
        title: screen.library.pieceName(piece),
        "data-turn": piece.id,
        onpointerenter: () => screen.light(piece.id),
        onpointerleave: () => screen.light(undefined),
      },
      portraitOf(screen.library, piece),
      piece.max_hp > 0 && healthBar(piece),
    );
  const [now, next] = [screen.piece(active), later.slice(0, LONGEST_QUEUE).flatMap((id) => screen.piece(id) ?? [])];
  return [
    now && [h("small", {}, t("queue.now")), turn(now, true)],
    next.length > 0 && [h("small", {}, t("queue.next")), next.map((piece) => turn(piece))],
  ];
}
