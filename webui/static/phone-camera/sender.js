// Posts frames in order, one request at a time. Not by socket, since some phones refuse our certificate for those.
// They are a stream and no commands: a frame that is lost is not sent again.
import { request } from "../core/requests.js";
import { Uplink } from "./uplink.js";

const ADVICE_MS = 1000;
const WAIT_MS = 250;
const TIMEOUT_MS = 5000;
const clockId = Math.random().toString(36).slice(2);
const uplink = new Uplink();
let wake = null;
let advisedMs = 0;

/** Offers the frame that was captured at `timeMs`. If it is wanted, `encode` is given its rung, and promises a JPEG or null. */
export async function offerFrame(timeMs, encode) {
  const frame = uplink.take(timeMs);
  if (!frame) return;
  frame.jpeg = await encode(frame.rung);
  wake?.();
}

export function dropUnsent() {
  uplink.waiting = [];
}

function packed({ timeMs, jpeg }) {
  const head = new DataView(new ArrayBuffer(12));
  head.setFloat64(0, timeMs);
  head.setUint32(8, jpeg.size);
  return [head, jpeg];
}

/** Sends the next batch, and returns the laptop's answer. With no frame ready, it still asks whether any is wanted. */
export async function sendFrames() {
  if (!uplink.waiting[0]?.jpeg) {
    await new Promise((resume) => {
      wake = resume;
      setTimeout(resume, WAIT_MS);
    });
  }
  const batch = uplink.nextBatch();
  const beganMs = performance.now();
  const advise = beganMs - advisedMs > ADVICE_MS;
  if (advise) advisedMs = beganMs;
  const path = `/api/frames?clock=${clockId}${advise ? "&advise" : ""}`;
  const answer = await request(path, { method: "POST", body: new Blob(batch.flatMap(packed)), timeoutMs: TIMEOUT_MS });
  uplink.carried(batch, performance.now() - beganMs);
  uplink.slaps = answer.slaps ?? uplink.slaps;
  return answer;
}
