// What a screen or a phone should be telling the players just now.
import { _ } from "../core/i18n.js";

/** Returns the game that the camera follows, which may be the demo's, or else the one on the table. */
export const gameOf = ({ referee, game }) => (referee?.mode === "slaps" ? null : (referee?.game ?? game));

/** Returns a `headline` and a `reason`, with the `question` if it waits for a tap, or else perhaps `isWin` or `isPrompt`. */
export function newsOf(state) {
  const { referee } = state;
  const game = gameOf(state);
  if (game?.outcome) return { ...game.outcome, isWin: game.outcome.winners.length > 0 };
  if (referee?.mode === "slaps")
    return state.news ?? { headline: _("Slap away!"), reason: _("I only say who was first.") };
  if (!game) return { headline: _("Ready when you are"), reason: _("Start a game on the Play page.") };
  if (referee?.calling) {
    return {
      headline: _("{name}, hands on the table!", { name: referee.calling }),
      reason: _("Put both in the middle, so that I see where you sit."),
    };
  }
  if (referee?.mode === "seating") {
    return {
      headline: _("Who sits where?"),
      reason: _("Deal the cards. Then check the seats on the Table page, and start."),
    };
  }
  return state.news ?? { headline: game.prompt, reason: "", isPrompt: true };
}
