// What a screen or a phone should be telling the players just now.
import { _ } from "../core/i18n.js";
import { seatingWords } from "../referee/seating.js";

/** Returns the game that the camera follows, which may be the demo's, or else the one on the table. */
export const gameOf = ({ referee, game }) => (referee?.mode === "slaps" ? null : (referee?.game ?? game));

/** Returns a `headline` and a `reason`, with the `question` if it waits for a tap, or else perhaps `isWin` or `isPrompt`. */
export function newsOf(state) {
  const { referee } = state;
  const game = gameOf(state);
  if (game?.outcome) return { ...game.outcome, isWin: game.outcome.winners.length > 0 };
  if (referee?.mode === "slaps")
    return state.news ?? { headline: _("Slap away!"), reason: _("I only say who was first.") };
  if (!game) return { headline: _("Ready when you are"), reason: _("Choose Play in the menu, and pick a game.") };
  if (referee?.mode === "seating") return seatingWords(referee);
  return state.news ?? { headline: game.prompt, reason: "", isPrompt: true };
}
