// The games that were put away unfinished.
import { button, byId, fill, html } from "../core/dom.js";
import { _, listed } from "../core/i18n.js";
import { formatDateAndTime } from "../core/time.js";
import { tap } from "./taps.js";

const MOST_LISTED = 3;

function row({ id, title, players, started }) {
  const words = html(
    "div",
    {},
    html("h3", {}, title),
    html("small", {}, `${listed(players)} · ${formatDateAndTime(started)}`),
  );
  const resume = button(_("Carry on"), () => tap("resume", { id }, { slow: true }));
  return html("li", { class: "panel" }, words, resume);
}

export function showUnfinished(games) {
  const unfinished = games.filter(({ outcome }) => !outcome).slice(0, MOST_LISTED);
  byId("unfinished").hidden = !unfinished.length;
  fill(byId("stored"), unfinished.map(row));
}
