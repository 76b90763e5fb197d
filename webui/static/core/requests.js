// Reading from the server. Whatever changes something goes through commands.js.
import { showRefusal } from "./alerts.js";
import { isHost } from "./dom.js";
import { _, inLanguage } from "./i18n.js";

/** For a file, a picture to be read or a long game. Shorter would give up on a slow computer that is still working. */
export const SLOW_TIMEOUT_MS = 120000;
const POLL_MS = 1500; // shorter shows another screen's change sooner, and keeps the Wi-Fi busier

export const LOST = isHost
  ? {
      headline: _("tableref has stopped"),
      reason: _("Every move is saved. Start it again, and this page will carry on by itself."),
    }
  : {
      headline: _("Looking for the laptop"),
      reason: _("Check that tableref is running with phones on, and that both are on the same Wi-Fi."),
    };
export const LOST_MESSAGE = _("{headline}. {reason}", LOST);
const TIMEOUT_MESSAGE = _("tableref did not answer in time. Check whether that worked, and try again if it did not.");

const readJson = async (response) => JSON.parse((await response.text()) || "{}");

/**
 * Returns the answer's JSON, or what `read` makes of it, and never rejects.
 * A failure has an `error`, and a `status` if the server refused.
 */
export async function request(path, { timeoutMs = SLOW_TIMEOUT_MS, read = readJson, ...options } = {}) {
  const timeout = new AbortController();
  const timer = setTimeout(() => timeout.abort(), timeoutMs);
  try {
    const response = await fetch(inLanguage(path), { ...options, signal: timeout.signal });
    return response.ok ? await read(response) : { ...(await readJson(response)), status: response.status };
  } catch {
    return { error: timeout.signal.aborted ? TIMEOUT_MESSAGE : LOST_MESSAGE };
  } finally {
    clearTimeout(timer);
  }
}

/** As `request`, and shows a failure. */
export async function load(path) {
  const answer = await request(path);
  if (answer.error) showRefusal(answer.error);
  return answer;
}

/** Shows `getAnswer`'s answer again and again, until `signal` is aborted. Returns a function that asks at once. */
export function poll(getAnswer, show, signal) {
  let timer = null;
  let latest = 0;
  async function refresh() {
    clearTimeout(timer);
    if (signal?.aborted) return;
    const number = ++latest;
    const answer = await getAnswer();
    if (number !== latest || signal?.aborted) return;
    timer = setTimeout(refresh, POLL_MS);
    show(answer);
  }
  refresh();
  return refresh;
}
