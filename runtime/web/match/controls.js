// What pointing and clicking mean: selecting, moving, aiming, and giving a command.

import { Refusal } from "../link.js";
import { argumentsOf, candidateOf, Draft, fit, isPlace, moveTo, planOf, recallDraft } from "./draft.js";
import { UNLOAD } from "./library.js";
import { objectionTo } from "./objections.js";
import { optionCalled, refusalOf } from "./options.js";
import { Selection } from "./selection.js";

/** @import { Spot } from "../board/board.js" */
/** @import { Candidate, KeptDraft, Pick } from "./draft.js" */
/** @import { Objection } from "./objections.js" */
/** @import { MatchScreen } from "./screen.js" */

/**
 * @typedef {object} Intent What a click on a spot would do.
 * @property {Candidate} [offer] The command that it gives.
 * @property {Stop} [stop] Where the piece goes.
 * @property {Stop[]} [stands] Everywhere that it could go to give that command.
 * @property {Pick} [pick] The argument that it adds, where more must follow.
 * @property {string} [select] The piece that it selects.
 * @property {Plan} [vain] What seems to be meant, for the server to say why it cannot be.
 */

/** A mouse that is still for this long on a cell has chosen to strike from there. */
const DWELL_MS = 400;

export class Controls {
  draft = new Draft([]);
  /** @type {Candidate[]} */
  listed = [];
  /** For each verb, its offers when it last had any. @type {Map<string, Candidate[]>} */
  lastOffers = new Map();
  /** What the selected piece can do. @type {PiecePreview | undefined} */
  selected;
  /** @type {Spot | undefined} */
  spot;
  /** The cell of the reach that was last pointed at. @type {{ cell: string, isChosen: boolean } | undefined} */
  approach;
  /** When the mouse last moved. It is `Infinity` while the keys or a finger point. */
  stillSince = Infinity;
  /** What a button would do: the one under the pointer, or the AI's hint. @type {Candidate | undefined} */
  considered;
  /** Why the button or the card under the pointer is of no use. @type {Objection | undefined} */
  doubted;
  /** @type {Candidate | undefined} */
  hinted;
  /** A click on a carrier may mean to board it or to select it, so the first asks which. @type {{ carrier: PieceView, offer: Candidate } | undefined} */
  boarding;
  /** @type {Record<string, number> | undefined} */
  danger;
  showsDanger = false;
  /** The server's word on each plan, for this state. @type {Map<string, Preview | string>} */
  previews = new Map();
  isPreviewing = false;
  /** Whether a click waits for a preview, which the pointer's next question would cancel. */
  isForeseeing = false;

  /** @param {MatchScreen} screen */
  constructor(screen) {
    this.screen = screen;
  }

  /**
   * Starts again for a new state. A piece stays selected while it has more to do, and a command in the
   * making lasts through a reload of the mods or of the page, and through another seat's answer.
   * @param {boolean} isSameDecision
   */
  reset(isSameDecision) {
    const { state, library } = this.screen;
    this.listed = state.offers.map((offer) => candidateOf(offer, library));
    for (const [verb, offers] of Map.groupBy(this.listed, ({ verb }) => verb)) this.lastOffers.set(verb, offers);
    Object.assign(this, { previews: new Map(), danger: undefined });
    const canAct = (/** @type {string | null} */ id) => this.listed.some(({ piece }) => piece === id) && id !== null;
    const asked = this.isAsked
      ? (state.view.choice?.piece ?? this.listed.find(({ piece }) => piece)?.piece)
      : undefined;
    const active = this.isToPlay ? state.view.active : null;
    this.spot = this.spot && this.screen.board.spotOf(this.spot.cell);
    const { piece, verb, picks, isBegun } = this.draft;
    const kept = isSameDecision && isBegun ? { piece, verb, picks } : recallDraft(this.moment);
    if (kept && (kept.piece === null || this.screen.piece(kept.piece))) this.select(kept.piece, kept);
    else this.select(asked ?? active ?? (canAct(this.draft.piece) ? this.draft.piece : null));
    this.showDanger(this.showsDanger);
  }

  /** Names the decision that the player is at. A reload leaves it the same, and a command does not. */
  get moment() {
    const { number, state } = this.screen;
    return [number, state.view.seat, state.length].join();
  }

  get isToPlay() {
    return this.listed.length > 0;
  }

  /** Whether a choice is open, a hook's or one among commands. */
  get isAsked() {
    const { prompt, choice } = this.screen.state.view;
    return prompt !== null || choice !== null;
  }

  /** The draft, if it is of a choice of several. */
  get selection() {
    return this.draft instanceof Selection ? this.draft : undefined;
  }

  /** Whether an option of the open choice has been picked, here or on the server. @param {string} word */
  isPicked(word) {
    return (
      this.draft.picks.some((pick) => pick.word === word) || !!this.screen.state.view.choice?.picked.includes(word)
    );
  }

  /** Whether the turn can be ended now, which it cannot while a choice is open. */
  get canEnd() {
    return this.listed.some(({ verb }) => verb === "end");
  }

  /** Whether nothing is left to do but end the turn. */
  get isDone() {
    return this.listed.every(({ verb }) => verb === "end");
  }

  /** Whether the selected piece is one that can be given commands now. */
  get commands() {
    const { view } = this.screen.state;
    const piece = this.screen.piece(this.draft.piece);
    return piece?.owner === view.seat && (view.active ?? piece.id) === piece.id && this.canEnd;
  }

  /** @param {string | null} id @param {KeptDraft} [kept] What to go on from, if the rules still allow it. */
  async select(id, kept) {
    const { choice } = this.screen.state.view;
    const several = this.isToPlay && choice?.several;
    const draft = several ? new Selection(this.listed, several, choice.picked) : new Draft(this.listed);
    Object.assign(draft, kept, { piece: id });
    Object.assign(this, { draft, selected: undefined, approach: undefined, hinted: undefined, considered: undefined });
    Object.assign(this, { doubted: undefined, boarding: undefined });
    this.screen.drawChoices();
    /** @type {PiecePreview | undefined} */
    const selected = id === null || choice ? undefined : await this.screen.ask({ piece: id });
    if (draft !== this.draft || !(selected || kept)) return;
    const strikes = (selected?.reach ?? []).flatMap((stop) =>
      stop.strikes.map((offer) => candidateOf(offer, this.screen.library, stop)),
    );
    draft.offers = [...this.listed, ...strikes];
    if (kept && !draft.isPossible) Object.assign(draft, { verb: null, picks: [] });
    this.selected = selected;
    this.screen.drawChoices();
  }

  /** @param {boolean} shown */
  async showDanger(shown) {
    this.showsDanger = shown;
    if (shown) this.danger ??= await this.screen.ask("danger");
    this.screen.drawChoices();
  }

  /** The pieces that have not finished their turn. */
  idle() {
    const { view } = this.screen.state;
    const waiting = new Set(this.listed.filter(({ verb }) => verb === "wait").map(({ piece }) => piece));
    return this.screen.library.book.order === "sides" ? view.pieces.filter(({ id }) => waiting.has(id)) : [];
  }

  nextPiece() {
    const idle = this.idle();
    const next = idle[(idle.findIndex(({ id }) => id === this.draft.piece) + 1) % idle.length];
    if (!next) return;
    this.select(next.id);
    this.steer(next.cells[0]);
  }

  /** @param {Spot} spot @returns {Intent} */
  intent(spot) {
    const { draft } = this;
    const ranked = draft
      .aimable()
      .map((offer) => ({ offer, rank: fit(offer.parts.find(isPlace), spot) }))
      .filter(({ rank }) => rank >= 0);
    const nearest = ranked.reduce((least, { rank }) => Math.min(least, rank), Infinity);
    const fitting = ranked.filter(({ rank }) => rank === nearest).map(({ offer }) => offer);
    if (fitting.length > 0) return this.aim(fitting, spot);
    const barred = this.barredAt(spot);
    if (barred) return { pick: { word: barred, onBoard: true } };
    const stop = this.commands && this.selected?.reach.find(({ cell }) => cell === spot.cell);
    if (stop && !draft.isBegun) return { stop, offer: moveTo(draft.piece, stop.cell) };
    // With an ability chosen, a cell of the reach is only pointed at, as the place to strike from.
    if (stop && draft.candidates().some((offer) => offer.stop === stop)) return { stop };
    return { select: spot.pieces[0], vain: this.vain(spot) };
  }

  /** The word of an option on a spot that cannot be picked, for a click to say why. @param {Spot} spot */
  barredAt({ cell, pieces }) {
    const { choice } = this.screen.state.view;
    if (!this.isToPlay || !(choice || this.draft.verb)) return undefined;
    const verbs = this.draft.verb ? [this.draft.verb] : [];
    return [...pieces, cell].find((word) => {
      const option = optionCalled(this, word, verbs);
      return option && isPlace(option) && (choice || option.refused !== null);
    });
  }

  /** @param {Candidate[]} fitting @param {Spot} spot @returns {Intent} */
  aim(fitting, spot) {
    const [first] = fitting;
    const ways = fitting.filter(({ text }) => text === first.text);
    const staying = fitting.filter(({ stop }) => !stop);
    if (this.selection || first.parts.length > 1 || (first.piece === null && staying.length > 1)) {
      return staying.length > 0 ? { pick: { word: first.parts.find(isPlace)?.word ?? "", onBoard: true } } : {};
    }
    const { approach } = this;
    // The way to a target leads over other cells. That picks a side only for a piece that must move anyway.
    const mustMove = ways.every(({ stop }) => stop);
    const isMeant =
      approach && (approach.isChosen || (mustMove && this.screen.board.areNear(approach.cell, spot.cell)));
    const cheapest = ways.reduce((best, way) => ((way.stop?.cost ?? 0) < (best.stop?.cost ?? 0) ? way : best));
    const chosen = ways.find(({ stop }) => isMeant && stop?.cell === approach.cell) ?? cheapest;
    return { offer: chosen, stop: chosen.stop, stands: ways.flatMap(({ stop }) => stop ?? []) };
  }

  /** @param {Spot} spot @returns {Plan | undefined} */
  vain(spot) {
    const { draft, screen } = this;
    const [target, actor] = [screen.piece(spot.pieces[0]), this.commands ? screen.piece(draft.piece) : undefined];
    if (actor && draft.verb === null && !target) return planOf(moveTo(actor.id, spot.cell));
    const isFoe = target && !screen.library.allied(target.owner, screen.state.view.seat);
    const blow = actor?.abilities.find(([word]) => isFoe && screen.library.verbs.get(word)?.sorts[0] === "enemy")?.[0];
    const ability = screen.library.verbs.get(draft.verb ?? blow ?? draft.aimable()[0]?.verb ?? "");
    if (!ability || draft.picks.length + 1 !== ability.sorts.length || (ability.by_piece && !draft.isBegun && !blow))
      return undefined;
    const sort = ability.sorts[draft.picks.length];
    if (!isPlace({ word: "", sort })) return undefined;
    const aim = target && sort !== "cell" && sort !== "empty" ? target.id : spot.cell;
    const words = [ability.word, ability.by_piece ? draft.piece : [], draft.picks.map(({ word }) => word), aim];
    return { command: words.flat().join(" ") };
  }

  /** Follows the mouse. @param {Spot | undefined} spot */
  hover(spot) {
    if (performance.now() - this.stillSince > DWELL_MS) this.chooseApproach();
    this.pointAt(spot);
    this.stillSince = performance.now();
  }

  /** Chooses the cell under the pointer as the one to strike from, if the selected piece can go there. */
  chooseApproach() {
    if (this.approach && this.approach.cell === this.spot?.cell) this.approach.isChosen = true;
  }

  /** @param {Spot | undefined} spot */
  pointAt(spot) {
    this.stillSince = Infinity;
    if (spot?.cell === this.spot?.cell && spot?.pieces[0] === this.spot?.pieces[0]) return;
    this.spot = spot;
    this.considered = undefined;
    if (spot && this.selected?.reach.some(({ cell }) => cell === spot.cell))
      this.approach = { cell: spot.cell, isChosen: false };
    else if (spot?.pieces[0] === this.draft.piece) this.approach = undefined;
    this.screen.drawPointer();
  }

  /** Puts the keyboard's cursor on a cell. @param {string} cell */
  steer(cell) {
    const { board } = this.screen;
    board.camera.reveal(board.layout.centre(cell));
    this.pointAt(board.spotOf(cell));
    if (!this.hinted && !this.boarding) return;
    Object.assign(this, { hinted: undefined, boarding: undefined });
    this.screen.drawChoices();
  }

  /** Points at the next of the pieces that share the cursor's cell. */
  pointAtNext() {
    const { spot } = this;
    if (spot) this.pointAt({ cell: spot.cell, pieces: [...spot.pieces.slice(1), ...spot.pieces.slice(0, 1)] });
  }

  /** A finger cannot hover, so its first tap shows what its second will do. @param {Spot | undefined} spot */
  click(spot, byTouch = false) {
    if (this.screen.isBusy) return this.screen.hurry();
    const isNew = spot?.cell !== this.spot?.cell || spot?.pieces[0] !== this.spot?.pieces[0];
    this.pointAt(spot);
    this.chooseApproach();
    if (!spot) return this.selection ? undefined : this.cancel();
    const { offer, pick, select, vain, stop } = this.intent(spot);
    const carrier = offer?.verb === "move" && stop && this.carrierOn(spot);
    if (offer && carrier && carrier !== this.boarding?.carrier) {
      this.boarding = { carrier, offer };
      return this.screen.drawChoices();
    }
    if (offer) return byTouch && isNew ? undefined : this.screen.giveOffer(offer);
    if (pick) return this.pick(pick);
    if (stop) return undefined;
    // A stray click must not lose what has been picked.
    if (this.selection) return undefined;
    if (vain && (this.draft.isBegun || !select)) return this.screen.explain(vain);
    return select === undefined || select === this.draft.piece ? this.cancel() : this.select(select);
  }

  /** The carrier on a spot, if it could be given commands itself. @param {Spot} spot */
  carrierOn({ pieces }) {
    const { library } = this.screen;
    return this.idle().find(({ id, kind }) => pieces.includes(id) && library.kinds.get(kind)?.capacity);
  }

  /** Whether the command in the making puts a passenger down. */
  get isUnloading() {
    return this.screen.library.verbs.get(this.draft.verb ?? "")?.id === UNLOAD;
  }

  /** @param {Pick} pick */
  pick(pick, atOnce = false) {
    if (this.screen.isBusy) return this.screen.hurry();
    this.hinted = undefined;
    this.considered = undefined;
    if (!this.draft.toggle(pick))
      return this.screen.explain(
        this.refusalOf(pick) ?? this.selection?.objectionTo(pick.word) ?? objectionTo(this, pick),
      );
    this.doubted = undefined;
    const [only, other] = this.selection ? [] : this.draft.candidates();
    // Words that are joined are always confirmed.
    const isWhole = only && !other && only.parts.length === 0 && argumentsOf(only).length === only.allParts.length;
    return isWhole && (atOnce || this.isAsked) ? this.screen.giveOffer(only) : this.screen.drawChoices();
  }

  /** Takes a pick back. @param {Pick} pick */
  unpick(pick) {
    this.draft.picks = this.draft.picks.filter((each) => each !== pick);
    this.screen.drawChoices();
  }

  /** Why its mod refuses an option, if it does. @param {Pick} pick */
  refusalOf({ word, verbs }) {
    return refusalOf(this.screen.library, optionCalled(this, word, this.draft.verb ? [this.draft.verb] : verbs));
  }

  /** Chooses a verb, or puts it down again. @param {string} verb @param {boolean} atOnce Whether to give one that needs nothing more. */
  choose(verb, atOnce) {
    if (this.screen.isBusy) return this.screen.hurry();
    Object.assign(this.draft, { verb: this.draft.verb === verb ? null : verb, picks: [] });
    Object.assign(this, { hinted: undefined, boarding: undefined });
    const passengers = new Set(this.isUnloading ? this.draft.candidates().map(({ parts }) => parts[0].word) : []);
    if (passengers.size === 1) this.draft.picks = [...passengers].map((word) => ({ word, onBoard: false }));
    const [complete] = this.draft.complete();
    return complete && atOnce ? this.screen.giveOffer(complete) : this.screen.drawChoices();
  }

  cancel() {
    const home = this.isToPlay ? this.screen.state.view.active : null;
    return this.select(this.draft.isBegun || this.hinted || this.boarding ? this.draft.piece : home);
  }

  /** @param {Candidate | undefined} offer */
  consider(offer) {
    this.considered = offer;
    this.screen.drawPointer();
  }

  /** @param {Objection | undefined} objection */
  doubt(objection) {
    if (objection === this.doubted) return;
    this.doubted = objection;
    this.screen.drawPointer();
  }

  async hint() {
    /** @type {Offer | false | undefined} */
    const offer = this.isToPlay && !this.screen.isBusy && (await this.screen.ask("hint"));
    if (!offer) return;
    await this.select(offer.piece ?? this.screen.state.view.active);
    // The hint is what shows, and what Enter gives, until the player points at something else.
    this.spot = undefined;
    this.hinted = candidateOf(offer, this.screen.library);
    this.screen.drawChoices();
  }

  /** Whether Enter is for the cursor's cell and not for a button: to pick one of several, or in place of a hint. */
  get isAtCursor() {
    const { offer, pick } = this.spot ? this.intent(this.spot) : {};
    return this.hinted ? offer !== undefined : this.selection !== undefined && pick !== undefined;
  }

  /** The preview of a plan that has been clicked; nothing if it is refused. @param {Plan} plan @returns {Promise<Preview | undefined>} */
  async foresee(plan) {
    const known = this.previews.get(JSON.stringify(plan));
    if (typeof known === "object") return known;
    if (this.isForeseeing) return undefined;
    this.isForeseeing = true;
    return this.screen.ask({ preview: plan }).finally(() => {
      this.isForeseeing = false;
    });
  }

  /** What the server foresees of a plan, or why it refuses it; nothing until it has said. @param {Plan} plan */
  preview(plan) {
    const [key, { previews }] = [JSON.stringify(plan), this];
    // One question at a time: when it is answered, the pointer is drawn again and asks its next.
    if (!previews.has(key) && !this.isPreviewing && !this.isForeseeing) {
      this.isPreviewing = true;
      this.screen
        .at({ preview: plan })
        .catch((error) => (error instanceof Refusal && !error.stale ? error.message : ""))
        .then((answer) => {
          previews.set(key, answer);
          this.isPreviewing = false;
          this.screen.drawPointer();
        });
    }
    return previews.get(key);
  }
}
