// The definitions, art and words of the match in play, found by id.

import { capitalised, t } from "../text.js";

/** @template {Label} T @param {T[]} labels */
const byId = (labels) => new Map(labels.map((label) => [label.id, label]));

/** The ability that the runtime gives to carriers. */
export const UNLOAD = "turnwright:unload";

/** @typedef {"kinds" | "terrain" | "edges" | "statuses" | "abilities"} Section */

/** @type {Section[]} */
const SECTIONS = ["kinds", "terrain", "statuses", "abilities", "edges"];

export class Library {
  /** @param {Rules} rules @param {Map<string, PieceView>} pieces All that have been seen, to name them by. */
  constructor({ rulebook, media, tiles, other_origins }, pieces) {
    this.pieces = pieces;
    this.stock = new Map(Object.entries(media.stock));
    this.edges = byId(rulebook.edges);
    this.tiles = tiles;
    this.book = rulebook;
    this.pictures = new Map(Object.entries(media.art));
    this.cues = media.cues;
    this.territory = media.territory;
    this.otherOrigins = other_origins;
    /** The translations of the mods' strings, by the strings as they were written. */
    this.phrases = new Map(Object.entries(rulebook.phrases));
    this.fields = new Map(rulebook.fields.map(({ name, label }) => [name, label]));
    this.piles = byId(rulebook.piles);
    this.kinds = byId(rulebook.kinds);
    this.terrains = byId(rulebook.terrains);
    this.statuses = byId(rulebook.statuses);
    this.abilities = byId(rulebook.abilities);
    /** Abilities by the words that start their commands. */
    this.verbs = new Map(rulebook.abilities.map((ability) => [ability.word, ability]));
  }

  /** Takes in the translations that come with a state. @param {State["phrases"]} phrases */
  learn(phrases) {
    for (const [text, translation] of Object.entries(phrases)) this.phrases.set(text, translation);
  }

  /** Any string of a mod, for a player. @param {string} text */
  phrase(text) {
    return this.phrases.get(text) ?? text;
  }

  /** Whether a picture is a figure or an icon, which must not be cropped as a scene may be. @param {string | null} name */
  isFigure(name) {
    if (name === null) return false;
    const isStock = this.art(name) === this.stock.get(name.slice(name.indexOf(":") + 1));
    return isStock || this.kindCalled(name)?.category === "unit";
  }

  /** Whether a field is for players, and not a mod's bookkeeping. @param {string} name */
  isShown(name) {
    return this.book.fields.some((field) => field.name === name && field.shown);
  }

  /** @param {string} name */
  fieldName(name) {
    return this.fields.get(name) ?? name;
  }

  /**
   * The picture that `presentation.toml` gives, or else the mod's own, another mod's, or the stock one.
   * @param {string | null | undefined} id @param {Section} [section] What it is, where that is known.
   */
  art(id, section) {
    if (!id) return undefined;
    const given = (section ? [section] : SECTIONS).map((each) => this.cue(each, id)?.art).find(Boolean);
    const name = id.slice(id.indexOf(":") + 1);
    const owner = id.slice(0, -name.length);
    // An edge and a terrain can both be called `wall`.
    const names = section === "edges" ? [`edge_${name}`, name] : [name];
    const among = (/** @type {Map<string, string>} */ all, prefix = "") =>
      names.map((each) => all.get(prefix + each)).find(Boolean);
    return given ?? among(this.pictures, owner) ?? among(this.pictures) ?? among(this.stock);
  }

  /** @param {Section | "events"} section @param {string | undefined} id @returns {Cue | undefined} */
  cue(section, id) {
    return this.cues[`${section}/${id}`];
  }

  /** @param {"kind" | "terrain" | "edge" | "status" | "ability" | "pile"} sort @param {unknown} id */
  name(sort, id) {
    const { kinds: kind, terrains: terrain, edges: edge, statuses: status, abilities: ability, piles: pile } = this;
    return { kind, terrain, edge, status, ability, pile }[sort].get(String(id))?.name ?? String(id);
  }

  /** A piece's own name, or else that of its kind. @param {PieceView} piece */
  pieceName({ named, name, kind }) {
    return named ? this.phrase(name) : this.name("kind", kind);
  }

  /** The piece that has an id, or a name of its own. @param {string} word */
  pieceCalled(word) {
    return this.pieces.get(word) ?? [...this.pieces.values()].find(({ named, name }) => named && name === word);
  }

  /** A piece's own portrait, or else the picture of its kind. @param {PieceView} piece */
  pieceArt({ portrait, kind }) {
    return this.art(portrait) ?? this.art(kind, "kinds");
  }

  /** @param {string} word */
  verbName(word) {
    return this.verbs.get(word)?.name ?? t(`verb-${word}`);
  }

  /** The kind that a word of a command, or a speaker, names. @param {string} word */
  kindCalled(word) {
    return this.book.kinds.find(
      ({ id, written_name }) => id === word || id.endsWith(`:${word.toLowerCase()}`) || written_name === word,
    );
  }

  /** A word of a command, or a field's value, for a player. @param {unknown} value @returns {string} */
  value(value) {
    if (typeof value === "boolean") return t(value ? "yes" : "no");
    if (typeof value === "object" && value)
      return Object.values(value)
        .map((each) => this.value(each))
        .join(", ");
    const [id, piece] = [String(value), this.pieces.get(String(value))];
    if (piece) return this.pieceName(piece);
    const named = [this.kinds, this.terrains, this.statuses, this.abilities, this.edges].find((all) => all.has(id));
    if (named) return named.get(id)?.name ?? id;
    return capitalised(this.phrases.get(String(value)) ?? String(value).replaceAll("_", " "));
  }

  /** @param {string} id */
  glyph(id) {
    return this.kinds.get(id)?.glyph ?? [...this.name("kind", id)][0];
  }

  /** Whether a status helps or harms, as a class. @param {string} id */
  mood(id) {
    return ["bad", "plain", "good"][(this.statuses.get(id)?.leaning ?? 0) + 1];
  }

  /** @param {number | null} a @param {number | null} b */
  allied(a, b) {
    return a !== null && b !== null && this.book.teams[a - 1].includes(b);
  }

  title() {
    const { game, scenario } = this.book;
    return game.name === scenario.name ? game.name : `${game.name} · ${scenario.name}`;
  }

  objective() {
    return this.book.scenario.description || this.book.game.description;
  }
}
