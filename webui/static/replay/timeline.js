// When each hand landed on each card, how sure that is, and the gap between the first two.
import { html, isolated } from "../core/dom.js";
import { percent } from "../core/geometry.js";
import { _ } from "../core/i18n.js";

const MARGIN_MS = 120;

/** Says whether two players raced there in a film whose speed is not known. */
export const isUntimed = ({ landings, gap_ms }) =>
  gap_ms === null && landings.some(({ player }) => player !== landings[0].player);

/** Returns one line on who had a card. */
export function describeSpot(spot) {
  const { landings, sure, gap_ms, gap_error_ms } = spot;
  const [{ player }] = landings;
  if (isUntimed(spot)) return sure ? _("{player} was first", { player }) : _("Too close");
  if (gap_ms === null) return _("Only {player}", { player });
  const gap = _("{gap}\u00a0±\u00a0{error}\u00a0ms", { gap: Math.abs(gap_ms), error: gap_error_ms });
  if (!sure) return _("Too close: {gap} apart", { gap });
  return gap_ms > 0 ? _("{player} by {gap}", { player, gap }) : _("{player} is underneath", { player });
}

/** Returns its `element`, and `moveTo`, which puts its line at a time. */
export function makeTimeline({ spots }) {
  const timesMs = spots.flatMap(({ landings }) => landings.map(({ time_ms }) => time_ms));
  const startMs = Math.min(...timesMs) - MARGIN_MS;
  const width = (ms) => percent(ms / (Math.max(...timesMs) + MARGIN_MS - startMs));
  const landing = ({ player, colour, time_ms, error_ms }) =>
    html(
      "li",
      { "--at": width(time_ms - startMs), "--error": width(error_ms), "--seat": colour },
      html("i"),
      isolated(player),
    );
  const lane = ({ landings }, index) =>
    html(
      "ol",
      { "aria-label": _("Landings on card {number}", { number: index + 1 }), "data-card": index + 1 },
      landings.map(landing),
    );
  const element = html("div", { class: "timeline", hidden: !spots.length }, spots.map(lane));
  return { element, moveTo: (ms) => element.style.setProperty("--now", width(ms - startMs)) };
}
