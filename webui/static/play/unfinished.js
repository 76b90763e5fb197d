// The games that were put away unfinished.
import { button, byId, fill, html } from "../core/dom.js";
import { _, listed } from "../core/i18n.js";
import { load } from "../core/requests.js";
import { formatDateAndTime } from "../core/time.js";
import { suggestSetup } from "./setup.js";
import { tap } from "./taps.js";

const MOST_LISTED = 4;

function row({ id, title, players, started }) {
  const words = html(
    "div",
    {},
    html("h3", {}, title),
    html("small", {}, `${listed(players, "en-GB")} · ${formatDateAndTime(started)}`),
  );
  const resume = button(_("Carry on"), () => tap("resume", { id }, { slow: true }));
  return html("li", { class: "panel" }, words, resume);
}

export async function showUnfinished() {
  const { games = [] } = await load("/api/games");
  const playable = games.filter(({ known }) => known !== false);
  const unfinished = playable.filter(({ outcome }) => !outcome).slice(0, MOST_LISTED);
  const none = html(
    "li",
    { class: "soft" },
    _("A game that you put away waits here. Every move is saved as you play."),
  );
  fill(byId("stored"), unfinished.length ? unfinished.map(row) : none);
  if (playable.length) suggestSetup(playable[0]);
}
