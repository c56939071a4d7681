// A map in the painter: the sketch, what the files have, and the steps that can be undone.

import { Grid } from "./grid.js";

const MOST_STEPS = 100;

export class Painting {
  /** @type {Sketch[]} */
  past = [];
  /** @type {Sketch[]} */
  future = [];
  /** The sketch before the step that is under way. @type {Sketch | undefined} */
  before;
  /** What the files have now, where someone else has changed them under unsaved work. @type {MapSheet | undefined} */
  newer;
  /** @type {Grid | undefined} */
  #grid;

  /** @param {MapSheet} sheet @param {Sketch} sketch */
  constructor(sheet, sketch) {
    /** What the sketch was read from, or last saved as. */
    this.sheet = sheet;
    this.sketch = structuredClone(sketch);
  }

  get grid() {
    const { sketch, sheet } = this;
    if (this.#grid?.width !== sketch.width || this.#grid.height !== sketch.height) this.#grid = new Grid(sheet, sketch);
    return this.#grid;
  }

  get isDirty() {
    return !isSame(this.sketch, this.sheet.sketch);
  }

  begin() {
    this.before = structuredClone(this.sketch);
  }

  end() {
    if (this.before && !isSame(this.before, this.sketch)) {
      this.past = [...this.past, this.before].slice(-MOST_STEPS);
      this.future = [];
    }
    this.before = undefined;
  }

  /** @param {Sketch[]} from @param {Sketch[]} to */
  #step(from, to) {
    const sketch = from.pop();
    if (sketch) to.push(this.sketch);
    this.sketch = sketch ?? this.sketch;
  }

  undo() {
    this.#step(this.past, this.future);
  }

  redo() {
    this.#step(this.future, this.past);
  }

  /** Takes in the files as they are now. Returns false if their map is another, and nothing here would be lost. @param {MapSheet} sheet */
  keepsUpWith(sheet) {
    const isUnchanged = isSame(sheet.sketch, this.sheet.sketch);
    this.newer = isUnchanged ? undefined : sheet;
    if (isUnchanged) this.sheet = sheet;
    return isUnchanged || this.isDirty;
  }

  /** @param {Sketch} sent @param {MapSheet} sheet What it was saved as. */
  savedAs(sent, sheet) {
    const hasGoneOn = !isSame(sent, this.sketch);
    // Each piece is now at another place in its file's list.
    const places = new Map(sent.pieces.map(({ was }, index) => [was, was === null ? null : index]));
    for (const { pieces } of [this.sketch, ...this.past, ...this.future])
      for (const piece of pieces) piece.was = places.get(piece.was) ?? null;
    Object.assign(this, { sheet, newer: undefined });
    if (sheet.sketch && !hasGoneOn) this.sketch = structuredClone(sheet.sketch);
  }
}

/** @param {Sketch | null} a @param {Sketch | null} b */
const isSame = (a, b) => JSON.stringify(a) === JSON.stringify(b);
