// When each hand landed on each card, how sure that is, and the gap between the first two.
import { html } from "../core/dom.js";

const MARGIN_MS = 120;

/** One line on who had a card. */
export function finding({ landings: [first], sure, gap_ms, gap_error_ms }) {
  if (gap_ms === null) return `Only ${first.player}`;
  const gap = `${Math.abs(gap_ms)}\u00a0±\u00a0${gap_error_ms}\u00a0ms`;
  if (!sure) return `Too close: ${gap} apart`;
  return gap_ms > 0 ? `${first.player} by ${gap}` : `${first.player} is underneath`;
}

/** Returns its element, and a function that moves its line to a time. */
export function timeline({ spots }) {
  const times = spots.flatMap(({ landings }) => landings.map(({ time_ms }) => time_ms));
  const start = Math.min(...times) - MARGIN_MS;
  const share = (ms) => `${(100 * ms) / (Math.max(...times) + MARGIN_MS - start)}%`;
  const landing = ({ player, colour, time_ms, error_ms }) =>
    html("li", { "--at": share(time_ms - start), "--error": share(error_ms), "--seat": colour }, html("i"), html("bdi", {}, player));
  const lane = ({ landings }, index) => html("ol", { "aria-label": `Landings on card ${index + 1}`, "data-card": index + 1 }, landings.map(landing));
  const element = html("div", { class: "timeline", hidden: !spots.length }, spots.map(lane));
  return [element, (ms) => element.style.setProperty("--now", share(ms - start))];
}
