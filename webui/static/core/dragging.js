// Things that are dragged over the picture, or moved by arrow keys. Places are shares of the picture.
import { byId } from "./dom.js";
import { percent } from "./geometry.js";

const ARROW_KEYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const KEY_STEP = 0.02;
const LEAST_DRAG = KEY_STEP / 4; // less is a tap

export function placeAt(element, [x, y]) {
  element.style.setProperty("--x", percent(x));
  element.style.setProperty("--y", percent(y));
}

export const isDraggingIn = (holder) => Boolean(holder.querySelector(".dragged"));

/** `preview` and `drop` are given how far it has moved, and `drop` also whether by a key. */
export function makeDraggable(element, preview, drop) {
  element.addEventListener("pointerdown", (down) => {
    const { width, height } = byId("view").getBoundingClientRect();
    const offset = ({ clientX, clientY }) => [(clientX - down.clientX) / width, (clientY - down.clientY) / height];
    const end = (event) => {
      Object.assign(element, { onpointermove: null, onpointerup: null, onpointercancel: null });
      element.classList.remove("dragged");
      if (event.type === "pointerup" && Math.hypot(...offset(event)) > LEAST_DRAG) drop(offset(event), false);
      else preview([0, 0]);
    };
    down.stopPropagation();
    element.classList.add("dragged");
    element.setPointerCapture(down.pointerId);
    Object.assign(element, {
      onpointermove: (event) => preview(offset(event)),
      onpointerup: end,
      onpointercancel: end,
    });
  });
  element.addEventListener("keydown", (event) => {
    if (!ARROW_KEYS[event.key] || event.target !== element) return;
    event.preventDefault();
    const step = ARROW_KEYS[event.key].map((direction) => direction * KEY_STEP);
    drop(step, true);
  });
}
