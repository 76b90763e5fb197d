// Twin It! by camera: starting the minute, and what to know about piles and hands.
import { button, buttonRow, html } from "../../core/dom.js";
import { _, listed, sentences } from "../../core/i18n.js";
import { playMove } from "../../play/taps.js";
import { isTimed } from "./minute.js";

export { seatPlaces } from "./places.js";

function unseenPiles({ seats, game }) {
  const names = isTimed(game) ? [] : seats.filter(({ pile, area }) => area && !pile).map(({ name }) => name);
  const warning = _("No pile in view for {names}. Play goes on; tap the Play page for slaps that I cannot see.", {
    names: listed(names),
  });
  return names.length > 0 && html("p", { class: "aside" }, warning);
}

/** Returns the game's own controls. `isOwn` is false in the demo. */
export function tableControls(referee, { isOwn }) {
  const start = () => playMove({ kind: "start" });
  const canStart = isOwn && referee.game.table.phase === "ready";
  return [canStart && buttonRow(button(_("Start the minute"), start, { class: "primary" })), unseenPiles(referee)];
}

/** Returns what the controls depend on, besides the seats and the score. */
export const tableKey = ({ game }) => game.table.phase;

/** Returns what to say in place of the game's prompt, if anything. */
export function tablePrompt({ game, hands }) {
  if (game.table.phase !== "counting" || !hands.length) return null;
  const names = listed([...new Set(hands.map(({ player }) => player))]);
  return _("Hands off, {names}! I count when the table is clear.", { names });
}

/** Returns what to read while the seats are being set. */
export function seatingHelp(referee) {
  const steps = sentences(
    _("Deal, and drag each name to its player."),
    isTimed(referee.game)
      ? _("Each box is where that player sets matches aside.")
      : _("Each ring is a pile, and each box is for won sets."),
    _("Drag those too if they are wrong."),
  );
  return [html("p", {}, steps), unseenPiles(referee)];
}
