// Speech, by a voice of the page's language that is on this device: others would send the words away.
import { html } from "../core/dom.js";
import { _, language, locale } from "../core/i18n.js";
import { isMuted } from "./sounds.js";

const LATE_MS = 2500;
const MARKUP = /[<>[\]&]/g; // some systems' voices take tags and [[commands]], which a name must not give them
const LOADING_MS = 1500; // browsers list their voices a moment after they are first asked
const noVoice = html(
  "p",
  { id: "voiceless", class: "aside", role: "status" },
  _("This browser has no English voice of its own, so it only makes sounds. Another device can speak instead."),
);
let lateTimer;

function localVoice() {
  const isFit = ({ localService, lang }) => localService && lang.split(/[-_]/)[0] === language;
  const voices = window.speechSynthesis?.getVoices().filter(isFit) ?? [];
  return voices.find((voice) => voice.default) ?? voices.find(({ lang }) => lang === locale) ?? voices[0];
}

export function stopSpeaking() {
  clearTimeout(lateTimer);
  window.speechSynthesis?.cancel();
}

export const isSpeaking = () => Boolean(window.speechSynthesis?.speaking);

/** Speaks after whatever is being said. */
export function sayNext(words, onstart) {
  const voice = localVoice();
  if (!voice || isMuted()) return;
  const utterance = new SpeechSynthesisUtterance(words.replace(MARKUP, " "));
  speechSynthesis.speak(Object.assign(utterance, { voice, lang: voice.lang, onstart }));
}

/** Speaks in place of whatever is being said. Words that cannot begin at once are dropped. */
export function say(words) {
  stopSpeaking();
  lateTimer = setTimeout(stopSpeaking, LATE_MS);
  sayNext(words, () => clearTimeout(lateTimer));
}

function warnIfNoVoice() {
  if (localVoice()) noVoice.remove();
  else document.body.append(noVoice);
}

/** iOS drops all speech, with no error, until some has been asked for within a tap. */
function unlockSpeech() {
  if (window.speechSynthesis && !isSpeaking()) speechSynthesis.speak(new SpeechSynthesisUtterance(""));
}

for (const tap of ["click", "keyup"]) document.addEventListener(tap, unlockSpeech, { capture: true, once: true });
localVoice();
setTimeout(() => {
  warnIfNoVoice();
  if (window.speechSynthesis) speechSynthesis.onvoiceschanged = warnIfNoVoice;
}, LOADING_MS);
