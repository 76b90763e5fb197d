// The game on the table: its last ruling, its board and its controls.
import { button, byId, fill, html, icon, redrawn, times } from "../core/dom.js";
import { board } from "./board.js";
import { GAMES } from "../games/games.js";
import { closeDialogs } from "../core/dialog.js";
import { moveRows, showAllMoves } from "./moves.js";
import { tap } from "./taps.js";

function play(move) {
  closeDialogs();
  tap("move", { move });
}

function ruled(game) {
  const { clause, event, reason } = game.ruling;
  const link = html("a", { href: `/rules/${game.game}#${clause}` }, `Rule\u00a0${clause}`);
  return [html("strong", {}, event), " ", html("span", {}, reason, " ", link)];
}

function dealt(game) {
  const link = html("a", { href: `/rules/${game.game}` }, "How to play");
  return [html("strong", {}, "Let's play!"), " ", html("span", {}, GAMES[game.game].dealing(game), " ", link)];
}

function finished(game) {
  return [
    html("div", { class: "stars" }, times(5, () => icon("star"))),
    html("strong", { class: "headline" }, game.outcome.headline),
    html("span", {}, game.outcome.reason),
    game.ruling && html("p", { class: "soft" }, ruled(game)),
    html(
      "div",
      { class: "row" },
      button("Rematch", () => tap("rematch"), { class: "primary big" }),
      button("New game", () => tap("resume", { id: null }), { class: "big" }),
    ),
  ];
}

const showBoard = redrawn(byId("playing"));

export function showMatch(game) {
  fill(byId("game-title"), game.title, " ", html("small", {}, game.mode_title));
  byId("undo").disabled = !game.can_undo;
  byId("redo").disabled = !game.can_redo;
  byId("export").href = `/api/games/${game.id}.jsonl`;
  byId("ruling").classList.toggle("finished", Boolean(game.outcome));
  fill(byId("ruling"), game.outcome ? finished(game) : game.ruling ? ruled(game) : dealt(game));
  fill(byId("notes"), game.notes.map((note) => html("li", {}, note)));
  showBoard(game.revision, () => board(game, play));
  fill(byId("recent"), moveRows(game.recent));
}

export function offerControls() {
  byId("undo").addEventListener("click", () => tap("undo"));
  byId("redo").addEventListener("click", () => tap("redo"));
  byId("put-away").addEventListener("click", () => tap("resume", { id: null }));
  byId("all-moves").addEventListener("click", showAllMoves);
}
