// The charts of a child's progress, each one figure week by week. A week with no answers leaves a gap.
import { html, svg } from "../core/dom.js";
import { _ } from "../core/i18n.js";
import { formatDay } from "../core/time.js";

const WIDTH = 320;
const HEIGHT = 130;
const MARGIN = 26;
const MOST_LABELS = 6; // with more points, every other one is labelled
const CHARTS = [
  {
    field: "right_percent",
    top: 100,
    format: (number) => _("{number}%", { number }),
    title: _("Right answers"),
    note: _("Of those that were not given away. The drills keep this near 80%, so a flat line is as it should be."),
  },
  {
    field: "given_away",
    format: String,
    title: _("Answers given away"),
    note: _("How often the light bulb showed the answer. That earns no star."),
  },
  {
    field: "median_s",
    format: (seconds) => _("{seconds} s", { seconds }),
    title: _("Reaction time"),
    note: _("The middle time of right answers without a hint. Harder questions take longer."),
  },
  {
    field: "level",
    top: 10,
    format: String,
    title: _("Level"),
    note: _("How hard the questions were, from 1 to 10. It shows skill at these drills, and nothing more."),
  },
];

const dayOf = ({ monday }) => formatDay(`${monday}T12:00`);

function chart({ field, top, format, title, note }, weeks) {
  const most = top ?? Math.max(...weeks.map((week) => week[field] ?? 0), 1) * 1.1;
  const x = (index) => MARGIN + (WIDTH - 2 * MARGIN) * (weeks.length > 1 ? index / (weeks.length - 1) : 0.5);
  const y = (value) => MARGIN + HEIGHT * (1 - value / most);
  const points = weeks
    .map((week, index) => ({ week, index, value: week[field] }))
    .filter(({ value }) => value !== null);
  const line = points
    .map(({ index, value }, place) => `${points[place - 1]?.index === index - 1 ? "L" : "M"}${x(index)} ${y(value)}`)
    .join("");
  const labelled = points.filter(
    (_point, place) => points.length <= MOST_LABELS || (points.length - 1 - place) % 2 === 0,
  );
  const figures = points
    .map(({ week, value }) => _("{figure} from {day}", { figure: format(value), day: dayOf(week) }))
    .join(", ");
  const label = figures ? _("{title}: {figures}", { title, figures }) : _("{title}: none yet", { title });
  const picture = svg(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT + 2 * MARGIN}`, role: "img", "aria-label": label },
    svg("path", { class: "axis", d: `M0 ${y(0)}H${WIDTH}` }),
    svg("path", { d: line }),
    points.map(({ index, value }) => svg("circle", { cx: x(index), cy: y(value), r: 4.5 })),
    labelled.map(({ index, value }) => svg("text", { x: x(index), y: y(value) - 10 }, format(value))),
    [...new Set([0, weeks.length - 1])].map((index) =>
      svg("text", { class: "day", x: x(index), y: y(0) + 19 }, dayOf(weeks[index])),
    ),
  );
  return html(
    "section",
    { class: "panel", "aria-label": title },
    html("h3", {}, title),
    picture,
    html("p", { class: "aside" }, note),
  );
}

export const charts = (weeks) =>
  html(
    "div",
    { class: "charts" },
    CHARTS.map((each) => chart(each, weeks)),
  );
