// Draws a replay's frame: whole, or zoomed on one card, with each hand in its player's colour.
import { html } from "../core/dom.js";
import { centre } from "../core/geometry.js";

const ZOOM_CARDS = 4.6; // card widths across a zoom

/** Returns where its frames and its clip are. One that is not the camera's has a `path` of its own. */
export const pathOf = ({ id, path }) => path ?? `/api/replays/${id}`;

export const frameImage = (replay, index) => html("img", { src: `${pathOf(replay)}/${index}.jpg` });

/** Returns the part of the frame that a zoom on this card shows. */
export function boxAround(card) {
  const [x, y] = centre(card);
  const [first, , opposite] = card.corners;
  const side = (Math.hypot(first[0] - opposite[0], first[1] - opposite[1]) / Math.SQRT2) * ZOOM_CARDS;
  return { left: x - side / 2, top: y - side / 2, width: side };
}

/** Strokes a path over a dark halo, to show on any table. */
function stroke(context, path, colour, width) {
  Object.assign(context, { strokeStyle: "#1c181eb0", lineWidth: width * 1.8, lineCap: "round", lineJoin: "round" });
  context.stroke(path);
  Object.assign(context, { strokeStyle: colour, lineWidth: width });
  context.stroke(path);
}

function armPath({ at: [x, y], axis: [dx, dy], width }) {
  const path = new Path2D();
  const radius = width * 0.62;
  path.arc(x, y, radius, 0, 2 * Math.PI);
  path.moveTo(x + dx * radius, y + dy * radius);
  path.lineTo(x + dx * radius * 4, y + dy * radius * 4);
  return path;
}

/** `box` is the part to show, in the source's pixels. */
export function drawReplayFrame(canvas, replay, index, image, box = { left: 0, top: 0, width: replay.width }) {
  const context = canvas.getContext("2d");
  const scale = canvas.width / box.width;
  context.resetTransform();
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.setTransform(scale, 0, 0, scale, -box.left * scale, -box.top * scale);
  context.drawImage(image, 0, 0, replay.width, replay.height);
  const lineWidth = Math.max(canvas.width / 260, 6) / scale;
  for (const { corners } of replay.spots) stroke(context, new Path2D(`M${corners.join("L")}Z`), "#fff", lineWidth / 2);
  for (const arm of replay.arms[index]) stroke(context, armPath(arm), arm.colour, lineWidth);
}
