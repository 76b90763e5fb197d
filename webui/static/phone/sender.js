// Posts frames in order, all that are ready at once. Not by socket, since some phones refuse our certificate for those.
import { quietly } from "../requests.js";

const MOST_WAITING = 12; // beyond this the oldest go, so that the picture never lags far
const [WORST, BEST] = [0.55, 0.85];
const ADVICE_MS = 1000;
const WAIT_MS = 250;
const TIMEOUT_MS = 5000;
const clock = Math.random().toString(36).slice(2);
let [waiting, wake, level, advised] = [[], null, BEST, 0];

/** Lower while the Wi-Fi falls behind. */
export const quality = () => level;

/** `jpeg` is a promise. */
export function enqueue(time, jpeg) {
  waiting = [...waiting.slice(1 - MOST_WAITING), { time, jpeg }];
  wake?.();
}

async function packed({ time, jpeg }) {
  const [picture, head] = [await jpeg, new DataView(new ArrayBuffer(12))];
  head.setFloat64(0, time);
  head.setUint32(8, picture?.size ?? 0);
  return picture ? [head, picture] : [];
}

/** The laptop's answer. With no frame to send, it still asks whether any is wanted. */
export async function send() {
  if (!waiting.length) {
    await new Promise((resume) => {
      wake = resume;
      setTimeout(resume, WAIT_MS);
    });
  }
  const batch = waiting.splice(0);
  level = Math.min(Math.max(level + (batch.length > MOST_WAITING / 2 ? -0.05 : 0.002), WORST), BEST);
  const advise = performance.now() - advised > ADVICE_MS;
  if (advise) advised = performance.now();
  const body = new Blob((await Promise.all(batch.map(packed))).flat());
  return quietly(`/api/frames?clock=${clock}${advise ? "&advise" : ""}`, { method: "POST", body, signal: AbortSignal.timeout?.(TIMEOUT_MS) });
}
