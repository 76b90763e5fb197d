// The games that were put away unfinished.
import { button, byId, fill, html } from "../core/dom.js";
import { ask } from "../core/requests.js";
import { fillSetup } from "./setup.js";
import { tap } from "./taps.js";

const MOST = 4;
const DATE = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
const NAMES = new Intl.ListFormat("en-GB");

function row(game) {
  const words = html("div", {}, html("h3", {}, game.title), html("small", {}, `${NAMES.format(game.players)} · ${DATE.format(new Date(game.started))}`));
  return html("li", { class: "panel" }, words, button("Carry on", () => tap("resume", { id: game.id })));
}

export async function showShelf() {
  if (!byId("trouble").hidden) return;
  const games = ((await ask("/api/games")).games ?? []).filter(({ known }) => known !== false);
  const unfinished = games.filter(({ outcome }) => !outcome).slice(0, MOST);
  fill(byId("stored"), unfinished.length ? unfinished.map(row) : html("li", { class: "soft" }, "A game that you put away waits here. Every move is saved as you play."));
  if (games.length) fillSetup(games[0], { gently: true });
}
