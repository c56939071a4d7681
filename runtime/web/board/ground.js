// The terrain. It is stamped once onto a canvas, since thousands of SVG images would repaint slowly.

import { h } from "../dom.js";
import { paintColumns, paintContours } from "./cliffs.js";
import { RaisedLayout } from "./raised.js";
import { load, loadTerrains, Stamps, shadeOf, surface } from "./stamps.js";

/** @import { Library } from "../match/library.js" */
/** @import { Layout } from "./layout.js" */

const LONGEST_SIDE = 4096;

/** One of a map's images, without its transparent colour. @param {TileImage} image */
async function loadSheet({ address, transparent }) {
  const image = await load(address);
  if (!image || !transparent) return image;
  const canvas = h("canvas", { width: image.naturalWidth, height: image.naturalHeight });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.drawImage(image, 0, 0);
  const pixels = pen.getImageData(0, 0, canvas.width, canvas.height);
  const { data } = pixels;
  const [red, green, blue] = transparent;
  for (let at = 0; at < data.length; at += 4) {
    if (data[at] === red && data[at + 1] === green && data[at + 2] === blue) data[at + 3] = 0;
  }
  pen.putImageData(pixels, 0, 0);
  return canvas;
}

/** @param {Layout} layout @param {Library} library */
export async function paintGround(layout, library) {
  const scale = Math.min(LONGEST_SIDE / Math.max(layout.width, layout.height), 2 * Math.min(devicePixelRatio, 1.5));
  const pen = surface(layout.width, layout.height, scale);
  const stamps = new Stamps(layout, library, scale, await loadTerrains(layout, (id) => library.art(id, "terrain")));
  if (layout instanceof RaisedLayout) await paintColumns(pen, layout, library, stamps);
  else await paintFlat(pen, layout, library.tiles, stamps);
  return pen.canvas;
}

/** @param {CanvasRenderingContext2D} pen @param {Layout} layout @param {Tiles | null} tiles @param {Stamps} stamps */
async function paintFlat(pen, layout, tiles, stamps) {
  pen.lineWidth = 5;
  pen.strokeStyle = "#4a566b";
  for (const { id, links } of layout.board.cells) {
    const from = layout.centre(id);
    for (const to of links.map((link) => layout.centre(link)))
      pen.stroke(new Path2D(`M${from.x} ${from.y}L${to.x} ${to.y}`));
  }
  const hasHeights = layout.board.elevation.length > 0;
  if (!tiles?.has_ground) for (const cell of layout.cells.values()) stamps.paint(pen, cell);
  if (tiles) {
    await paintTiles(pen, tiles, layout);
    for (const cell of layout.cells.values()) {
      // A map's own tiles show the terrain that it started with.
      if (tiles.terrain[cell.index] !== layout.board.terrain[cell.index]) stamps.paint(pen, cell);
      else if (hasHeights && tiles.has_ground)
        Object.assign(pen, { fillStyle: shadeOf(layout, cell) }).fill(new Path2D(layout.outline([cell.id])));
    }
  }
  if (hasHeights) paintContours(pen, layout);
}

/** Stretches a map's tiles so that its cells lie on the board's. @param {CanvasRenderingContext2D} pen @param {Tiles} art @param {Layout} layout */
async function paintTiles(pen, { images, tiles, layers, centres: [near, right, below] }, layout) {
  const loaded = await Promise.all(images.map(loadSheet));
  const first = layout.place(0, 0);
  pen.save();
  pen.imageSmoothingEnabled = false;
  pen.translate(first.x + layout.half.x, first.y + layout.half.y);
  pen.scale(
    (layout.place(2, 0).x - first.x) / (right[0] - near[0]),
    (layout.place(0, 2).y - first.y) / (below[1] - near[1]),
  );
  pen.translate(-near[0], -near[1]);
  const base = pen.getTransform();
  for (const { opacity, sprites } of layers) {
    pen.globalAlpha = opacity;
    for (const [id, transform] of sprites) {
      const { image, source } = tiles[id];
      pen.setTransform(base);
      pen.transform(...transform);
      if (loaded[image]) pen.drawImage(loaded[image], ...source, 0, 0, source[2], source[3]);
    }
  }
  pen.restore();
  pen.lineWidth = 1;
  pen.strokeStyle = "#0a101c30";
  pen.stroke(new Path2D(layout.outline(layout.cells.keys())));
}
