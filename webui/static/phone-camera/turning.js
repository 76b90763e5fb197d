// Undoes the browser's turning of the picture. A phone that looks straight down flips at a nudge, and iOS has no lock.
const SETTLING_MS = 700; // the frames and the screen do not turn at the same moment
let held = null;
let seen = null;
let turnedMs = Number.NEGATIVE_INFINITY;

const screenDeg = () => window.orientation ?? screen.orientation?.angle ?? 0; // anticlockwise
const isWide = (video) => video.videoWidth > video.videoHeight;

/** From now on, the picture stays as it lies now. Later calls change nothing. */
export function holdOrientation(video) {
  if (held || !video.videoWidth) return;
  held = { deg: screenDeg(), wide: isWide(video) };
  seen = `${held.deg} ${held.wide}`;
}

/** Returns the clockwise quarter turns that put this frame back, or null while that is not known. */
export function quarterTurnsBack(video, facingMode) {
  if (!held) return 0;
  const now = `${screenDeg()} ${isWide(video)}`;
  if (now !== seen) turnedMs = performance.now();
  seen = now;
  if (performance.now() - turnedMs < SETTLING_MS) return null;
  const turns = (((facingMode === "user" ? -1 : 1) * (screenDeg() - held.deg)) / 90 + 8) % 4;
  const framesTurnedToo = (isWide(video) !== held.wide) === (turns % 2 === 1);
  return framesTurnedToo ? turns : 0; // a monitor turns without its webcam
}
