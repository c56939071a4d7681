// Panning and zooming, and telling a click from a drag.

import { distance } from "./layout.js";

const DRAG_FROM_PIXELS = 7;
const MARGIN = 18;
/** In pixels a unit. A board that would be smaller than `LEGIBLE` opens on a part of it. */
const [LEGIBLE, LARGEST_FIT, LARGEST] = [0.42, 1.9, 3];

/**
 * @typedef {object} Pointing
 * @property {(point: Point | null) => void} hover
 * @property {(point: Point, byTouch: boolean) => void} click
 * @property {() => void} cancel
 */

export class Camera {
  x = 0;
  y = 0;
  zoom = 1;
  size = { width: 1, height: 1 };
  /** The frame's size, kept so that a hover need not wait for a layout. */
  room = { width: 1, height: 1 };
  /** Whether the player has moved it. Until then it keeps the board in view by itself. */
  steered = false;
  /** Where it looks while the board is too large to show whole. @type {Point} */
  focus = { x: 0, y: 0 };

  /** @param {HTMLElement} frame @param {HTMLElement} world @param {Pointing} pointing */
  constructor(frame, world, pointing) {
    this.frame = frame;
    this.world = world;
    this.listen(pointing);
    const resize = () => {
      const { middle } = this;
      this.room = { width: frame.clientWidth, height: frame.clientHeight };
      if (this.steered) this.centreOn(middle);
      else this.fit(LEGIBLE);
    };
    new ResizeObserver(resize).observe(frame);
  }

  /** @param {{ width: number, height: number }} size @param {Point} focus @param {boolean} isAnotherView Of the same board, which keeps the player's zoom. */
  survey(size, focus, isAnotherView) {
    if (!isAnotherView && size.width === this.size.width && size.height === this.size.height) return;
    Object.assign(this, { size, focus, steered: this.steered && isAnotherView });
    if (this.steered) this.centreOn(focus);
    else this.fit(LEGIBLE);
  }

  /** The point of the board that is in the middle of the frame. */
  get middle() {
    return { x: (this.room.width / 2 - this.x) / this.zoom, y: (this.room.height / 2 - this.y) / this.zoom };
  }

  wholeZoom() {
    const { width, height } = this.room;
    const margin = Math.min(MARGIN, width / 80);
    return Math.max(
      0.01,
      Math.min((width - 2 * margin) / this.size.width, (height - 2 * margin) / this.size.height, LARGEST_FIT),
    );
  }

  fit(least = 0) {
    // Cutting off a sliver would be worse than being a little small.
    this.zoom = this.wholeZoom() > least * 0.8 ? this.wholeZoom() : least * 1.5;
    this.steered = least === 0 && this.wholeZoom() < LEGIBLE;
    this.centreOn(this.focus);
  }

  /** @param {Point} point */
  centreOn(point) {
    this.x = this.room.width / 2 - point.x * this.zoom;
    this.y = this.room.height / 2 - point.y * this.zoom;
    this.apply();
  }

  /** How far across and down the frame a point is, from 0 to 1. @param {Point} point */
  share({ x, y }) {
    return { x: (this.x + x * this.zoom) / this.room.width, y: (this.y + y * this.zoom) / this.room.height };
  }

  /** Pans if a point is out of view. @param {Point} point */
  reveal(point) {
    const [x, y, edge] = [this.x + point.x * this.zoom, this.y + point.y * this.zoom, 30 * this.zoom];
    if (x > edge && y > edge && x < this.room.width - edge && y < this.room.height - edge) return;
    this.focus = point;
    // Until the frame has been measured there is no view to pan from, and its first fit finds the focus.
    if (this.room.width <= 1) return;
    const before = this.world.style.transform;
    this.centreOn(point);
    this.world.animate({ transform: [before, this.world.style.transform] }, { duration: 200, easing: "ease-out" });
  }

  /** @param {number} factor @param {Point} pivot In the frame. */
  zoomBy(factor, pivot = { x: this.room.width / 2, y: this.room.height / 2 }) {
    const zoom = Math.min(Math.max(this.zoom * factor, this.wholeZoom() * 0.8), LARGEST);
    const ratio = zoom / this.zoom;
    Object.assign(this, {
      zoom,
      x: pivot.x - (pivot.x - this.x) * ratio,
      y: pivot.y - (pivot.y - this.y) * ratio,
      steered: true,
    });
    this.apply();
  }

  apply() {
    const [width, height] = [this.size.width * this.zoom, this.size.height * this.zoom];
    /** @param {number} offset @param {number} room What the frame has over the board. */
    const kept = (offset, room) => (room >= 0 ? room / 2 : Math.min(Math.max(offset, room - 3 * MARGIN), 3 * MARGIN));
    this.x = Math.round(kept(this.x, this.room.width - width));
    this.y = Math.round(kept(this.y, this.room.height - height));
    // A pan only moves what is already painted. A zoom resizes it, so that it is painted sharp.
    Object.assign(this.world.style, {
      width: `${width}px`,
      height: `${height}px`,
      transform: `translate(${this.x}px, ${this.y}px)`,
    });
  }

  /** Where an event is in the frame. @param {MouseEvent} event @returns {Point} */
  inFrame(event) {
    const box = this.frame.getBoundingClientRect();
    return { x: event.clientX - box.left, y: event.clientY - box.top };
  }

  /** Where it is on the board. @param {MouseEvent} event @returns {Point} */
  pointOf(event) {
    const { x, y } = this.inFrame(event);
    return { x: (x - this.x) / this.zoom, y: (y - this.y) / this.zoom };
  }

  /** @param {Pointing} pointing */
  listen(pointing) {
    const { frame } = this;
    /** @type {Map<number, Point>} */
    const pressed = new Map();
    let dragging = false;

    frame.addEventListener("pointerdown", (event) => {
      dragging = pressed.size > 0;
      pressed.set(event.pointerId, this.inFrame(event));
      frame.setPointerCapture(event.pointerId);
    });
    frame.addEventListener("pointermove", (event) => {
      const [now, before] = [this.inFrame(event), pressed.get(event.pointerId)];
      if (!before) return pointing.hover(this.pointOf(event));
      dragging ||= distance(now, before) > DRAG_FROM_PIXELS;
      if (!dragging) return;
      const other = [...pressed.values()].find((point) => point !== before);
      pressed.set(event.pointerId, now);
      if (other) return this.zoomBy(distance(now, other) / (distance(before, other) || 1), other);
      Object.assign(this, { x: this.x + now.x - before.x, y: this.y + now.y - before.y, steered: true }).apply();
    });
    frame.addEventListener("pointerup", (event) => {
      if (!pressed.delete(event.pointerId) || dragging) return;
      if (event.button === 0) pointing.click(this.pointOf(event), event.pointerType === "touch");
      if (event.button === 2) pointing.cancel();
    });
    frame.addEventListener("pointercancel", (event) => pressed.delete(event.pointerId));
    frame.addEventListener("pointerleave", (event) => event.pointerType !== "touch" && pointing.hover(null));
    frame.addEventListener("contextmenu", (event) => event.preventDefault());
    frame.addEventListener("wheel", (event) => {
      event.preventDefault();
      if (event.deltaY !== 0) this.zoomBy(Math.exp(-event.deltaY / (event.ctrlKey ? 100 : 600)), this.inFrame(event));
    });
  }
}
