// Where cells lie, seen from above. A square cell is 64 units wide, like the art.

import { pathOf } from "./polygons.js";

export const SIZE = 64;
const HEX_RADIUS = 39;
const HEX_WIDTH = HEX_RADIUS * Math.sqrt(3);
const POSITION_PITCH = 74;
const ZONE_GAP = 70;
const CAPTION = 22;

/** @import { Polygon } from "./polygons.js" */

/**
 * What has a greater `depth` is nearer to the viewer.
 * @typedef {Point & { id: string, index: number, terrain: string, elevation: number, depth: number }} Cell
 */

/** @param {GraphCell} cell */
const tagsOf = (cell) => /** @type {Fields} */ (cell.tags ?? {});

export class Layout {
  /** @type {Map<string, Cell>} */
  cells = new Map();
  isRaised = false;
  /** The same board seen from above. @type {Layout} */
  plan = this;
  /** The angle at which a terrain's picture lies. */
  slant = 0;
  lowest = Infinity;
  highest = -Infinity;

  /** @param {BoardView} board @param {number | null} [diamond] An isometric cell's width over its height. */
  constructor(board, diamond) {
    this.board = board;
    /** Half the width and height of an isometric cell. It has the area of a square one. */
    this.diamond = diamond ? { x: SIZE * Math.sqrt(diamond / 2), y: SIZE / Math.sqrt(2 * diamond) } : undefined;
    this.isGraph = board.topology === "graph";
    this.isHex = board.topology.startsWith("hex");
    /** The corners of a cell, from its centre. */
    this.corners = this.diamond ? cornersOfDiamond(this.diamond) : cornersOf(board.topology);
    this.half = { x: Math.max(...this.corners.map(({ x }) => x)), y: Math.max(...this.corners.map(({ y }) => y)) };
    const places = this.isGraph ? arrange(board.cells) : [];
    /** How many steps the top corner of an isometric board lies to the right of and above its other cells. */
    this.margin = { x: 0, y: 0 };
    if (this.diamond) {
      this.margin = { x: -Infinity, y: Infinity };
      board.terrain.forEach((terrain, index) => {
        const [column, row] = [index % board.width, Math.floor(index / board.width)];
        if (terrain === null) return;
        this.margin = { x: Math.max(this.margin.x, row - column), y: Math.min(this.margin.y, row + column) };
      });
    }
    this.width = 0;
    this.height = 0;
    board.terrain.forEach((terrain, index) => {
      if (terrain === null) return;
      const [column, row] = [index % board.width, Math.floor(index / board.width)];
      const place = places[index] ?? this.place(column, row);
      const id = this.isGraph ? board.cells[index].id : `${column},${row}`;
      const [x, y, elevation] = [place.x + this.half.x, place.y + this.half.y, board.elevation[index] ?? 0];
      const cell = { id, index, terrain: board.legend[terrain], x, y, elevation, depth: y };
      this.lowest = Math.min(this.lowest, elevation);
      this.highest = Math.max(this.highest, elevation);
      this.cells.set(id, cell);
      this.width = Math.max(this.width, cell.x + this.half.x);
      this.height = Math.max(this.height, cell.y + this.half.y);
    });
  }

  /** The top left of the box round a cell of a grid. @param {number} column @param {number} row @returns {Point} */
  place(column, row) {
    if (!this.diamond) return gridPlace(this.board.topology, column, row);
    return { x: (column - row + this.margin.x) * this.diamond.x, y: (column + row - this.margin.y) * this.diamond.y };
  }

  /** How far apart two cells would be if the board were seen from above. @param {string} a @param {string} b */
  between(a, b) {
    const [from, to] = [this.centre(a), this.centre(b)];
    if (!this.diamond) return distance(from, to);
    return (Math.hypot((from.x - to.x) / this.diamond.x, (from.y - to.y) / this.diamond.y) * SIZE) / Math.SQRT2;
  }

  /** Where to write the name of each lane of a graph: above its first position. */
  captions() {
    const lanes = Map.groupBy(this.board.cells, (cell) => JSON.stringify([tagsOf(cell).zone, tagsOf(cell).lane]));
    return [...lanes.values()].flatMap(([first]) => {
      const [{ x, y }, tags] = [this.centre(first.id), tagsOf(first)];
      return tags.lane !== undefined && tags.x === undefined
        ? { text: tags.lane, x, y: y - this.half.y - CAPTION / 2 }
        : [];
    });
  }

  /** The middle of some cells. @param {string[]} ids @returns {Point} */
  centre(...ids) {
    const cells = ids.flatMap((id) => this.cells.get(id) ?? []);
    const mean = (/** @type {"x" | "y"} */ axis) =>
      cells.reduce((sum, cell) => sum + cell[axis], 0) / (cells.length || 1);
    return { x: mean("x"), y: mean("y") };
  }

  /** How an offset on the plan lies on the screen. @param {Point} offset @returns {Point} */
  project({ x, y }) {
    return { x, y };
  }

  /** @param {Cell} cell @returns {Polygon} */
  topOf(cell, scale = 1) {
    return this.corners.map(({ x, y }) => ({ x: cell.x + x * scale, y: cell.y + y * scale }));
  }

  /** All that is drawn of a cell, its top first. @param {Cell} cell */
  surfacesOf(cell) {
    return [this.topOf(cell)];
  }

  /** The ground that hides some of a shape which stands at a depth and an elevation. @param {Polygon} _shape @param {number} _depth @param {number} _elevation @returns {Polygon[]} */
  covers(_shape, _depth, _elevation) {
    return [];
  }

  /** The cells whose tops lie at a point, hidden or not, the nearest to the viewer first. @param {Point} point @returns {string[]} */
  topsAt(point) {
    const id = this.at(point);
    return id === undefined ? [] : [id];
  }

  /** SVG path data for some cells, each shrunk to `scale`. @param {Iterable<string>} ids */
  outline(ids, scale = 1) {
    const cells = [...ids].flatMap((id) => this.cells.get(id) ?? []);
    return cells.map((cell) => pathOf(this.topOf(cell, scale))).join("");
  }

  /** The cell that holds a point. @param {Point} point @returns {string | undefined} */
  at(point) {
    // The corners go clockwise, so a point inside is to the right of every edge.
    const holds = (/** @type {Cell | undefined} */ cell) =>
      cell !== undefined &&
      this.corners.every((from, index) => {
        const to = this.corners[(index + 1) % this.corners.length];
        return (to.x - from.x) * (point.y - cell.y - from.y) >= (to.y - from.y) * (point.x - cell.x - from.x) - 1e-6;
      });
    if (this.isGraph) return [...this.cells.values()].find(holds)?.id;
    if (this.diamond) {
      const [across, down] = [point.x / this.diamond.x - 1 - this.margin.x, point.y / this.diamond.y + this.margin.y];
      return this.cells.get(`${Math.floor((down + across) / 2)},${Math.floor((down - across) / 2)}`)?.id;
    }
    const pitch = gridPlace(this.board.topology.replace("even", "odd"), 2, 2);
    const [column, row] = [Math.floor((2 * point.x) / pitch.x), Math.floor((2 * point.y) / pitch.y)];
    return [`${column},${row}`, `${column - 1},${row}`, `${column},${row - 1}`, `${column - 1},${row - 1}`].find((id) =>
      holds(this.cells.get(id)),
    );
  }

  /** The cell that an arrow key leads to. @param {string} id @param {Point} direction */
  beside(id, direction) {
    const [column, row] = id.split(",").map(Number);
    const next = `${column + direction.x},${row + direction.y}`;
    if (this.cells.has(next)) return next;
    const from = this.centre(id);
    let [best, least] = [id, Infinity];
    for (const cell of this.cells.values()) {
      const [dx, dy] = [cell.x - from.x, cell.y - from.y];
      const [ahead, aside] = [dx * direction.x + dy * direction.y, Math.abs(dx * direction.y + dy * direction.x)];
      if (ahead > aside && ahead + 2 * aside < least) [best, least] = [cell.id, ahead + 2 * aside];
    }
    return best;
  }
}

/** @param {Point} a @param {Point} b */
export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** @param {string} topology @returns {Point[]} */
function cornersOf(topology) {
  const [count, radius] = topology.startsWith("hex") ? [6, HEX_RADIUS] : [4, SIZE / Math.SQRT2];
  return Array.from({ length: count }, (_, index) => {
    const angle = ((2 * index + (topology.endsWith("-q") ? 0 : 1)) * Math.PI) / count;
    return { x: radius * Math.cos(angle), y: radius * Math.sin(angle) };
  });
}

/** @param {Point} half @returns {Point[]} */
function cornersOfDiamond({ x, y }) {
  return [
    { x, y: 0 },
    { x: 0, y },
    { x: -x, y: 0 },
    { x: 0, y: -y },
  ];
}

/** @param {string} topology @param {number} column @param {number} row @returns {Point} */
function gridPlace(topology, column, row) {
  if (!topology.startsWith("hex")) return { x: column * SIZE, y: row * SIZE };
  const shift = (/** @type {number} */ line) => (line % 2 === (topology.includes("odd") ? 1 : 0) ? 0.5 : 0);
  if (topology.endsWith("-r")) return { x: (column + shift(row)) * HEX_WIDTH, y: row * 1.5 * HEX_RADIUS };
  return { x: column * 1.5 * HEX_RADIUS, y: (row + shift(column)) * HEX_WIDTH };
}

/**
 * A graph's positions go where their tags `x` and `y` say; or else each lane of each zone is a file,
 * from left to right; or else they make a ring.
 * @param {GraphCell[]} positions @returns {Point[]}
 */
function arrange(positions) {
  const tags = positions.map(tagsOf);
  /** @type {Point[]} */
  let places;
  if (tags.every(({ x, y }) => typeof x === "number" && typeof y === "number")) {
    places = tags.map(({ x, y }) => ({ x: Number(x) * POSITION_PITCH, y: Number(y) * POSITION_PITCH }));
  } else if (tags.some(({ zone, lane }) => zone !== undefined || lane !== undefined)) {
    const zones = [...new Set(tags.map(({ zone }) => zone))];
    const files = zones.flatMap((zone) => [
      ...Map.groupBy(
        tags.filter((tag) => tag.zone === zone),
        ({ lane }) => lane,
      ).values(),
    ]);
    places = tags.map((tag) => {
      const file = files.findIndex((members) => members.includes(tag));
      const rank = typeof tag.column === "number" ? tag.column : files[file].indexOf(tag) - files[file].length / 2;
      return { x: file * (POSITION_PITCH + 12) + zones.indexOf(tag.zone) * ZONE_GAP, y: rank * POSITION_PITCH };
    });
  } else {
    const [radius, step] = [Math.max(tags.length, 4) * POSITION_PITCH * 0.23, (2 * Math.PI) / tags.length];
    places = tags.map((_, index) => ({ x: radius * Math.sin(index * step), y: -radius * Math.cos(index * step) }));
  }
  const [left, top] = [Math.min(...places.map(({ x }) => x)), Math.min(...places.map(({ y }) => y))];
  return places.map(({ x, y }) => ({ x: x - left, y: y - top + CAPTION }));
}
