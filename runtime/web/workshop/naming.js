// Dialogs that ask for a name: of a new mod, or of anything else.

import { openDialog } from "../dialogs.js";
import { fill, h } from "../dom.js";
import { request } from "../link.js";
import { t } from "../text.js";
import { refusalView } from "./ask.js";
import { loadStyle } from "./style.js";

/**
 * Stays open, with the reason, until `use` takes a name. Gives what that gives, or nothing if it is dismissed.
 * @template T
 * @param {string} key Of its title, with `.detail`, `.name` and `.go` under it.
 * @param {Fields} variables @param {(name: string) => Promise<T>} use @returns {Promise<T | undefined>}
 */
export function askName(key, variables, use) {
  return new Promise((resolve) => {
    const input = h("input", {
      autofocus: true,
      required: true,
      maxlength: 48,
      "data-key": "name",
      spellcheck: "false",
    });
    const [refusal, go] = [h("div"), h("button", { class: "primary", "data-key": "named" }, t(`${key}.go`))];
    const onsubmit = async (/** @type {Event} */ event) => {
      event.preventDefault();
      go.disabled = true;
      try {
        resolve(await use(input.value));
        dialog.close();
      } catch (error) {
        fill(
          refusal,
          refusalView(error, () => go.click()),
        );
      }
      go.disabled = false;
    };
    const cancel = h("button", { type: "button", onclick: () => dialog.close() }, t("cancel"));
    const form = h(
      "form",
      { onsubmit },
      h("p", "muted", t(`${key}.detail`, variables)),
      h("label", {}, t(`${key}.name`), input),
      refusal,
      h("footer", {}, cancel, go),
    );
    const dialog = openDialog("naming", t(key), form);
    dialog.addEventListener("close", () => resolve(undefined));
  });
}

/**
 * @param {string} game What players call it.
 * @param {string[] | null} mods What the new one depends on; none for the mods of the match.
 * @returns {Promise<MadeMod | undefined>}
 */
export async function makeMod(game, mods) {
  await loadStyle();
  return askName("make-mod", { game }, (name) => request({ op: "make_mod", name, mods }));
}
