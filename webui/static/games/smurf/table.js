// The Smurf card game on the Table page: the last two cards, and the battle.
import { answers, button, counted, html, icon } from "../../core/dom.js";
import { SYMBOLS } from "./game.js";

export function controls({ game: { table, outcome, ruling, sides }, names: { hand } }, play) {
  const turned = (name, index) =>
    html("figure", { class: `character ${SYMBOLS[hand.cards[index]]}` }, icon(SYMBOLS[hand.cards[index]]), html("strong", {}, table.cast[hand.cards[index]]), html("bdi", {}, name));
  return [
    table.battle && html("p", { class: "battle" }, `Battle for ${counted(table.at_stake, "card")}!`),
    hand && ruling && html("div", { class: "duel" }, hand.players.map(turned)),
    !outcome && answers(sides.length > 2 && button("Next two players", () => play({ kind: "skip" })), button("Stop and count", () => play({ kind: "stop" }))),
  ];
}
