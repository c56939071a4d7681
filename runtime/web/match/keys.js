// Playing from the keyboard. The rules page lists these.

import { endTurn } from "./actions.js";
import { enlargeCurrent } from "./enlarge.js";
import { toggleSound, toggleWorkshop, undo } from "./header.js";
import { showRules } from "./scenes.js";
import { switchView, turnView } from "./tools.js";

/** @import { MatchScreen } from "./screen.js" */

/** @type {Record<string, Point>} */
export const ARROWS = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** @param {MatchScreen} screen @param {KeyboardEvent} event */
export function onKey(screen, event) {
  const isForOthers =
    screen.element.inert ||
    event.altKey ||
    ((event.ctrlKey || event.metaKey) && !"zy".includes(event.key)) ||
    event.target instanceof HTMLInputElement;
  const pressesButton = event.target instanceof HTMLButtonElement && (event.key === "Enter" || event.key === " ");
  if (isForOthers || pressesButton || document.querySelector("dialog") || (event.repeat && !ARROWS[event.key])) return;
  const action =
    viewActionFor(screen, event) ??
    (screen.replay.isOpen ? screen.replay.actionFor(event.key) : actionFor(screen, event.key));
  if (!action) return;
  event.preventDefault();
  action();
}

/** These work in a replay too. @param {MatchScreen} screen @param {KeyboardEvent} event */
function viewActionFor(screen, { key, shiftKey }) {
  if (key.toLowerCase() === "r") return () => turnView(screen, shiftKey ? -1 : 1);
  return key.toLowerCase() === "v" ? () => switchView(screen) : undefined;
}

/** @param {MatchScreen} screen @param {string} key @returns {(() => unknown) | undefined} */
function actionFor(screen, key) {
  const { controls, board } = screen;
  /** @param {string} selector */
  const press = (selector, index = 0) => {
    const button = screen.dock.querySelectorAll(selector)[index];
    if (button instanceof HTMLElement) button.click();
    return button !== undefined;
  };
  if (/^[1-9]$/.test(key))
    return () => press(screen.tray.querySelector(".choice") ? ".choice" : ".verb", Number(key) - 1);
  if (ARROWS[key] && board.layout.cells.size > 0) {
    const start =
      screen.piece(controls.draft.piece)?.cells[0] ?? controls.idle()[0]?.cells[0] ?? [...board.layout.cells.keys()][0];
    return () => {
      // Enter is now meant for the cursor, not for the button that was last pressed.
      if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
      controls.steer(board.layout.beside(controls.spot?.cell ?? start, ARROWS[key]));
    };
  }
  const enter = () =>
    screen.isBusy ? screen.hurry() : (!controls.isAtCursor && press(".give")) || controls.click(controls.spot);
  /** @type {Record<string, () => unknown>} */
  const actions = {
    enter,
    " ": () => screen.hurry(),
    escape: () => controls.cancel(),
    n: () => controls.nextPiece(),
    c: () => controls.pointAtNext(),
    i: () => enlargeCurrent(screen),
    e: () => endTurn(screen),
    t: () => controls.showDanger(!controls.showsDanger),
    h: () => controls.hint(),
    z: () => undo(screen),
    y: () => screen.order("redo"),
    m: () => toggleSound(screen),
    w: () => toggleWorkshop(screen),
    "?": () => showRules(screen),
    "+": () => board.camera.zoomBy(1.25),
    "=": () => board.camera.zoomBy(1.25),
    "-": () => board.camera.zoomBy(0.8),
    0: () => board.camera.fit(),
  };
  return actions[key.toLowerCase()];
}
