// All that stands on the board, pieces and walls, with the nearer over the farther.

import { fill, svg } from "../dom.js";
import { ALONE, stanceOf } from "./crowd.js";
import { wallOf } from "./edges.js";
import { facingToward, headingOf } from "./facing.js";
import { barWidth, FEET, figure } from "./figure.js";
import { distance } from "./layout.js";
import { boxAt, holds, overlap } from "./polygons.js";

/** @import { Library } from "../match/library.js" */
/** @import { Board, Scene } from "./board.js" */
/** @import { Stance } from "./crowd.js" */
/** @import { Wall } from "./edges.js" */

/**
 * @typedef {object} Standing A piece as it is drawn.
 * @property {PieceView} piece
 * @property {SVGGElement} node
 * @property {Point} at Its centre.
 * @property {number} depth
 * @property {number} scale
 * @property {boolean} isSpent
 * @property {boolean} isMirrored
 * @property {Stance} stance
 * @property {string} drawn What its node was drawn from.
 */

/** The part of a figure that is nearly always solid. @param {Pick<Standing, "at" | "scale">} figure */
const trunkOf = ({ at, scale }) => boxAt(at, 13 * scale, 27 * scale, FEET * scale);

export class Figures {
  element = svg("g");
  /** @type {Map<string, Standing>} */
  standing = new Map();
  /** @type {Wall[]} */
  walls = [];
  /** Who has had a piece of each kind. @type {Map<string, Set<number | null>>} */
  owners = new Map();
  /** What each piece carries. @type {Map<string | null, PieceView[]>} */
  cargo = new Map();
  /** The game's marks on each piece. @type {Map<string | null, Mark[]>} */
  marks = new Map();

  /** @param {Board} board */
  constructor(board) {
    this.board = board;
  }

  /** Puts up the walls of a new layout. @param {Library} library */
  build(library) {
    const { layout } = this.board;
    for (const { node } of this.walls) node.remove();
    this.walls = layout.board.edges.flatMap((edge) => (edge.link ? [] : wallOf(edge, layout, library)));
  }

  /** @param {Scene} view @param {(piece: PieceView) => boolean} isSpent @param {boolean} isRestyled */
  show(view, isSpent, isRestyled) {
    const isSolid = (/** @type {PieceView} */ { kind }) => this.board.library?.kinds.get(kind)?.solid ?? false;
    const placed = view.pieces.filter((piece) => piece.cells.length > 0);
    this.cargo = Map.groupBy(view.pieces, ({ carrier }) => carrier);
    this.marks = Map.groupBy(view.marks, ({ piece }) => piece);
    for (const { kind, owner } of placed) this.owners.set(kind, (this.owners.get(kind) ?? new Set()).add(owner));
    const ids = new Set(placed.map(({ id }) => id));
    for (const id of this.standing.keys()) if (isRestyled || !ids.has(id)) this.remove(id);
    for (const crowd of Map.groupBy(placed, (piece) => piece.cells[0]).values()) {
      crowd.sort((a, b) => Number(isSolid(b)) - Number(isSolid(a)));
      for (const [rank, piece] of crowd.entries())
        this.stand(piece, isSpent(piece), stanceOf(rank, crowd.length, isSolid(crowd[0])));
    }
    const seen = view.in_sight && new Set(view.in_sight);
    for (const { node, cells } of this.walls)
      node.classList.toggle("fogged", seen !== null && !cells.some((cell) => seen.has(cell)));
    this.sort();
  }

  /** Nodes that are in order already are left alone. From above, walls lie under every piece. */
  sort() {
    const byDepth = (/** @type {(Wall | Standing)[]} */ all) => all.sort((a, b) => a.depth - b.depth);
    const pieces = [...this.standing.values()];
    const all = this.board.layout.isRaised ? byDepth([...this.walls, ...pieces]) : [...this.walls, ...byDepth(pieces)];
    let next = this.element.firstElementChild;
    for (const { node } of all) {
      if (node === next) next = node.nextElementSibling;
      else this.element.insertBefore(node, next);
    }
  }

  /** Makes each wall translucent that stands before a piece, or before one of these cells. @param {Set<string>} cells */
  clearTheView(cells) {
    const tall = this.walls.filter(({ face }) => face);
    if (tall.length === 0) return;
    const spots = [...cells].flatMap((id) => this.board.layout.cells.get(id) ?? []);
    const watched = [
      ...[...this.standing.values()].map((each) => ({ depth: each.depth, shape: trunkOf(each) })),
      ...spots.map((cell) => ({ depth: cell.depth, shape: boxAt(cell, 6, 4, 4) })),
    ];
    for (const { node, depth, face = [] } of tall) {
      const hides = (/** @type {(typeof watched)[number]} */ { depth: own, shape }) =>
        own < depth && distance(shape[0], face[0]) < 128 && overlap(shape, face);
      node.classList.toggle("seen-through", watched.some(hides));
    }
  }

  /** Puts a piece on its cells. @param {PieceView} piece @param {boolean} [mirrored] For one that has no facing. */
  stand(piece, isSpent = false, stance = ALONE, mirrored = (piece.owner ?? 1) % 2 === 0) {
    const { layout, library } = this.board;
    const [centre, cells] = [layout.centre(...piece.cells), piece.cells.flatMap((id) => layout.cells.get(id) ?? [])];
    const scale = stance.scale * (piece.cells.length > 1 ? 1.15 : 1);
    const aside = layout.isRaised ? stance.y / 2 : stance.y;
    const at = { x: centre.x + stance.x, y: centre.y + aside - (layout.isRaised ? FEET * scale : 0) };
    const nearest = Math.max(...cells.map(({ depth }) => depth));
    const elevation = Math.max(...cells.map((cell) => cell.elevation));
    const heading = headingOf(layout, piece);
    const isMirrored = heading && Math.abs(heading.x) > 0.1 ? heading.x < 0 : mirrored;
    const isCarrier = !!library?.kinds.get(piece.kind)?.capacity;
    const look = {
      isSpent,
      isShared: (this.owners.get(piece.kind)?.size ?? 0) > 1,
      isRaised: layout.isRaised,
      heading,
      isMirrored,
      cargo: (isCarrier && this.cargo.get(piece.id)?.map(({ kind }) => kind)) || [],
      marks: this.marks.get(piece.id) ?? [],
      covers: layout
        .covers(boxAt(at, 24 * scale, 40 * scale, 27 * scale), nearest, elevation)
        .map((cover) => cover.map(({ x, y }) => ({ x: (x - at.x) / scale, y: (y - at.y) / scale }))),
    };
    const old = this.standing.get(piece.id);
    const node = old?.node ?? this.element.appendChild(svg("g", { class: "piece", "data-piece": piece.id }));
    const { kind, owner, hp, max_hp, statuses, fields } = piece;
    const drawn = JSON.stringify([look, kind, owner, hp, max_hp, statuses, fields.count, scale]);
    if (drawn !== old?.drawn && library)
      fill(node, svg("g", { transform: `scale(${scale})` }, figure(piece, library, look)));
    node.dataset.cell = piece.cells[0];
    node.style.translate = `${at.x}px ${at.y}px`;
    const standing = { piece, node, at, depth: nearest + aside, scale, isSpent, isMirrored, stance, drawn };
    this.standing.set(piece.id, standing);
    return standing;
  }

  /** Turns a piece to a cell. One with no facing turns only if it has frames to act with. @param {string} id @param {string} cell */
  turn(id, cell) {
    const [entry, { layout, library }] = [this.standing.get(id), this.board];
    if (!entry || entry.piece.cells.includes(cell)) return;
    const { piece, isSpent, stance, at } = entry;
    const ahead = layout.centre(cell).x - at.x;
    if (piece.facing !== null)
      this.stand({ ...piece, facing: facingToward(layout, piece.cells[0], cell) }, isSpent, stance);
    else if (library?.cue("kinds", piece.kind)?.sheet && Math.abs(ahead) > 1)
      this.stand(piece, isSpent, stance, ahead < 0);
  }

  /** @param {string} id */
  remove(id) {
    this.standing.get(id)?.node.remove();
    this.standing.delete(id);
  }

  /** @param {string} id @param {number} hp */
  setHealth(id, hp) {
    const entry = this.standing.get(id);
    if (!entry) return;
    Object.assign(entry, { piece: { ...entry.piece, hp }, drawn: "" });
    entry.node.querySelector(".health")?.setAttribute("width", String(barWidth(hp, entry.piece.max_hp)));
  }

  /** The pieces on a cell, the nearest to a point first. @param {string} cell @param {Point} point */
  on(cell, point) {
    const here = [...this.standing.values()].filter(({ piece }) => piece.cells.includes(cell));
    return here.sort((a, b) => distance(a.at, point) - distance(b.at, point)).map(({ piece }) => piece.id);
  }

  /** In the isometric view a figure stands before other cells. This is the cell of the nearest at a point. @param {Point} point */
  cellAt(point) {
    if (!this.board.layout.isRaised) return undefined;
    const hit = [...this.standing.values()].filter(
      (each) => distance(each.at, point) < 40 && holds(trunkOf(each), point),
    );
    return hit.sort((a, b) => b.depth - a.depth).at(0)?.piece.cells[0];
  }
}
