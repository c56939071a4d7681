// What the last press of a mouse button or a finger was, so that a double click acts once.

export class Presses {
  /** Safari says "mouse" of every `click`, so this is read at `pointerdown`. */
  pointerType = "";
  /** Whether the press is the second of a double click, or a later one. */
  isRepeat = false;

  /**
   * Keeps a repeated click from every button that is not within a `data-repeats`, and from closing the
   * dialog that the first click opened.
   * @param {() => boolean} isActive @param {AbortSignal} signal Ends the listening.
   */
  listen(isActive, signal) {
    const options = { capture: true, signal };
    const begin = (pointerType = "") => Object.assign(this, { pointerType, isRepeat: false });
    addEventListener("keydown", () => begin(), options);
    addEventListener("pointerdown", (event) => begin(event.pointerType), options);
    // Pointer events do not count clicks.
    addEventListener("mousedown", (event) => Object.assign(this, { isRepeat: event.detail > 1 }), options);
    addEventListener("cancel", (event) => isActive() && this.isRepeat && event.preventDefault(), options);
    /** @param {MouseEvent} event */
    const isUnwanted = ({ detail, target }) =>
      detail > 1 && target instanceof Element && target.closest("button") && !target.closest("[data-repeats]");
    addEventListener("click", (event) => isActive() && isUnwanted(event) && event.stopPropagation(), options);
  }

  get isByMouse() {
    return this.pointerType === "mouse";
  }
}
