// The dialog that asks for a map's new size.

import { openDialog } from "../../dialogs.js";
import { h } from "../../dom.js";
import { t } from "../../text.js";

const LONGEST_SIDE = 256;
const ANCHORS = ["↖", "↑", "↗", "←", "•", "→", "↙", "↓", "↘"];

/** @param {Sketch} sketch @param {(size: { width: number, height: number }, anchor: Point) => void} resize */
export function askSize({ width, height }, resize) {
  const limits = { type: "number", min: 1, max: LONGEST_SIDE, required: true };
  const columns = h("input", { ...limits, value: width, "data-key": "columns", autofocus: true });
  const rows = h("input", { ...limits, value: height, "data-key": "rows" });
  const anchors = ANCHORS.map((_, index) => h("input", { type: "radio", name: "anchor", checked: index === 0 }));
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    dialog.close();
    const anchor = anchors.findIndex(({ checked }) => checked);
    resize(
      { width: columns.valueAsNumber, height: rows.valueAsNumber },
      { x: (anchor % 3) / 2, y: Math.floor(anchor / 3) / 2 },
    );
  };
  const form = h(
    "form",
    { onsubmit },
    h("div", "row", h("label", "grow", t("resize.columns"), columns), h("label", "grow", t("resize.rows"), rows)),
    h(
      "div",
      "row",
      h("p", "grow muted", t("resize.anchor")),
      h(
        "div",
        { class: "anchors", role: "radiogroup", "aria-label": t("resize.anchor") },
        anchors.map((input, index) => h("label", {}, input, ANCHORS[index])),
      ),
    ),
    h(
      "footer",
      {},
      h("button", { type: "button", onclick: () => dialog.close() }, t("cancel")),
      h("button", { class: "primary", "data-key": "resized" }, t("resize")),
    ),
  );
  const dialog = openDialog("naming", t("resize"), form);
}
