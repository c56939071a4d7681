// Movement on the board. Each effect resolves when the next may start.

import { svg } from "../dom.js";
import { distance } from "./layout.js";

/** @import { Board } from "./board.js" */

const FRAME_MS = 90;

/** @param {Point} point */
const px = ({ x, y }) => `${x}px ${y}px`;

export class Effects {
  /** What durations are multiplied by; 0 while skipping. */
  pace = 1;
  /** @type {Set<Animation>} */
  running = new Set();

  /** @param {Board} board */
  constructor(board) {
    this.board = board;
  }

  skip() {
    this.pace = 0;
    for (const animation of this.running) animation.finish();
  }

  /** @param {Element | null} element @param {PropertyIndexedKeyframes} keyframes @param {number} duration */
  async run(element, keyframes, duration, easing = "ease-in-out") {
    if (this.pace === 0 || document.hidden) return;
    const animation = new Animation(new KeyframeEffect(element, keyframes, { duration: duration * this.pace, easing }));
    this.running.add(animation);
    animation.play();
    await animation.finished;
    this.running.delete(animation);
  }

  /** @param {number} duration */
  wait(duration) {
    return this.run(null, {}, duration);
  }

  /** @param {SVGElement} node @param {PropertyIndexedKeyframes} keyframes @param {number} duration @param {string} [easing] */
  async flash(node, keyframes, duration, easing) {
    await this.run(this.board.effects.appendChild(node), keyframes, duration, easing);
    node.remove();
  }

  /** Takes a piece to a cell, from another if it was not on the board. @param {PieceView} piece @param {string} to @param {unknown} from */
  async walk(piece, to, from) {
    const { board } = this;
    const [before, anchor, goal] = [
      board.locate(piece.id) ?? board.locate(from),
      board.layout.centre(piece.cells[0]),
      board.layout.centre(to),
    ];
    const shifted = (/** @type {Point} */ { x, y }) =>
      board.layout.at({ x: x + goal.x - anchor.x, y: y + goal.y - anchor.y }) ?? [];
    const node = board.stand({
      ...piece,
      cells: [to, ...piece.cells.slice(1).flatMap((cell) => shifted(board.layout.centre(cell)))],
    });
    const after = board.locate(piece.id) ?? goal;
    if (this.pace > 0) board.camera.reveal(after);
    if (!before) return this.run(node, { opacity: [0, 1], scale: [1.5, 1] }, 220, "ease-out");
    return this.run(
      node,
      { translate: [px(before), px(after)] },
      Math.min(60 + distance(before, after), 420),
      "linear",
    );
  }

  /** @param {string} id @param {Point} target */
  async lunge(id, target) {
    const entry = this.board.standing.get(id);
    if (!entry) return;
    const { at, node } = entry;
    const share = 26 / (distance(at, target) || 1);
    const peak = { x: at.x + (target.x - at.x) * share, y: at.y + (target.y - at.y) * share };
    this.run(node, { translate: [px(at), px(peak), px(at)] }, 280);
    await this.wait(140);
  }

  /** @param {Point} from @param {Point} to @param {string | null | undefined} art */
  shoot(from, to, art) {
    const shot = art
      ? svg("image", { href: art, x: -22, y: -22, width: 44, height: 44 })
      : svg("path", { class: "bolt", d: "M9 0L2 4-20 0 2-4z" });
    const angle = `${Math.atan2(to.y - from.y, to.x - from.x)}rad`;
    return this.flash(
      shot,
      { translate: [px(from), px(to)], rotate: [angle, angle] },
      Math.min(140 + distance(from, to) * 0.7, 480),
      "linear",
    );
  }

  /** @param {Point} at @param {string[]} frames */
  async play(at, frames) {
    for (const href of frames)
      await this.flash(svg("image", { href, x: at.x - 40, y: at.y - 40, width: 80, height: 80 }), {}, FRAME_MS);
  }

  /** Floats a word up. Several at one place stack. @param {Point} at @param {string} text @param {string} mood */
  float(at, text, mood) {
    const others = this.board.effects.querySelectorAll(`[data-at="${px(at)}"]`).length;
    const node = svg(
      "text",
      { class: `float ${mood}`, "data-at": px(at), x: at.x, y: at.y - 12 + 17 * (others % 3) },
      text,
    );
    return this.flash(
      node,
      { translate: ["0 0", "0 -16px", "0 -22px", "0 -28px"], opacity: [1, 1, 1, 0] },
      950,
      "ease-out",
    );
  }

  /** @param {string} id */
  flinch(id) {
    const body = this.board.standing.get(id)?.node.querySelector(".body") ?? null;
    return this.run(body, { translate: ["0 0", "-4px 0", "4px 0", "-2px 0", "0 0"], opacity: [1, 0.4, 1] }, 260);
  }

  /** @param {string} id */
  async vanish(id) {
    const node = this.board.standing.get(id)?.node;
    if (node) await this.run(node, { opacity: [1, 0], scale: [1, 0.7] }, 260, "ease-in");
    this.board.remove(id);
  }
}
