// Takes each of the camera's frames, with the time at which it was captured.
import { holdControls } from "./controls.js";
import { encode, isBusy } from "./encoders.js";
import { dropUnsent, offerFrame } from "./sender.js";
import { holdOrientation, quarterTurnsBack } from "./turning.js";

let stream = null;

export const isFilming = () => stream?.getVideoTracks()[0].readyState === "live";

/** Gives `take` each frame's time, for as long as the present stream lasts. */
function onEachFrame(video, take) {
  const followed = stream;
  let shownS = null;
  const askForNext = () =>
    video.requestVideoFrameCallback ? video.requestVideoFrameCallback(onFrame) : requestAnimationFrame(onFrame);
  function onFrame(nowMs, frame) {
    if (stream !== followed) return;
    askForNext();
    if (frame || video.currentTime !== shownS) take(frame?.captureTime ?? frame?.presentationTime ?? nowMs);
    shownS = video.currentTime;
  }
  askForNext();
}

/** Opens the camera, or rejects as `getUserMedia` does. */
export async function startFilming(video, height) {
  const constraints = { facingMode: "environment", width: (height * 16) / 9, height, frameRate: 30 };
  stream = await navigator.mediaDevices.getUserMedia({ video: constraints, audio: false });
  Object.assign(video, { srcObject: stream, hidden: false });
  video.onpause = () => isFilming() && video.play().catch(console.warn);
  const { facingMode } = stream.getVideoTracks()[0].getSettings();
  onEachFrame(video, (timeMs) => {
    const quarterTurns = video.videoWidth ? quarterTurnsBack(video, facingMode) : null;
    if (quarterTurns !== null && !isBusy()) offerFrame(timeMs, (rung) => encode(video, { ...rung, quarterTurns }));
  });
}

/** Holds the controls that the laptop names. Once it names any, the phone is in its place, and stays the same way up. */
export function holdSettings(video, controls) {
  if (!isFilming()) return;
  holdControls(stream.getVideoTracks()[0], controls);
  if (controls.length) holdOrientation(video);
}

export function stopFilming(video) {
  holdSettings(video, []);
  for (const track of stream?.getTracks() ?? []) track.stop();
  dropUnsent();
  stream = null;
  Object.assign(video, { srcObject: null, hidden: true });
}
