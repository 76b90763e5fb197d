// Illusion's drills: their cues, and the lesson in which each card's pieces of one colour slide down into a bar.
import { html, times } from "../../core/dom.js";
import { clamp } from "../../core/geometry.js";
import { _ } from "../../core/i18n.js";
import { colourName } from "../../core/words.js";
import { mark } from "../../train/cues.js";

const COLUMNS = 42;
const ROWS = 66;
const CELL_PX = 5;
const WAIT_MS = 900;
const SLIDE_MS = 1500;
const LEAST_CHROMA = 20; // in the picture of one colour, the rest is grey

const jar = (colour, percent) => html("i", { class: `jar tall ${colour}`, "--share": `${percent}%` });

/** A cue is a question and its colour, as "more red", or a colour and its percent, as "red 40". */
export function cuePicture(cue) {
  const [first, second] = cue.split(" ");
  if (first === "more") return [jar(second, 25), jar(second, 80), mark("▲")];
  if (first === "rising") return [20, 50, 80].map((percent) => jar(second, percent));
  if (first === "share") return [jar(second, 40), mark("?")];
  return jar(first, second);
}

export function cueWords(cue) {
  const [colour, number] = cue.split(" ");
  return _("{colour} {number} percent", { colour: colourName(colour), number });
}

/** Returns the indices of the cells that make up that percent of the card, from the bottom up. */
function colouredCells(image, percent) {
  const context = html("canvas", { width: COLUMNS, height: ROWS }).getContext("2d");
  context.drawImage(image, 0, 0, COLUMNS, ROWS);
  const { data } = context.getImageData(0, 0, COLUMNS, ROWS);
  const chroma = times(COLUMNS * ROWS, (cell) => {
    const rgb = data.slice(4 * cell, 4 * cell + 3);
    return Math.max(...rgb) - Math.min(...rgb);
  });
  return [...chroma.keys()]
    .filter((cell) => chroma[cell] > LEAST_CHROMA)
    .sort((a, b) => chroma[b] - chroma[a])
    .slice(0, Math.round((COLUMNS * ROWS * percent) / 100))
    .sort((a, b) => b - a);
}

async function slideIntoBar(canvas, url, percent) {
  const image = html("img", { src: url });
  await image.decode().catch(() => {});
  const cells = image.naturalWidth ? colouredCells(image, percent) : [];
  const context = canvas.getContext("2d");
  const startMs = performance.now() + WAIT_MS;
  const isStill = matchMedia("(prefers-reduced-motion: reduce)").matches;
  const draw = () => {
    const progress = isStill ? 1 : clamp((performance.now() - startMs) / SLIDE_MS);
    const eased = progress * progress * (3 - 2 * progress);
    context.clearRect(0, 0, canvas.width, canvas.height);
    context.fillStyle = getComputedStyle(canvas).getPropertyValue("--paint");
    if (progress === 1) return context.fillRect(0, canvas.height * (1 - percent / 100), canvas.width, canvas.height);
    for (const [place, cell] of cells.entries()) {
      const [x, y] = [cell % COLUMNS, Math.floor(cell / COLUMNS)];
      const [toX, toY] = [COLUMNS - 1 - (place % COLUMNS), ROWS - 1 - Math.floor(place / COLUMNS)];
      context.fillRect(
        (x + (toX - x) * eased) * CELL_PX,
        (y + (toY - y) * eased) * CELL_PX,
        CELL_PX + 0.5,
        CELL_PX + 0.5,
      );
    }
    if (canvas.isConnected) requestAnimationFrame(draw);
  };
  draw();
}

export function lesson({ lesson: { colour, cards } }) {
  const column = ({ picture, striped, percent }) => {
    const canvas = html("canvas", { width: COLUMNS * CELL_PX, height: ROWS * CELL_PX, class: colour });
    slideIntoBar(canvas, `${picture}?colour=${colour}`, percent);
    return html(
      "figure",
      {},
      html("img", { src: striped ?? picture, alt: "" }),
      canvas,
      html("figcaption", {}, _("{number}%", { number: Math.round(percent) })),
    );
  };
  return html("div", { class: "bars", "--cards": cards.length }, cards.map(column));
}
