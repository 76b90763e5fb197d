// The countdown, and its bell. The server keeps the time, so every screen agrees.
import { sound } from "../announce/sounds.js";
import { byId, setText } from "../core/dom.js";

const HURRY_S = 10;
let running = null;

export function showClock(game) {
  const [clock, left] = [byId("clock"), game?.seconds_left ?? null];
  const movedOn = running && running.id === game?.id && game.recent[0]?.number > running.number;
  if (left === null && movedOn) sound("bell");
  // After an undo, a minute that ran out long ago can show for an instant. That is no time to ring.
  const ticking = left > 0 || (left === 0 && running);
  running = ticking ? { id: game.id, number: game.recent[0]?.number ?? 0 } : null;
  clock.hidden = left === null;
  if (left === null) return;
  setText(clock, `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`);
  clock.style.setProperty("--left", Math.min(left / 60, 1));
  clock.classList.toggle("hurry", left <= HURRY_S);
}
