// A worker: a bitmap in, its JPEG out.
const canvas = new OffscreenCanvas(1, 1);

addEventListener("message", async ({ data: { bitmap, quality }, ports: [reply] }) => {
  if (canvas.width !== bitmap.width || canvas.height !== bitmap.height) Object.assign(canvas, { width: bitmap.width, height: bitmap.height });
  canvas.getContext("2d", { alpha: false }).drawImage(bitmap, 0, 0);
  bitmap.close();
  reply.postMessage(await canvas.convertToBlob({ type: "image/jpeg", quality }).catch(() => null));
});
