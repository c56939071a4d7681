// Movement on the board. Each effect resolves when the next may start.

import { svg } from "../dom.js";
import { distance } from "./layout.js";
import { strikeTiming } from "./sprite.js";

/** @import { Board } from "./board.js" */

const FRAME_MS = 90;

/** @param {Point} point */
const px = ({ x, y }) => `${x}px ${y}px`;

/** The points of a jump up or down a cliff. @param {Point} from @param {Point} to */
function hop(from, to) {
  const height = 12 + Math.abs(to.y - from.y) / 3;
  return [0, 0.2, 0.4, 0.6, 0.8, 1].map((share) => ({
    x: from.x + (to.x - from.x) * share,
    y: from.y + (to.y - from.y) * share - 4 * height * share * (1 - share),
  }));
}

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

  /** Takes a piece to a cell, from another if it was not on the board. @param {PieceView} piece @param {string} to @param {unknown} from @param {boolean} isStep Whether it goes on its own feet. */
  async walk(piece, to, from, isStep) {
    const { board } = this;
    const { figures, layout } = board;
    const origin = board.cellOf(piece.id) ?? board.cellOf(from);
    const isLeap = origin !== undefined && board.areLinked(origin, to);
    if (isStep && !isLeap) figures.turn(piece.id, to);
    const old = figures.standing.get(piece.id);
    if (old && isLeap) await this.run(old.node, { opacity: [1, 0], scale: ["1", "0.2 1.4"] }, 180, "ease-in");
    const [before, anchor, goal] = [
      old?.at ?? board.locate(from),
      layout.plan.centre(piece.cells[0]),
      layout.plan.centre(to),
    ];
    const shifted = (/** @type {Point} */ { x, y }) =>
      layout.plan.at({ x: x + goal.x - anchor.x, y: y + goal.y - anchor.y }) ?? [];
    const cells = [to, ...piece.cells.slice(1).flatMap((cell) => shifted(layout.plan.centre(cell)))];
    const entry = figures.stand({ ...(old?.piece ?? piece), cells }, false, undefined, old?.isMirrored);
    const { node, at: after, depth } = entry;
    // On its way it is in front of both cells.
    entry.depth = Math.max(depth, old?.depth ?? depth);
    figures.sort();
    figures.clearTheView(board.offered);
    entry.depth = depth;
    if (this.pace > 0) board.camera.reveal(after);
    if (!before || isLeap) await this.run(node, { opacity: [0, 1], scale: [1.5, 1] }, 220, "ease-out");
    else {
      const isClimb = layout.isRaised && layout.cells.get(origin ?? "")?.elevation !== layout.cells.get(to)?.elevation;
      const duration =
        Math.min(60 + distance(before, after), 420) * (node.querySelector(".sprite") || isClimb ? 1.7 : 1);
      node.dataset.pose = "walk";
      await this.run(node, { translate: (isClimb ? hop(before, after) : [before, after]).map(px) }, duration, "linear");
      delete node.dataset.pose;
    }
    figures.sort();
  }

  /** Takes a piece into its carrier. @param {string} id @param {Point} carrier */
  async embark(id, carrier) {
    const entry = this.board.figures.standing.get(id);
    if (entry)
      await this.run(entry.node, { translate: [px(entry.at), px(carrier)], scale: [1, 0.4], opacity: [1, 1, 0] }, 260);
    this.board.figures.remove(id);
  }

  /** Plays the frames of a piece's blow, up to the one on which it lands. False if it has none. @param {string} id */
  async swing(id) {
    const entry = this.board.figures.standing.get(id);
    const sheet = this.board.library?.cue("kinds", entry?.piece.kind)?.sheet;
    if (!entry || !sheet?.strike) return false;
    const [{ node }, { whole, lands }] = [entry, strikeTiming(sheet)];
    node.style.setProperty("--blow", `${whole * this.pace}ms`);
    node.dataset.pose = "strike";
    this.wait(whole).then(() => node.dataset.pose === "strike" && delete node.dataset.pose);
    await this.wait(lands);
    return true;
  }

  /** @param {string} id @param {Point} target */
  async lunge(id, target) {
    const entry = this.board.figures.standing.get(id);
    if (!entry) return;
    const { at, node } = entry;
    const share = 26 / (distance(at, target) || 1);
    const peak = { x: at.x + (target.x - at.x) * share, y: at.y + (target.y - at.y) * share };
    this.run(node, { translate: [px(at), px(peak), px(at)] }, 280);
    await this.wait(140);
  }

  /** Lights up cells that have changed. @param {string[]} cells */
  ripple(cells) {
    const node = this.board.shape("ripple", cells, 0.92);
    return node && this.flash(node, { opacity: [0, 1, 0] }, 420);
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
    const body = this.board.figures.standing.get(id)?.node.querySelector(".body") ?? null;
    return this.run(body, { translate: ["0 0", "-4px 0", "4px 0", "-2px 0", "0 0"], opacity: [1, 0.4, 1] }, 260);
  }

  /** @param {string} id */
  async vanish(id) {
    const node = this.board.figures.standing.get(id)?.node;
    if (node) await this.run(node, { opacity: [1, 0], scale: [1, 0.7] }, 260, "ease-in");
    this.board.figures.remove(id);
  }
}
