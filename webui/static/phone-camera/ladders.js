// The pictures that a phone may send, from the best down. Each rung takes about a quarter less of the link than the last.
const rungs = (longestPx, rateHz, ...qualities) => qualities.map((quality) => ({ longestPx, quality, rateHz }));

/** Slaps need every frame, so quality and size go first. */
export const FOR_SLAPS = [
  ...rungs(1920, 30, 0.85, 0.75, 0.6),
  ...rungs(1280, 30, 0.8, 0.7, 0.55, 0.4, 0.3, 0.22),
  ...rungs(1280, 15, 0.4, 0.25),
  ...rungs(960, 15, 0.3),
  ...rungs(960, 10, 0.3),
  ...rungs(960, 6, 0.3),
  ...rungs(640, 6, 0.3),
];

/** Colours and names need a sharp picture, so frames go first. */
export const FOR_DETAIL = [
  ...rungs(1920, 30, 0.85, 0.75),
  ...rungs(1920, 15, 0.85, 0.78),
  ...rungs(1920, 10, 0.82, 0.72),
  ...rungs(1920, 6, 0.8, 0.7, 0.55),
  ...rungs(1280, 6, 0.8, 0.7),
  ...rungs(1280, 6, 0.55, 0.4),
  ...rungs(960, 6, 0.3),
  ...rungs(640, 6, 0.3),
];
