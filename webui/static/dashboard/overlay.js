// Outlines, links and badges over the picture, in the picture's own pixels.
import { badge, byId, sides, svg } from "../core/dom.js";

/** A line with a dark halo, to show on any table. */
function line(tag, points, classes, mark) {
  const attributes = { points: points.join(" ") };
  const element = svg("g", { class: classes }, svg(tag, { ...attributes, class: "halo" }), svg(tag, attributes));
  if (mark) element.style.setProperty("--mark", mark.colour);
  return element;
}

/** The top corner: a badge there hides little of the design. */
function anchor({ corners }) {
  const height = ([x, y]) => y + x / 4;
  return corners.reduce((best, corner) => (height(corner) < height(best) ? corner : best));
}

export function drawOverlay({ width, height, cards, groups, marks, maybe, referee }) {
  const widths = cards.map((card) => Math.min(...sides(card))).sort((a, b) => a - b);
  const span = Math.max(width, height);
  const unit = Math.min(Math.max(widths[widths.length >> 1] ?? 0, span / 28), span / 9);
  const anchors = new Map(cards.map((card) => [card.id, anchor(card)]));
  const markOf = new Map(groups.flatMap((group, index) => group.map((id) => [id, marks[index]])));
  const undecided = new Set(maybe.flat());
  const link = (ids, classes, mark) => line("polyline", ids.map((id) => anchors.get(id)), classes, mark);
  const outline = ({ id, corners, unsure }) =>
    line("polygon", corners, `card ${markOf.has(id) ? "matched" : ""} ${unsure ? "unsure" : ""}`, markOf.get(id));

  const quiet = referee?.mode === "slaps" || referee?.panel;
  const overlay = byId("overlay");
  overlay.setAttribute("viewBox", `-0.5 -0.5 ${width} ${height}`);
  overlay.style.setProperty("--unit", unit);
  overlay.toggleAttribute("hidden", Boolean(referee?.names));
  overlay.replaceChildren(
    ...maybe.map((pair) => link(pair, "link unsure")),
    ...groups.map((group, index) => link(group, "link", marks[index])),
    ...cards.filter(({ id, unsure }) => !quiet || unsure || markOf.has(id)).map(outline),
    ...cards
      .filter(({ id, unsure }) => markOf.has(id) || unsure || undecided.has(id))
      .map(({ id }) => badge(markOf.get(id), `translate(${anchors.get(id)}) scale(${unit * 0.16})`)),
  );
}
