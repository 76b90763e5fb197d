// Rainbow Rummy by camera: the card to beat, the four calls, and each player's rainbows.
import { html, isolated } from "../../core/dom.js";
import { callButtons, verdictButtons } from "./calls.js";
import { toBeat } from "./colours.js";
import { rainbows } from "./rainbows.js";

export const tableControls = ({ game }, { play }) =>
  !game.outcome && [toBeat(game.table), callButtons(game, play), game.table.shown && verdictButtons(play)];

/** Returns what goes under the picture. */
export const holdings = (game) =>
  game.sides.map((side) =>
    html("section", { "aria-label": side }, html("h3", {}, isolated(side)), rainbows(game, side)),
  );
