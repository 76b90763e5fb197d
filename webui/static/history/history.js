// The History page: past games, and who has won how often.
import { offerUndo } from "../core/deleting.js";
import { button, byId, counted, fill, html, icon, setText, showTrouble, times } from "../core/dom.js";
import { emblem } from "../play/board.js";
import { offerKeys } from "../replay/replay.js";
import { quietly, upload } from "../core/requests.js";
import { storageWords } from "./storage.js";
import { heading, openGame, scoreChips } from "./past-game.js";

const AT_ONCE = 12;
const MOST_STARS = 12;
const titles = new Map(JSON.parse(document.querySelector("main").dataset.catalogue).map(({ name, title }) => [name, title]));
let listed = AT_ONCE;

function gameRow(game) {
  const open = button("Open", () => openGame(game.id, show), { "aria-label": `Open: ${game.title}, ${game.outcome?.headline ?? "not finished"}` });
  return html("li", { class: "panel" }, emblem(game.game), html("div", { class: "stack" }, heading(game), scoreChips(game)), open);
}

function winRow({ player, played, wins, by_game }) {
  const where = Object.entries(by_game).map(([game, count]) => `${titles.get(game) ?? game} ${count}`);
  return html(
    "li",
    { class: "panel" },
    html("h3", {}, html("bdi", {}, player)),
    html("p", {}, html("strong", {}, wins), ` ${wins === 1 ? "win" : "wins"}`),
    wins > 0 && html("span", { class: "won" }, times(Math.min(wins, MOST_STARS), () => icon("star"))),
    html("small", {}, [counted(played, "game"), ...where].join(" · ")),
  );
}

async function show() {
  const [{ games, error }, { players = [] }, storage] = await Promise.all(["games", "wins", "storage"].map((path) => quietly(`/api/${path}`)));
  showTrouble(error);
  if (error) return;
  byId("none").hidden = games.length > 0;
  byId("past").hidden = byId("export-all").hidden = !games.length;
  byId("more-games").hidden = games.length <= listed;
  fill(byId("stored"), games.slice(0, listed).map(gameRow));
  fill(byId("wins"), players.length ? players.map(winRow) : html("li", { class: "soft" }, "Finish a game, and its winner is counted here."));
  setText(byId("storage"), games.length && !storage.error ? storageWords(storage) : "");
}

byId("more-games").addEventListener("click", () => {
  listed *= 3;
  show();
});
byId("import")?.addEventListener("click", () => byId("game").click());
byId("game")?.addEventListener("change", async ({ target }) => {
  const answer = await upload("/api/games", target, target.files[0]);
  target.value = "";
  setText(byId("note"), answer?.id ? (answer.new ? "The game was imported." : "That game is here already.") : "");
  show();
});
offerKeys("input, select");
offerUndo(show);
show();
