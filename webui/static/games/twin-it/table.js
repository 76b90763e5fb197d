// Twin It! by camera: starting the minute, and what to know about piles and hands.
import { html } from "../../core/dom.js";
import { _, listed, sentences } from "../../core/i18n.js";
import { playMove } from "../../play/taps.js";
import { startButton } from "./game.js";
import { isTimed } from "./minute.js";

export { seatPlaces } from "./places.js";

function unseenPiles({ seats, game }) {
  const names = isTimed(game) ? [] : seats.filter(({ pile, area }) => area && !pile).map(({ name }) => name);
  const warning = _("No pile in view for {names}. Play goes on; tap + for slaps that I cannot see.", {
    names: listed(names),
  });
  return names.length > 0 && html("p", { class: "aside" }, warning);
}

/** Returns the game's own controls. `isOwn` is false in the demo. */
export const tableControls = (referee, { isOwn }) => [
  isOwn && startButton(referee.game, playMove),
  unseenPiles(referee),
];

/** Returns the moves that make a side's score one `less` and one `more`. With `repeats`, quick taps all count. */
export function adjustments(game, by) {
  const { table } = game;
  if (!isTimed(game)) return { less: table.sets[by].includes(2) && { kind: "mistake", by }, more: { kind: "claim", by } };
  if (table.phase === "ready") return null;
  const group = table.areas[by].find(({ length }) => length === 2);
  return {
    less: group && { kind: "take-out", by, group },
    more: { kind: "set-aside", by, group: [null, null] },
    repeats: true,
  };
}

/** Returns what the controls depend on, besides the seats. */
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
    isTimed(referee.game)
      ? _("Each box is where that player sets matches aside.")
      : _("Each ring is a pile, and each box is for won sets."),
    _("Drag whatever is in the wrong place."),
  );
  return [html("p", { class: "soft" }, steps), unseenPiles(referee)];
}
