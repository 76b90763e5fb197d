// Makes JPEGs in two workers: on the page's own thread, browsers encode only when idle, and frames are missed.
const WORKERS = 2;
const MOST_AT_ONCE = 4;
const workers = "OffscreenCanvas" in window ? Array.from({ length: WORKERS }, () => new Worker(new URL("encoder.js", import.meta.url))) : [];
const canvas = document.createElement("canvas");
let [begun, ended] = [0, 0];

export const isBusy = () => begun - ended >= MOST_AT_ONCE;

async function inWorker(video, quality) {
  const [worker, { port1, port2 }] = [workers[begun % WORKERS], new MessageChannel()];
  const bitmap = await createImageBitmap(video);
  worker.postMessage({ bitmap, quality }, [bitmap, port2]);
  const { data } = await new Promise((done) => Object.assign(port1, { onmessage: done }));
  port1.close();
  return data;
}

function onPage(video, quality) {
  Object.assign(canvas, { width: video.videoWidth, height: video.videoHeight }).getContext("2d").drawImage(video, 0, 0);
  return new Promise((done) => canvas.toBlob(done, "image/jpeg", quality));
}

/** Of the frame that shows now. Null if it could not be made. */
export async function encode(video, quality) {
  begun++;
  const jpeg = await (workers.length ? inWorker : onPage)(video, quality).catch(() => null);
  ended++;
  return jpeg;
}
