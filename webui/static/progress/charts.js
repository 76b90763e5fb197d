// One figure, week by week. A week with no answers leaves a gap.
import { html, svg } from "../core/dom.js";

const [WIDTH, HEIGHT, RIM] = [320, 130, 26];
const DAY = new Intl.DateTimeFormat(undefined, { day: "numeric", month: "short" });

export function chart({ field, title, unit, top, note }, weeks) {
  const most = top ?? Math.max(...weeks.map((week) => week[field] ?? 0), 1) * 1.1;
  const day = ({ monday }) => DAY.format(new Date(`${monday}T12:00`));
  const x = (index) => RIM + (WIDTH - 2 * RIM) * (weeks.length > 1 ? index / (weeks.length - 1) : 0.5);
  const y = (value) => RIM + HEIGHT * (1 - value / most);
  const known = weeks.flatMap((week, index) => (week[field] === null ? [] : [{ week, index, value: week[field] }]));
  const line = known.map(({ index, value }, place) => `${known[place - 1]?.index === index - 1 ? "L" : "M"}${x(index)} ${y(value)}`).join("");
  const labelled = (place) => known.length <= 6 || (known.length - 1 - place) % 2 === 0;
  const picture = svg(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT + 2 * RIM}`, role: "img", "aria-label": `${title}: ${known.map(({ week, value }) => `${value}${unit} from ${day(week)}`).join(", ") || "none yet"}` },
    svg("path", { class: "axis", d: `M0 ${y(0)}H${WIDTH}` }),
    svg("path", { d: line }),
    ...known.map(({ index, value }) => svg("circle", { cx: x(index), cy: y(value), r: 4.5 })),
    ...known.filter((_, place) => labelled(place)).map(({ index, value }) => svg("text", { x: x(index), y: y(value) - 10 }, `${value}${unit}`)),
    ...[...new Set([0, weeks.length - 1])].map((index) => svg("text", { class: "day", x: x(index), y: y(0) + 19 }, day(weeks[index]))),
  );
  return html("section", { class: "panel", "aria-label": title }, html("h3", {}, title), picture, html("p", { class: "aside" }, note));
}
