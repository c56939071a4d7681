// The shape of a map that is being painted: its slots, which of them touch, and which mirror each other.

import { Layout } from "../../board/layout.js";

/** Cells that share a side are nearer than this, on squares and on hexes. */
const TOUCHING = 70;

/** @typedef {"across" | "down" | "round"} Symmetry */

export class Grid {
  /** @param {MapSheet} sheet @param {{ width: number, height: number }} size */
  constructor({ topology, positions }, { width, height }) {
    this.topology = topology;
    this.width = width;
    this.height = height;
    this.isGraph = topology === "graph";
    this.positions = positions.map(([id, tags]) => ({ id, tags, links: [] }));
    const terrain = Array(this.isGraph ? positions.length : width * height).fill(0);
    /** It has a cell in every slot, also where the map has none. */
    this.layout = new Layout({
      topology,
      width,
      height,
      legend: [""],
      terrain,
      cells: this.positions,
      elevation: [],
      edges: [],
    });
    this.names = [...this.layout.cells.keys()];
  }

  /** @param {string} cell */
  index(cell) {
    return this.layout.cells.get(cell)?.index ?? -1;
  }

  /** The cells that share a side with one or, on a graph, a link. @param {string} cell @param {Sketch} sketch */
  neighbours(cell, { links }) {
    if (this.isGraph) return links.flatMap((ends) => (ends.includes(cell) ? ends.filter((end) => end !== cell) : []));
    const [x, y] = cell.split(",").map(Number);
    const around = [-1, 0, 1].flatMap((dx) => [-1, 0, 1].map((dy) => `${x + dx},${y + dy}`));
    return around.filter(
      (other) => other !== cell && this.index(other) >= 0 && this.layout.between(cell, other) < TOUCHING,
    );
  }

  /** Whether an edge between two cells joins distant ones, and so is no wall. @param {string} a @param {string} b */
  isLink(a, b) {
    return !this.isGraph && this.layout.between(a, b) > TOUCHING * (this.topology === "square8" ? Math.SQRT2 : 1);
  }

  /**
   * The image of each cell, and on which side of the axis it lies: below 0 for the half that is copied. Hexes are
   * not symmetric about their middle at every size, so the axis is the one near it that leaves the fewest cells out.
   * @param {Symmetry} symmetry
   */
  mirror(symmetry) {
    const { topology } = this;
    const shift = (/** @type {number} */ line) => Number(line % 2 === (topology.includes("odd") ? 1 : 0));
    // Counted in half cells, every centre is at whole numbers.
    const halves = new Map(
      this.names.map((cell) => {
        const [x, y] = cell.split(",").map(Number);
        return [
          cell,
          [2 * x + (topology.endsWith("-r") ? shift(y) : 0), 2 * y + (topology.endsWith("-q") ? shift(x) : 0)],
        ];
      }),
    );
    const at = new Map([...halves].map(([cell, place]) => [String(place), cell]));
    const sums = (/** @type {number} */ length, /** @type {boolean} */ flips) =>
      flips ? [0, 1, 2, -1, -2].map((offset) => 2 * length - 2 + offset) : [undefined];
    const candidates = sums(this.width, symmetry !== "down").flatMap((across) =>
      sums(this.height, symmetry !== "across").map((down) => {
        /** @type {Map<string, { image: string, side: number }>} */
        const images = new Map();
        for (const [cell, [u, v]] of halves) {
          const [otherU, otherV] = [across === undefined ? u : across - u, down === undefined ? v : down - v];
          const image = at.get(`${otherU},${otherV}`);
          if (image) images.set(cell, { image, side: (u - otherU) * 8 * this.height + (v - otherV) });
        }
        return images;
      }),
    );
    return candidates.reduce((best, images) => (images.size > best.size ? images : best));
  }
}
