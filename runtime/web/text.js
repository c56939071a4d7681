// The page's own words. The server words them in the player's language, and here their gaps are filled.

/** A larger count takes the form of 100 plus its last two digits. */
const LISTED_COUNTS = 200;

/** @type {PageWords} */
let words = { language: "en", languages: [], messages: {} };

/** @param {PageWords} pushed */
export function setWords(pushed) {
  words = pushed;
  document.documentElement.lang = locale();
}

export const hasWords = () => words.languages.length > 0;

/** One of the page's messages. @param {string} key @param {Fields} variables */
export function t(key, variables = {}) {
  const message = words.messages[key];
  if (!message) return key;
  const count = Number(variables.count);
  const form = message.forms[message.by_count[count < LISTED_COUNTS ? count : 100 + (count % 100)] ?? 0];
  return form.map((part, index) => (index % 2 === 0 ? part : (variables[part] ?? ""))).join("");
}

/** The language that the page is in, by the server's name for it. */
export const currentLanguage = () => words.language;

/** A language as `Intl` takes it. A mod's file can have a name that `Intl` refuses. */
export function locale(language = words.language) {
  try {
    return Intl.getCanonicalLocales(language.replaceAll("_", "-"))[0];
  } catch {
    return "und";
  }
}

/** The languages that can be chosen, each with its name in itself. @returns {[string, string][]} */
export const languageNames = () =>
  words.languages.map((language) => {
    const tag = locale(language);
    const name = tag !== "und" && new Intl.DisplayNames(tag, { type: "language", fallback: "none" }).of(tag);
    return [language, name ? capitalised(name) : language];
  });

/** "A, B and C". @param {string[]} items */
export const listed = (items) => new Intl.ListFormat(locale()).format(items);

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
