// A game at one moment: what to do next, a card for each side's score, and the game's own buttons.
import { counted, html, icon } from "../core/dom.js";
import { GAMES } from "../games/games.js";

const SEAT_SYMBOLS = ["star", "heart", "moon", "bolt", "flower", "diamond"];

export const emblem = (game) => html("span", { class: `look ${game}` }, (GAMES[game]?.look ?? ["star"]).map(icon));
/** The players behind a name in the scores. */
export const membersOf = (game, side) => game.table.members?.[side] ?? [side];

export const seatBadge = (index) => html("span", { class: `seat-badge seat-${index}` }, icon(SEAT_SYMBOLS[index]));

function seat(game, side, index, play) {
  const [score, won, turn] = [game.scores[side], game.outcome?.winners.includes(side), game.turn.includes(side)];
  return html(
    "section",
    { class: `seat seat-${index} ${turn ? "turn" : ""} ${won ? "winner" : ""}`, "aria-label": side },
    (won || turn) && html("span", { class: "flag" }, won ? "Winner" : "Your turn"),
    html("h3", {}, seatBadge(index), html("bdi", {}, side)),
    html("p", { class: "score" }, html("strong", {}, score), counted(score, game.scored_in).replace(/^\d+/, "")),
    GAMES[game.game].seat?.(game, side, play),
  );
}

/** `play` takes a move. */
export function board(game, play) {
  const { panel } = GAMES[game.game];
  const seats = html("div", { class: "seats" }, game.sides.map((side, index) => seat(game, side, index, play)));
  const acting = !game.outcome && html("div", { class: "panel" }, html("p", { class: "prompt" }, game.prompt), panel(game, play));
  return html("div", { class: `board ${game.game}` }, acting, seats);
}
