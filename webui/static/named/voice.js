// Says rulings aloud, with a voice that is on this computer: others would send the words away.
import { html } from "../dom.js";

const key = (game) => `voice ${game}`;
let last;

/** `choices` are a label and a test of the ruling; the first is the default. */
const chosen = (game, choices) => choices.find(([label]) => label === localStorage.getItem(key(game))) ?? choices[0];

export function voiceMenu(game, choices) {
  const onchange = ({ target }) => localStorage.setItem(key(game), target.value);
  return html("select", { "aria-label": "Speaking", onchange }, choices.map((each) => html("option", { selected: each === chosen(game, choices) && "" }, each[0])));
}

function say(words) {
  const voice = window.speechSynthesis?.getVoices().find(({ localService, lang }) => localService && lang.startsWith("en"));
  if (!voice) return;
  speechSynthesis.cancel();
  speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(words), { voice }));
}

/** Only what has happened since the page opened, and not what an undo brings back. */
export function speak({ id, game, recent: [move], outcome }, choices) {
  const before = last;
  last = { id, number: Math.max(move?.number ?? 0, before?.id === id ? before.number : 0) };
  if (before?.id !== id || last.number === before.number) return;
  const words = chosen(game, choices)[1](move.ruling, outcome);
  if (words) say([words, outcome?.headline].filter(Boolean).join(" "));
}

window.speechSynthesis?.getVoices(); // some browsers load their voices only once asked
