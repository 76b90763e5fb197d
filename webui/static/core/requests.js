// Asking the server, and showing why it refused.
import { byId, isHost } from "./dom.js";

const AGAIN_MS = 1500;
export const lostWords = isHost
  ? ["tableref has stopped", "Every move is saved. Start it again, and this page will carry on by itself."]
  : ["Looking for the laptop", "Check that tableref is running with phones on, and that both are on the same Wi-Fi."];

export function refuse(message) {
  byId("refusal").textContent = message;
  byId("refusal").hidden = !message;
}

document.addEventListener("click", () => refuse(""), { capture: true });

/** The answer's JSON. After a refusal it has `error`, and the `status` if the server gave one. */
export async function quietly(path, options) {
  try {
    const response = await fetch(path, options);
    const answer = JSON.parse((await response.text()) || "{}");
    return response.ok ? answer : { ...answer, status: response.status };
  } catch {
    return { error: lostWords.join(". ") };
  }
}

/** The same, and a refusal is shown. */
export async function ask(path, options) {
  const answer = await quietly(path, options);
  if (answer.error || options) refuse(answer.error ?? "");
  return answer;
}

/** Shows every answer, until `options.signal` is aborted. Returns a function that asks again at once. */
export function keepAsking(path, show, options) {
  let [timer, latest] = [null, 0];
  async function again() {
    clearTimeout(timer);
    const mine = ++latest;
    const answer = await quietly(path, options);
    if (mine !== latest || options?.signal?.aborted) return;
    timer = setTimeout(again, AGAIN_MS);
    show(answer);
  }
  again();
  return again;
}

export const remove = (path) => ask(path, { method: "DELETE" });

export const post = (path, fields = {}) => ask(path, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(fields) });

/** Sends a file as the form field that is named like `input`, within the size that `input` allows. */
export async function upload(path, input, file) {
  if (!file) return null;
  const mostMb = Number(input.dataset.mostMb);
  if (file.size > mostMb * 1e6) {
    refuse(`${file.name}: the file is larger than ${mostMb} MB`);
    return null;
  }
  const body = new FormData();
  body.append(input.id, file);
  return await ask(path, { method: "POST", body });
}

export const pause = (ms) => new Promise((resume) => setTimeout(resume, ms));
