// The game on the table: its last ruling, its board and its controls.
import { byId, fill, html, listItems, times } from "../core/dom.js";
import { _ } from "../core/i18n.js";
import { icon } from "../core/icons.js";
import { renderer } from "../core/redraw.js";
import { GAMES } from "../games/games.js";
import { board } from "./board.js";
import { playAgainButtons, undoAndStopButtons } from "./buttons.js";
import { moveRows } from "./moves.js";
import { playMove } from "./taps.js";

const renderBoard = renderer(byId("playing"));
const renderButtons = renderer(byId("undo"));

const withLink = (headline, words, link) => [html("strong", {}, headline), " ", html("span", {}, words, " ", link)];

function lastRuling(game) {
  const { clause, event, reason } = game.ruling;
  return withLink(
    event,
    reason,
    html("a", { href: `/rules/${game.game}#${clause}` }, _("Rule\u00a0{clause}", { clause })),
  );
}

const howToDeal = (game) =>
  withLink(
    _("Let's play!"),
    GAMES[game.game].dealing(game),
    html("a", { href: `/rules/${game.game}` }, _("How to play")),
  );

function result(game) {
  const stars = times(5, () => icon("star"));
  return [
    game.outcome.winners.length > 0 && html("div", { class: "stars" }, stars),
    html("strong", { class: "headline" }, game.outcome.headline),
    html("span", {}, game.outcome.reason),
    game.ruling && html("p", { class: "soft" }, lastRuling(game)),
    playAgainButtons(game),
  ];
}

export function showCurrentGame(game) {
  fill(byId("game-title"), game.title, " ", html("small", {}, game.mode_title));
  renderButtons([game.can_undo, game.can_redo, game.outcome], () => undoAndStopButtons(game));
  byId("ruling").classList.toggle("finished", Boolean(game.outcome));
  fill(byId("ruling"), game.outcome ? result(game) : game.ruling ? lastRuling(game) : howToDeal(game));
  fill(byId("notes"), listItems(game.notes));
  renderBoard([game.revision, game.picks], () => board(game, playMove));
  fill(byId("recent"), moveRows(game.recent));
}
