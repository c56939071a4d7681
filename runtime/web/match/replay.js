// Watching the match again from one's own seat, with a scrubber. The match itself goes on.

import { complain } from "../dialogs.js";
import { fill, h, iconButton } from "../dom.js";
import { request } from "../link.js";
import { settings } from "../settings.js";
import { t } from "../text.js";

/** @import { MatchScreen } from "./screen.js" */

const PAUSE_MS = 150;

export class Replay {
  element = h("div", "replay");
  /** The state to go back to. @type {State | undefined} */
  live;
  /** How many commands are to be shown, and how many are. */
  wanted = 0;
  shown = -1;
  isPlaying = false;
  isSeeking = false;
  slider = h("input", { type: "range", min: 0, oninput: (event) => this.seek(Number(event.target.value)) });
  buttons = h("span", { class: "row", "data-repeats": true });
  position = h("span", "row position");

  /** @param {MatchScreen} screen */
  constructor(screen) {
    this.screen = screen;
    this.element.append(this.buttons, this.slider, this.position);
  }

  get isOpen() {
    return this.live !== undefined;
  }

  async open() {
    this.screen.hurry();
    await this.screen.pumping;
    this.live ??= this.screen.state;
    Object.assign(this.slider, { max: this.live.length, ariaLabel: t("replay") });
    this.shown = -1;
    this.seek(0);
  }

  close() {
    const { live } = this;
    if (!live) return;
    Object.assign(this, { live: undefined, isPlaying: false });
    this.screen.hurry();
    this.screen.resume(live);
  }

  /** @param {number} index */
  async seek(index, isPlaying = false) {
    Object.assign(this, { isPlaying, wanted: Math.min(Math.max(index, 0), this.live?.length ?? 0) });
    this.draw();
    if (this.isSeeking) return this.screen.hurry();
    this.isSeeking = true;
    // The scrubber may move on meanwhile, and only where it stands at last is fetched.
    while (this.live && (this.shown !== this.wanted || this.isPlaying)) {
      if (this.shown === this.wanted) this.wanted = Math.min(this.wanted + 1, this.live.length);
      this.isPlaying &&= this.wanted < this.live.length;
      await this.show(this.wanted).catch((error) => {
        this.close();
        complain(error);
      });
    }
    this.isSeeking = false;
  }

  /** @param {number} index */
  async show(index) {
    const { screen } = this;
    /** @type {ReplayFrame} */
    const { view, events, log, phrases } = await request({ op: "replay", index });
    screen.library.learn(phrases);
    screen.log.meet(view);
    screen.animator.effects.pace = Number(settings.pace);
    if (this.live && index === this.shown + 1 && index > 0) await screen.animator.play(events, view, false);
    if (!this.live) return;
    this.shown = index;
    screen.log.restart(log);
    screen.apply({ ...this.live, view, events, offers: [], described: [], no_undo: t("replay"), redo: false });
    this.draw();
    if (this.isPlaying) await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
  }

  toggle() {
    this.seek(this.wanted === this.live?.length ? 0 : this.wanted, !this.isPlaying);
  }

  /** @param {string} key */
  actionFor(key) {
    /** @type {Record<string, () => unknown>} */
    const actions = {
      ArrowLeft: () => this.seek(this.wanted - 1),
      ArrowRight: () => this.seek(this.wanted + 1),
      " ": () => this.toggle(),
      Escape: () => this.close(),
    };
    return actions[key];
  }

  draw() {
    this.slider.value = String(this.wanted);
    fill(
      this.buttons,
      iconButton("back", t("replay.back"), () => this.seek(this.wanted - 1)),
      iconButton(this.isPlaying ? "pause" : "play", t(this.isPlaying ? "replay.pause" : "play"), () => this.toggle(), {
        "data-key": "toggle",
      }),
      iconButton("forward", t("replay.forward"), () => this.seek(this.wanted + 1)),
    );
    fill(
      this.position,
      `${this.wanted} / ${this.live?.length}`,
      iconButton("close", t("close"), () => this.close()),
    );
  }
}
