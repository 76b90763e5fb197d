// Rainbow Rummy on the Table page: the four calls, and each player's rainbows.
import { html } from "../../core/dom.js";
import { calls, seat, verdict } from "./game.js";

export const controls = ({ game }, play) => !game.outcome && [calls(game, play), verdict(game, play)];

export const holdings = (game) => game.sides.map((side) => html("section", { "aria-label": side }, html("h3", {}, html("bdi", {}, side)), seat(game, side)));
