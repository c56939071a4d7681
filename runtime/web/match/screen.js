// A match on screen. States queue up and are animated in turn; no command is taken until none is left.

import { Board } from "../board/board.js";
import { closeDialog, complain, notify } from "../dialogs.js";
import { classes, fill, h, icon } from "../dom.js";
import { isSite, request } from "../link.js";
import { settings } from "../settings.js";
import { capitalised, t } from "../text.js";
import { actionBar, guidance } from "./actions.js";
import { Animator } from "./animate.js";
import { edgeLines, kindCard, pieceCard, terrainCard } from "./cards.js";
import { confirmationOf, isConfirmed } from "./confirming.js";
import { Controls } from "./controls.js";
import { isPlace, keepDraft, planOf } from "./draft.js";
import { listenForEnlarging } from "./enlarge.js";
import { forecastCard } from "./forecast.js";
import { header, queue } from "./header.js";
import { drawSetting, isPassingOn, nextChapter } from "./interlude.js";
import { onKey } from "./keys.js";
import { Library } from "./library.js";
import { Log } from "./log.js";
import { marksOf, pointerOf } from "./marks.js";
import { drawPanels, standings } from "./panels.js";
import { panelsOf } from "./piles.js";
import { Presses } from "./presses.js";
import { Replay } from "./replay.js";
import { showCurtain, showEnding, showInvitations } from "./scenes.js";
import { tools } from "./tools.js";
import { morph } from "./travel.js";
import { drawTray, promptOf } from "./tray.js";

/** @import { Question } from "../workshop/why/why.js" */
/** @import { Workshop } from "../workshop/workshop.js" */
/** @import { Candidate } from "./draft.js" */
/** @import { Objection } from "./objections.js" */
/** @import { PlacedPanel } from "./piles.js" */

const REPORT_EVERY_MS = 12;

export class MatchScreen {
  controls = new Controls(this);
  presses = new Presses();
  board = new Board({
    hover: (spot) => this.controls.hover(spot),
    click: (spot, byTouch) => this.presses.isRepeat || this.controls.click(spot, byTouch),
    cancel: () => this.controls.cancel(),
  });
  animator = new Animator(this);
  replay = new Replay(this);
  /** @type {Log} */
  log = new Log(
    (place) => this.light(place),
    (name) => this.library.art(this.library.pieceCalled(name)?.portrait),
    (event) => this.askWhy({ event }),
  );

  header = h("header", "top-bar");
  queue = h("div", { class: "queue", role: "group" });
  table = h("div", "table");
  overlay = h("div", "overlay");
  tools = h("div", { class: "tools", "data-repeats": true });
  setting = h("div", "setting-of-scene");
  stage = h("div", "stage", this.setting, this.board.element, this.table, this.overlay, this.tools);
  guide = h("p", "guide");
  actions = h("div", "actions");
  hand = h("div", "hand");
  tray = h("div", { class: "tray", role: "group", tabindex: -1 });
  dock = h("footer", "dock", this.guide, this.tray, this.actions);
  inspector = h("div", "inspector");
  side = h("div", "side-panels");
  standings = h("div", "standings");
  element = h(
    "main",
    { class: "match", hidden: true },
    this.header,
    h("div", "field", this.queue, this.stage, this.hand, this.dock),
    h("aside", {}, this.standings, h("div", "sheets", this.side, this.inspector), this.log.element),
  );

  /** The one that is drawn. There is none until the first has come, and the screen stays hidden. @type {State} */
  state = /** @type {any} */ (undefined);
  /** @type {PlacedPanel[]} */
  panels = [];
  /** @type {Map<string, PieceView>} */
  pieces = new Map();
  /** The pieces that have moved this turn. @type {Set<string | undefined>} */
  moved = new Set();
  /** @type {MatchPush[]} */
  backlog = [];
  /** @type {Promise<void> | undefined} */
  pumping;
  /** What the inspector shows while the pointer is not on the board. @type {PieceView | Kind | undefined} */
  inspected;
  /** @type {(() => void) | null} */
  showProblems = null;
  /** What the panels on screen were drawn from. @type {{ panels: PlacedPanel[], look: string } | undefined} */
  drawn;
  /** The last state that has been animated, and the timer that tells the server so. */
  shown = 0;
  /** @type {number | undefined} */
  reporting;
  /** The piece or the cell that is pointed at in the log or the queue. @type {string | undefined} */
  lit;
  isWaiting = false;
  /** Whether events or lines are being shown, which come before the next question. */
  isTelling = false;
  /** The state whose question was last given the focus. */
  announced = 0;
  isPaused = false;
  isClosed = false;
  listening = new AbortController();

  /** Tells the workshop of new `rules`, a new `state`, other `problems`, and each drawing of the `pointer`. */
  news = new EventTarget();
  /** The forecast that is on show. @type {Preview | undefined} */
  preview;

  /** @param {Rules} rules @param {() => void} leave @param {() => Promise<Workshop>} workshop */
  constructor(rules, leave, workshop) {
    this.rules = rules;
    this.workshop = workshop;
    this.number = rules.match;
    this.library = new Library(rules, this.log.pieces);
    this.leave = leave;
    const { signal } = this.listening;
    addEventListener("keydown", (event) => this.state && !this.isPaused && onKey(this, event), { signal });
    this.presses.listen(() => !this.isPaused, signal);
    listenForEnlarging(this);
  }

  close() {
    this.isClosed = true;
    this.replay.live = undefined;
    this.hurry();
    this.listening.abort();
  }

  /** @param {boolean} paused */
  pause(paused) {
    this.isPaused = paused;
    if (this.state && !paused) this.draw();
    this.pump();
  }

  /** @param {(() => void) | null} show Shows why the mods are broken, while they are. */
  flag(show) {
    if (show || this.showProblems) this.news.dispatchEvent(new Event("problems"));
    this.showProblems = show;
    if (this.state) fill(this.header, header(this));
  }

  /** @param {MatchPush} push */
  receive(push) {
    this.backlog.push(push);
    this.pump();
  }

  get isBusy() {
    return this.isWaiting || this.pumping !== undefined || this.replay.isOpen;
  }

  /** Whether this page can change the mods. */
  get canEdit() {
    return this.state.host && !isSite;
  }

  /** Whether this is an interlude with no board. */
  get isScene() {
    return this.library.book.interlude && !this.state.view.board?.terrain.length;
  }

  get waitsForAgent() {
    const { view, seats } = this.state;
    return (
      view.seat !== null && view.deciding !== null && !["human", "guest"].includes(seats[view.deciding - 1].player)
    );
  }

  /** Skips what is being animated, and all that waits to be. */
  hurry() {
    this.animator.effects.skip();
  }

  pump() {
    const canGoOn = () => this.backlog.length > 0 && !this.isPaused && !this.isClosed && !this.replay.isOpen;
    if (this.pumping || !canGoOn()) return;
    // A skip lasts until a person is to play, however long the AI takes between its commands.
    if (!this.state || !this.waitsForAgent) this.animator.effects.pace = Number(settings.pace);
    this.pumping = Promise.resolve().then(async () => {
      try {
        while (canGoOn()) await this.take(this.backlog.splice(0, 1)[0]);
      } finally {
        this.pumping = undefined;
        if (this.state) this.drawChoices();
      }
    });
  }

  /** @param {MatchPush} push */
  async take(push) {
    if (push.type === "rules") {
      this.rules = push;
      this.library = new Library(push, this.log.pieces);
      this.news.dispatchEvent(new Event("rules"));
      if (push.changed.length > 0)
        notify(t("reloaded", { files: push.changed.map((path) => path.split("/").slice(-2).join("/")).join(", ") }));
      return;
    }
    const before = /** @type {State | undefined} */ (this.state);
    const state = { ...push, view: { ...push.view, board: push.view.board ?? before?.view.board ?? null } };
    this.library.learn(state.phrases);
    this.log.meet(state.view);
    for (const { type, piece } of state.events) {
      if (type === "turn_start") this.moved.clear();
      if (type === "step") this.moved.add(piece);
    }
    this.isTelling = before ? state.events.length > 0 : state.length === 0;
    if (state.afresh) this.log.restart(state.events);
    else if (state.events.length > 0) {
      this.drawChoices();
      await this.animator.play(state.events, state.view);
    }
    if (this.isClosed) return;
    this.apply(state);
    this.news.dispatchEvent(new Event("state"));
    if (state.handover === null) closeDialog("curtain");
    else showCurtain(this, state.handover);
    if (!before && state.length === 0) await this.animator.prologue(state.events);
    if (!before && state.seats.some(({ link, away }) => link && away)) showInvitations(this);
    if (!state.seats.some(({ away }) => away) && before?.seats.some(({ away }) => away)) closeDialog("invite");
    this.isTelling = false;
    if (!state.outcome) closeDialog("ending");
    else if (isPassingOn(this)) {
      if (state.host && !before?.outcome && !this.isClosed) nextChapter();
    } else if (!before?.outcome) showEnding(this);
    // The AI waits for this. With no animation, states come faster than requests may be sent.
    this.reporting ??= setTimeout(() => {
      this.reporting = undefined;
      request({ op: "shown", state: this.shown }).catch(complain);
    }, REPORT_EVERY_MS);
    this.shown = state.number;
  }

  /** Comes back from the replay. @param {State} live */
  resume(live) {
    this.apply(live);
    request({ op: "replay", index: live.length })
      .then(({ log }) => this.log.restart(log), complain)
      .then(() => this.pump());
  }

  /** @param {State} state */
  apply(state) {
    const { view } = state;
    // The server keeps the number while the question stays the same.
    const isSameDecision = this.state?.number === state.number;
    this.state = state;
    this.pieces = new Map(view.pieces.map((piece) => [piece.id, piece]));
    Object.assign(this, { inspected: undefined, lit: undefined });
    morph(this.element, () => this.draw(isSameDecision), state.afresh ? [] : state.events, this.animator.effects.pace);
    const options = view.choice?.options.filter((option) => option.refused === null && isPlace(option)) ?? [];
    const active = options.map(({ word }) => this.board.locate(word)).find(Boolean) ?? this.board.locate(view.active);
    if (active && state.offers.length > 0) this.board.camera.reveal(active);
    // The tray is about to take room from the board, which is then fitted around this.
    if (active && view.choice) this.board.camera.focus = active;
  }

  /** @param {unknown} id */
  piece(id) {
    return this.pieces.get(String(id));
  }

  draw(isSameDecision = false) {
    const { state, library } = this;
    const { view } = state;
    this.panels = panelsOf(view, library);
    // What the last player saw leaves the screen with them.
    this.element.hidden = state.handover !== null;
    this.element.className = classes("match", !view.board?.terrain.length && "boardless", this.isScene && "scene");
    fill(this.setting, this.isScene && drawSetting(this));
    document.title = `${library.title()} – Turnwright`;
    fill(this.queue, queue(this)).ariaLabel = t("queue");
    fill(this.standings, standings(this));
    this.drawBoard();
    this.controls.reset(isSameDecision);
  }

  drawBoard() {
    const [{ view }, { library }] = [this.state, this];
    const isSpent = (/** @type {PieceView} */ { owner, ready, max_hp }) =>
      library.book.order === "sides" && owner === view.deciding && !ready && max_hp > 0;
    this.board.show(view, library, isSpent);
    fill(this.tools, tools(this));
  }

  /** For another view of the board. What is being animated was meant for the old one, so it is skipped. */
  drawBoardAgain() {
    if (this.pumping) this.hurry();
    this.drawBoard();
    this.drawChoices();
  }

  /** Draws all that depends on the selection. */
  drawChoices() {
    const { isBusy, replay } = this;
    keepDraft(this.controls.moment, this.controls.draft);
    this.element.ariaBusy = String(isBusy);
    this.element.dataset.state = String(this.state.number);
    this.board.mark(isBusy ? {} : marksOf(this));
    fill(this.header, header(this));
    const skip =
      (this.pumping || this.waitsForAgent) &&
      h("button", { class: "bare skip", "data-key": "skip", onclick: () => this.hurry() }, icon("next"), t("skip"));
    const result =
      this.state.outcome &&
      (isPassingOn(this)
        ? this.state.host && h("button", { class: "primary", onclick: nextChapter }, t("continue"))
        : h("button", { class: "primary", onclick: () => showEnding(this) }, t("result")));
    // Another seat's answer must not take the buttons from under a player who is still choosing.
    const isSteady = !this.isWaiting && !this.isTelling && this.controls.isToPlay && this.state.view.choice !== null;
    this.drawTray(isSteady || !isBusy);
    if (!replay.isOpen)
      fill(this.actions, isSteady ? actionBar(this) : skip || (!isBusy && (result || actionBar(this))));
    else if (!this.actions.contains(replay.element)) fill(this.actions, replay.element);
    // Cards that are sliding to their places are left to arrive.
    const look = JSON.stringify([this.controls.draft.picks, this.controls.draft.piece]);
    if (this.drawn?.panels !== this.panels || this.drawn.look !== look) {
      this.drawn = { panels: this.panels, look };
      fill(this.table, drawPanels(this, "table"));
      fill(this.side, drawPanels(this, "side"));
      const { scrollLeft } = this.hand;
      fill(this.hand, drawPanels(this, "hand")).scrollLeft = scrollLeft;
    }
    this.drawPointer();
  }

  /** A new question takes the focus, so that a screen reader reads it and Tab leads to its options. @param {boolean} isShown */
  drawTray(isShown) {
    const { tray, state } = this;
    const { scrollTop } = tray;
    fill(tray, isShown && drawTray(this)).scrollTop = scrollTop;
    tray.ariaLabel = state.view.choice && promptOf(this);
    if (!state.view.choice || !tray.hasChildNodes() || this.announced === state.number) return;
    this.announced = state.number;
    tray.scrollTop = 0;
    tray.focus({ preventScroll: true });
  }

  /** Draws all that depends on the pointer. */
  drawPointer() {
    const { controls, library, board } = this;
    const { spot } = controls;
    const { pointer, preview, reason } = this.isBusy
      ? /** @type {ReturnType<typeof pointerOf>} */ ({ pointer: { cell: spot?.cell } })
      : pointerOf(this);
    board.point(this.lit ? { ...pointer, cell: board.cellOf(this.lit), piece: this.lit } : pointer);
    fill(this.overlay, preview && forecastCard(this, preview));
    if (preview)
      this.overlay.className = `overlay ${board.emptiestCorner([...preview.area, ...preview.parties.flatMap(([{ cells }]) => cells)])}`;
    this.guide.className = classes("guide", reason && "refused");
    fill(this.guide, this.replay.isOpen ? t("replay") : reason ? capitalised(reason) : guidance(this));

    const { view } = this.state;
    const shown =
      this.piece(this.lit) ??
      this.piece(spot?.pieces[0]) ??
      (spot ? undefined : this.inspected) ??
      this.piece(controls.draft.piece);
    const carried = view.pieces.filter(({ carrier }) => carrier === shown?.id);
    const askWhy = (/** @type {string} */ field) => shown && this.askWhy({ piece: shown.id, field });
    const cards = [
      shown && ("kind" in shown ? pieceCard(library, shown, carried, askWhy) : kindCard(library, shown)),
      spot && this.cellCard(spot.cell),
    ];
    // What is pointed at comes first, since a long card pushes the other out of sight.
    fill(this.inspector, spot?.pieces.length === 0 && !this.lit ? cards.reverse() : cards);
    this.preview = preview;
    this.news.dispatchEvent(new Event("pointer"));
  }

  /** Nothing, where all cells are alike. @param {string} id */
  cellCard(id) {
    const [{ view }, { library, board }] = [this.state, this];
    const cell = board.layout.cells.get(id);
    const terrain = library.terrains.get(cell?.terrain ?? "");
    if (!cell || !terrain) return false;
    const [owner, elevation] = [view.owners[id], board.layout.board.elevation.at(cell.index)];
    const edges = edgeLines(library, id, board.edges.get(id) ?? []);
    const isTelling = library.terrains.size > 1 || edges.length > 0 || (owner ?? elevation) !== undefined;
    return isTelling && terrainCard(library, terrain, { cell: id, holder: view.holders[id], owner, elevation, edges });
  }

  /** @param {string | undefined} place A piece or a cell. */
  light(place) {
    this.lit = place;
    if (this.state) this.drawPointer();
  }

  /** @param {PieceView | Kind | undefined} subject */
  inspect(subject) {
    this.inspected = subject;
    this.drawPointer();
  }

  /** @param {Question} question */
  async askWhy(question) {
    (await this.workshop()).explain(question);
  }

  /** Asks about the state on screen. The server refuses if the match has moved on. @param {Ask} ask */
  at(ask) {
    return request({ op: "at", state: this.state.number, ask });
  }

  /** The same, with a refusal told to the player. @param {Ask} ask */
  async ask(ask) {
    if (this.replay.isOpen) return undefined;
    return this.at(ask).catch(complain);
  }

  /** Asks for a change, unless one is under way. @param {Ask} ask */
  async order(ask) {
    if (this.isBusy && ask !== "resign") return this.hurry();
    this.isWaiting = true;
    this.drawChoices();
    await this.ask(ask);
    this.isWaiting = false;
    this.drawChoices();
  }

  /** @param {Plan} plan */
  give(plan) {
    return this.order({ play: plan });
  }

  /** Gives a command, once the player has confirmed one that needs it. @param {Candidate} offer */
  async giveOffer(offer) {
    if (this.isBusy || !confirmationOf(this.library, offer)) return this.give(planOf(offer));
    const { moment } = this.controls;
    const isMeant = await isConfirmed(this, offer);
    if (moment !== this.controls.moment) return;
    if (isMeant) await this.give(planOf(offer));
    else if (offer.allParts.length === 0) await this.controls.cancel();
  }

  /** Says why something cannot be. @param {Objection | undefined} objection */
  explain(objection) {
    return typeof objection === "string" ? notify(objection, "bad") : objection && this.ask({ preview: objection });
  }
}
