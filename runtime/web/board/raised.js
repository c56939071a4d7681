// Where cells lie in the isometric view: each is the top of a column, and nearer columns hide farther ones.

import { Layout, SIZE } from "./layout.js";
import { faceOn, holds, overlap, sidesOf } from "./polygons.js";

/** @import { Cell } from "./layout.js" */
/** @import { Polygon } from "./polygons.js" */

/** How much the ground is foreshortened. */
export const TILT = 0.56;
/** How high one level is drawn, unless all together would pass `TALLEST`. */
const [LEVEL, TALLEST] = [19, 380];
/** The thickness of the board under its lowest cell, and the room for whoever stands on its highest. */
const [PLINTH, HEADROOM] = [14, 44];

/** @param {Point} point @param {number} angle Clockwise. */
const rotated = ({ x, y }, angle) => ({
  x: x * Math.cos(angle) - y * Math.sin(angle),
  y: x * Math.sin(angle) + y * Math.cos(angle),
});

export class RaisedLayout extends Layout {
  isRaised = true;
  /** The cells by the square of the screen in which they would lie if all were level. @type {Map<number, Cell[]>} */
  squares = new Map();
  /** @type {Map<Cell, Polygon[]>} */
  columns = new Map();

  /** @param {BoardView} board @param {number} turns Quarter turns, clockwise. */
  constructor(board, turns) {
    super(board);
    this.turns = turns;
    this.plan = new Layout(board);
    // At these angles no side of a cell, and so no wall, is seen edge on.
    this.slant = this.isHex ? Math.PI / 12 : Math.PI / 4;
    this.corners = this.plan.corners.map((corner) => this.project(corner));
    this.half = {
      x: Math.max(...this.corners.map(({ x }) => x)),
      y: Math.max(...this.corners.map(({ y }) => y)),
    };
    this.level = Math.min(LEVEL, TALLEST / (this.highest - this.lowest || 1));
    this.rise = (this.highest - this.lowest) * this.level;
    /** The sides of a cell that face the viewer, each with the way to the neighbour beyond it. */
    this.fronts = sidesOf(this.plan.corners)
      .map(([from, to]) => ({
        right: this.project(from),
        left: this.project(to),
        beyond: { x: from.x + to.x, y: from.y + to.y },
      }))
      .filter(({ left, right }) => left.x < right.x);
    this.arrange();
  }

  arrange() {
    let [left, top] = [Infinity, Infinity];
    for (const cell of this.cells.values()) {
      const { x, y } = this.project(cell);
      Object.assign(cell, { x, y: y - this.liftOf(cell), depth: y });
      [left, top] = [Math.min(left, x - this.half.x), Math.min(top, cell.y - this.half.y - HEADROOM)];
    }
    [this.width, this.height] = [0, 0];
    for (const cell of this.cells.values()) {
      Object.assign(cell, { x: cell.x - left, y: cell.y - top, depth: cell.depth - top });
      this.width = Math.max(this.width, cell.x + this.half.x);
      this.height = Math.max(this.height, cell.depth + this.half.y + PLINTH);
      const key = squareKey(Math.floor(cell.x / SIZE), Math.floor(cell.depth / SIZE));
      if (!this.squares.get(key)?.push(cell)) this.squares.set(key, [cell]);
    }
  }

  /** @param {Cell} cell */
  liftOf(cell) {
    return (cell.elevation - this.lowest) * this.level;
  }

  /** @param {Point} offset */
  project(offset) {
    const { x, y } = rotated(offset, this.slant + (this.turns * Math.PI) / 2);
    return { x, y: y * TILT };
  }

  /** How far the ground falls at each of a cell's `fronts`. @param {Cell} cell */
  dropsOf(cell) {
    const { x, y } = this.plan.centre(cell.id);
    return this.fronts.map(({ beyond }) => {
      const next = this.cells.get(this.plan.at({ x: x + beyond.x, y: y + beyond.y }) ?? "");
      return this.liftOf(cell) - (next ? this.liftOf(next) : -PLINTH);
    });
  }

  /** A cell's top, and then its cliffs. @param {Cell} cell */
  surfacesOf(cell) {
    const known = this.columns.get(cell);
    if (known) return known;
    const placed = (/** @type {Point} */ { x, y }) => ({ x: cell.x + x, y: cell.y + y });
    const cliffs = this.dropsOf(cell).flatMap((drop, index) =>
      drop > 0 ? [faceOn(placed(this.fronts[index].left), placed(this.fronts[index].right), 0, drop)] : [],
    );
    const surfaces = [this.topOf(cell), ...cliffs];
    this.columns.set(cell, surfaces);
    return surfaces;
  }

  /** The cells whose columns may reach into the box round some points. @param {Point[]} points */
  around(points) {
    const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
    const [left, right] = [Math.min(...xs) - this.half.x, Math.max(...xs) + this.half.x];
    const [top, bottom] = [Math.min(...ys) - this.half.y - PLINTH, Math.max(...ys) + this.half.y];
    const found = [];
    for (let column = Math.floor(left / SIZE); column * SIZE <= right; column++) {
      for (let row = Math.floor(top / SIZE); row * SIZE <= bottom + this.rise; row++) {
        for (const cell of this.squares.get(squareKey(column, row)) ?? [])
          if (cell.x > left && cell.x < right && cell.y < bottom && cell.depth > top) found.push(cell);
      }
    }
    return found;
  }

  /** @param {Polygon} shape @param {number} depth @param {number} elevation */
  covers(shape, depth, elevation) {
    return this.around(shape)
      .filter((cell) => cell.depth > depth && cell.elevation > elevation)
      .flatMap((cell) => this.surfacesOf(cell).filter((surface) => overlap(surface, shape)));
  }

  /** @param {Point} point */
  topsAt(point) {
    const hit = this.around([point]).filter((cell) => holds(this.topOf(cell), point));
    return hit.sort((a, b) => b.depth - a.depth).map(({ id }) => id);
  }

  /** The cell whose top or cliff is seen at a point. @param {Point} point */
  at(point) {
    const hit = this.around([point]).filter((cell) => this.surfacesOf(cell).some((each) => holds(each, point)));
    return hit.sort((a, b) => b.depth - a.depth).at(0)?.id;
  }

  /** @param {string} a @param {string} b */
  between(a, b) {
    return this.plan.between(a, b);
  }

  /** The arrows turn with the view, so that each keeps its way across the screen. @param {string} id @param {Point} direction */
  beside(id, direction) {
    const { x, y } = rotated(direction, (-this.turns * Math.PI) / 2);
    return this.plan.beside(id, { x: Math.round(x), y: Math.round(y) });
  }
}

/** @param {number} column @param {number} row */
const squareKey = (column, row) => column * 65536 + row;
