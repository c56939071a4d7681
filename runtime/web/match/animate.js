// Playing events, one after another, on the board as it was before them.

import { Effects } from "../board/effects.js";
import { h, seatClass } from "../dom.js";
import { settings } from "../settings.js";
import { t } from "../text.js";
import { UNLOAD } from "./library.js";
import { showDialogue } from "./speech.js";

/** @import { MatchScreen } from "./screen.js" */

const VOLUME = 0.5;

/** @param {GameEvent} event */
const isDialogue = ({ type }) => type.endsWith(":dialogue");

export class Animator {
  /** The blow that the last ability showed, so that its damage does not show it again. @type {string | undefined} */
  striker;

  /** @param {MatchScreen} screen */
  constructor(screen) {
    this.screen = screen;
    this.effects = new Effects(screen.board);
  }

  /** @param {GameEvent[]} events @param {View} after @param {boolean} logged */
  async play(events, after, logged = true) {
    const { screen, effects } = this;
    let hearsDialogue = logged;
    for (const event of events) {
      if (screen.isClosed) return;
      if (logged) screen.log.add(event);
      const cue = screen.library.cue("events", event.type);
      const at = screen.board.locate(event.piece ?? event.cell ?? event.to);
      this.sound(cue);
      if (at && cue) effects.play(at, cue.frames);
      if (isDialogue(event)) hearsDialogue = hearsDialogue && (await showDialogue(screen, event));
      else await this.show(event, after, at);
    }
  }

  /** What is said before the first command. @param {GameEvent[]} events */
  async prologue(events) {
    for (const event of events.filter(isDialogue))
      if (this.screen.isClosed || !(await showDialogue(this.screen, event))) return;
  }

  /** @param {Cue | undefined} cue */
  sound(cue) {
    if (!cue?.sound || settings.sound === "off" || this.effects.pace === 0 || document.hidden) return;
    // A browser refuses to play before the first click, which is no loss.
    Object.assign(new Audio(cue.sound), { volume: VOLUME })
      .play()
      .catch(() => undefined);
  }

  /** @param {GameEvent} event @param {View} after @param {Point | undefined} at */
  async show(event, after, at) {
    const { effects, screen } = this;
    const { board, library } = screen;
    const id = event.piece ?? "";
    switch (event.type) {
      case "step":
      case "placed":
      case "spawned": {
        const piece = board.figures.standing.get(id)?.piece ?? screen.log.pieces.get(id);
        const isOnBoard = typeof event.to === "string" && board.layout.cells.has(event.to);
        if (piece && isOnBoard) return effects.walk(piece, String(event.to), event.from, event.type === "step");
        const carrier = board.locate(event.to);
        return carrier ? effects.embark(id, carrier) : effects.vanish(id);
      }
      case "edge_changed":
        return effects.ripple([String(event.from), String(event.to)]);
      case "elevation_changed":
      case "owner_changed":
        // Many cells can change at once, so none is waited for.
        return void effects.ripple([String(event.cell)]);
      case "used":
        return this.use(event, after, at);
      case "damaged":
      case "healed": {
        const isHurt = event.type === "damaged";
        if (at && isHurt && event.by && event.by !== this.striker && event.by !== id)
          await this.strike(event.by, id, undefined);
        if (typeof event.hp === "number") board.figures.setHealth(id, event.hp);
        if (at) effects.float(at, `${isHurt ? "−" : "+"}${event.amount}`, isHurt ? "bad" : "good");
        if (isHurt) effects.flinch(id);
        return effects.wait(at ? 240 : 0);
      }
      case "died":
      case "removed":
        return effects.vanish(id);
      case "status_added":
      case "stopped":
        if (at) effects.float(at, event.status ? library.name("status", event.status) : "!", "word");
        return effects.wait(at ? 160 : 0);
      case "turn_start":
        return library.book.order === "sides" && event.seat ? this.announce(event.seat, after) : undefined;
    }
  }

  /** @param {GameEvent} event @param {View} after @param {Point | undefined} at */
  async use(event, after, at) {
    const { effects, screen } = this;
    const { library, board } = screen;
    const [ability, cue] = [library.abilities.get(event.ability ?? ""), library.cue("abilities", event.ability)];
    const target = ability?.sorts[0] === "number" ? undefined : board.locate(event.target);
    this.striker = event.piece;
    if (!at || !event.piece) {
      this.sound(cue);
      // With nothing to watch, another's command would be over before it was noticed.
      return effects.wait(event.seat === after.seat ? 0 : 550);
    }
    if (effects.pace > 0) board.camera.reveal(target ?? at);
    const isPlain =
      library.kinds.get(board.figures.standing.get(event.piece)?.piece.kind ?? "")?.abilities[0] === event.ability &&
      target;
    if (!isPlain) effects.float(at, library.name("ability", event.ability), "word");
    // An entry that only names an icon says nothing of how the blow looks.
    const given = cue?.projectile || cue?.sound || cue?.frames.length ? cue : undefined;
    if (target && target !== at) await this.strike(event.piece, event.target, given);
    else await Promise.all([this.sound(cue), effects.wait(200), ability?.id !== UNLOAD && effects.swing(event.piece)]);
    if (cue) await effects.play(target ?? at, cue.frames);
  }

  /** @param {string} id @param {unknown} aim A piece or a cell. @param {Cue | undefined} given */
  async strike(id, aim, given) {
    const { board, library } = this.screen;
    const [entry, target, cell] = [board.figures.standing.get(id), board.locate(aim), board.cellOf(aim)];
    if (!entry || !target || cell === undefined) return;
    const struck = board.figures.standing.get(String(aim))?.piece.cells ?? [cell];
    const isNear = entry.piece.cells.some((own) => struck.some((other) => board.areNear(own, other)));
    const cue = given ?? (isNear ? undefined : library.cue("kinds", entry.piece.kind));
    this.striker = id;
    board.figures.turn(id, cell);
    const hasSwung = await this.effects.swing(id);
    this.sound(cue);
    if (cue?.projectile || !(isNear || board.layout.isGraph))
      await this.effects.shoot(entry.at, target, cue?.projectile);
    else if (!hasSwung || !isNear) await this.effects.lunge(id, target);
  }

  /** @param {number} seat @param {View} after */
  async announce(seat, after) {
    const isSole =
      seat === after.seat && this.screen.state.seats.filter(({ player }) => player === "human").length === 1;
    const banner = this.screen.stage.appendChild(
      h("div", `banner ${seatClass(seat)}`, isSole ? t("turn.yours") : t("turn", { seat })),
    );
    await this.effects.run(
      banner,
      { opacity: [0, 1, 1, 1, 0], translate: ["-40px 0", "0 0", "0 0", "0 0", "40px 0"] },
      800,
    );
    banner.remove();
  }
}
