// A photo or a film on its way to the referee, and the addresses of what comes of it.
import { command } from "../core/commands.js";
import { inLanguage } from "../core/i18n.js";
import { sleep } from "../core/time.js";

const PIECE_BYTES = 2e6; // larger needs better Wi-Fi to arrive in time, and smaller more requests
const TRIES = 10; // for each piece. More rides out a longer gap in the Wi-Fi, and is slower to report a lost laptop
const RETRY_MS = 1000;
const TOO_SLOW = 408;
const QUIETLY = { background: true, slow: true };

/** Returns the address of a job's answer to the `query`, or of one of that answer's pictures. */
export function jobUrl(id, query = {}, picture = null) {
  const search = new URLSearchParams(query);
  return picture ? inLanguage(`/api/ask/${id}/${picture}.jpg?${search}`) : `/api/ask/${id}?${search}`;
}

export const closeJob = (id) => command(`/api/ask/${id}/close`, {}, { background: true, keepalive: true });

async function sendPiece(id, file, offset, signal) {
  const piece = file.slice(offset, offset + PIECE_BYTES);
  for (let left = TRIES; ; left--) {
    const { error, status = TOO_SLOW } = await command(`/api/ask/${id}/pieces/${offset}`, piece, QUIETLY);
    if (!error || status !== TOO_SLOW || left === 1 || signal.aborted) return error;
    await sleep(RETRY_MS);
  }
}

/** Sends a file, and tells `onProgress` the share that has gone. Returns its job's `id`, an `error`, or if aborted neither. */
export async function sendFile(file, onProgress, signal) {
  const begun = await command("/api/ask", { name: file.name, size: file.size }, QUIETLY);
  if (begun.error) return begun;
  const abandon = () => closeJob(begun.id);
  addEventListener("pagehide", abandon);
  let offset = 0;
  let error;
  do {
    onProgress(offset / (file.size || 1));
    error = await sendPiece(begun.id, file, offset, signal);
    offset += PIECE_BYTES;
  } while (offset < file.size && !error && !signal.aborted);
  removeEventListener("pagehide", abandon);
  if (!error && !signal.aborted) return begun;
  abandon();
  return signal.aborted ? {} : { error };
}

/** Calls `take` with each file that is dropped on the page. */
export function onFileDropped(take) {
  document.addEventListener("dragover", (event) => event.preventDefault());
  document.addEventListener("drop", (event) => {
    event.preventDefault();
    const [file] = event.dataTransfer.files;
    if (file) take(file);
  });
}
