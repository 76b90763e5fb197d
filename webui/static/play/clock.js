// The countdown, and its bell. The server keeps the time, so every screen agrees.
import { playSound } from "../announce/sounds.js";
import { byId, setText } from "../core/dom.js";
import { formatDuration } from "../core/time.js";

const HURRY_S = 10;
let running = null;

export function showClock(game) {
  const clock = byId("clock");
  const leftS = game?.seconds_left ?? null;
  const hasMovedOn = running && running.id === game?.id && game.recent[0]?.number > running.number;
  if (leftS === null && hasMovedOn) playSound("bell");
  // After an undo, a minute that ran out long ago can show for an instant. That is no time to ring.
  const isTicking = leftS > 0 || (leftS === 0 && running);
  running = isTicking ? { id: game.id, number: game.recent[0]?.number ?? 0 } : null;
  clock.hidden = leftS === null;
  if (leftS === null) return;
  setText(clock, formatDuration(leftS));
  clock.style.setProperty("--left", Math.min(leftS / 60, 1));
  clock.classList.toggle("hurry", leftS <= HURRY_S);
}
