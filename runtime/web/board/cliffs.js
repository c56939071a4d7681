// Painting heights: as columns in the isometric view, and as shadows and numbers from above.

import { SIZE } from "./layout.js";
import { sidesOf } from "./polygons.js";
import { isSmooth, loadTerrains, surface } from "./stamps.js";

/** @import { Library } from "../match/library.js" */
/** @import { Layout } from "./layout.js" */
/** @import { RaisedLayout } from "./raised.js" */
/** @import { Stamps } from "./stamps.js" */

/** How high a cliff's picture is drawn. Below that its lower half repeats. */
const PICTURE_HEIGHT = 44;
/** How much of the top's own colour hangs over a cliff that has no picture. */
const LIP = 4;

/** From the back to the front, so that nearer columns cover farther ones. @param {CanvasRenderingContext2D} pen @param {RaisedLayout} layout @param {Library} library @param {Stamps} stamps */
export async function paintColumns(pen, layout, library, stamps) {
  const sides = await loadTerrains(layout, (id) => library.art(`${id}_side`));
  const height = layout.rise + SIZE;
  /** @type {Map<string, HTMLCanvasElement>} */
  const cliffs = new Map();
  for (const cell of [...layout.cells.values()].sort((a, b) => a.depth - b.depth)) {
    for (const [index, drop] of layout.dropsOf(cell).entries()) {
      if (drop <= 0) continue;
      const [{ left, right }, key] = [layout.fronts[index], `${cell.terrain} ${index}`];
      const [run, fall] = [right.x - left.x, right.y - left.y];
      // The light comes from the left.
      const darkness = 0.3 - (0.24 * fall) / Math.hypot(run, fall) / 0.8;
      const cliff = cliffs.get(key) ?? cliffOf(cell.terrain, sides.get(cell.terrain), height, darkness, layout, stamps);
      cliffs.set(key, cliff);
      pen.save();
      pen.transform(run / SIZE, fall / SIZE, 0, 1, cell.x + left.x, cell.y + left.y);
      // A little more than is needed, or the night would show in the seams.
      pen.drawImage(
        cliff,
        0,
        0,
        cliff.width,
        ((drop + 0.9) * cliff.height) / height,
        -0.3,
        -0.5,
        SIZE + 0.6,
        drop + 0.9,
      );
      pen.fillStyle = "#0a101c30";
      for (const shadow of [2, 5]) pen.fillRect(0, drop - Math.min(shadow, drop), SIZE, Math.min(shadow, drop));
      pen.restore();
    }
    stamps.paint(pen, cell);
    paintBrinks(pen, layout, cell.id);
  }
}

/** A light line where the ground falls away, which parts a top from what lies behind it. @param {CanvasRenderingContext2D} pen @param {Layout} layout @param {string} id */
function paintBrinks(pen, layout, id) {
  const { x, y } = layout.centre(id);
  pen.beginPath();
  for (const [from, to] of brinksOf(layout, id)) {
    pen.moveTo(x + from.x * 0.985, y + from.y * 0.985);
    pen.lineTo(x + to.x * 0.985, y + to.y * 0.985);
  }
  Object.assign(pen, { lineWidth: 1.3, strokeStyle: "#fff8e080" }).stroke();
}

/** The sides of a cell beyond which the ground is lower, from its centre. @param {Layout} layout @param {string} id */
function brinksOf({ plan, corners, cells }, id) {
  const [{ x, y }, own] = [plan.centre(id), cells.get(id)?.elevation ?? 0];
  const sides = sidesOf(plan.corners);
  return sidesOf(corners).filter((_, index) => {
    const [from, to] = sides[index];
    const next = cells.get(plan.at({ x: x + from.x + to.x, y: y + from.y + to.y }) ?? "");
    return next !== undefined && next.elevation < own;
  });
}

/**
 * The tallest cliff of a terrain that the board can have, seen straight on.
 * @param {string} terrain @param {HTMLImageElement | undefined} side @param {number} height @param {number} darkness
 * @param {RaisedLayout} layout @param {Stamps} stamps
 */
function cliffOf(terrain, side, height, darkness, { level }, stamps) {
  const pen = surface(SIZE, height, Math.max(stamps.scale, 1));
  Object.assign(pen, { fillStyle: side ? stamps.colourOf(terrain) : meanColour(terrain, stamps) });
  pen.fillRect(0, 0, SIZE, height);
  if (side) {
    pen.imageSmoothingEnabled = isSmooth(side);
    const repeats = Math.ceil((2 * height) / PICTURE_HEIGHT);
    for (let copy = repeats; copy >= 0; copy--)
      pen.drawImage(side, 0, (copy * PICTURE_HEIGHT) / 2, SIZE, PICTURE_HEIGHT);
  } else {
    Object.assign(pen, { fillStyle: "#7d6650b8" }).fillRect(0, LIP, SIZE, height);
    // A seam for each level lets the eye count them.
    pen.fillStyle = "#1c140c38";
    for (let y = LIP; y < height; y += Math.max(level, 8)) pen.fillRect(0, y, SIZE, 1.2);
  }
  Object.assign(pen, { fillStyle: `rgb(10 14 32 / ${darkness})` }).fillRect(0, 0, SIZE, height);
  Object.assign(pen, { fillStyle: "#0a101c30" }).fillRect(0, 0, 1, height);
  return pen.canvas;
}

/** @param {string} terrain @param {Stamps} stamps */
function meanColour(terrain, stamps) {
  const [pen, image] = [surface(1, 1, 1), stamps.images.get(terrain)];
  Object.assign(pen, { fillStyle: stamps.colourOf(terrain), imageSmoothingQuality: "high" }).fillRect(0, 0, 1, 1);
  if (image) pen.drawImage(image, 0, 0, 1, 1);
  return `rgb(${pen.getImageData(0, 0, 1, 1).data.slice(0, 3)})`;
}

/** From above: a dark line at each step, and the number of each cell that is not at 0. @param {CanvasRenderingContext2D} pen @param {Layout} layout */
export function paintContours(pen, layout) {
  Object.assign(pen, { font: "700 12px system-ui, sans-serif", textAlign: "center", textBaseline: "middle" });
  Object.assign(pen, {
    lineJoin: "round",
    lineCap: "round",
    lineWidth: 3,
    strokeStyle: "#0a101cb0",
    fillStyle: "#fff",
  });
  const corner = layout.isHex || layout.diamond ? { x: -21, y: -12 } : { x: -21, y: -20 };
  for (const { id, x, y, elevation } of layout.cells.values()) {
    pen.beginPath();
    for (const [from, to] of layout.isGraph ? [] : brinksOf(layout, id)) {
      pen.moveTo(x + from.x, y + from.y);
      pen.lineTo(x + to.x, y + to.y);
    }
    pen.stroke();
    if (elevation === 0) continue;
    pen.strokeText(String(elevation), x + corner.x, y + corner.y);
    pen.fillText(String(elevation), x + corner.x, y + corner.y);
  }
}
