// The sounds, made from plain tones, and the button that mutes them and the voice.
import { byId, setSign, setText } from "../core/dom.js";

const BELL = [[880, 0.3], [1760, 0.12], [2430, 0.08], [4750, 0.03]];
const notes = (step, length, ...pitches) => pitches.map((pitch, index) => [index * step, pitch, 0.22, length]);
// Each tone is its start in seconds, pitch in Hz, loudness and length.
const SOUNDS = {
  point: notes(0.09, 0.35, 659, 988),
  oops: notes(0.16, 0.4, 311, 233),
  ask: notes(0.13, 0.25, 523, 523, 698),
  win: [...notes(0.14, 0.5, 523, 659, 784, 1047, 784), ...[523, 659, 1047].map((pitch) => [0.75, pitch, 0.16, 1.5])],
  bell: [0, 0.3, 0.6].flatMap((start) => BELL.map(([pitch, loudness]) => [start, pitch, loudness, 1.6])),
};
const audio = new AudioContext();
const toggle = byId("mute");
let asleep = false;

export const isMuted = () => localStorage.getItem("muted") === "yes";
/** Browsers allow sound only once the page has been touched. */
export const isAwake = () => audio.state === "running";

export function sound(name) {
  for (const [delay, frequency, loudness, length] of isAwake() && !isMuted() ? SOUNDS[name] : []) {
    const [start, tone, level] = [audio.currentTime + delay, new OscillatorNode(audio, { frequency, type: name === "bell" ? "sine" : "triangle" }), new GainNode(audio)];
    level.gain.setValueAtTime(loudness, start).exponentialRampToValueAtTime(0.001, start + length);
    tone.connect(level).connect(audio.destination);
    tone.start(start);
    tone.stop(start + length);
  }
}

function showToggle() {
  asleep = !isAwake() && !isMuted();
  setText(toggle.lastChild, isMuted() ? "Unmute" : asleep ? "Tap for sound" : "Mute");
  setSign(toggle, isMuted() || asleep ? "muted" : "sound");
}

toggle.addEventListener("click", () => {
  localStorage.setItem("muted", isMuted() || asleep ? "no" : "yes");
  window.speechSynthesis?.cancel();
  showToggle();
});
for (const touch of ["click", "keyup"]) document.addEventListener(touch, () => audio.resume());
audio.addEventListener("statechange", showToggle);
addEventListener("storage", showToggle);
showToggle();
