// A double tap is one tap, on every page. It goes by the place on the screen, not by the control: the first tap may
// have put another control there, or opened another page. Controls with `data-repeats`, such as +, take every tap.
const DOUBLE_TAP_MS = 500; // longer forgives slower fingers, and swallows taps that were meant
const SLIP_PX = 16; // how far a finger may slip off the control. More would swallow a tap on its neighbour
const CONTROLS = 'button, a, input, select, summary, [role="button"]';
const STORED = "last tap";
let lastTarget = null;

function tapOf({ target, timeStamp, clientX, clientY }) {
  const control = target.closest("label") ?? target.closest(CONTROLS);
  return {
    ms: performance.timeOrigin + timeStamp,
    x: clientX,
    y: clientY,
    box: control?.getBoundingClientRect(),
    repeats: Boolean(control?.hasAttribute("data-repeats")),
  };
}

function isSecondHalf({ ms, x, y, repeats }, first) {
  if (Math.abs(ms - first.ms) > DOUBLE_TAP_MS || (repeats && first.repeats)) return false;
  const { box } = first;
  const isOnControl = box && x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;
  return isOnControl || Math.hypot(x - first.x, y - first.y) <= SLIP_PX;
}

function swallowSecondHalf(event) {
  if (!event.isTrusted) return;
  const { target } = event;
  const isFromLabel = target !== lastTarget && lastTarget?.closest("label")?.control === target;
  const first = JSON.parse(sessionStorage.getItem(STORED));
  const tap = tapOf(event);
  const isSwallowed = !isFromLabel && first && isSecondHalf(tap, first);
  lastTarget = isSwallowed ? null : target;
  if (isFromLabel) return;
  sessionStorage.setItem(STORED, JSON.stringify(tap));
  if (!isSwallowed) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}

addEventListener("click", swallowSecondHalf, { capture: true });
// All presses by a key have one place, so it is Tab that tells their controls apart.
addEventListener("keydown", ({ key }) => key === "Tab" && sessionStorage.removeItem(STORED));
