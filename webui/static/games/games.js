// Each game's module exports:
//   `look`: its emblem's symbols; `dealing(game)`: how to begin
//   `seat(game, side, play)` and `panel(game, play)`: its part of the Play page
//   `remote(game, play, mine)`: a player's buttons while the camera follows the game; `mine` is whether it is their turn
//   `voices`: ways to speak, each a label and what to say of a ruling; `routine`: the kinds of move that are no news
import * as illusion from "./illusion/game.js";
import * as rainbowRummy from "./rainbow-rummy/game.js";
import * as smurf from "./smurf/game.js";
import * as twinIt from "./twin-it/game.js";

export const GAMES = { "twin-it": twinIt, illusion, "rainbow-rummy": rainbowRummy, smurf };
