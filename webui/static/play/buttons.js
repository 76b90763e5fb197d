// The buttons that every screen has for the game on the table.
import { chooseMove, closeDialogs, showDialog } from "../core/dialog.js";
import { button, buttonRow, html } from "../core/dom.js";
import { _ } from "../core/i18n.js";
import { sign } from "../core/icons.js";
import { GAMES } from "../games/games.js";
import { playMove, tap } from "./taps.js";

function putAway() {
  closeDialogs();
  return tap("resume", { id: null });
}

function askHowToStop() {
  const count = button(_("Stop and count"), () => playMove({ kind: "stop" }), { class: "primary big" });
  showDialog(
    _("Time to stop?"),
    html(
      "div",
      { class: "stack" },
      html("p", {}, _("Count now, and whoever is ahead wins. Or put the game away, and carry on another day.")),
      count,
      button(_("Put away"), putAway, { class: "big" }),
    ),
  );
}

export const undoAndStopButtons = ({ can_undo, can_redo, outcome }) => [
  button([sign("undo"), _("Undo")], () => tap("undo"), { disabled: !can_undo }),
  button([sign("redo"), _("Redo")], () => tap("redo"), { disabled: !can_redo }),
  !outcome && button([sign("stop"), _("Stop")], askHowToStop),
];

/** Returns what can follow a game that is over. Rematch asks first, in a game that has a handicap to offer. */
export function playAgainButtons(game) {
  const choices = GAMES[game.game].rematches?.(game) ?? [];
  const start = (handicap) => {
    closeDialogs();
    tap("rematch", { handicap });
  };
  const rematch = () => (choices.length > 1 ? chooseMove(_("Rematch"), choices, start) : start("same"));
  const chooseAnother = async () => {
    if ((await putAway()) === null && location.pathname !== "/play") location.assign("/play");
  };
  return buttonRow(
    button(_("Rematch"), rematch, { class: "primary big" }),
    button(_("New game"), chooseAnother, { class: "big" }),
  );
}
