// The ways that pieces look, by the names that the server gives them.

/** @import { Layout } from "./layout.js" */

/** Clockwise from east. */
const COMPASS = ["east", "southeast", "south", "southwest", "west", "northwest", "north", "northeast"];

/** The angle of a way of the compass on the board's plan. @param {Layout} layout @param {string} name */
function angleOf(layout, name) {
  const angle = COMPASS.indexOf(name) * 45;
  const start = layout.board.topology.endsWith("-q") ? 30 : 0;
  return ((layout.isHex ? start + 60 * Math.round((angle - start) / 60) : angle) * Math.PI) / 180;
}

/** One unit of the way that a piece looks, as it lies on the screen. @param {Layout} layout @param {PieceView} piece */
export function headingOf(layout, { facing, cells }) {
  if (facing === null) return undefined;
  const [, way, other] = facing.match(/^(toward|from) (.*)/) ?? [];
  const angle = way ? bearing(layout, cells[0], other) + (way === "from" ? Math.PI : 0) : angleOf(layout, facing);
  return layout.project({ x: Math.cos(angle), y: Math.sin(angle) });
}

/** @param {Layout} layout @param {string} from @param {string} to */
function bearing({ plan }, from, to) {
  const [start, end] = [plan.centre(from), plan.centre(to)];
  return Math.atan2(end.y - start.y, end.x - start.x);
}

/** The facing of a piece that turns from one cell to another. @param {Layout} layout @param {string} from @param {string} to */
export function facingToward(layout, from, to) {
  const { topology } = layout.board;
  if (layout.isGraph) return `toward ${to}`;
  const lacks = (/** @type {number} */ index) =>
    layout.isHex ? index % 4 === (topology.endsWith("-q") ? 0 : 2) : topology === "square4" && index % 2 === 1;
  const closeness = (/** @type {string} */ name) => Math.cos(angleOf(layout, name) - bearing(layout, from, to));
  return COMPASS.filter((_, index) => !lacks(index)).reduce((a, b) => (closeness(b) > closeness(a) ? b : a));
}
