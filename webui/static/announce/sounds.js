// The sounds, made from plain tones, and the button that mutes them and the voice.
import { byId, setText } from "../core/dom.js";
import { _ } from "../core/i18n.js";
import { setSign } from "../core/icons.js";

const melody = (stepS, lengthS, pitches) =>
  pitches.map((pitchHz, index) => ({ startS: index * stepS, pitchHz, gain: 0.22, lengthS }));
const chord = (startS, pitches) => pitches.map((pitchHz) => ({ startS, pitchHz, gain: 0.16, lengthS: 1.5 }));
const BELL_PARTIALS = [
  { pitchHz: 880, gain: 0.3 },
  { pitchHz: 1760, gain: 0.12 },
  { pitchHz: 2430, gain: 0.08 },
  { pitchHz: 4750, gain: 0.03 },
];
const SOUNDS = {
  point: melody(0.09, 0.35, [659, 988]),
  oops: melody(0.16, 0.4, [311, 233]),
  ask: melody(0.13, 0.25, [523, 523, 698]),
  win: [...melody(0.14, 0.5, [523, 659, 784, 1047, 784]), ...chord(0.75, [523, 659, 1047])],
  bell: [0, 0.3, 0.6].flatMap((startS) =>
    BELL_PARTIALS.map((partial) => ({ ...partial, startS, lengthS: 1.6, type: "sine" })),
  ),
};
const audio = new AudioContext();
const toggle = byId("mute");
let needsTap = false;

export const isMuted = () => localStorage.getItem("muted") === "yes";

/** Browsers allow sound only once the page has been touched. */
export const canPlaySound = () => audio.state === "running";

export function playSound(name) {
  if (!canPlaySound() || isMuted()) return;
  for (const { startS, pitchHz, gain, lengthS, type = "triangle" } of SOUNDS[name]) {
    const start = audio.currentTime + startS;
    const tone = new OscillatorNode(audio, { frequency: pitchHz, type });
    const level = new GainNode(audio);
    level.gain.setValueAtTime(gain, start).exponentialRampToValueAtTime(0.001, start + lengthS);
    tone.connect(level).connect(audio.destination);
    tone.start(start);
    tone.stop(start + lengthS);
  }
}

function showToggle() {
  needsTap = !canPlaySound() && !isMuted();
  setText(toggle.lastChild, isMuted() ? _("Unmute") : needsTap ? _("Tap for sound") : _("Mute"));
  setSign(toggle, isMuted() || needsTap ? "muted" : "sound");
}

toggle.addEventListener("click", () => {
  localStorage.setItem("muted", isMuted() || needsTap ? "no" : "yes");
  window.speechSynthesis?.cancel();
  showToggle();
});
for (const tap of ["click", "keyup"]) document.addEventListener(tap, () => audio.resume());
audio.addEventListener("statechange", showToggle);
addEventListener("storage", showToggle);
showToggle();
