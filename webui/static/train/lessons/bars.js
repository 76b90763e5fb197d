// Each card's pieces of one colour slide down into a bar of the same area.
import { html } from "../../core/dom.js";

const [WIDTH, HEIGHT, CELL] = [42, 66, 5];
const [WAIT_MS, SLIDE_MS] = [900, 1500];
const COLOURFUL = 60; // in the picture of one colour, the rest is grey

/** Its coloured cells, from the bottom up. */
function cellsOf(image) {
  const context = html("canvas", { width: WIDTH, height: HEIGHT }).getContext("2d");
  context.drawImage(image, 0, 0, WIDTH, HEIGHT);
  const { data } = context.getImageData(0, 0, WIDTH, HEIGHT);
  const spread = (cell) => Math.max(...data.slice(4 * cell, 4 * cell + 3)) - Math.min(...data.slice(4 * cell, 4 * cell + 3));
  return Array.from({ length: WIDTH * HEIGHT }, (_, cell) => cell).sort((a, b) => spread(b) - spread(a)).filter((cell) => spread(cell) > COLOURFUL / 3);
}

async function gather(canvas, url, percent) {
  const image = Object.assign(new Image(), { src: url });
  await image.decode().catch(() => {});
  const cells = image.naturalWidth ? cellsOf(image).slice(0, Math.round((WIDTH * HEIGHT * percent) / 100)).sort((a, b) => b - a) : [];
  const [context, start] = [canvas.getContext("2d"), performance.now()];
  const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
  const draw = () => {
    const gone = still ? 1 : Math.min(Math.max((performance.now() - start - WAIT_MS) / SLIDE_MS, 0), 1);
    const eased = gone * gone * (3 - 2 * gone);
    context.clearRect(0, 0, canvas.width, canvas.height);
    context.fillStyle = getComputedStyle(canvas).getPropertyValue("--paint");
    if (gone === 1) return context.fillRect(0, canvas.height * (1 - percent / 100), canvas.width, canvas.height);
    for (const [place, cell] of cells.entries()) {
      const [x, y, toX, toY] = [cell % WIDTH, Math.floor(cell / WIDTH), WIDTH - 1 - (place % WIDTH), HEIGHT - 1 - Math.floor(place / WIDTH)];
      context.fillRect((x + (toX - x) * eased) * CELL, (y + (toY - y) * eased) * CELL, CELL + 0.5, CELL + 0.5);
    }
    if (canvas.isConnected) requestAnimationFrame(draw);
  };
  draw();
}

export function bars({ colour, cards }) {
  const column = ({ picture, percent }) => {
    const canvas = html("canvas", { width: WIDTH * CELL, height: HEIGHT * CELL, class: colour });
    gather(canvas, `${picture}?colour=${colour}`, percent);
    return html("figure", {}, html("img", { src: picture, alt: "" }), canvas, html("figcaption", {}, `${Math.round(percent)}%`));
  };
  return html("div", { class: "bars", "--cards": cards.length }, cards.map(column));
}
