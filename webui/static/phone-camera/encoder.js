// A worker: a bitmap in, its JPEG out, or null.
import { drawFrame } from "./draw.js";

const canvas = new OffscreenCanvas(1, 1);

async function encoded({ bitmap, settings }) {
  drawFrame(canvas, bitmap, settings);
  bitmap.close();
  return await canvas.convertToBlob({ type: "image/jpeg", quality: settings.quality });
}

addEventListener("message", async ({ data, ports: [reply] }) =>
  reply.postMessage(await encoded(data).catch(() => null)),
);
