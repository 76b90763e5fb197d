// Draws a frame as it is to be sent. Both the page and its workers use this.

/** Sizes `canvas`, and fills it with `picture`, shrunk to `longestPx` and turned clockwise. */
export function drawFrame(canvas, picture, { longestPx, quarterTurns }) {
  const full = [picture.videoWidth ?? picture.width, picture.videoHeight ?? picture.height];
  const [across, down] = full.map((side) => Math.round(side * Math.min(longestPx / Math.max(...full), 1)));
  const [width, height] = quarterTurns % 2 ? [down, across] : [across, down];
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = canvas.getContext("2d", { alpha: false });
  context.setTransform(1, 0, 0, 1, width / 2, height / 2);
  context.rotate((quarterTurns * Math.PI) / 2);
  context.drawImage(picture, -across / 2, -down / 2, across, down);
}
