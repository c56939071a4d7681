// The board that is painted on: it draws a sketch, and turns the pointer and the keys into strokes.

import { Board } from "../../board/board.js";
import { distance } from "../../board/layout.js";
import { fill, h, svg } from "../../dom.js";
import { ARROWS } from "../../match/keys.js";
import { Library } from "../../match/library.js";
import { areaAround, movePiece, paint, setEdge } from "./sketching.js";

/** @import { Grid } from "./grid.js" */
/** @import { Painting } from "./painting.js" */
/** @import { Brush } from "./sketching.js" */

/** While dragging, a side is meant only this near to its middle, so that the sides across the line are left alone. */
const NEAR_SIDE = 17;
/** A quick drag is followed in steps of this length. */
const STEP = 10;
const REGION_COLOURS = ["#c792ea", "#ffd866", "#78dce8", "#ff6188", "#a9dc76", "#fc9867"];

/** @param {Sketch} sketch @param {string} name */
export const regionColour = (sketch, name) =>
  REGION_COLOURS[Math.max(Object.keys(sketch.regions).indexOf(name), 0) % REGION_COLOURS.length];

export class Canvas {
  board = new Board({ hover: () => {}, click: () => {}, cancel: () => this.dropAnchor() });
  marks = svg("g");
  element = h(
    "div",
    {
      class: "map-canvas",
      tabindex: 0,
      role: "application",
      "data-key": "canvas",
      onkeydown: (event) => this.onKey(event),
    },
    this.board.element,
  );
  /** @type {"brush" | "fill" | "pan"} */
  tool = "brush";
  /** The cell under the pointer, or the keyboard's cursor. @type {string | undefined} */
  cursor;
  /** The first of two cells that are to be joined. @type {string | undefined} */
  anchor;
  /** `carried` is the cell of a piece that is being dragged. @type {{ last: Point, carried?: string, hasMoved?: boolean } | undefined} */
  stroke;
  /** @type {Painting | undefined} */
  painting;
  /** @type {Library | undefined} */
  library;
  /** The board as it was last laid, which is slow. @type {{ key: string, board: BoardView } | undefined} */
  laid;
  frame = 0;

  /** @param {Brush} brush @param {() => void} onChange @param {(cell: string | undefined) => void} onPoint */
  constructor(brush, onChange, onPoint) {
    this.brush = brush;
    this.onChange = onChange;
    this.onPoint = onPoint;
    this.board.view = "flat";
    this.board.layers[0].insertBefore(this.marks, this.board.figures.element);
    // The camera keeps the other buttons, and so pans with them.
    this.element.addEventListener("pointerdown", (event) => this.press(event), { capture: true });
    this.element.addEventListener("pointermove", (event) => this.move(this.board.camera.pointOf(event)));
    for (const type of ["pointerup", "pointercancel"]) this.element.addEventListener(type, () => this.release());
    this.element.addEventListener("pointerleave", () => this.point(undefined));
  }

  /** @param {Painting} painting @param {Rules} rules */
  mount(painting, rules) {
    if (painting !== this.painting) Object.assign(this, { cursor: undefined, anchor: undefined });
    // The match's own tiles and landmarks are of another map.
    const plain = { ...rules, tiles: null, rulebook: { ...rules.rulebook, landmarks: {} } };
    Object.assign(this, { painting, library: new Library(plain, new Map()) }).draw();
  }

  get joins() {
    return this.brush.layer === "edges" && (this.brush.joins || !!this.painting?.grid.isGraph);
  }

  /** @param {PointerEvent} event */
  press(event) {
    const { painting, brush } = this;
    if (!painting || event.button !== 0 || this.tool === "pan") return;
    event.stopPropagation();
    this.element.setPointerCapture(event.pointerId);
    const last = this.board.camera.pointOf(event);
    const cell = this.board.layout.at(last);
    if (cell === undefined) return;
    if (this.joins) return this.join(cell);
    painting.begin();
    const isOnPiece = brush.layer === "pieces" && !brush.erases && painting.sketch.pieces.some(({ at }) => at === cell);
    this.stroke = { last, carried: isOnPiece ? cell : undefined };
    if (brush.layer === "edges") this.paintSide(last, Infinity);
    else if (!isOnPiece) this.paintAt(cell);
    this.drawSoon();
  }

  /** @param {Point} point */
  move(point) {
    const { stroke, painting, brush } = this;
    const cell = this.board.layout.at(point);
    this.point(cell, point);
    if (!stroke || !painting) return;
    if (stroke.carried) {
      if (cell && movePiece(painting.sketch, painting.grid, stroke.carried, cell))
        Object.assign(stroke, { carried: cell, hasMoved: true });
    } else if (!this.fills && (brush.layer !== "pieces" || brush.erases)) {
      const { last } = stroke;
      const steps = Math.ceil(distance(last, point) / STEP);
      for (let step = 1; step <= steps; step++) {
        const at = { x: last.x + ((point.x - last.x) * step) / steps, y: last.y + ((point.y - last.y) * step) / steps };
        if (brush.layer === "edges") this.paintSide(at, NEAR_SIDE);
        else this.paintAt(this.board.layout.at(at));
      }
    }
    stroke.last = point;
    this.drawSoon();
  }

  release() {
    const { stroke } = this;
    if (!stroke) return;
    if (!stroke.hasMoved) this.paintAt(stroke.carried);
    this.stroke = undefined;
    this.finish();
  }

  finish() {
    this.painting?.end();
    this.onChange();
  }

  get fills() {
    return this.tool === "fill" && !["edges", "pieces", "starts"].includes(this.brush.layer);
  }

  /** @param {string | undefined} cell */
  paintAt(cell, brush = this.brush) {
    if (!this.painting || cell === undefined) return;
    const { sketch, grid } = this.painting;
    paint(sketch, grid, brush, this.fills ? areaAround(sketch, grid, brush.layer, cell) : [cell]);
  }

  /** The cell under a point, and its neighbour across the nearest side. @param {Point} point */
  sideAt(point) {
    const [{ layout }, { painting }] = [this.board, this];
    const cell = layout.at(point);
    if (!painting || cell === undefined) return undefined;
    const sides = painting.grid.neighbours(cell, painting.sketch).map((other) => {
      const middle = layout.centre(cell, other);
      return { cell, other, middle, gap: distance(point, middle) };
    });
    return sides.sort((a, b) => a.gap - b.gap).at(0);
  }

  /** @param {Point} point @param {number} within */
  paintSide(point, within) {
    const [side, { painting }] = [this.sideAt(point), this];
    if (painting && side && side.gap < within)
      setEdge(painting.sketch, painting.grid, this.brush, side.cell, side.other);
  }

  /** Takes the first of two cells, or puts an edge from that to this one. @param {string} cell */
  join(cell, brush = this.brush) {
    const { anchor, painting } = this;
    this.anchor = anchor === undefined ? cell : undefined;
    if (anchor === undefined || !painting) return this.point(cell);
    painting.begin();
    setEdge(painting.sketch, painting.grid, brush, anchor, cell);
    this.finish();
  }

  dropAnchor() {
    this.anchor = undefined;
    this.point(this.cursor);
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const { board, painting, cursor } = this;
    const erases = event.key === "Delete" || event.key === "Backspace";
    const brush = erases ? { ...this.brush, erases } : this.brush;
    if (!painting) return;
    if (ARROWS[event.key]) {
      const cell = cursor === undefined ? painting.grid.names[0] : board.layout.beside(cursor, ARROWS[event.key]);
      board.camera.reveal(board.layout.centre(cell));
      this.point(cell);
    } else if (event.key === "Escape") this.dropAnchor();
    else if (cursor === undefined || !(erases || event.key === "Enter" || event.key === " ")) return;
    else if (brush.layer === "edges") this.join(cursor, brush);
    else {
      painting.begin();
      this.paintAt(cursor, brush);
      this.finish();
    }
    event.preventDefault();
  }

  /** @param {string | undefined} cell @param {Point} [at] Where the pointer is, if it is what points. */
  point(cell, at) {
    const { board, anchor } = this;
    const side = at && this.brush.layer === "edges" && !this.joins && this.tool !== "pan" ? this.sideAt(at) : undefined;
    this.cursor = cell;
    board.point({ cell: side ? undefined : cell, area: anchor ? [anchor] : [], from: anchor });
    if (side) board.pointer.append(svg("circle", { class: "goal", cx: side.middle.x, cy: side.middle.y, r: 8 }));
    this.onPoint(cell);
  }

  drawSoon() {
    cancelAnimationFrame(this.frame);
    this.frame = requestAnimationFrame(() => this.draw());
  }

  draw() {
    const { painting, library, board } = this;
    if (!painting || !library) return;
    const { sketch, grid } = painting;
    const key = JSON.stringify([
      grid.topology,
      sketch.width,
      sketch.legend,
      sketch.terrain,
      sketch.elevation,
      sketch.edges,
      sketch.links,
    ]);
    if (key !== this.laid?.key) this.laid = { key, board: boardOf(sketch, grid) };
    // Where scripts put their pieces is known only for the map as it is saved.
    const scripted = painting.isDirty ? [] : painting.sheet.scripted;
    const pieces = [...sketch.pieces, ...scripted].map(pieceOf);
    const starts = Object.entries(sketch.starts).map(([cell, seat]) => markOn(cell, seat));
    const view = {
      seat: null,
      in_sight: null,
      holders: {},
      board: this.laid.board,
      pieces,
      owners: sketch.owners,
      marks: starts,
    };
    board.show(view, library, ({ id }) => Number(id) >= sketch.pieces.length);

    /** @param {[string, string[]]} region */
    const region = ([name, cells]) => {
      const { x, y } = board.layout.centre(cells[0]);
      return svg(
        "g",
        { class: "region", "--colour": regionColour(sketch, name) },
        board.shape("", cells, 0.9),
        svg("text", { x, y: y - 19 }, name),
      );
    };
    const absent = grid.names.filter((_, index) => sketch.terrain[index] === null);
    fill(this.marks, board.shape("absent", absent), Object.entries(sketch.regions).map(region));
    this.point(this.cursor);
  }
}

/** It has a cell in every slot, so that one which is absent can be painted back. @param {Sketch} sketch @param {Grid} grid @returns {BoardView} */
function boardOf(sketch, grid) {
  const { width, height, legend, terrain, elevation, edges } = sketch;
  return {
    topology: grid.topology,
    width,
    height,
    legend: [...legend, ""],
    terrain: terrain.map((index) => index ?? legend.length),
    cells: grid.positions.map((position) => ({ ...position, links: grid.neighbours(position.id, sketch) })),
    elevation: elevation.some(Boolean) ? [...elevation] : [],
    edges: edges.map((edge) => ({ ...edge, link: grid.isLink(edge.from, edge.to) })),
  };
}

/** @param {SketchPiece} piece @param {number} index @returns {PieceView} */
const pieceOf = ({ kind, seat, at, facing }, index) => ({
  ...{
    id: String(index),
    kind,
    owner: seat,
    cells: [at],
    facing,
    name: "",
    named: false,
    portrait: null,
    carrier: null,
  },
  ...{ hp: 0, max_hp: 0, points: 0, ready: true, abilities: [], fields: {}, statuses: [] },
});

/** @param {string} cell @param {number} seat @returns {Mark} */
const markOn = (cell, seat) => ({ cell, seat, art: "flag", text: String(seat), edge: null, piece: null, colour: null });
