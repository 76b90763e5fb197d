// The one way in which a page asks the server to change something.
import { showRefusal } from "./alerts.js";
import { _ } from "./i18n.js";
import { request, SLOW_TIMEOUT_MS } from "./requests.js";
import { sleep } from "./time.js";

const TIMEOUT_MS = 8000; // for each of two tries. Shorter reports a dead link sooner, and a busy laptop wrongly
const RETRY_AFTER_MS = 300; // long enough for a phone to open a new connection
const WAITING_MESSAGE = _("tableref has not answered yet. That tap is still on its way.");

/** For each path, the latest tap that is not answered yet. */
const pending = new Map();
let tapCount = 0;

/** TVs lack `crypto.randomUUID`. */
const newRequestId = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");

/** Tries twice under one id, on which the server acts only once. A retry never overtakes a later tap. */
async function deliver(path, fields, { method = "POST", slow, keepalive }) {
  const tapsBefore = tapCount;
  const headers = { "X-Request-Id": newRequestId() };
  const options = { method, headers, keepalive, timeoutMs: slow ? SLOW_TIMEOUT_MS : TIMEOUT_MS };
  if (fields instanceof FormData || fields instanceof Blob) {
    options.body = fields;
  } else if (method === "POST") {
    options.body = JSON.stringify(fields);
    headers["Content-Type"] = "application/json";
  }
  const answer = await request(path, options);
  if (!answer.error || answer.status) return answer;
  await sleep(RETRY_AFTER_MS);
  return tapCount === tapsBefore ? await request(path, options) : answer;
}

/**
 * Sends a command, shows its refusal, time-out or lost connection, and returns the answer as `request` does.
 * A repeat of one that is on its way is not sent, and the page says so: its answer has an `error`, and is `ignored`.
 *
 * The options are `method` and `keepalive`, as for `fetch`, and:
 *   `slow`: it gets the longer time-out
 *   `key`: what a repeat on this path has in common, if not the fields
 *   `repeats`: each one counts, as with +, so a repeat is sent too
 *   `background`: nobody tapped, so it shows nothing and repeats nothing
 */
export async function command(path, fields = {}, options = {}) {
  if (options.background) return await deliver(path, fields, options);
  const key = options.key ?? JSON.stringify({ ...fields, seen: undefined });
  const earlier = pending.get(path);
  if (earlier?.key === key && !options.repeats) {
    earlier.isOverdue = true;
    showRefusal(WAITING_MESSAGE);
    return { error: WAITING_MESSAGE, ignored: true };
  }
  const tap = { key, number: ++tapCount };
  pending.set(path, tap);
  const answer = await deliver(path, fields, options);
  if (pending.get(path) === tap) pending.delete(path);
  // A late success must not wipe out a later tap's refusal.
  if (answer.error || tap.isOverdue || tap.number === tapCount) showRefusal(answer.error);
  return answer;
}
