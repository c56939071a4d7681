// Pictures of one cell's top, made once for each terrain and height and then stamped many times.

import { h } from "../dom.js";
import { TILT } from "./raised.js";

/** @import { Library } from "../match/library.js" */
/** @import { Cell, Layout } from "./layout.js" */

const PLAIN = [58, 69, 88];
/** However many levels a board has, it is drawn in this many shades. */
const SHADES = 12;

/** @param {string | undefined} address */
export async function load(address) {
  if (!address) return undefined;
  const image = h("img", { src: address });
  // A picture that the browser cannot read leaves the terrain's colour.
  return image.decode().then(
    () => image,
    () => undefined,
  );
}

/** A canvas of so many units, with a pen that draws in them. @param {number} width @param {number} height @param {number} scale */
export function surface(width, height, scale) {
  const canvas = h("canvas", { width: Math.ceil(width * scale), height: Math.ceil(height * scale) });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.scale(canvas.width / width, canvas.height / height);
  return pen;
}

/** @param {HTMLImageElement} image */
export const isSmooth = (image) => !image.src.endsWith("#pixels");

/** The picture of each terrain of a board, as far as it has one. @param {Layout} layout @param {(id: string) => string | undefined} addressOf */
export async function loadTerrains({ board }, addressOf) {
  return new Map(
    await Promise.all(board.legend.map(async (id) => /** @type {const} */ ([id, await load(addressOf(id))]))),
  );
}

/** Higher ground is lighter. Seen from above, nothing else shows it, so there the shades are stronger. @param {Layout} layout @param {Cell} cell */
export function shadeOf({ lowest, highest, isRaised }, { elevation }) {
  if (lowest === highest) return "#0000";
  const share = Math.round((SHADES * (elevation - lowest)) / (highest - lowest)) / SHADES - 0.45;
  const strength = Math.abs(share) * (isRaised ? 0.36 : 0.6);
  return share < 0 ? `rgb(8 12 28 / ${strength})` : `rgb(255 248 224 / ${strength * 0.8})`;
}

export class Stamps {
  /** @type {Map<string, HTMLCanvasElement>} */
  made = new Map();

  /** @param {Layout} layout @param {Library} library @param {number} scale @param {Map<string, HTMLImageElement | undefined>} images */
  constructor(layout, library, scale, images) {
    this.layout = layout;
    this.library = library;
    this.scale = scale;
    this.images = images;
  }

  /** @param {CanvasRenderingContext2D} pen @param {Cell} cell */
  paint(pen, cell) {
    const [{ half }, shade] = [this.layout, shadeOf(this.layout, cell)];
    const key = cell.terrain + shade;
    const stamp = this.made.get(key) ?? this.make(cell.terrain, shade);
    this.made.set(key, stamp);
    pen.drawImage(stamp, cell.x - half.x, cell.y - half.y, 2 * half.x, 2 * half.y);
  }

  /** @param {string} terrain */
  colourOf(terrain) {
    return `rgb(${this.library.terrains.get(terrain)?.colour ?? PLAIN})`;
  }

  /** One cell of a terrain, with its border. @param {string} terrain @param {string} shade */
  make(terrain, shade) {
    const { layout } = this;
    const { x: across, y: down } = layout.half;
    const [pen, shape, image] = [surface(2 * across, 2 * down, this.scale), new Path2D(), this.images.get(terrain)];
    if (layout.isGraph) shape.roundRect(-across, -down, 2 * across, 2 * down, 9);
    else for (const { x, y } of layout.corners) shape.lineTo(x, y);
    shape.closePath();
    pen.translate(across, down);
    pen.clip(shape);
    pen.fillStyle = this.colourOf(terrain);
    pen.fill(shape);
    if (image) {
      const half = Math.max(layout.plan.half.x, layout.plan.half.y);
      pen.save();
      // The picture lies on the ground, the same way up however the view is turned.
      if (layout.isRaised) pen.scale(1, TILT);
      pen.rotate(layout.slant);
      pen.imageSmoothingEnabled = isSmooth(image);
      pen.drawImage(image, -half, -half, 2 * half, 2 * half);
      pen.restore();
    }
    pen.fillStyle = shade;
    pen.fill(shape);
    pen.lineWidth = 1.4;
    pen.strokeStyle = image ? "#0a101c38" : "#0a101c99";
    pen.stroke(shape);
    return pen.canvas;
  }
}
