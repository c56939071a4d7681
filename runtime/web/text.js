// Words in the player's language: the client's own, and the mods'.

import { prefer, settings } from "./settings.js";

/** @type {[string, string][]} */
export const LANGUAGES = [
  ["en", "English"],
  ["zh-CN", "简体中文"],
];
/** A mod's messages can refer to each other, in a circle or a thousand times over. */
const MOST_REFERENCES = 100;
const KEY_WORDS = 8;

/** @type {Messages} */
let own = {};
let plurals = new Intl.PluralRules("en");

/** @param {string} language */
export async function switchLanguage(language) {
  own = await (await fetch(`/locale/${language}.ftl`)).json();
  plurals = new Intl.PluralRules(language);
  document.documentElement.lang = language;
  prefer({ language });
}

/** One of the client's own messages. @param {string} key @param {Fields} variables */
export const t = (key, variables = {}) => format(own, key, variables) ?? key;

/** @param {Messages | undefined} messages @param {string} key @param {Fields} variables */
function format(messages, key, variables) {
  if (!messages || !Object.hasOwn(messages, key)) return undefined;
  let references = 0;
  /** @param {Placeable} part @returns {string} */
  const write = (part) => {
    if (typeof part === "string") return part;
    if ("variable" in part) return String(variables[part.variable] ?? "");
    if ("message" in part) {
      const known = ++references <= MOST_REFERENCES && Object.hasOwn(messages, part.message);
      return known ? messages[part.message].map(write).join("") : part.message;
    }
    const value = write(part.select);
    const variant =
      part.variants.find((each) => each.key === value) ??
      part.variants.find((each) => each.key === plurals.select(Number(value))) ??
      part.variants.find((each) => each.default);
    return variant?.value.map(write).join("") ?? "";
  };
  return write({ message: key });
}

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** The translations that some mods bring. */
export class Glossary {
  /** @param {Media} media @param {Kind[]} kinds */
  constructor(media, kinds = []) {
    this.locales = media.locales;
    this.kinds = new Map(kinds.map((kind) => [kind.name, kind]));
    const names = [...this.kinds.keys()].map((name) => name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
    this.blanks = new RegExp(`(${names.join("|") || "(?!)"}) ([a-z]\\d+)|\\d+`, "g");
  }

  /** @param {string} sort "mod", "kind" and so on. @param {{ id: string, name: string }} label */
  name(sort, label) {
    return this.defined(sort, label.id, "") ?? this.phrase(label.name);
  }

  /** @param {string} sort @param {Label} label */
  about(sort, label) {
    return this.defined(sort, label.id, ".description") ?? this.phrase(label.description);
  }

  /** @param {string} sort @param {string} id @param {string} suffix @param {Fields} variables */
  defined(sort, id, suffix, variables = {}) {
    const [mod, name] = id.split(":");
    return format(
      this.locales[settings.language]?.[mod],
      (sort === "mod" ? sort : `${sort}-${name}`) + suffix,
      variables,
    );
  }

  /** What to call whoever plays a seat. @param {string} id */
  player(id, name = capitalised(id.split(":").at(-1) ?? "")) {
    return (id.includes(":") ? this.defined("ai", id, "") : this.find(`player-${id}`, {})) ?? name;
  }

  /** @param {string} name */
  field(name) {
    return this.find(`field-${name}`, {}) ?? capitalised(name.replaceAll("_", " "));
  }

  /** Any string of a mod or of the engine. @param {string} text */
  phrase(text) {
    /** @type {Fields} */
    const variables = {};
    const counts = { p: 0, n: 0 };
    const general = text.replace(this.blanks, (whole, name, id) => {
      const kind = this.kinds.get(name);
      const letter = kind ? "p" : "n";
      variables[letter + ++counts[letter]] = kind ? `${this.defined("kind", kind.id, "") ?? name} ${id}` : whole;
      return ` ${letter} `;
    });
    const words = general.toLowerCase().match(/\p{L}+/gu) ?? [];
    return this.find(`text-${words.slice(0, KEY_WORDS).join("-")}`, variables) ?? text;
  }

  /** @param {string} key @param {Fields} variables */
  find(key, variables) {
    const sources = [...Object.values(this.locales[settings.language] ?? {}), own];
    const source = sources.find((messages) => Object.hasOwn(messages, key));
    return format(source, key, variables);
  }
}
