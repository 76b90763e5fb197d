// The circle of who takes whom. The last of the cast stands in the middle, and takes them all.
import { svg } from "../../core/dom.js";

const PLACES = [[0, -68], [72, 58], [-72, 58], [0, 12]];
const ARROWS = [[0, 1], [1, 2], [2, 0], [3, 0], [3, 1], [3, 2]];
const RADIUS = 25;

/** With two `lit`, the arrow between them is lit too. */
export function circle(cast, lit) {
  const shade = (...members) => (lit.length ? (members.every((each) => lit.includes(cast[each].role)) ? "lit" : "dim") : "");
  const arrow = ([from, to]) => {
    const [[x, y], [toX, toY]] = [PLACES[from], PLACES[to]];
    const [length, turn] = [Math.hypot(toX - x, toY - y) - RADIUS - 4, (Math.atan2(toY - y, toX - x) * 180) / Math.PI];
    const aside = from < 3 ? -12 : 0;
    return svg("path", { class: shade(from, to), transform: `translate(${x} ${y}) rotate(${turn})`, d: `M${RADIUS + 3} ${aside}H${length}m-8 -6l8 6l-8 6` });
  };
  const member = ({ picture }, index) =>
    svg("image", { class: shade(index), href: picture, x: PLACES[index][0] - RADIUS, y: PLACES[index][1] - RADIUS, width: 2 * RADIUS, height: 2 * RADIUS, preserveAspectRatio: "xMidYMax slice" });
  const words = ARROWS.map(([from, to]) => `${cast[from].name} takes ${cast[to].name}.`).join(" ");
  return svg("svg", { class: "circle", viewBox: "-104 -98 208 188", role: "img", "aria-label": words }, ...ARROWS.map(arrow), ...cast.map(member));
}
