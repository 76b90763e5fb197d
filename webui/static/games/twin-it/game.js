// Twin It!, whose modes are played either by slaps or against the minute.
import { _, listed, ngettext, sentences } from "../../core/i18n.js";
import { isTimed, minutePanel, minuteSeat } from "./minute.js";
import { slapPanel, slapSeat } from "./slaps.js";

/** The symbols that stand for the game. */
export const emblem = ["flower", "flower"];

/** Returns how to begin. */
export function dealing(game) {
  if (isTimed(game)) return _("A pair scores 1, and a treble 2.");
  const handicapped = game.sides.filter((side) => game.table.forbidden[side]);
  const names = handicapped.length > 0 && handicapped.reduce((one, other) => _("{one} and {other}", { one, other }));
  return sentences(
    names && _("{names}: lay three different designs beside your pile.", { names }),
    _("Share the cards out evenly. You need not tap each flip, only who wins what."),
  );
}

/** Returns a score with its unit. `values` go to `ngettext`. */
export function scoreWords({ scored_in }, score, values) {
  if (scored_in === "set") return ngettext("{count} set", "{count} sets", score, values);
  return ngettext("{count} point", "{count} points", score, values);
}

/** Returns the buttons that belong to no one side. `play` takes a move. */
export const panel = (game, play) => (isTimed(game) ? minutePanel : slapPanel)(game, play);

/** Returns what goes under one side's score. */
export const seat = (game, side, play) => (isTimed(game) ? minuteSeat : slapSeat)(game, side, play);

/** Returns the tap without which the camera cannot begin, if one is due. */
export const startButton = (game, play) => game.table.phase === "ready" && minutePanel(game, play);

/** Returns the ways to play again, as pairs of a label and a `handicap`. */
export function rematches(game) {
  if (isTimed(game)) return [];
  const { sides, outcome, options } = game;
  const hadHandicap = options.forbidden?.length > 0;
  const names = listed(outcome.winners);
  const hasChampion = outcome.winners.length > 0 && outcome.winners.length < sides.length;
  return [
    [_("The same game again"), "same"],
    hasChampion && [_("With forbidden designs for {names}", { names }), "winners"],
    hadHandicap && [_("With no forbidden designs"), "none"],
  ].filter(Boolean);
}

/** Returns a game's set-up, less what a rematch may have added. */
export const withoutHandicap = (game) => ({
  ...game,
  mode: game.mode === "forbidden" ? "competitive" : game.mode,
  options: { ...game.options, forbidden: [] },
});

/** The kinds of move that are no news. */
const routine = ["flip", "show", "set-aside", "take-out"];

/** Ways to speak. The browser remembers the `id`, and `speech` returns what to say of a move, if anything. */
export const voices = [
  {
    id: "Say rulings",
    label: _("Say rulings"),
    speech: ({ move, ruling }) => !routine.includes(move.kind) && ruling.event,
  },
  {
    id: "Say why, too",
    label: _("Say why, too"),
    speech: ({ move, ruling }) => !routine.includes(move.kind) && sentences(ruling.event, ruling.reason),
  },
];

export const headStartAdvice = _("To slow the strongest player down instead, choose Forbidden designs above.");
