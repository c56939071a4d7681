// Turning the selection and the pointer into marks on the board.

import { harmsOf } from "./confirming.js";
import { isPlace, planOf } from "./draft.js";
import { healthChange } from "./forecast.js";

/** @import { Marks, Pointer, Spot } from "../board/board.js" */
/** @import { MatchScreen } from "./screen.js" */

/** @param {MatchScreen} screen @param {Part} part */
function cellsOf(screen, { word, sort }) {
  if (sort === "cell" || sort === "empty") return [word];
  if (sort !== "column" && sort !== "row") return screen.piece(word)?.cells ?? [];
  return [...screen.board.layout.cells.keys()].filter((cell) => cell.split(",")[sort === "column" ? 0 : 1] === word);
}

/** @param {MatchScreen} screen @returns {Marks} */
export function marksOf(screen) {
  const { draft, selected, commands, showsDanger, danger } = screen.controls;
  const targets = new Map();
  for (const { parts } of draft.aimable()) {
    const part = parts.find(isPlace);
    if (part) for (const cell of cellsOf(screen, part)) targets.set(cell, part.sort);
  }
  const piece = screen.piece(draft.piece);
  const isFoe = piece && !screen.library.allied(piece.owner, screen.state.view.seat);
  const threat = isFoe && selected ? Object.fromEntries(selected.threat.map((cell) => [cell, 1])) : undefined;
  const stops = new Set(draft.candidates().map(({ stop }) => stop));
  const { choice } = screen.state.view;
  const isOnBoard = (/** @type {string} */ word) =>
    choice?.options.some((option) => option.word === word && isPlace(option));
  const picked = [
    ...draft.picks.filter(({ word, onBoard }) => onBoard || isOnBoard(word)).map(({ word }) => word),
    ...(choice?.picked.filter(isOnBoard) ?? []),
  ];
  return {
    reach: selected?.reach.filter((stop) => !draft.isBegun || stops.has(stop)),
    foreign: !commands,
    danger: threat ?? (showsDanger ? danger : undefined),
    targets,
    chosen: [
      ...(piece?.cells ?? []),
      ...picked
        .flatMap((word) => screen.piece(word)?.cells ?? word)
        .filter((cell) => screen.board.layout.cells.has(cell)),
    ],
  };
}

/** Which of the pieces on a spot a click is for; none if it is for the cell. @param {Spot} spot @param {Offer} [offer] */
const meantPiece = ({ pieces }, offer) =>
  offer ? pieces.find((id) => offer.parts.some(({ word }) => word === id)) : pieces[0];

/**
 * What is about to be ordered, and how that shows.
 * @param {MatchScreen} screen @returns {{ pointer: Pointer, preview?: Preview, reason?: string }}
 */
export function pointerOf(screen) {
  const { controls } = screen;
  const { spot, draft } = controls;
  const intent = spot && !controls.considered ? controls.intent(spot) : {};
  const offer =
    controls.considered ?? intent.offer ?? controls.boarding?.offer ?? controls.hinted ?? draft.complete().at(0);
  const plan = offer && planOf(offer);
  const isMove = offer?.verb === "move" && !screen.library.verbs.has("move");
  const stop = intent.stop ?? controls.selected?.reach.find(({ cell }) => isMove && cell === offer.allParts[0].word);
  const hasForecast = offer && (screen.library.verbs.has(offer.verb) || !!screen.state.view.choice);
  const question =
    controls.doubted ?? (intent.pick && controls.refusalOf(intent.pick)) ?? (hasForecast ? plan : intent.vain);
  const answer = typeof question === "object" ? controls.preview(question) : question;
  const preview = typeof answer === "object" && question === plan ? answer : undefined;

  const labels = new Map();
  for (const [piece] of preview?.parties ?? []) {
    const change = healthChange(preview?.forecast.pieces.find(({ id }) => id === piece.id));
    if (change) labels.set(piece.id, change);
  }
  const arrivals =
    preview?.forecast.pieces.filter(({ appears }) => appears > 0).flatMap(({ moves }) => Object.keys(moves)) ?? [];
  const aimedAt =
    offer === intent.offer || isMove
      ? []
      : (offer?.allParts.filter(isPlace).flatMap((part) => cellsOf(screen, part)) ?? []);
  const pointer = {
    cell: spot?.cell,
    piece: spot && spot.pieces.length > 1 ? meantPiece(spot, intent.offer) : undefined,
    path: stop?.path,
    cost: stop?.cost,
    area: [...new Set([...(preview?.area ?? []), ...arrivals, ...aimedAt])],
    stands: intent.stands?.filter((other) => other !== stop).map(({ cell }) => cell),
    from: intent.stands && (stop?.cell ?? screen.piece(offer?.piece)?.cells[0]),
    labels,
  };
  const warning = preview && harmsOf(screen.library, preview.forecast).join(" ");
  return { pointer, preview, reason: typeof answer === "string" ? answer : warning || undefined };
}
