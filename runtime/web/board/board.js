// The board: all that the rest of the client knows of how it is drawn.

import { classes, fill, h, svg } from "../dom.js";
import { settings } from "../settings.js";
import { groundMarks, ownedCells, raisedMarks } from "./badges.js";
import { Camera } from "./camera.js";
import { linkEnds, linkLine } from "./edges.js";
import { statusMark } from "./figure.js";
import { Figures } from "./figures.js";
import { paintGround } from "./ground.js";
import { distance, Layout, SIZE } from "./layout.js";
import { patch, shroud } from "./patch.js";
import { RaisedLayout } from "./raised.js";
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

/** @typedef {Pick<View, "seat" | "board" | "in_sight" | "pieces" | "holders" | "marks" | "owners">} Scene What a board shows of a view. */

/** @type {BoardView} */
const NO_BOARD = {
  topology: "square4",
  width: 0,
  height: 0,
  legend: [],
  terrain: [],
  cells: [],
  elevation: [],
  edges: [],
};
/** Cells that touch, at a corner too, are nearer than this. */
const NEAR = SIZE * 1.6;

/** @param {BoardView} board */
const hasHeights = ({ topology, elevation }) => topology !== "graph" && elevation.length > 0;

export class Board {
  layout = new Layout(NO_BOARD);
  ground = h("div", "ground");
  territory = svg("g");
  fog = svg("g");
  marks = svg("g");
  figures = new Figures(this);
  notes = svg("g");
  pointer = svg("g");
  effects = svg("g");
  layers = [
    svg("svg", {}, this.territory, this.marks, this.fog, this.figures.element, this.notes),
    svg("svg", "over", this.pointer, this.effects),
  ];
  world = h("div", "world", this.ground, this.layers);
  element = h("div", "board", this.world);
  /** @type {Library | undefined} */
  library;
  /** How many quarters the isometric view is turned. */
  turns = 0;
  /** "raised" or "flat", for a board that does not follow the player's choice. */
  view = "";
  /** The view and the turns that the layout is for. */
  angle = "";
  /** The cells that the selection can go to or aim at. @type {Set<string>} */
  offered = new Set();
  /** The edges at each cell. @type {Map<string, EdgeView[]>} */
  edges = new Map();

  /** @param {{ hover: (spot?: Spot) => void, click: (spot: Spot | undefined, byTouch: boolean) => void, cancel: () => void }} on */
  constructor(on) {
    this.camera = new Camera(this.element, this.world, {
      hover: (point) => on.hover(point ? this.spotAt(point) : undefined),
      click: (point, byTouch) => on.click(this.spotAt(point), byTouch),
      cancel: on.cancel,
    });
  }

  /** Whether the board has heights that an isometric view can show. */
  get canRise() {
    return hasHeights(this.layout.board);
  }

  /** @param {Point} point @returns {Spot | undefined} */
  spotAt(point) {
    const { layout, figures } = this;
    // A cell that is offered shows through the ground in front of it, and so can be picked through it.
    const isWanted = (/** @type {string} */ id) => this.offered.has(id) || figures.on(id, point).length > 0;
    const cell = figures.cellAt(point) ?? layout.topsAt(point).find(isWanted) ?? layout.at(point);
    return cell === undefined ? undefined : { cell, pieces: this.figures.on(cell, point) };
  }

  /** @param {string | undefined} cell @returns {Spot | undefined} */
  spotOf(cell) {
    if (cell === undefined || !this.layout.cells.has(cell)) return undefined;
    return { cell, pieces: this.figures.on(cell, this.layout.centre(cell)) };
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

  /** @param {string} a @param {string} b */
  areLinked(a, b) {
    return this.edges.get(a)?.some(({ link, from, to }) => link && (from === b || to === b)) ?? false;
  }

  /** @param {Scene} view @param {Library} library @param {(piece: PieceView) => boolean} isSpent */
  show(view, library, isSpent) {
    const board = view.board ?? this.layout.board;
    // A map's own tiles are drawn only from above, so that is how it opens.
    const wanted = this.view || settings.view || (library.tiles?.has_ground ? "flat" : "raised");
    const angle = hasHeights(board) && wanted === "raised" ? `raised ${this.turns}` : "flat";
    const isRestyled = library !== this.library || angle !== this.angle;
    this.library = library;
    if (board !== this.layout.board || isRestyled) this.lay(view, board, library, angle);
    const { layout } = this;
    this.world.className = classes("world", layout.isRaised && "raised", settings.pace === "0" && "still");
    this.figures.show(view, isSpent, isRestyled);
    fill(
      this.territory,
      library.territory !== null && territories(view, layout, library.territory),
      board.edges.map((edge) => edge.link && linkEnds(edge, layout, library)),
      groundMarks(view.marks, layout, library),
    );
    fill(this.notes, raisedMarks(view.marks, layout, library));
    const seen = new Set(view.in_sight);
    const unseen = view.in_sight ? [...layout.cells.keys()].filter((cell) => !seen.has(cell)) : [];
    const signs = Object.entries(view.holders).filter(([cell]) => layout.cells.has(cell));
    fill(
      this.fog,
      ownedCells(view.owners, layout),
      shroud(layout, unseen, "fog"),
      this.shape("landmark", Object.keys(library.book.landmarks), 0.88),
      layout.captions().map(({ text, x, y }) => svg("text", { class: "caption", x, y }, library.value(text))),
      signs.map(([cell, { statuses }]) => {
        const { x, y } = layout.centre(cell);
        const top = y - (layout.isRaised ? 6 : 21);
        return statuses.map(({ id }, index) => statusMark(id, library, { x: x + 21, y: top + 14 * index }));
      }),
    );
  }

  /** @param {Scene} view @param {BoardView} board @param {Library} library @param {string} angle */
  lay(view, board, library, angle) {
    const isAnotherView = angle !== this.angle && board === this.layout.board;
    const watched = isAnotherView ? this.layout.at(this.camera.middle) : undefined;
    const layout = angle === "flat" ? new Layout(board, library.tiles?.diamond) : new RaisedLayout(board, this.turns);
    Object.assign(this, { layout, angle, edges: new Map() });
    for (const edge of board.edges)
      for (const end of [edge.from, edge.to]) this.edges.set(end, [...(this.edges.get(end) ?? []), edge]);
    this.figures.build(library);
    if (layout.cells.size === 0) return;
    for (const layer of this.layers) layer.setAttribute("viewBox", `0 0 ${layout.width} ${layout.height}`);
    const own = view.pieces.filter(({ owner }) => owner === (view.seat ?? 1)).flatMap(({ cells }) => cells);
    this.camera.survey(layout, layout.centre(...(watched ? [watched] : own)), isAnotherView);
    // The old ground would not fit under the pieces of another view.
    if (isAnotherView) fill(this.ground);
    paintGround(layout, library).then((canvas) => this.layout === layout && fill(this.ground, canvas));
  }

  /** Where a piece or a cell is, if it is on the board. @param {unknown} id @returns {Point | undefined} */
  locate(id) {
    return this.figures.standing.get(String(id))?.at ?? this.layout.cells.get(String(id));
  }

  /** The cell of a piece, or that cell itself. @param {unknown} id */
  cellOf(id) {
    return this.figures.standing.get(String(id))?.piece.cells[0] ?? this.layout.cells.get(String(id))?.id;
  }

  /** @param {string} className @param {string[]} cells */
  shape(className, cells, scale = 1) {
    return patch(this.layout, cells, scale, { class: className });
  }

  /** @param {Marks} marks */
  mark({ reach = [], foreign = false, danger = {}, targets = new Map(), chosen = [] }) {
    const dearest = Math.max(1, ...reach.map(({ cost }) => cost));
    /** @param {string} className @param {string} cell @param {number} [strength] */
    const one = (className, cell, strength) =>
      patch(this.layout, [cell], 0.92, { class: className, "data-cell": cell, "fill-opacity": strength });
    this.offered = new Set([...(foreign ? [] : reach.map(({ cell }) => cell)), ...targets.keys()]);
    this.figures.clearTheView(this.offered);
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
    // A link is shown by its own arc.
    const isLeap = (/** @type {number} */ index) => index === 0 || this.areLinked(path[index - 1], path[index]);
    const route = points.map(({ x, y }, index) => `${isLeap(index) ? "M" : "L"}${x} ${y}`).join("");
    const links = [...new Set([cell ?? "", ...path].flatMap((id) => this.edges.get(id) ?? []))].filter(
      ({ link, from, to }) => link && ([from, to].includes(cell ?? "") || (path.includes(from) && path.includes(to))),
    );
    const origin = from === undefined ? undefined : this.layout.centre(from);
    const meant = this.figures.standing.get(piece ?? "");
    fill(
      this.pointer,
      this.shape("area", area, 0.92),
      this.shape("stand", stands, 0.5),
      links.map((link) => linkLine(link, this.layout)),
      origin && target && svg("line", { class: "aim", x1: origin.x, y1: origin.y, x2: target.x, y2: target.y }),
      end && [
        svg("path", { class: "route edge", d: route }),
        svg("path", { class: "route", d: route }),
        svg("circle", { class: "goal", "data-cell": path.at(-1), cx: end.x, cy: end.y, r: 11 }),
        svg("text", { class: "cost", x: end.x, y: end.y }, cost),
      ],
      cell !== undefined && svg("path", { class: "cursor", "data-cell": cell, d: this.layout.outline([cell], 0.96) }),
      meant &&
        svg("circle", { class: "meant", "data-meant": piece, cx: meant.at.x, cy: meant.at.y, r: 30 * meant.scale }),
      [...labels].map(([id, text]) => {
        const entry = this.figures.standing.get(id);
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
