// Speech, by a voice that is on this device: others would send the words away.
import { html } from "../core/dom.js";
import { isMuted } from "./sounds.js";

const LATE_MS = 2500;
const MARKUP = /[<>[\]&]/g; // some systems' voices take tags and [[commands]], which a name must not give them
const LOADING_MS = 1500; // browsers list their voices a moment after they are first asked
const voiceless = html("p", { id: "voiceless", class: "aside", role: "status" }, "This browser has no English voice of its own, so it only makes sounds. Another device can speak instead.");
let late;

function localVoice() {
  const voices = window.speechSynthesis?.getVoices().filter(({ localService, lang }) => localService && lang.startsWith("en")) ?? [];
  return voices.find((voice) => voice.default) ?? voices.find(({ lang }) => lang === navigator.language) ?? voices[0];
}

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

function showIfVoiceless() {
  if (localVoice()) voiceless.remove();
  else document.body.append(voiceless);
}

/** iOS drops all speech, with no error, until some has been asked for within a tap. */
function unlock() {
  if (window.speechSynthesis && !isSpeaking()) speechSynthesis.speak(new SpeechSynthesisUtterance(""));
}

for (const tap of ["click", "keyup"]) document.addEventListener(tap, unlock, { capture: true, once: true });
localVoice();
setTimeout(() => {
  showIfVoiceless();
  if (window.speechSynthesis) speechSynthesis.onvoiceschanged = showIfVoiceless;
}, LOADING_MS);
