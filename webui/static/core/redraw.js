// Drawing again only what has changed, since states come many times a second.
import { fill } from "./dom.js";

/** Asks the page to show its last state again. */
export const requestRedraw = () => dispatchEvent(new Event("redraw"));

export const onRedraw = (redraw) => addEventListener("redraw", redraw);

/** Returns a function that says whether its key, as JSON, differs from the one before. */
export function changeDetector() {
  let last;
  return (key) => {
    const before = last;
    last = JSON.stringify([key]);
    return last !== before;
  };
}

const labelOf = (element) => element.getAttribute("aria-label") ?? element.textContent;

/** Returns a function that fills `holder` by `make` whenever `key` has changed, and keeps the keyboard's place. */
export function renderer(holder) {
  const hasChanged = changeDetector();
  return (key, make) => {
    if (!hasChanged(key)) return;
    const focused = holder.contains(document.activeElement) && labelOf(document.activeElement);
    fill(holder, make());
    const controls = focused ? [...holder.querySelectorAll("button:enabled, select, a, [tabindex]")] : [];
    (controls.find((each) => labelOf(each) === focused) ?? controls[0])?.focus({ preventScroll: true });
  };
}
