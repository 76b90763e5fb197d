// Draws a replay's frame: whole, or zoomed on one card, with each hand in its player's colour.
import { middle } from "../core/dom.js";

const ZOOM_CARDS = 4.6; // card widths across a zoom

export const frameUrl = (sheet, index) => `/api/replays/${sheet.id}/${index}.jpg`;

export const whole = ({ width, height }) => [0, 0, width, height];

export function around({ corners }) {
  const [x, y] = middle({ corners });
  const side = (Math.hypot(corners[0][0] - corners[2][0], corners[0][1] - corners[2][1]) / Math.SQRT2) * ZOOM_CARDS;
  return [x - side / 2, y - side / 2, side, side];
}

function stroke(context, path, colour, width) {
  for (const [strokeStyle, lineWidth] of [["#1c181eb0", width * 1.8], [colour, width]]) {
    Object.assign(context, { strokeStyle, lineWidth, lineCap: "round", lineJoin: "round" });
    context.stroke(path);
  }
}

function armPath({ at: [x, y], axis: [dx, dy], width }) {
  const [path, radius] = [new Path2D(), width * 0.62];
  path.arc(x, y, radius, 0, 2 * Math.PI);
  path.moveTo(x + dx * radius, y + dy * radius);
  path.lineTo(x + dx * radius * 4, y + dy * radius * 4);
  return path;
}

/** `box` is the part to show, in the source's pixels: left, top, width and height. */
export function drawFrame(canvas, sheet, index, image, box) {
  const [context, scale] = [canvas.getContext("2d"), canvas.width / box[2]];
  context.resetTransform();
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.setTransform(scale, 0, 0, scale, -box[0] * scale, -box[1] * scale);
  context.drawImage(image, 0, 0, sheet.width, sheet.height);
  const line = Math.max(canvas.width / 260, 6) / scale;
  for (const { corners } of sheet.spots) stroke(context, new Path2D(`M${corners.join("L")}Z`), "#fff", line / 2);
  for (const arm of sheet.arms[index]) stroke(context, armPath(arm), arm.colour, line);
}
