// The History page: past games, and who has won how often.
import { showTrouble } from "../core/alerts.js";
import { initUndoBar } from "../core/deleting.js";
import { button, byId, fill, html, isHost, setText } from "../core/dom.js";
import { _, ngettext, sentences } from "../core/i18n.js";
import { request } from "../core/requests.js";
import { onFileChosen, upload } from "../core/uploads.js";
import { withGames } from "../games/games.js";
import { emblem } from "../play/board.js";
import { initReplayKeys } from "../replay/keys.js";
import { describeGame, headlineOf, scoreChips, showPastGame } from "./past-game.js";
import { showStandings } from "./standings.js";
import { storageWords } from "./storage.js";

let mostListed = 12;

function gameRow(game) {
  const { title, outcome } = game;
  const label = outcome
    ? _("Open: {title}, {result}", { title, result: outcome.headline })
    : _("Open: {title}, not finished", { title });
  const heading = html("div", {}, html("h3", {}, headlineOf(game)), html("small", {}, describeGame(game)));
  const open = button(_("Open"), () => showPastGame(game.id, show), { "aria-label": label });
  return html(
    "li",
    { class: "panel" },
    emblem(game.game),
    html("div", { class: "stack" }, heading, scoreChips(game)),
    open,
  );
}

async function show() {
  const [{ games, error }, wins, storage] = await Promise.all([
    request("/api/games"),
    request("/api/wins"),
    request("/api/storage"),
  ]);
  showTrouble(error);
  if (error) return;
  byId("none").hidden = games.length > 0;
  byId("past").hidden = !games.length;
  byId("export-all").hidden = !games.length;
  byId("more-games").hidden = games.length <= mostListed;
  fill(byId("stored"), games.slice(0, mostListed).map(gameRow));
  showStandings(wins, show);
  setText(byId("storage"), games.length && !storage.error ? storageWords(storage) : "");
}

function importWords({ games, refused }) {
  const added = games.filter((game) => game.new).length;
  const known = games.length - added;
  if (games.length + refused.length === 1) return added ? _("The game was imported.") : _("That game is here already.");
  return sentences(
    added && ngettext("{count} game was imported.", "{count} games were imported.", added),
    known && ngettext("{count} game is here already.", "{count} games are here already.", known),
    ...refused,
  );
}

async function importGame(file) {
  const answer = await upload("/api/games", byId("game"), file);
  setText(byId("note"), answer.error ? "" : importWords(answer));
  show();
}

byId("more-games").addEventListener("click", () => {
  mostListed *= 3;
  show();
});
initReplayKeys();
withGames({ scripts: ["game"] }, () => {
  if (isHost) {
    byId("import").addEventListener("click", () => byId("game").click());
    onFileChosen(byId("game"), importGame);
  }
  initUndoBar(show);
  show();
});
