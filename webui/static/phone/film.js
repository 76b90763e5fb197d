// Takes each of the camera's frames, with the time at which it was captured.
import { holdControls } from "./controls.js";
import { encode, isBusy } from "./encoders.js";
import { dropUnsent, offer } from "./sender.js";
import { holdOrientation, quarterTurnsBack } from "./turning.js";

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
  const { facingMode } = stream.getVideoTracks()[0].getSettings();
  eachFrame(video, (timeMs) => {
    const quarterTurns = video.videoWidth ? quarterTurnsBack(video, facingMode) : null;
    if (quarterTurns !== null && !isBusy()) offer(timeMs, (rung) => encode(video, { ...rung, quarterTurns }));
  });
}

/** Holds the controls that the laptop names. Once it names any, the phone is in its place, and stays the same way up. */
export function hold(video, controls) {
  if (!isFilming()) return;
  holdControls(stream.getVideoTracks()[0], controls);
  if (controls.length) holdOrientation(video);
}

export function stopFilming(video) {
  hold(video, []);
  for (const track of stream?.getTracks() ?? []) track.stop();
  dropUnsent();
  stream = null;
  Object.assign(video, { srcObject: null, hidden: true });
}
