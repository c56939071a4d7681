// The definitions, art and words of the match in play, found by id.

import { capitalised, t } from "../text.js";

/** @template {Label} T @param {T[]} labels */
const byId = (labels) => new Map(labels.map((label) => [label.id, label]));

export class Library {
  /** @param {Rules} rules */
  constructor({ rulebook, media, tiles, other_origins }) {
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

  /** @param {string} name */
  fieldName(name) {
    return this.fields.get(name) ?? name;
  }

  /** An add-on may bring the art that another mod lacks. @param {string | null | undefined} id */
  art(id) {
    return id ? (this.pictures.get(id) ?? this.pictures.get(id.split(":")[1])) : undefined;
  }

  /** @param {"abilities" | "kinds" | "events"} section @param {string | undefined} id @returns {Cue | undefined} */
  cue(section, id) {
    return this.cues[`${section}/${id}`];
  }

  /** @param {"kind" | "terrain" | "status" | "ability" | "pile"} sort @param {unknown} id */
  name(sort, id) {
    const { kinds: kind, terrains: terrain, statuses: status, abilities: ability, piles: pile } = this;
    return { kind, terrain, status, ability, pile }[sort].get(String(id))?.name ?? String(id);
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
