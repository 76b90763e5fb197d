// The game on the table: its last ruling, its board and its controls.
import { button, byId, fill, html, icon, times } from "../dom.js";
import { board, panels } from "./board.js";
import { closeDialogs } from "./dialog.js";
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
  return [html("strong", {}, "Let's play!"), " ", html("span", {}, panels.get(game.game).dealing(game), " ", link)];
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

const nameOf = (element) => element?.getAttribute("aria-label") ?? element?.textContent;

export function showMatch(game) {
  const focused = byId("playing").contains(document.activeElement) && nameOf(document.activeElement);
  fill(byId("game-title"), game.title, " ", html("small", {}, game.mode_title));
  byId("undo").disabled = !game.can_undo;
  byId("redo").disabled = !game.can_redo;
  byId("export").href = `/api/games/${game.id}.jsonl`;
  byId("ruling").classList.toggle("finished", Boolean(game.outcome));
  fill(byId("ruling"), game.outcome ? finished(game) : game.ruling ? ruled(game) : dealt(game));
  fill(byId("notes"), game.notes.map((note) => html("li", {}, note)));
  fill(byId("playing"), board(game, play));
  fill(byId("recent"), moveRows(game.recent));
  if (focused) {
    const buttons = [...byId("playing").querySelectorAll("button:enabled")];
    (buttons.find((each) => nameOf(each) === focused) ?? buttons[0])?.focus({ preventScroll: true });
  }
}

export function offerControls() {
  byId("undo").addEventListener("click", () => tap("undo"));
  byId("redo").addEventListener("click", () => tap("redo"));
  byId("put-away").addEventListener("click", () => tap("resume", { id: null }));
  byId("all-moves").addEventListener("click", showAllMoves);
}
