// Things that are dragged over the picture, or moved by arrow keys. Places are shares of the picture.
import { byId } from "./dom.js";

const NUDGES = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const NUDGE = 0.02;

export const clamp = (value, low = 0, high = 1) => Math.min(Math.max(value, low), high);
export const percent = (share) => `${share * 100}%`;

export function putAt(element, [x, y]) {
  element.style.setProperty("--x", percent(x));
  element.style.setProperty("--y", percent(y));
}

/** `preview` and `drop` are given how far it has moved, and `drop` also whether by a key. Meanwhile it is `.dragged`. */
export function movable(element, preview, drop) {
  element.addEventListener("pointerdown", (down) => {
    const { width, height } = byId("view").getBoundingClientRect();
    const moved = ({ clientX, clientY }) => [(clientX - down.clientX) / width, (clientY - down.clientY) / height];
    down.stopPropagation();
    element.classList.add("dragged");
    element.setPointerCapture(down.pointerId);
    element.onpointermove = (event) => preview(moved(event));
    element.onpointerup = element.onpointercancel = (event) => {
      element.onpointermove = element.onpointerup = element.onpointercancel = null;
      element.classList.remove("dragged");
      if (event.type === "pointerup" && Math.hypot(...moved(event)) > NUDGE / 4) drop(moved(event), false);
      else preview([0, 0]);
    };
  });
  element.addEventListener("keydown", (event) => {
    if (!NUDGES[event.key] || event.target !== element) return;
    event.preventDefault();
    drop(NUDGES[event.key].map((sign) => sign * NUDGE), true);
  });
}
