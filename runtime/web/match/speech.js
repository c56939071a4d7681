// Who speaks, and the box in which a line of dialogue is shown.

import { openDialog } from "../dialogs.js";
import { h } from "../dom.js";
import { t } from "../text.js";
import { portrait, portraitOf } from "./cards.js";

/** @import { MatchScreen } from "./screen.js" */

/** A speaker is a piece's id, a piece's own name, the name of a kind or of a picture, or just a name. @param {MatchScreen} screen @param {string} speaker */
export function speakerOf({ library }, speaker) {
  const piece = library.pieceCalled(speaker);
  if (piece) return { name: library.pieceName(piece), face: portraitOf(library, piece) };
  const pictured = speaker.toLowerCase().replaceAll(" ", "_");
  const kind = library.kindCalled(speaker)?.id ?? (library.art(pictured) && pictured);
  return { name: library.phrase(speaker), face: !!kind && portrait(library, kind, null) };
}

/** Shows a line of dialogue, and says whether the player wants the next. @param {MatchScreen} screen @param {GameEvent} event @returns {Promise<boolean>} */
export function showDialogue(screen, event) {
  const { name, face } = speakerOf(screen, String(event.speaker ?? ""));
  return new Promise((resolve) => {
    const dialog = openDialog(
      "dialogue",
      null,
      face,
      h("div", "grow", h("h3", {}, name), h("p", {}, screen.library.phrase(String(event.line)))),
      h(
        "footer",
        {},
        h("button", { class: "bare", "data-key": "skip", onclick: () => dialog.close() }, t("skip")),
        h("button", { class: "primary", autofocus: true, onclick: () => dialog.close("on") }, t("continue")),
      ),
    );
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "on"));
  });
}
