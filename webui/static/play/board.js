// A game at one moment: what to do next, a card for each side's score, and the game's own buttons.
import { html, isolated } from "../core/dom.js";
import { _, shownName } from "../core/i18n.js";
import { icon } from "../core/icons.js";
import { GAMES } from "../games/games.js";
import { playerBadge } from "./roster.js";

/** A stored game may be one that this tableref does not know. */
export const emblem = (name) => html("span", { class: `emblem ${name}` }, (GAMES[name]?.emblem ?? ["star"]).map(icon));

/** Returns the players behind a name in the scores. */
export const membersOf = (game, side) => game.table.members?.[side] ?? [side];

function seatCard(game, side, index, play) {
  const { scoreWords, seat } = GAMES[game.game];
  const score = game.scores[side];
  const hasWon = game.outcome?.winners.includes(side);
  const hasTurn = game.turn.includes(side);
  return html(
    "section",
    { class: `seat seat-${index} ${hasTurn ? "turn" : ""} ${hasWon ? "winner" : ""}`, "aria-label": shownName(side) },
    (hasWon || hasTurn) && html("span", { class: "flag" }, hasWon ? _("Winner") : _("Your turn")),
    html("h3", {}, playerBadge(side, index), isolated(side)),
    html("p", { class: "score" }, scoreWords(game, score, { count: html("strong", {}, score) })),
    seat(game, side, play),
  );
}

/** `play` takes a move, and any options of `tap`. */
export function board(game, play) {
  const seats = game.sides.map((side, index) => seatCard(game, side, index, play));
  const panel =
    !game.outcome &&
    html("div", { class: "panel" }, html("p", { class: "prompt" }, game.prompt), GAMES[game.game].panel(game, play));
  return html("div", { class: `board ${game.game}` }, panel, html("div", { class: "seats" }, seats));
}
