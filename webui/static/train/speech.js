// The trainer's voice, and its words in writing. It speaks every refusal, since the child may not read, and lets
// nothing cut one off.
import { isSpeaking, say, sayNext, stopSpeaking } from "../announce/voice.js";
import { showDialog } from "../core/dialog.js";
import { button, byId, html, listItems } from "../core/dom.js";
import { _ } from "../core/i18n.js";
import { sign } from "../core/icons.js";

const REMEMBERED = 40; // sayings, which is about a round
const refusal = byId("refusal");
/** The latest first. */
let transcript = [];

function note(words) {
  if (words !== transcript[0]) transcript = [words, ...transcript].slice(0, REMEMBERED);
}

export function speak(words) {
  note(words);
  if (refusal.hidden) say(words);
  else if (!isSpeaking()) sayNext(words);
}

export const hush = () => refusal.hidden && stopSpeaking();

/** Speaks the words, and returns them as a heading that says them again at a tap. */
export function spokenHeading(words) {
  speak(words);
  const again = button(sign("sound"), () => speak(words), { "aria-label": _("Say it again") });
  return html("div", { class: "bubble" }, html("h2", { tabindex: -1 }, words), again);
}

export function showTranscript() {
  showDialog(_("What was said, the latest first"), html("ol", { class: "moves", tabindex: 0 }, listItems(transcript)));
}

new MutationObserver(() => {
  if (refusal.hidden) return;
  note(refusal.textContent);
  say(refusal.textContent);
}).observe(refusal, { childList: true });
