// The row over the picture: each side's score with a way to put it right, and Undo.
import { byId, html, isolated } from "../core/dom.js";
import { renderer } from "../core/redraw.js";
import { GAMES } from "../games/games.js";
import { membersOf } from "../play/board.js";
import { undoAndStopButtons } from "../play/buttons.js";
import { playerBadge } from "../play/roster.js";
import { playMove } from "../play/taps.js";
import { adjustButtons } from "./adjusting.js";
import { tallyTiles } from "./tally.js";

const renderScores = renderer(byId("scores"));
const renderButtons = renderer(byId("undo"));

/** A side has the colour that its first player has in the picture. */
function scoreTile(game, side, adjustments) {
  const seat = Math.max(game.players.indexOf(membersOf(game, side)[0]), 0);
  const isLit = (game.outcome?.winners ?? game.turn).includes(side);
  const play = (move) => playMove(move, { repeats: adjustments.repeats, anyOrder: adjustments.repeats });
  return html(
    "li",
    { class: `seat-${seat}`, "aria-current": isLit && "true" },
    playerBadge(side, seat),
    isolated(side),
    html("strong", {}, game.scores[side]),
    adjustments && adjustButtons(side, adjustments, play),
  );
}

export function showScores({ referee, game: onTable }) {
  const game = ["game", "seating"].includes(referee?.mode) ? referee.game : null;
  const isOwn = Boolean(game) && game.id === onTable?.id;
  byId("scores").hidden = !(game || referee?.races?.tally.length);
  byId("undo").hidden = !isOwn;
  if (referee?.races) renderScores(referee.races.tally, () => tallyTiles(referee.races));
  if (!game) return;
  const canAdjust = isOwn && referee.mode === "game" && !game.outcome;
  const adjustments = game.sides.map((side) => canAdjust && GAMES[game.game].adjustments?.(game, side));
  renderScores([game.players, game.scores, game.turn, game.outcome, adjustments], () =>
    game.sides.map((side, index) => scoreTile(game, side, adjustments[index])),
  );
  renderButtons([game.can_undo, game.can_redo, game.outcome], () => undoAndStopButtons(game));
}
