// What can be done to a sketch of a map. Each function changes the one that it is given, or returns a new one.

/** @import { Grid, Symmetry } from "./grid.js" */

/** @typedef {"terrain" | "elevation" | "edges" | "pieces" | "starts" | "regions" | "owners"} Layer */

/**
 * @typedef {object} Brush
 * @property {Layer} layer
 * @property {boolean} erases
 * @property {string} terrain
 * @property {number} elevation
 * @property {string} edge A kind, or nothing for a plain link of a graph.
 * @property {boolean} oneWay
 * @property {boolean} joins Whether an edge is put between two cells that are picked, and not on a side.
 * @property {string} kind
 * @property {number} seat 0 for nobody.
 * @property {string} facing
 * @property {string} region
 */

/** @param {Sketch} sketch @param {Grid} grid @param {string} cell */
const exists = (sketch, grid, cell) => (sketch.terrain[grid.index(cell)] ?? null) !== null;

/** Gives each cell that the sketch names another name, and drops what is on those that get none. @param {Sketch} sketch @param {(cell: string) => string | undefined} rename */
function renameCells(sketch, rename) {
  /** @template T @param {Record<string, T>} byCell */
  const rekeyed = (byCell) =>
    Object.fromEntries(
      Object.entries(byCell).flatMap(([cell, value]) => (rename(cell) ? [[rename(cell), value]] : [])),
    );
  sketch.owners = rekeyed(sketch.owners);
  sketch.starts = rekeyed(sketch.starts);
  for (const [name, cells] of Object.entries(sketch.regions))
    setRegion(
      sketch,
      name,
      cells.flatMap((cell) => rename(cell) ?? []),
    );
  sketch.pieces = sketch.pieces.map((piece) => ({ ...piece, at: rename(piece.at) ?? "" })).filter(({ at }) => at);
  sketch.edges = sketch.edges
    .map((edge) => ({ ...edge, from: rename(edge.from) ?? "", to: rename(edge.to) ?? "" }))
    .filter(({ from, to }) => from && to);
}

/** @param {Sketch} sketch @param {string} name @param {string[]} cells */
function setRegion(sketch, name, cells) {
  const others = Object.entries(sketch.regions).filter(([other]) => other !== name);
  const all = cells.length > 0 ? [...others, /** @type {const} */ ([name, [...new Set(cells)]])] : others;
  sketch.regions = Object.fromEntries(all.sort(([a], [b]) => (a < b ? -1 : 1)).map(([key, own]) => [key, [...own]]));
}

/** @param {Sketch} sketch @param {string} name */
const cellsOfRegion = (sketch, name) => (Object.hasOwn(sketch.regions, name) ? sketch.regions[name] : []);

/** A seat has one start. @param {Sketch} sketch @param {string} cell @param {number} seat */
function setStart(sketch, cell, seat) {
  sketch.starts = Object.fromEntries([
    ...Object.entries(sketch.starts).filter(([, own]) => own !== seat),
    [cell, seat],
  ]);
}

/** Drops what stands on cells that are gone. @param {Sketch} sketch @param {Grid} grid */
const tidy = (sketch, grid) => renameCells(sketch, (cell) => (exists(sketch, grid, cell) ? cell : undefined));

/** @param {Sketch} sketch @param {Grid} grid @param {Brush} brush @param {string[]} cells */
export function paint(sketch, grid, brush, cells) {
  const { layer, erases, seat } = brush;
  if (layer === "terrain") {
    for (const index of cells.map((cell) => grid.index(cell))) {
      if (!erases) sketch.terrain[index] = sketch.legend.indexOf(brush.terrain);
      else if (!grid.isGraph) [sketch.terrain[index], sketch.elevation[index]] = [null, 0];
    }
    return tidy(sketch, grid);
  }
  const painted = new Set(cells.filter((cell) => exists(sketch, grid, cell)));
  if (layer === "regions") {
    // A position of a graph has one region, and the eraser takes all.
    for (const [name, own] of erases || grid.isGraph ? Object.entries(sketch.regions) : [])
      setRegion(
        sketch,
        name,
        own.filter((cell) => !painted.has(cell)),
      );
    if (!erases && brush.region) setRegion(sketch, brush.region, [...cellsOfRegion(sketch, brush.region), ...painted]);
    return;
  }
  for (const cell of painted) {
    if (layer === "elevation") sketch.elevation[grid.index(cell)] = erases ? 0 : brush.elevation;
    if (layer === "pieces") placePiece(sketch, brush, cell);
    if (layer !== "owners" && layer !== "starts") continue;
    if (erases || seat === 0) delete sketch[layer][cell];
    else if (layer === "starts") setStart(sketch, cell, seat);
    else sketch.owners[cell] = seat;
  }
}

/** A piece that stays of its kind keeps its variables and statuses. @param {Sketch} sketch @param {Brush} brush @param {string} at */
function placePiece(sketch, { erases, kind, seat, facing }, at) {
  const old = sketch.pieces.findLastIndex((piece) => piece.at === at);
  const was = sketch.pieces[old]?.kind === kind ? sketch.pieces[old].was : null;
  const placed = erases ? [] : [{ kind, seat: seat || null, at, facing: facing || null, was }];
  sketch.pieces.splice(old < 0 ? sketch.pieces.length : old, 1, ...placed);
}

/** Returns whether it could go there. @param {Sketch} sketch @param {Grid} grid @param {string} from @param {string} to */
export function movePiece(sketch, grid, from, to) {
  const piece = sketch.pieces.findLast(({ at }) => at === from);
  if (!piece || !exists(sketch, grid, to) || sketch.pieces.some(({ at }) => at === to)) return false;
  piece.at = to;
  return true;
}

/** @param {Sketch} sketch @param {Grid} grid @param {Brush} brush @param {string} from @param {string} to */
export function setEdge(sketch, grid, { erases, edge: kind, oneWay }, from, to) {
  if (from === to || !exists(sketch, grid, from) || !exists(sketch, grid, to)) return;
  const isOther = (/** @type {string[]} */ ends) => !(ends.includes(from) && ends.includes(to));
  sketch.edges = sketch.edges.filter((edge) => isOther([edge.from, edge.to]));
  sketch.links = sketch.links.filter(isOther);
  if (!erases && grid.isGraph) sketch.links.push([from, to]);
  if (!erases && kind) sketch.edges.push({ kind, from, to, one_way: oneWay });
}

/** The cells that hang together with one and look like it: in terrain, and in what the layer has. @param {Sketch} sketch @param {Grid} grid @param {Layer} layer @param {string} start */
export function areaAround(sketch, grid, layer, start) {
  const regions = new Map(
    layer === "regions"
      ? Object.entries(sketch.regions).flatMap(([name, cells]) => cells.map((cell) => [cell, name]))
      : [],
  );
  /** @param {string} cell */
  const look = (cell) => {
    const index = grid.index(cell);
    const own =
      layer === "elevation" ? sketch.elevation[index] : layer === "owners" ? sketch.owners[cell] : regions.get(cell);
    return `${sketch.terrain[index]} ${own}`;
  };
  const [area, wanted] = [new Set([start]), look(start)];
  for (const cell of area)
    for (const other of grid.neighbours(cell, sketch)) if (look(other) === wanted) area.add(other);
  return [...area];
}

/**
 * The sketch on a grid of another size. New cells get its commonest terrain.
 * @param {Sketch} sketch @param {Grid} from @param {Grid} to @param {Point} anchor Where the old map lies in the new, from 0 to 1.
 * @returns {Sketch}
 */
export function resized(sketch, from, to, anchor) {
  // A shift by one of a hex map's staggered lines would change which cells touch.
  const shift = (/** @type {number} */ growth, /** @type {number} */ step) => step * Math.trunc(growth / step);
  const dx = shift((to.width - from.width) * anchor.x, from.topology.endsWith("-q") ? 2 : 1);
  const dy = shift((to.height - from.height) * anchor.y, from.topology.endsWith("-r") ? 2 : 1);
  const moved = (/** @type {string} */ cell, sign = 1) => {
    const [x, y] = cell.split(",").map(Number);
    return `${x + sign * dx},${y + sign * dy}`;
  };
  const groups = [...Map.groupBy(sketch.terrain, (terrain) => terrain ?? 0)];
  const [usual] = groups.reduce((a, b) => (b[1].length > a[1].length ? b : a));
  const sources = to.names.map((cell) => from.index(moved(cell, -1)));
  const result = {
    ...structuredClone(sketch),
    width: to.width,
    height: to.height,
    terrain: sources.map((index) => (index < 0 ? usual : sketch.terrain[index])),
    elevation: sources.map((index) => sketch.elevation[index] ?? 0),
  };
  renameCells(result, (cell) => (to.index(moved(cell)) < 0 ? undefined : moved(cell)));
  return result;
}

/** Copies one half onto the other. What is seat 1's there is seat 2's here, and so with seats 3 and 4. @param {Sketch} sketch @param {Grid} grid @param {Symmetry} symmetry @param {number} seats */
export function mirror(sketch, grid, symmetry, seats) {
  const images = grid.mirror(symmetry);
  const side = (/** @type {string} */ cell) => images.get(cell)?.side ?? 0;
  const image = (/** @type {string} */ cell) => images.get(cell)?.image ?? "";
  const rival = (/** @type {number} */ seat) => Math.min(seat % 2 === 1 ? seat + 1 : seat - 1, seats);
  /** @type {Record<string, string>} */
  const opposite = {
    ...(symmetry !== "down" && { east: "west", west: "east" }),
    ...(symmetry !== "across" && { north: "south", south: "north" }),
  };
  const sideOf = (/** @type {SketchEdge} */ { from, to }) => (image(from) && image(to) ? side(from) + side(to) : 0);
  const edges = sketch.edges.filter((edge) => sideOf(edge) <= 0);
  renameCells(sketch, (cell) => (side(cell) > 0 ? undefined : cell));

  for (const cell of grid.names.filter((each) => side(each) < 0)) {
    const [from, to] = [grid.index(cell), grid.index(image(cell))];
    [sketch.terrain[to], sketch.elevation[to]] = [sketch.terrain[from], sketch.elevation[from]];
    if (sketch.owners[cell]) sketch.owners[image(cell)] = rival(sketch.owners[cell]);
  }
  const starts = Object.entries(sketch.starts).filter(([cell]) => side(cell) < 0);
  for (const [cell, seat] of starts)
    if (!Object.values(sketch.starts).includes(rival(seat))) setStart(sketch, image(cell), rival(seat));
  for (const [name, cells] of Object.entries(sketch.regions))
    setRegion(sketch, name, [...cells, ...cells.filter((cell) => side(cell) < 0).map(image)]);
  for (const { kind, seat, at, facing, was } of sketch.pieces.filter((piece) => side(piece.at) < 0)) {
    const turned = facing?.replace(/east|west|north|south/g, (way) => opposite[way] ?? way) ?? null;
    sketch.pieces.push({ kind, seat: seat && rival(seat), at: image(at), facing: turned, was });
  }
  const copies = edges
    .filter((edge) => sideOf(edge) < 0)
    .map((edge) => ({ ...edge, from: image(edge.from), to: image(edge.to) }));
  sketch.edges = [...edges, ...copies];
  tidy(sketch, grid);
}
