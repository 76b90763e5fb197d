// Takes each of the camera's frames, with the time at which it was captured.
import { encode, isBusy } from "./encoders.js";
import { enqueue, quality } from "./sender.js";

let stream = null;

export const isFilming = () => stream?.getVideoTracks()[0].readyState === "live";

function eachFrame(video, take) {
  const mine = stream;
  let shown = null;
  const ask = () => (video.requestVideoFrameCallback ? video.requestVideoFrameCallback(told) : requestAnimationFrame(told));
  function told(now, frame) {
    if (stream !== mine) return;
    ask();
    if (frame || video.currentTime !== shown) take(frame?.captureTime ?? frame?.presentationTime ?? now);
    shown = video.currentTime;
  }
  ask();
}

/** It rejects as `getUserMedia` does. */
export async function film(video, height) {
  const wish = { facingMode: "environment", width: (height * 16) / 9, height, frameRate: 30 };
  stream = await navigator.mediaDevices.getUserMedia({ video: wish, audio: false });
  Object.assign(video, { srcObject: stream, hidden: false });
  video.onpause = () => isFilming() && video.play().catch(console.warn);
  eachFrame(video, (time) => video.videoWidth && !isBusy() && enqueue(time, encode(video, quality())));
}

export function stopFilming(video) {
  for (const track of stream?.getTracks() ?? []) track.stop();
  stream = null;
  Object.assign(video, { srcObject: null, hidden: true });
}
