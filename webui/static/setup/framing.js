// The table's outline, the mirror and the turn. Corners are dragged, or moved by arrow keys.
import { byId, html, redrawn, svg } from "../core/dom.js";
import { clamp, movable, putAt } from "../core/dragging.js";
import { post } from "../core/requests.js";

const WHOLE = [[0, 0], [1, 0], [1, 1], [0, 1]];
const SETTLE_MS = 350; // each change starts the reading afresh, so a run of arrow keys is sent as one
const showCards = redrawn(byId("cards"));
let framing = null;
let [unsent, timer] = [0, null];

function drawOutline(corners) {
  byId("outline").setAttribute("points", corners.join(" "));
  byId("outside").setAttribute("d", `M0 0H1V1H0zM${corners.join(" ")}z`);
  for (const [index, handle] of [...byId("corners").children].entries()) putAt(handle, corners[index]);
}

function change(fields, afterMs = 0) {
  if (!framing) return;
  framing = { ...framing, ...fields };
  const mine = ++unsent;
  drawOutline(framing.outline ?? WHOLE);
  clearTimeout(timer);
  timer = setTimeout(async () => {
    await post("/api/setup/framing", { framing });
    setTimeout(() => {
      if (unsent === mine) unsent = 0;
    }, SETTLE_MS);
  }, afterMs);
}

function handle(index) {
  const element = html("button", { type: "button", "aria-label": `Corner ${index + 1} of the table` });
  const moved = ([dx, dy]) => (framing.outline ?? WHOLE).map(([x, y], each) => (each === index ? [clamp(x + dx), clamp(y + dy)] : [x, y]));
  movable(element, (by) => drawOutline(moved(by)), (by, keyed) => change({ outline: moved(by) }, keyed ? SETTLE_MS : 0));
  return element;
}

export function showFraming(state, editing) {
  byId("corners").hidden = !editing;
  byId("confirm").hidden = !state.hiding;
  showCards(state.cards, () => state.cards.map((corners) => svg("polygon", { points: corners.join(" ") })));
  if (!unsent && state.framing) framing = state.framing;
  if (!framing || byId("corners").querySelector(".dragged")) return;
  const corners = framing.outline ?? WHOLE;
  if (byId("corners").children.length !== corners.length) byId("corners").replaceChildren(...corners.map((_, index) => handle(index)));
  byId("mirror").setAttribute("aria-pressed", framing.mirror);
  byId("whole").disabled = !framing.outline;
  drawOutline(corners);
}

export function offerFraming() {
  const carried = (move) => framing?.outline?.map(move) ?? null;
  // The mirror comes after the turn, so in a mirrored picture a clockwise turn is three quarters.
  const turned = () => (framing.quarter_turns + (framing.mirror ? 3 : 1)) % 4;
  byId("turn").addEventListener("click", () => framing && change({ quarter_turns: turned(), outline: carried(([x, y]) => [1 - y, x]) }));
  byId("mirror").addEventListener("click", () => change({ mirror: !framing?.mirror, outline: carried(([x, y]) => [1 - x, y]) }));
  byId("confirm").addEventListener("click", () => change({}));
  byId("whole").addEventListener("click", () => change({ outline: null }));
}
