// The countdown, and its bell. The server keeps the time, so every screen agrees.
import { byId, setText } from "../dom.js";

const HURRY_S = 10;
const BELL_PARTIALS = [[880, 0.3], [1760, 0.12], [2430, 0.08], [4750, 0.03]]; // pitch in Hz, and loudness
let audio;
let running = null;

// Browsers allow sound only once the page has been touched.
document.addEventListener("click", () => {
  audio ??= new AudioContext();
  audio.resume();
});

function ring() {
  for (const delay of audio ? [0, 0.3, 0.6] : []) {
    for (const [frequency, loudness] of BELL_PARTIALS) {
      const [start, tone, level] = [audio.currentTime + delay, new OscillatorNode(audio, { frequency }), new GainNode(audio)];
      level.gain.setValueAtTime(loudness, start).exponentialRampToValueAtTime(0.001, start + 1.6);
      tone.connect(level).connect(audio.destination);
      tone.start(start);
      tone.stop(start + 1.6);
    }
  }
}

export function showClock(game) {
  const [clock, left] = [byId("clock"), game?.seconds_left ?? null];
  const movedOn = running && running.id === game?.id && game.recent[0]?.number > running.number;
  if (left === null && movedOn) ring();
  // After an undo, a minute that ran out long ago can show for an instant. That is no time to ring.
  const ticking = left > 0 || (left === 0 && running);
  running = ticking ? { id: game.id, number: game.recent[0]?.number ?? 0 } : null;
  clock.hidden = left === null;
  if (left === null) return;
  setText(clock, `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`);
  clock.style.setProperty("--left", Math.min(left / 60, 1));
  clock.classList.toggle("hurry", left <= HURRY_S);
}
