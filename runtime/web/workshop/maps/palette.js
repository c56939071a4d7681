// The painter's layers, and what can be painted on each.

import { h, icon, picture, seatClass, select } from "../../dom.js";
import { portrait } from "../../match/cards.js";
import { t } from "../../text.js";
import { regionColour } from "./canvas.js";

/** @import { Library } from "../../match/library.js" */
/** @import { Painting } from "./painting.js" */
/** @import { Brush, Layer } from "./sketching.js" */

const MOST_ELEVATION = 1000;

/** The layers that this game has a use for on this board. @param {Painting} painting @param {Library} library @returns {Layer[]} */
export function layersOf({ sheet, grid }, library) {
  /** @type {Record<Layer, boolean>} */
  const has = {
    terrain: library.terrains.size > 1 || !grid.isGraph,
    elevation: sheet.has_elevation,
    edges: library.edges.size > 0 || grid.isGraph,
    pieces: kindsOf(library).length > 0,
    starts: !grid.isGraph,
    regions: true,
    owners: sheet.has_owners,
  };
  return /** @type {Layer[]} */ (Object.keys(has)).filter((layer) => has[layer]);
}

/** @param {Library} library */
export const kindsOf = ({ book }) => book.kinds.filter(({ category }) => category !== "card");

/** @param {string} topology */
function facingsOf(topology) {
  const corners = ["northeast", "southeast", "southwest", "northwest"];
  const sides = [
    ...(topology.endsWith("-r") ? [] : ["north", "south"]),
    ...(topology.endsWith("-q") ? [] : ["east", "west"]),
  ];
  return topology === "square4" ? sides : [...sides, ...corners];
}

/** @param {Painting} painting @param {Library} library @param {Brush} brush @param {(changes: Partial<Brush>) => void} choose */
export function palette(painting, library, brush, choose) {
  const { sheet, sketch, grid } = painting;
  /** @param {Partial<Brush>} changes @param {Child} face @param {Child} label */
  const swatch = (changes, face, label) => {
    const wanted = { erases: false, ...changes };
    const isChosen = Object.entries(wanted).every(([key, value]) => brush[/** @type {keyof Brush} */ (key)] === value);
    const key = `paint-${Object.entries(changes).flat().join("-")}`;
    return h(
      "button",
      { "aria-pressed": isChosen, "data-key": key, onclick: () => choose(wanted) },
      face,
      h("span", {}, label),
    );
  };
  /** @param {Terrain | EdgeKind} label @param {"terrain" | "edges"} section */
  const tile = ({ id, colour }, section) =>
    h("span", { class: "swatch", "--colour": colour && `rgb(${colour})` }, picture(library.art(id, section), ""));
  const eraser = (label = t("paint.erase")) =>
    swatch({ erases: true }, h("span", "swatch blank", icon("erase")), label);
  const swatches = (/** @type {Child[]} */ ...all) => h("div", "swatches", all);
  const seats = Array.from({ length: sheet.seats }, (_, index) => index + 1);
  const seatSwatches = () =>
    swatches(
      seats.map((seat) =>
        swatch({ seat }, h("span", `swatch blank ${seatClass(seat)}`, h("span", "pip", seat)), t("seat", { seat })),
      ),
      eraser(),
    );
  /** @param {"oneWay" | "joins"} key @param {string} label */
  const tick = (key, label) =>
    h(
      "label",
      "option",
      h("input", {
        type: "checkbox",
        "data-key": key,
        checked: brush[key],
        onchange: () => choose({ [key]: !brush[key] }),
      }),
      label,
    );
  /** @param {number} seat */
  const seatButton = (seat) =>
    h(
      "button",
      {
        class: seatClass(seat),
        "aria-pressed": seat === brush.seat,
        "aria-label": seat ? t("seat", { seat }) : t("paint.nobody"),
        "data-key": `for-seat-${seat}`,
        onclick: () => choose({ seat }),
      },
      seat ? h("span", "pip", seat) : t("paint.nobody"),
    );

  /** @type {Record<Layer, () => Child>} */
  const parts = {
    terrain: () =>
      swatches(
        library.book.terrains.map((each) => swatch({ terrain: each.id }, tile(each, "terrain"), each.name)),
        !grid.isGraph && eraser(t("paint.no-cell")),
      ),
    elevation: () => {
      const level = (/** @type {number} */ elevation) =>
        swatch({ elevation }, h("span", { class: "swatch level", "--level": elevation }, elevation), null);
      const onchange = (/** @type {{ target: HTMLInputElement }} */ { target }) =>
        target.reportValidity() && choose({ elevation: Number(target.value), erases: false });
      const limits = { type: "number", min: -MOST_ELEVATION, max: MOST_ELEVATION };
      return [
        swatches([0, 1, 2, 3, 4, 5, 6, 7, 8].map(level)),
        h(
          "label",
          "setting",
          t("paint.height"),
          h("input", { ...limits, value: brush.elevation, "data-key": "height", onchange }),
        ),
      ];
    },
    edges: () => [
      swatches(
        grid.isGraph && swatch({ edge: "" }, h("span", "swatch blank", icon("link")), t("paint.link")),
        library.book.edges.map((each) => swatch({ edge: each.id }, tile(each, "edges"), each.name)),
        eraser(),
      ),
      library.edges.size > 0 && tick("oneWay", t("paint.one-way")),
      !grid.isGraph && tick("joins", t("paint.joins")),
    ],
    pieces: () => {
      /** @type {[string, string][]} */
      const facings = ["", ...facingsOf(grid.topology)].map((way) => [way, t(`facing-${way || "usual"}`)]);
      return [
        h("div", "seat-choice", [...seats, 0].map(seatButton)),
        sheet.has_facing &&
          h(
            "label",
            "setting",
            t("paint.facing"),
            select("facing", facings, brush.facing, (facing) => choose({ facing })),
          ),
        swatches(
          eraser(),
          kindsOf(library).map(({ id, name }) => swatch({ kind: id }, portrait(library, id, brush.seat), name)),
        ),
      ];
    },
    starts: seatSwatches,
    owners: seatSwatches,
    regions: () => {
      const oninput = (/** @type {{ target: HTMLInputElement }} */ { target }) =>
        Object.assign(brush, { region: target.value.trim().replace(/[^\p{L}\p{N}_-]+/gu, "_"), erases: false });
      const known = (/** @type {string} */ region) =>
        swatch({ region }, h("span", { class: "swatch", "--colour": regionColour(sketch, region) }), region);
      return [
        h(
          "label",
          "setting",
          t("paint.region"),
          h("input", { value: brush.region, maxlength: 32, "data-key": "region", oninput }),
        ),
        swatches(Object.keys(sketch.regions).map(known), eraser()),
      ];
    },
  };
  /** @param {Layer} layer @param {number} index */
  const layerButton = (layer, index) =>
    h(
      "button",
      {
        "aria-pressed": layer === brush.layer,
        "data-key": `layer-${layer}`,
        onclick: () => choose({ layer, erases: false }),
      },
      t(`layer-${layer}`),
      h("kbd", {}, index + 1),
    );
  const hint =
    brush.layer === "edges" && (grid.isGraph || brush.joins) ? "paint.two-cells" : `layer-${brush.layer}.hint`;
  return [
    h("div", "layers", layersOf(painting, library).map(layerButton)),
    h("p", "muted", t(hint)),
    parts[brush.layer](),
  ];
}
