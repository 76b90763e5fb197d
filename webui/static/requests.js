// Asking the server, and showing why it refused.
import { byId } from "./dom.js";

export function refuse(message) {
  byId("refusal").textContent = message;
  byId("refusal").hidden = !message;
}

document.addEventListener("click", () => refuse(""), { capture: true });

/** The answer's JSON. After a refusal, which is shown, it has `error`. */
export async function ask(path, options) {
  let answer;
  try {
    const text = await (await fetch(path, options)).text();
    answer = JSON.parse(text || "{}");
  } catch {
    answer = { error: "tableref did not answer. Is it still running?" };
  }
  if (answer.error || options) refuse(answer.error ?? "");
  return answer;
}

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
