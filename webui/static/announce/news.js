// What a screen or a phone should be telling the players just now.
import { GAMES } from "../games/games.js";

/** The game that the camera follows, which may be the demo's, or else the one on the table. */
export const gameOf = ({ referee, game }) => (referee?.mode === "slaps" ? null : (referee?.game ?? game));

/** A `headline` and a `reason`, and the `question` if it waits for a tap. */
export function newsOf(state) {
  const [{ referee }, game] = [state, gameOf(state)];
  if (game?.outcome) return { ...game.outcome, won: true };
  if (referee?.mode === "slaps") return referee.ruling ?? { headline: "Slap away!", reason: "I only say who was first." };
  if (!game) return { headline: "Ready when you are", reason: "Start a game on the Play page." };
  if (referee?.calling) return { headline: `${referee.calling}, hands on the table!`, reason: "Put both in the middle, so that I see where you sit." };
  if (referee?.mode === "seating") return { headline: "Who sits where?", reason: "Deal the cards. Then check the seats on the Table page, and start." };
  const question = referee?.questions.find(({ id, replay }) => !replay || id === referee.ruling?.id); // not an old call
  if (question) return { ...question, question };
  const { ruling } = game.recent.find(({ move }) => !GAMES[game.game].routine?.includes(move.kind)) ?? {};
  return ruling ? { headline: ruling.event, reason: ruling.reason } : { headline: game.prompt, reason: "" };
}
