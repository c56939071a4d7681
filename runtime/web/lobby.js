// Choosing what to play: a game, its add-ons, a scenario and the seats, or a save.

import { complain, languageSelect, notify, problemCard } from "./dialogs.js";
import { classes, fill, h, icon, picture, seatClass, select } from "./dom.js";
import { showInstalled } from "./installed.js";
import { isSite, Refusal, request, upload } from "./link.js";
import { load, Saves } from "./saves.js";
import { prefer } from "./settings.js";
import { t } from "./text.js";

const MOST_FILE_BYTES = 64 << 20;
const LOGO = new URL("logo.svg", import.meta.url).href;
/** An exported site has the name of its game. */
const TITLE = document.title;

export class Lobby {
  element = h("main", "lobby");
  /** @type {Shelf} */
  shelf = {
    mods: [],
    installed: [],
    media: { art: {}, stock: {}, sounds: {}, cues: {}, territory: null },
    usual: [],
    problems: [],
    open: false,
  };
  /** What the chosen mods offer, or why they do not load. @type {Offering | Problem[] | null} */
  offering = null;
  game = "";
  /** @type {Set<string>} */
  addOns = new Set();
  scenario = "";
  /** @type {string[]} */
  seats = [];
  seed = "";
  rewind = false;
  canResume = false;
  /** The way back into a match, which is drawn by itself since saves come later. */
  shortcut = h("span", {});
  saves = new Saves(
    (id) => this.cover(id),
    () => this.drawShortcut(),
    (files) => this.take(files),
  );

  /** @param {() => void} resume */
  constructor(resume) {
    this.resume = resume;
  }

  /** @param {boolean} canResume */
  async open(canResume) {
    this.canResume = canResume;
    document.title = TITLE;
    this.shelf = (await request({ op: "lobby" }).catch(complain)) ?? this.shelf;
    // A mod that was chosen may have been removed since.
    const isThere = (/** @type {string} */ id) => this.shelf.mods.some((mod) => mod.id === id);
    this.addOns = new Set([...this.addOns].filter(isThere));
    await Promise.all([this.choose(isThere(this.game) ? this.game : this.shelf.usual[0]), this.saves.fetch()]);
  }

  /** @param {string} game */
  async choose(game) {
    const [usualGame, ...usualAddOns] = this.shelf.usual;
    const addOns = new Set(game === usualGame ? usualAddOns : []);
    if (game !== this.game) Object.assign(this, { game, addOns, scenario: "", seats: [], offering: null });
    this.draw();
    const mods = this.mods();
    /** @type {Offering | Problem[]} */
    const offering = await request({ op: "describe", mods }).catch(
      (error) => (error instanceof Refusal && error.problems) || [],
    );
    if (String(mods) !== String(this.mods())) return;
    const before = Array.isArray(this.offering) ? undefined : this.offering?.scenarios.map(({ id }) => id);
    this.offering = offering;
    if (Array.isArray(offering)) return this.draw();
    const known = offering.players.map(([id]) => id);
    this.seats = this.seats.map((player) => (known.includes(player) ? player : "ai"));
    // Whoever ticks an add-on with scenarios of its own means to play those.
    const ids = offering.scenarios.map(({ id }) => id);
    const added = ids.find((id) => before?.includes(id) === false);
    this.chooseScenario(offering, added ?? (ids.includes(this.scenario) ? this.scenario : offering.usual));
  }

  /** @param {Offering} offering @param {string} id */
  chooseScenario(offering, id) {
    const { seats, usual } = offering.scenarios.find((each) => each.id === id) ?? offering.scenarios[0];
    const length = Math.min(Math.max(this.seats.length || usual, seats[0]), seats[1]);
    this.seats = Array.from({ length }, (_, index) => this.seats[index] ?? (index ? "ai" : "human"));
    this.scenario = id;
    this.draw();
  }

  mods() {
    return [this.game, ...this.addOns];
  }

  /** Installs packs and adds saves in turn, until one is refused. The last save is opened. @param {File[]} files */
  async take(files) {
    if (files.some((file) => file.size > MOST_FILE_BYTES)) {
      return notify(t("install.large", { size: MOST_FILE_BYTES >> 20 }), "bad");
    }
    const names = [];
    let save;
    try {
      for (const file of files) {
        const uploaded = await upload(file);
        if ("save" in uploaded) save = uploaded.save;
        else names.push(uploaded.mods);
        if (names.length > 0) notify(t("install.done", { name: names.join(", ") }));
      }
    } catch (error) {
      complain(error);
      save = undefined;
    }
    await this.open(this.canResume);
    if (save) await load(save);
  }

  draw() {
    const game = this.shelf.mods.find(({ id }) => id === this.game);
    const games = this.shelf.mods.filter((mod) => mod.game);
    const rank = (/** @type {ModEntry} */ mod) => Number(mod.id !== this.shelf.usual[0]);
    const language = languageSelect(() => this.open(this.canResume));
    language.ariaLabel = t("language");
    fill(
      this.element,
      h(
        "header",
        {},
        picture(LOGO, "logo"),
        h("div", "grow", h("h1", {}, TITLE), h("p", "muted", t(isSite ? "tagline.site" : "tagline"))),
        this.shortcut,
        language,
      ),
      h(
        "div",
        "games",
        games.sort((a, b) => rank(a) - rank(b)).map((mod) => this.gameCard(mod)),
      ),
      game && this.form(game),
      this.shelf.problems.length > 0 && h("section", "saves", this.shelf.problems.map(problemCard)),
      this.saves.element,
    );
    this.drawShortcut();
  }

  drawShortcut() {
    const { latest } = this.saves;
    const goOn =
      latest &&
      h(
        "button",
        { "data-key": "latest", onclick: () => load(latest.name) },
        icon("play"),
        t("saves.latest", { title: latest.title }),
      );
    fill(this.shortcut, this.canResume ? h("button", { onclick: this.resume }, icon("play"), t("resume")) : goOn);
  }

  /** @param {string} id */
  cover(id) {
    return this.shelf.media.art[`${id}:cover`];
  }

  /** @param {string} id */
  modName(id) {
    return this.shelf.mods.find((mod) => mod.id === id)?.name ?? id;
  }

  /** @param {ModEntry} mod */
  gameCard(mod) {
    return h(
      "button",
      { class: "game", "data-key": mod.id, "aria-pressed": mod.id === this.game, onclick: () => this.choose(mod.id) },
      picture(this.cover(mod.id), "cover") || h("span", "cover", picture(LOGO, "")),
      h("strong", {}, mod.name),
      h("span", "muted", mod.description),
    );
  }

  /** @param {ModEntry} game */
  form(game) {
    const offering = Array.isArray(this.offering) ? null : this.offering;
    const start = { mods: this.mods(), scenario: this.scenario, seats: this.seats };
    const onsubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      request({ op: "start", ...start, rewind: this.rewind, seed: this.seed ? Number(this.seed) : null }).catch(
        complain,
      );
    };
    const seed = h("input", {
      value: this.seed,
      inputmode: "numeric",
      pattern: "[0-9]{0,15}",
      placeholder: t("seed.random"),
      title: t("seed.detail"),
      oninput: (event) => Object.assign(this, { seed: event.target.value }),
    });
    return h(
      "form",
      { class: "setup", onsubmit },
      h("h2", {}, game.name, h("small", {}, game.version)),
      h(
        "div",
        "choices",
        Array.isArray(this.offering) && this.offering.map(problemCard),
        offering && [this.scenarios(offering), this.seating(offering)],
        this.rewindChoice(),
        this.addOnList(),
      ),
      h(
        "footer",
        {},
        h("label", "seed", t("seed"), seed),
        h("button", { class: "primary", "data-key": "play", disabled: !offering }, icon("play"), t("play")),
      ),
    );
  }

  /** @param {Offering} offering */
  scenarios(offering) {
    const chosen = offering.scenarios.find(({ id }) => id === this.scenario);
    /** @param {Label} scenario */
    const option = (scenario) =>
      h(
        "button",
        {
          type: "button",
          "data-key": scenario.id,
          "aria-pressed": scenario === chosen,
          onclick: () => this.chooseScenario(offering, scenario.id),
        },
        scenario.name,
      );
    return (
      offering.scenarios.length > 1 &&
      h(
        "section",
        {},
        h("h3", {}, t("scenario")),
        h("div", "scenarios", offering.scenarios.map(option)),
        chosen && h("p", "muted", chosen.description),
      )
    );
  }

  /** @param {Offering} offering */
  seating(offering) {
    const [fewest, most] = offering.scenarios.find(({ id }) => id === this.scenario)?.seats ?? [0, 0];
    /** @param {string[]} seats */
    const reseat = (seats) => Object.assign(this, { seats }).draw();
    /** @param {string} player @param {number} index */
    const row = (player, index) =>
      h(
        "label",
        `seating ${seatClass(index + 1)}`,
        h("span", "pip", index + 1),
        t("seat", { seat: index + 1 }),
        select(`seat-${index + 1}`, offering.players, player, (chosen) => reseat(this.seats.with(index, chosen))),
      );
    /** @param {"plus" | "minus"} sign @param {string[]} seats */
    const resize = (sign, seats) =>
      seats.length >= fewest &&
      seats.length <= most &&
      h(
        "button",
        { type: "button", class: "bare", "data-key": sign, onclick: () => reseat(seats) },
        icon(sign),
        t(`seats.${sign}`),
      );
    return h(
      "section",
      {},
      h("h3", {}, t("seats")),
      this.seats.map(row),
      h("div", "row", resize("plus", [...this.seats, "ai"]), resize("minus", this.seats.slice(0, -1))),
      this.seats.includes("guest") && h("p", "muted", t(this.shelf.open ? "guest.open" : "guest.closed")),
    );
  }

  /** The ids of a mod and of all that it needs. @param {string} id @param {Set<string>} found */
  withNeeds(id, found = new Set()) {
    if (found.has(id)) return found;
    found.add(id);
    for (const need of this.shelf.mods.find((mod) => mod.id === id)?.depends ?? []) this.withNeeds(need.id, found);
    return found;
  }

  rewindChoice() {
    const onchange = () => Object.assign(this, { rewind: !this.rewind });
    const box = h("input", { type: "checkbox", "data-key": "rewind", checked: this.rewind, onchange });
    return h("label", "option", box, t("rewind"));
  }

  showInstalled() {
    showInstalled(this.shelf.installed, () => this.open(this.canResume).then(() => this.shelf.installed));
  }

  /** The new mod is chosen, and its first match opens with the workshop. */
  async makeMod() {
    const { makeMod } = await import("./workshop/naming.js");
    const made = await makeMod(this.modName(this.game), this.mods());
    if (!made) return;
    this.addOns.add(made.id);
    prefer({ workshop: "numbers" });
    notify(t("make-mod.done", { name: made.id }));
    await this.open(this.canResume);
    this.element.querySelector(`.add-on [data-key="${made.id}"]`)?.scrollIntoView({ block: "center" });
  }

  addOnList() {
    const games = this.shelf.mods.filter((mod) => mod.game && mod.id !== this.game);
    const fitting = this.shelf.mods.filter(
      (mod) => !mod.game && !games.some((game) => this.withNeeds(mod.id).has(game.id)),
    );
    const file = h("input", {
      type: "file",
      accept: ".zip",
      multiple: true,
      onchange: (event) => this.take([...event.target.files]),
    });
    return h(
      "section",
      {},
      h("h3", {}, t("mods")),
      !isSite &&
        h(
          "button",
          { type: "button", "data-key": "make-mod", onclick: () => this.makeMod() },
          icon("workshop"),
          t("make-mod"),
        ),
      fitting.map((mod) => this.addOnRow(mod)),
      h("label", "drop", icon("save"), t("install"), file),
      this.shelf.installed.length > 0 &&
        h(
          "button",
          { type: "button", class: "bare", "data-key": "installed", onclick: () => this.showInstalled() },
          t("installed"),
        ),
    );
  }

  /** @param {ModEntry} mod */
  addOnRow(mod) {
    const implied = this.mods().some((id) => id !== mod.id && this.withNeeds(id).has(mod.id));
    /** @param {string} key @param {ModNeed[]} needs */
    const listed = (key, needs) => {
      const names = needs.map(({ id, versions }) => this.modName(id) + (versions === "*" ? "" : ` ${versions}`));
      return (
        needs.length > 0 &&
        h("span", classes("tag", key === "conflicts" && "bad"), t(`mods.${key}`, { mods: names.join(", ") }))
      );
    };
    const onchange = () => {
      if (!this.addOns.delete(mod.id)) this.addOns.add(mod.id);
      this.choose(this.game);
    };
    return h(
      "label",
      "add-on",
      h("input", {
        type: "checkbox",
        "data-key": mod.id,
        checked: implied || this.addOns.has(mod.id),
        disabled: implied,
        onchange,
      }),
      h(
        "span",
        {},
        h("strong", {}, mod.name, h("small", {}, mod.version)),
        h("span", "muted", mod.description),
        h("span", "row", listed("needs", mod.depends), listed("conflicts", mod.conflicts)),
      ),
    );
  }
}
