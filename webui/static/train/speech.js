// The trainer's voice. It speaks every refusal, since the child may not read, and lets nothing cut one off.
import { isSpeaking, say, sayNext, stopSpeaking } from "../announce/voice.js";
import { byId } from "../core/dom.js";

const refusal = byId("refusal");

export function speak(words) {
  if (refusal.hidden) say(words);
  else if (!isSpeaking()) sayNext(words);
}

export const hush = () => refusal.hidden && stopSpeaking();

new MutationObserver(() => refusal.hidden || say(refusal.textContent)).observe(refusal, { childList: true });
