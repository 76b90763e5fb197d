// Rainbow Rummy on the Table page: the four calls, and each player's rainbows.
import { html } from "../dom.js";
import { calls, seat, verdict } from "../play/games/rainbow-rummy.js";

export const voices = [
  ["Say every card", ({ event }) => event],
  ["Say only the win", (_, outcome) => outcome?.reason],
  ["Do not speak", () => null],
];

export function controls({ game }, play) {
  const held = (side) => html("section", { class: "held", "aria-label": side }, html("h3", {}, html("bdi", {}, side)), seat(game, side));
  return [!game.outcome && [calls(game, play), verdict(game, play)], game.sides.map(held)];
}
