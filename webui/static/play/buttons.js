// The buttons that every screen has for the game on the table.
import { chooseMove, closeDialogs } from "../core/dialog.js";
import { button } from "../core/dom.js";
import { _ } from "../core/i18n.js";
import { GAMES } from "../games/games.js";
import { tap } from "./taps.js";

export const undoButtons = ({ can_undo, can_redo }) => [
  button(_("Undo"), () => tap("undo"), { disabled: !can_undo }),
  button(_("Redo"), () => tap("redo"), { disabled: !can_redo }),
];

/** It asks first, in a game that has a handicap to offer. */
export function rematchButton(game, classes) {
  const choices = GAMES[game.game].rematches?.(game) ?? [];
  const start = (handicap) => {
    closeDialogs();
    tap("rematch", { handicap });
  };
  const ask = () => (choices.length > 1 ? chooseMove(_("Rematch"), choices, start) : start("same"));
  return button(_("Rematch"), ask, { class: classes });
}
