// Saving a file from the server. A browser left to follow a download link says nothing of a refusal.
import { showRefusal } from "./alerts.js";
import { html } from "./dom.js";
import { request } from "./requests.js";

const KEEP_MS = 60000; // the browser has taken the file by then

function fileName({ headers }) {
  const disposition = headers.get("Content-Disposition");
  const encoded = disposition.match(/filename\*=UTF-8''([^;]+)/);
  return encoded ? decodeURIComponent(encoded[1]) : disposition.match(/filename="?([^"]+)/)[1];
}

/** Saves the file with the user's downloads, or shows why not. Returns its name as `file`, or an `error`. */
export async function download(path) {
  const read = async (response) => ({ file: fileName(response), blob: await response.blob() });
  const { file, blob, error } = await request(path, { read });
  if (error) {
    showRefusal(error);
    return { error };
  }
  const href = URL.createObjectURL(blob);
  html("a", { href, download: file }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_MS);
  return { file };
}

document.addEventListener("click", async (event) => {
  const link = event.target.closest("a[download]");
  if (!link) return;
  event.preventDefault();
  link.setAttribute("aria-busy", "true");
  await download(link.href);
  link.removeAttribute("aria-busy");
});
