// Maps: painting a scenario's board, saving it as the mod's files, and playing from there.

import { complain, confirmed, notify } from "../../dialogs.js";
import { fill, h, icon, iconButton, select } from "../../dom.js";
import { fileLink, pathOf, shortName } from "../../editor.js";
import { request } from "../../link.js";
import { t } from "../../text.js";
import { ask, refusalView } from "../ask.js";
import { askName } from "../naming.js";
import { Canvas } from "./canvas.js";
import { Grid } from "./grid.js";
import { Painting } from "./painting.js";
import { kindsOf, layersOf, palette } from "./palette.js";
import { askSize } from "./resizing.js";
import { mirror, resized } from "./sketching.js";

/** @import { Workshop } from "../workshop.js" */
/** @import { Symmetry } from "./grid.js" */
/** @import { Brush } from "./sketching.js" */

const TOOLS = /** @type {const} */ ([
  ["brush", "b"],
  ["fill", "f"],
  ["pan", "p"],
]);
/** @type {Symmetry[]} */
const SYMMETRIES = ["across", "down", "round"];

export class MapsTab {
  /** @type {Brush} */
  brush = {
    ...{ layer: "terrain", erases: false, terrain: "", elevation: 1, edge: "", oneWay: false, joins: false },
    ...{ kind: "", seat: 1, facing: "", region: "goal" },
  };
  canvas = new Canvas(
    this.brush,
    () => this.draw(),
    (cell) => this.drawStatus(cell),
  );
  toolbar = h("div", "toolbar");
  notes = h("div", "notes");
  palette = h("div", "palette");
  views = h("div", "tools");
  status = h("p", "readout");
  stage = h("div", "map-stage", this.canvas.element, this.views, this.status);
  instead = h("div", "instead");
  element = h(
    "div",
    { class: "maps", onkeydown: (event) => this.onKey(event) },
    this.toolbar,
    this.notes,
    this.palette,
    this.stage,
    this.instead,
  );
  /** The last that was read. @type {MapSheet | undefined} */
  sheet;
  /** @type {Painting | undefined} */
  painting;
  /** @type {Child} */
  refusal;
  /** The match whose scenario was last opened. */
  match = 0;
  /** Reading and saving go one by one, so that a save is not taken for someone else's change. @type {Promise<unknown>} */
  queue = Promise.resolve();

  /** @param {Workshop} workshop */
  constructor(workshop) {
    this.workshop = workshop;
    addEventListener("beforeunload", (event) => this.painting?.isDirty && event.preventDefault());
  }

  /** @template T @param {() => Promise<T>} task */
  inTurn(task) {
    const result = this.queue.then(task);
    this.queue = result.catch(() => {});
    return result;
  }

  refresh() {
    const { number } = this.workshop.screen;
    const stays = number === this.match || this.painting?.isDirty;
    this.match = number;
    return this.inTurn(() => this.read(stays ? (this.sheet?.scenario ?? null) : null));
  }

  /** @param {string | null} scenario None for the match's. */
  async read(scenario) {
    try {
      /** @type {MapSheet} */
      const sheet = await ask({ map: scenario });
      const isKept = sheet.scenario === this.painting?.sheet.scenario && this.painting.keepsUpWith(sheet);
      if (!isKept) this.painting = sheet.sketch ? new Painting(sheet, sheet.sketch) : undefined;
      Object.assign(this, { sheet, refusal: null });
    } catch (error) {
      this.refusal = refusalView(error, () => this.refresh());
    }
    this.mount();
  }

  mount() {
    const { painting, brush } = this;
    const { library, rules } = this.workshop.screen;
    if (painting) {
      const among = (/** @type {string} */ id, /** @type {Label[]} */ all) =>
        (all.find((each) => each.id === id) ?? all.at(0))?.id ?? "";
      const layers = layersOf(painting, library);
      brush.layer = layers.includes(brush.layer) ? brush.layer : layers[0];
      brush.terrain = among(brush.terrain, library.book.terrains);
      brush.edge = among(brush.edge, library.book.edges);
      brush.kind = among(brush.kind, kindsOf(library));
      brush.seat = Math.min(brush.seat, painting.sheet.seats);
      this.canvas.mount(painting, rules);
    }
    this.draw();
  }

  /** @param {string} scenario */
  async choose(scenario) {
    const isWanted =
      !this.painting?.isDirty || (await confirmed(t("maps.discard"), t("maps.discard-detail"), t("maps.discard-go")));
    if (!isWanted) return this.draw();
    this.painting = undefined;
    await this.inTurn(() => this.read(scenario));
  }

  /** @param {string | null} copy The name of a new scenario. */
  write(copy) {
    return this.inTurn(async () => {
      const { painting } = this;
      if (!painting) return undefined;
      const sketch = structuredClone(painting.sketch);
      // A copy overwrites nothing of the map, so it can be saved beside someone else's change.
      const { seen } = (copy !== null && painting.newer) || painting.sheet;
      /** @type {MapSheet} */
      const sheet = await ask({ save_map: { scenario: painting.sheet.scenario, sketch, copy, seen } });
      painting.savedAs(sketch, sheet);
      Object.assign(this, { sheet, refusal: null }).draw();
      return sheet;
    });
  }

  saveCopy() {
    return askName("save-map", { mod: this.sheet?.copies_to }, (name) => this.write(name));
  }

  /** Gives the map as it is saved, or nothing if it is not. @returns {Promise<MapSheet | void>} */
  async save() {
    if (!this.painting?.isDirty) return this.sheet;
    if (!this.painting.sheet.own)
      return this.painting.sheet.copies_to ? this.saveCopy() : notify(t("workshop.needs-mod"), "bad");
    return this.write(null).catch((error) =>
      Object.assign(this, { refusal: refusalView(error, () => this.save()) }).draw(),
    );
  }

  async play() {
    const sheet = await this.save();
    if (sheet)
      await request({ op: "play_scenario", scenario: sheet.scenario }).then(
        () => this.workshop.open("numbers"),
        complain,
      );
  }

  /** One step that can be undone. @param {(painting: Painting) => void} change */
  step(change) {
    if (!this.painting) return;
    this.painting.begin();
    change(this.painting);
    this.canvas.finish();
  }

  /** @param {"undo" | "redo"} way */
  travel(way) {
    this.painting?.[way]();
    this.draw();
  }

  /** @param {Partial<Brush>} changes */
  setBrush(changes) {
    Object.assign(this.brush, changes);
    if (changes.layer && changes.layer !== "pieces") this.brush.seat ||= 1;
    this.canvas.anchor = undefined;
    this.draw();
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const { painting, canvas } = this;
    const [key, isCommand] = [event.key.toLowerCase(), event.ctrlKey || event.metaKey];
    if (!painting || event.altKey || (event.target instanceof Element && event.target.matches("input, select"))) return;
    const layer = layersOf(painting, this.workshop.screen.library)[Number(key) - 1];
    const tool = TOOLS.find((each) => each[1] === key)?.[0];
    /** @type {Record<string, () => unknown>} */
    const actions = {
      z: () => this.travel(event.shiftKey ? "redo" : "undo"),
      y: () => this.travel("redo"),
      ...(isCommand
        ? { s: () => this.save() }
        : {
            "+": () => canvas.board.camera.zoomBy(1.25),
            "=": () => canvas.board.camera.zoomBy(1.25),
            "-": () => canvas.board.camera.zoomBy(0.8),
            0: () => canvas.board.camera.fit(),
            ...(layer && { [key]: () => this.setBrush({ layer, erases: false }) }),
            ...(tool && { [key]: () => this.takeUp(tool) }),
          }),
    };
    if (!actions[key]) return;
    event.preventDefault();
    actions[key]();
  }

  /** @param {Canvas["tool"]} tool */
  takeUp(tool) {
    this.canvas.tool = tool;
    this.draw();
  }

  draw() {
    const { sheet, painting, canvas, workshop } = this;
    this.palette.hidden = this.stage.hidden = !painting;
    fill(this.instead, sheet && !painting && this.whyNot(sheet)).hidden = !!painting;
    fill(this.toolbar, sheet && this.buttons(sheet));
    fill(this.notes, painting && workshop.modOffer(), painting?.newer && this.conflict(painting.newer), this.refusal);
    if (!painting) return;
    const { scrollTop } = this.palette;
    fill(
      this.palette,
      palette(painting, workshop.screen.library, this.brush, (changes) => this.setBrush(changes)),
    ).scrollTop = scrollTop;
    Object.assign(canvas.element, { ariaLabel: t("maps.keys") }).dataset.tool = canvas.tool;
    canvas.draw();
    const { board } = canvas;
    const other = board.layout.isRaised ? "flat" : "raised";
    const view = (/** @type {Partial<typeof board>} */ changes) => () => Object.assign(board, changes) && this.draw();
    fill(
      this.views,
      iconButton("plus", t("zoom.plus"), () => board.camera.zoomBy(1.3)),
      iconButton("minus", t("zoom.minus"), () => board.camera.zoomBy(1 / 1.3)),
      iconButton("fit", t("zoom.fit"), () => board.camera.fit()),
      board.canRise && iconButton(other, t(`view.${other}`), view({ view: other }), { "data-key": "map-view" }),
      board.layout.isRaised && iconButton("turn", t("view.turn"), view({ turns: (board.turns + 1) % 4 })),
    );
  }

  /** @param {MapSheet} sheet */
  buttons(sheet) {
    const { painting, canvas } = this;
    const scenarios = select("map-scenario", sheet.scenarios, sheet.scenario, (id) => this.choose(id));
    scenarios.ariaLabel = t("scenario");
    const play = h(
      "button",
      { class: "primary", "data-key": "play-map", onclick: () => this.play() },
      icon("play"),
      t("maps.play"),
    );
    if (!painting) return sheet.scenarios.length > 0 && [scenarios, h("span", "grow"), play];
    const resize = () =>
      askSize(painting.sketch, (size, anchor) =>
        this.step(({ sketch, grid }) => {
          painting.sketch = resized(sketch, grid, new Grid(sheet, size), anchor);
        }),
      );
    /** @param {Symmetry} symmetry */
    const mirrorButton = (symmetry) =>
      iconButton(symmetry, t(`mirror.${symmetry}`), () =>
        this.step(({ sketch, grid }) => mirror(sketch, grid, symmetry, sheet.seats)),
      );
    /** @param {"undo" | "redo"} way @param {string} key @param {Sketch[]} steps */
    const travelButton = (way, key, steps) =>
      iconButton(way, `${t(way)} (${key})`, () => this.travel(way), {
        "data-key": `map-${way}`,
        "aria-disabled": steps.length === 0,
      });
    const group = (/** @type {Child[]} */ ...buttons) => h("div", "group", buttons);
    return [
      scenarios,
      group(
        TOOLS.map(([tool, key]) =>
          iconButton(tool, `${t(`tool.${tool}`)} (${key.toUpperCase()})`, () => this.takeUp(tool), {
            "aria-pressed": tool === canvas.tool,
          }),
        ),
      ),
      group(travelButton("undo", "Z", painting.past), travelButton("redo", "Y", painting.future)),
      !painting.grid.isGraph && [
        group(h("span", "muted", t("mirror")), SYMMETRIES.map(mirrorButton)),
        group(
          h(
            "button",
            { class: "bare", "data-key": "resize", onclick: resize },
            icon("resize"),
            `${painting.sketch.width} × ${painting.sketch.height}`,
          ),
        ),
      ],
      h(
        "span",
        "grow where",
        sheet.file && fileLink(sheet.file, null),
        painting.isDirty && h("span", "tag", t("maps.unsaved")),
      ),
      h(
        "button",
        { "data-key": "save-copy", disabled: !sheet.copies_to, onclick: () => this.saveCopy() },
        t("maps.save-as"),
      ),
      sheet.own &&
        h(
          "button",
          { "data-key": "save-map", "aria-disabled": !painting.isDirty, onclick: () => this.save() },
          t("save"),
        ),
      play,
    ];
  }

  /** @param {MapSheet} newer */
  conflict(newer) {
    return h(
      "div",
      { class: "callout", role: "alert" },
      h("p", "grow", t("maps.conflict", { file: shortName(newer.file ?? newer.scenario) })),
      h("button", { "data-key": "keep-mine", onclick: () => this.saveCopy() }, t("maps.save-as")),
      h("button", { "data-key": "take-theirs", onclick: () => this.choose(newer.scenario) }, t("maps.reread")),
    );
  }

  /** @param {MapSheet} sheet */
  whyNot({ tiled, file, scenarios, scenario }) {
    if (!tiled || !file)
      return h("p", "muted", t(scenarios.some(([id]) => id === scenario) ? "maps.large" : "maps.none"));
    const path = pathOf(file);
    const copy = () => navigator.clipboard.writeText(path ?? "").then(() => notify(t("maps.copied")));
    return [
      h("h3", {}, t("maps.tiled")),
      h("p", "muted", t("maps.tiled-detail")),
      fileLink(file, null),
      path && isSecureContext && h("button", { onclick: copy }, icon("link"), t("maps.copy-path")),
    ];
  }

  /** @param {string | undefined} cell */
  drawStatus(cell) {
    const { painting } = this;
    const { library } = this.workshop.screen;
    if (!painting || cell === undefined) {
      const hasScripted = painting && !painting.isDirty && painting.sheet.scripted.length > 0;
      return void fill(this.status, t(hasScripted ? "maps.scripted" : "maps.keys"));
    }
    const { sketch, grid } = painting;
    const [terrain, elevation] = [sketch.terrain[grid.index(cell)], sketch.elevation[grid.index(cell)]];
    const notes = [
      cell,
      terrain === null ? t("paint.no-cell") : library.name("terrain", sketch.legend[terrain]),
      !!elevation && t("elevation", { elevation }),
      ...sketch.pieces.filter(({ at }) => at === cell).map(({ kind }) => library.name("kind", kind)),
      ...Object.keys(sketch.regions).filter((name) => sketch.regions[name].includes(cell)),
    ];
    fill(this.status, notes.filter(Boolean).join(" · "));
  }
}
