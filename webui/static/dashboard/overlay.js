// Outlines, links and badges over the picture, in the picture's own pixels.
import { byId, fill, svg } from "../core/dom.js";
import { cardWidth, clamp, fitToPicture } from "../core/geometry.js";
import { badge } from "../core/icons.js";
import { changeDetector } from "../core/redraw.js";

const MOST_JOINED = 6; // groups. The lines of more hide the cards, and cannot be followed
const hasChanged = changeDetector();

/** A line with a dark halo, to show on any table. */
function line(tag, corners, classes, mark) {
  const points = corners.join(" ");
  return svg(
    "g",
    { class: classes, "--mark": mark?.colour },
    svg(tag, { points, class: "halo" }),
    svg(tag, { points }),
  );
}

/** Returns the top corner: a badge there hides little of the design. */
function anchor({ corners }) {
  const depth = ([x, y]) => y + x / 4;
  return corners.reduce((best, corner) => (depth(corner) < depth(best) ? corner : best));
}

/** Returns the median card's width, within what makes lines neither faint nor clumsy. */
function unitPx({ width, height, cards }) {
  const widths = cards.map(cardWidth).sort((a, b) => a - b);
  const span = Math.max(width, height);
  return clamp(widths[widths.length >> 1] ?? 0, span / 28, span / 9);
}

export function drawOverlay(state) {
  const { source, cards, groups, marks, maybe, referee } = state;
  const onlyMarked = referee?.mode === "slaps" || Boolean(referee?.panel);
  if (!hasChanged([source.token, cards, groups, maybe, onlyMarked, !referee?.names])) return;
  const unit = unitPx(state);
  const anchors = new Map(cards.map((card) => [card.id, anchor(card)]));
  const markOf = new Map(groups.flatMap((group, index) => group.map((id) => [id, marks[index]])));
  const undecided = new Set(maybe.flat());
  const isMarked = ({ id, unsure }) => markOf.has(id) || unsure;
  const link = (ids, classes, mark) =>
    line(
      "polyline",
      ids.map((id) => anchors.get(id)),
      classes,
      mark,
    );
  const outline = ({ id, corners, unsure }) =>
    line("polygon", corners, `card ${markOf.has(id) ? "matched" : ""} ${unsure ? "unsure" : ""}`, markOf.get(id));
  const cornerBadge = ({ id }) =>
    badge(markOf.get(id) ?? { text: "?" }, `translate(${anchors.get(id)}) scale(${unit * 0.16})`);

  const overlay = byId("overlay");
  fitToPicture(overlay, state);
  overlay.style.setProperty("--unit", unit);
  overlay.toggleAttribute("hidden", Boolean(referee?.names));
  fill(
    overlay,
    maybe.map((pair) => link(pair, "link unsure")),
    groups.length <= MOST_JOINED && groups.map((group, index) => link(group, "link", marks[index])),
    cards.filter((card) => !onlyMarked || isMarked(card)).map(outline),
    cards.filter((card) => isMarked(card) || undecided.has(card.id)).map(cornerBadge),
  );
}
