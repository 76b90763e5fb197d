// Makes JPEGs in two workers: on the page's own thread, browsers encode only when idle, and frames are missed.
import { sleep } from "../core/time.js";
import { drawFrame } from "./draw.js";

const WORKERS = 2;
const MOST_AT_ONCE = 4;
const TIMEOUT_MS = 2000; // a worker that failed to load, or that the phone has ended, never answers
const MOST_FAILURES = 2 * MOST_AT_ONCE; // lately. The page then encodes by itself
const canvas = document.createElement("canvas");
let workers =
  "OffscreenCanvas" in window
    ? Array.from({ length: WORKERS }, () => new Worker(new URL("encoder.js", import.meta.url), { type: "module" }))
    : [];
let begun = 0;
let ended = 0;
let failures = 0;

export const isBusy = () => begun - ended >= MOST_AT_ONCE;

function stopWorkers() {
  for (const worker of workers) worker.terminate();
  workers = [];
}

async function encodeInWorker(video, settings) {
  const worker = workers[begun % WORKERS];
  const { port1, port2 } = new MessageChannel();
  const bitmap = await createImageBitmap(video);
  worker.postMessage({ bitmap, settings }, [bitmap, port2]);
  const { data } = await new Promise((done) => Object.assign(port1, { onmessage: done }));
  port1.close();
  return data;
}

async function encodeOnPage(video, settings) {
  drawFrame(canvas, video, settings);
  return await new Promise((done) => canvas.toBlob(done, "image/jpeg", settings.quality));
}

/** Returns the JPEG of the frame that shows now, or null if it could not be made in time. It never rejects. */
export async function encode(video, settings) {
  begun++;
  const making = (workers.length ? encodeInWorker : encodeOnPage)(video, settings).catch(() => null);
  const jpeg = await Promise.race([making, sleep(TIMEOUT_MS).then(() => null)]);
  ended++;
  failures = jpeg ? Math.max(failures - 0.1, 0) : failures + 1;
  if (failures >= MOST_FAILURES) stopWorkers();
  return jpeg;
}

for (const worker of workers) worker.addEventListener("error", stopWorkers);
