// Speech, by a voice that is on this device: others would send the words away.
import { isMuted } from "./sounds.js";

const LATE_MS = 2500;
const MARKUP = /[<>[\]&]/g; // some systems' voices take tags and [[commands]], which a name must not give them
let late;

function localVoice() {
  const voices = window.speechSynthesis?.getVoices().filter(({ localService, lang }) => localService && lang.startsWith("en")) ?? [];
  return voices.find((voice) => voice.default) ?? voices.find(({ lang }) => lang === navigator.language) ?? voices[0];
}

export const hasVoice = () => Boolean(localVoice());

export function hush() {
  clearTimeout(late);
  window.speechSynthesis?.cancel();
}

export const isSpeaking = () => Boolean(window.speechSynthesis?.speaking);

/** After whatever is being said. */
export function sayNext(words, onstart) {
  const voice = localVoice();
  if (voice && !isMuted()) speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(words.replace(MARKUP, " ")), { voice, lang: voice.lang, onstart }));
}

/** In place of whatever is being said. Words that cannot begin at once are dropped. */
export function say(words) {
  hush();
  late = setTimeout(hush, LATE_MS);
  sayNext(words, () => clearTimeout(late));
}

window.speechSynthesis?.getVoices(); // some browsers load their voices only once asked
