// Measuring cards, whose corners are [x, y] in the picture's pixels, and drawing on the picture.
import { svg } from "./dom.js";

export const clamp = (value, low = 0, high = 1) => Math.min(Math.max(value, low), high);

export const percent = (share) => `${share * 100}%`;

export const centre = ({ corners }) => [0, 1].map((axis) => corners.reduce((sum, corner) => sum + corner[axis], 0) / 4);

/** Returns the lengths of a card's first two sides. */
export const sideLengths = ({ corners: [a, b, c] }) => [
  Math.hypot(b[0] - a[0], b[1] - a[1]),
  Math.hypot(c[0] - b[0], c[1] - b[1]),
];

export const cardWidth = (card) => Math.min(...sideLengths(card));

export const polygon = (corners, attributes) => svg("polygon", { points: corners.join(" "), ...attributes });

/** Makes an SVG's units the pixels of the picture under it. */
export const fitToPicture = (layer, { width, height }) => layer.setAttribute("viewBox", `-0.5 -0.5 ${width} ${height}`);
