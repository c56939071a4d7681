// The board: all that the rest of the client knows of how it is drawn.

import { classes, fill, h, svg } from "../dom.js";
import { Camera } from "./camera.js";
import { ALONE, stanceOf } from "./crowd.js";
import { barWidth, figure, statusMark } from "./figure.js";
import { paintGround } from "./ground.js";
import { distance, Layout, SIZE } from "./layout.js";
import { territories } from "./territory.js";

/** @import { Library } from "../match/library.js" */

/**
 * @typedef {object} Spot What is under the pointer.
 * @property {string} cell
 * @property {string[]} pieces Those on the cell, the nearest first.
 *
 * @typedef {object} Marks What the selection allows.
 * @property {Stop[]} [reach]
 * @property {boolean} [foreign] Whether the reach is that of a piece which is not to play.
 * @property {Record<string, number>} [danger]
 * @property {Map<string, string>} [targets] The sort of argument that each cell can be.
 * @property {string[]} [chosen]
 *
 * @typedef {object} Pointer What a click would do.
 * @property {string} [cell]
 * @property {string} [piece] The one that is meant, of several on that cell.
 * @property {string[]} [path]
 * @property {string[]} [area]
 * @property {string[]} [stands] The cells from which the target can be struck.
 * @property {string} [from] The one from which it would be.
 * @property {number} [cost] Of the path.
 * @property {Map<string, string>} [labels] Changes in health, by piece.
 */

/** @type {BoardView} */
const NO_BOARD = { topology: "square4", width: 0, height: 0, legend: [], terrain: [], cells: [] };
/** Cells that touch, at a corner too, are nearer than this. */
const NEAR = SIZE * 1.6;

export class Board {
  layout = new Layout(NO_BOARD);
  ground = h("div", "ground");
  territory = svg("g");
  fog = svg("g");
  marks = svg("g");
  figures = svg("g");
  pointer = svg("g");
  effects = svg("g");
  layers = [
    svg("svg", {}, this.territory, this.marks, this.fog, this.figures),
    svg("svg", "over", this.pointer, this.effects),
  ];
  world = h("div", "world", this.ground, this.layers);
  element = h("div", "board", this.world);
  /** @type {Map<string, { piece: PieceView, node: SVGGElement, at: Point, scale: number, look: string }>} */
  standing = new Map();
  /** Who has had a piece of each kind. @type {Map<string, Set<number | null>>} */
  owners = new Map();
  /** @type {Library | undefined} */
  library;

  /** @param {{ hover: (spot?: Spot) => void, click: (spot: Spot | undefined, byTouch: boolean) => void, cancel: () => void }} on */
  constructor(on) {
    this.camera = new Camera(this.element, this.world, {
      hover: (point) => on.hover(point ? this.spotAt(point) : undefined),
      click: (point, byTouch) => on.click(this.spotAt(point), byTouch),
      cancel: on.cancel,
    });
  }

  /** @param {Point} point @returns {Spot | undefined} */
  spotAt(point) {
    const cell = this.layout.at(point);
    if (cell === undefined) return undefined;
    const here = [...this.standing.values()].filter(({ piece }) => piece.cells.includes(cell));
    return {
      cell,
      pieces: here.sort((a, b) => distance(a.at, point) - distance(b.at, point)).map(({ piece }) => piece.id),
    };
  }

  /** @param {string} cell */
  spotOf(cell) {
    return this.spotAt(this.layout.centre(cell));
  }

  /** The corner of the frame that is farthest from some cells, as classes. @param {string[]} cells */
  emptiestCorner(cells) {
    const points = cells.map((cell) => this.camera.share(this.layout.centre(cell)));
    const corners = [
      { x: 0, y: 0 },
      { x: 1, y: 0 },
      { x: 0, y: 1 },
      { x: 1, y: 1 },
    ];
    const room = (/** @type {Point} */ corner) => Math.min(...points.map((point) => distance(point, corner)));
    const best = corners.reduce((a, b) => (room(b) > room(a) ? b : a));
    return classes(best.x && "right", best.y && "low");
  }

  /** @param {string} a @param {string} b */
  areNear(a, b) {
    return this.layout.between(a, b) < NEAR;
  }

  /** @param {View} view @param {Library} library @param {(piece: PieceView) => boolean} isSpent */
  show(view, library, isSpent) {
    const restyled = library !== this.library;
    this.library = library;
    if (view.board && (view.board !== this.layout.board || restyled)) this.lay(view, view.board, library);
    const placed = view.pieces.filter((piece) => piece.cells.length > 0);
    for (const { kind, owner } of placed) this.owners.set(kind, (this.owners.get(kind) ?? new Set()).add(owner));
    const ids = new Set(placed.map(({ id }) => id));
    for (const id of this.standing.keys()) if (restyled || !ids.has(id)) this.remove(id);
    for (const crowd of Map.groupBy(placed, (piece) => piece.cells[0]).values()) {
      crowd.sort((a, b) => Number(library.kinds.get(b.kind)?.solid) - Number(library.kinds.get(a.kind)?.solid));
      const isFirstSolid = library.kinds.get(crowd[0].kind)?.solid ?? false;
      for (const [rank, piece] of crowd.entries())
        this.stand(piece, isSpent(piece), stanceOf(rank, crowd.length, isFirstSolid));
    }
    // Lower pieces overlap those behind them. Nodes that are in order already are left alone.
    const nodes = [...this.standing.values()].sort((a, b) => a.at.y - b.at.y).map(({ node }) => node);
    for (const [index, node] of nodes.entries()) {
      if (this.figures.children[index] !== node) this.figures.insertBefore(node, this.figures.children[index]);
    }
    fill(this.territory, library.territory !== null && territories(view, this.layout, library.territory));
    const seen = new Set(view.in_sight);
    const signs = Object.entries(view.holders).filter(([cell]) => this.layout.cells.has(cell));
    fill(
      this.fog,
      view.in_sight &&
        this.shape(
          "fog",
          [...this.layout.cells.keys()].filter((cell) => !seen.has(cell)),
        ),
      this.shape("landmark", Object.keys(library.book.landmarks), 0.88),
      this.layout.captions().map(({ text, x, y }) => svg("text", { class: "caption", x, y }, library.value(text))),
      signs.map(([cell, { statuses }]) => {
        const { x, y } = this.layout.centre(cell);
        return statuses.map(({ id }, index) => statusMark(id, library, { x: x + 21, y: y - 21 + 14 * index }));
      }),
    );
  }

  /** @param {View} view @param {BoardView} board @param {Library} library */
  lay(view, board, library) {
    const layout = new Layout(board, library.tiles?.diamond);
    this.layout = layout;
    if (layout.cells.size === 0) return;
    for (const layer of this.layers) layer.setAttribute("viewBox", `0 0 ${layout.width} ${layout.height}`);
    this.camera.survey(
      layout,
      layout.centre(...view.pieces.filter(({ owner }) => owner === (view.seat ?? 1)).flatMap(({ cells }) => cells)),
    );
    paintGround(layout, library).then((canvas) => this.layout === layout && fill(this.ground, canvas));
  }

  /** Puts a piece on its cells. @param {PieceView} piece */
  stand(piece, spent = false, stance = ALONE) {
    const centre = this.layout.centre(...piece.cells);
    const at = { x: centre.x + stance.x, y: centre.y + stance.y };
    const scale = stance.scale * (piece.cells.length > 1 ? 1.15 : 1);
    const old = this.standing.get(piece.id);
    const node = old?.node ?? this.figures.appendChild(svg("g", { class: "piece", "data-piece": piece.id }));
    const isShared = (this.owners.get(piece.kind)?.size ?? 0) > 1;
    const look = JSON.stringify([
      isShared,
      piece.kind,
      piece.owner,
      piece.hp,
      piece.max_hp,
      piece.statuses,
      piece.fields.count,
      spent,
      scale,
    ]);
    if (look !== old?.look && this.library) {
      fill(node, svg("g", { transform: `scale(${scale})` }, figure(piece, this.library, spent, isShared)));
    }
    node.dataset.cell = piece.cells[0];
    node.style.translate = `${at.x}px ${at.y}px`;
    this.standing.set(piece.id, { piece, node, at, scale, look });
    return node;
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
    Object.assign(entry, { piece: { ...entry.piece, hp }, look: "" });
    entry.node.querySelector(".health")?.setAttribute("width", String(barWidth(hp, entry.piece.max_hp)));
  }

  /** Where a piece or a cell is, if it is on the board. @param {unknown} id @returns {Point | undefined} */
  locate(id) {
    return this.standing.get(String(id))?.at ?? this.layout.cells.get(String(id));
  }

  /** @param {string} className @param {string[]} cells */
  shape(className, cells, scale = 1) {
    return cells.length > 0 && svg("path", { class: className, d: this.layout.outline(cells, scale) });
  }

  /** @param {Marks} marks */
  mark({ reach = [], foreign = false, danger = {}, targets = new Map(), chosen = [] }) {
    const dearest = Math.max(1, ...reach.map(({ cost }) => cost));
    /** @param {string} className @param {string} cell @param {number} [strength] */
    const one = (className, cell, strength) =>
      svg("path", {
        class: className,
        "data-cell": cell,
        d: this.layout.outline([cell], 0.92),
        "fill-opacity": strength,
      });
    const levels = Map.groupBy(Object.keys(danger), (cell) => Math.min(danger[cell], 3));
    fill(
      this.marks,
      [...levels].map(([level, cells]) => this.shape(`danger level-${level}`, cells)),
      reach.map(({ cell, cost }) => one(classes("reach", foreign && "foreign"), cell, 0.62 - (0.34 * cost) / dearest)),
      [...targets].map(([cell, sort]) => one(`target ${sort}`, cell)),
      this.shape("chosen", chosen, 0.92),
    );
  }

  /** @param {Pointer} pointer */
  point({ cell, piece, path = [], area = [], stands = [], from, cost, labels = new Map() }) {
    const points = path.map((id) => this.layout.centre(id));
    const [end, target] = [points.at(-1), cell === undefined ? undefined : this.layout.centre(cell)];
    const route = points.map(({ x, y }) => `${x},${y}`).join(" ");
    const origin = from === undefined ? undefined : this.layout.centre(from);
    const meant = this.standing.get(piece ?? "");
    fill(
      this.pointer,
      this.shape("area", area, 0.92),
      this.shape("stand", stands, 0.5),
      origin && target && svg("line", { class: "aim", x1: origin.x, y1: origin.y, x2: target.x, y2: target.y }),
      end && [
        svg("polyline", { class: "route edge", points: route }),
        svg("polyline", { class: "route", points: route }),
        svg("circle", { class: "goal", "data-cell": path.at(-1), cx: end.x, cy: end.y, r: 11 }),
        svg("text", { class: "cost", x: end.x, y: end.y }, cost),
      ],
      cell !== undefined && svg("path", { class: "cursor", "data-cell": cell, d: this.layout.outline([cell], 0.96) }),
      meant &&
        svg("circle", { class: "meant", "data-meant": piece, cx: meant.at.x, cy: meant.at.y, r: 30 * meant.scale }),
      [...labels].map(([id, text]) => {
        const entry = this.standing.get(id);
        if (!entry) return false;
        const [{ x, y }, scale] = [entry.at, Math.min(entry.scale, 1)];
        const width = 10 + 7.6 * text.length;
        return svg(
          "g",
          {
            class: classes("label", text.startsWith("+") && "gain"),
            transform: `translate(${x} ${y}) scale(${scale}) translate(0 -27)`,
          },
          svg("rect", { x: -width / 2, y: -9, width, height: 18, rx: 9 }),
          svg("text", {}, text),
        );
      }),
    );
  }
}
