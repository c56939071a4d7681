// The definitions, art and words of the match in play, found by id.

import { capitalised, Glossary, t } from "../text.js";

/** @template {Label} T @param {T[]} labels */
const byId = (labels) => new Map(labels.map((label) => [label.id, label]));

export class Library {
  /** @param {Rules} rules */
  constructor({ rulebook, media, tiles }) {
    this.tiles = tiles;
    this.book = rulebook;
    this.pictures = new Map(Object.entries(media.art));
    this.cues = media.cues;
    this.words = new Glossary(media, rulebook.kinds);
    this.kinds = byId(rulebook.kinds);
    this.terrains = byId(rulebook.terrains);
    this.statuses = byId(rulebook.statuses);
    this.abilities = byId(rulebook.abilities);
    /** Abilities by the words that start their commands. */
    this.verbs = new Map(rulebook.abilities.map((ability) => [ability.word, ability]));
  }

  /** An add-on may bring the art that another mod lacks. @param {string | null | undefined} id */
  art(id) {
    return id ? (this.pictures.get(id) ?? this.pictures.get(id.split(":")[1])) : undefined;
  }

  /** @param {"abilities" | "kinds" | "events"} section @param {string | undefined} id @returns {Cue | undefined} */
  cue(section, id) {
    return this.cues[`${section}/${id}`];
  }

  /** @param {"kind" | "terrain" | "status" | "ability"} sort @param {unknown} id */
  name(sort, id) {
    const label = { kind: this.kinds, terrain: this.terrains, status: this.statuses, ability: this.abilities }[
      sort
    ].get(String(id));
    return label ? this.words.name(sort, label) : String(id);
  }

  /** @param {string} word */
  verbName(word) {
    const ability = this.verbs.get(word);
    return ability ? this.words.name("ability", ability) : t(`verb-${word}`);
  }

  /** The kind that a word of a command, or a speaker, names. @param {string} word */
  kindCalled(word) {
    return this.book.kinds.find(
      ({ id, name }) => id === word || id.endsWith(`:${word.toLowerCase()}`) || name === word,
    );
  }

  /** A word of a command, or a field's value, for a player. @param {unknown} value @returns {string} */
  value(value) {
    if (typeof value === "boolean") return t(value ? "yes" : "no");
    if (typeof value === "object" && value)
      return Object.values(value)
        .map((each) => this.value(each))
        .join(", ");
    return capitalised(this.words.phrase(String(value).replaceAll("_", " ")));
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
    const [game, scenario] = [this.words.name("mod", this.book.game), this.words.name("scenario", this.book.scenario)];
    return this.book.game.name === this.book.scenario.name ? game : `${game} · ${scenario}`;
  }

  objective() {
    const { game, scenario } = this.book;
    return this.words.about("scenario", scenario) || this.words.phrase(game.description);
  }
}
