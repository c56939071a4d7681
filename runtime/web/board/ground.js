// The terrain. It is stamped once onto a canvas, since thousands of SVG images would repaint slowly.

import { h } from "../dom.js";

/** @import { Library } from "../match/library.js" */
/** @import { Layout } from "./layout.js" */

const LONGEST_SIDE = 4096;
const PLAIN = [58, 69, 88];

/** @param {string | undefined} address */
async function load(address) {
  if (!address) return undefined;
  const image = h("img", { src: address });
  // A picture that the browser cannot read leaves the terrain's colour.
  return image.decode().then(
    () => image,
    () => undefined,
  );
}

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
  const canvas = h("canvas", { width: Math.ceil(layout.width * scale), height: Math.ceil(layout.height * scale) });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const stamps = new Map(
    await Promise.all(
      layout.board.legend.map(async (id) => /** @type {const} */ ([id, await stamp(id, layout, library, scale)])),
    ),
  );
  pen.scale(scale, scale);
  pen.lineWidth = 5;
  pen.strokeStyle = "#4a566b";
  for (const { id, links } of layout.board.cells) {
    const from = layout.centre(id);
    for (const to of links.map((link) => layout.centre(link)))
      pen.stroke(new Path2D(`M${from.x} ${from.y}L${to.x} ${to.y}`));
  }
  const { x: across, y: down } = layout.half;
  const { tiles } = library;
  /** @param {(index: number) => boolean} isWanted */
  const paintTerrain = (isWanted) => {
    for (const cell of layout.cells.values()) {
      const image = isWanted(cell.index) && stamps.get(cell.terrain);
      if (image) pen.drawImage(image, cell.x - across, cell.y - down, 2 * across, 2 * down);
    }
  };
  if (!tiles?.has_ground) paintTerrain(() => true);
  if (tiles) {
    await paintTiles(pen, tiles, layout);
    // A map's own tiles show the terrain that it started with.
    paintTerrain((index) => tiles.terrain[index] !== layout.board.terrain[index]);
  }
  return canvas;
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

/** One cell of a terrain, with its edge. @param {string} id @param {Layout} layout @param {Library} library @param {number} scale */
async function stamp(id, layout, library, scale) {
  const { x: across, y: down } = layout.half;
  const canvas = h("canvas", { width: Math.ceil(2 * across * scale), height: Math.ceil(2 * down * scale) });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const shape = new Path2D();
  if (layout.isGraph) shape.roundRect(-across, -down, 2 * across, 2 * down, 9);
  else for (const { x, y } of layout.corners) shape.lineTo(x, y);
  shape.closePath();
  pen.setTransform(canvas.width / 2 / across, 0, 0, canvas.height / 2 / down, canvas.width / 2, canvas.height / 2);
  pen.clip(shape);
  pen.fillStyle = `rgb(${library.terrains.get(id)?.colour ?? PLAIN})`;
  pen.fill(shape);
  const [image, half] = [await load(library.art(id)), Math.max(across, down)];
  pen.imageSmoothingEnabled = !image?.src.endsWith("#pixels");
  if (image) pen.drawImage(image, -half, -half, 2 * half, 2 * half);
  pen.lineWidth = 1.4;
  pen.strokeStyle = image ? "#0a101c38" : "#0a101c99";
  pen.stroke(shape);
  return canvas;
}
