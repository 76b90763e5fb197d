// The table's outline, the mirror and the turn. Corners are dragged, or moved by arrow keys.
import { command } from "../core/commands.js";
import { byId, fill, html, times } from "../core/dom.js";
import { isDraggingIn, makeDraggable, placeAt } from "../core/dragging.js";
import { clamp, polygon } from "../core/geometry.js";
import { _ } from "../core/i18n.js";
import { renderer } from "../core/redraw.js";
import { sleep } from "../core/time.js";

const WHOLE = [
  [0, 0],
  [1, 0],
  [1, 1],
  [0, 1],
];
const SETTLE_MS = 350; // each change starts the reading afresh, so a run of arrow keys is sent as one
const renderCards = renderer(byId("cards"));
let framing = null;
let unconfirmed = null; // a framing of this page's, which states do not show yet and must not overwrite
let timer = null;

const outline = () => framing.outline ?? WHOLE;

function drawOutline(corners) {
  byId("outline").setAttribute("points", corners.join(" "));
  byId("outside").setAttribute("d", `M0 0H1V1H0zM${corners.join(" ")}z`);
  for (const [index, handle] of [...byId("corners").children].entries()) placeAt(handle, corners[index]);
}

async function send() {
  const sent = framing;
  await command("/api/setup/framing", { framing });
  await sleep(SETTLE_MS);
  if (unconfirmed === sent) unconfirmed = null;
}

function change(fields, delayMs = 0) {
  if (!framing) return;
  framing = { ...framing, ...fields };
  unconfirmed = framing;
  drawOutline(outline());
  clearTimeout(timer);
  timer = setTimeout(send, delayMs);
}

function cornerHandle(index) {
  const handle = html("button", {
    type: "button",
    "aria-label": _("Corner {number} of the table", { number: index + 1 }),
  });
  const moved = ([dx, dy]) =>
    outline().map(([x, y], each) => (each === index ? [clamp(x + dx), clamp(y + dy)] : [x, y]));
  const drop = (by, byKey) => change({ outline: moved(by) }, byKey ? SETTLE_MS : 0);
  makeDraggable(handle, (by) => drawOutline(moved(by)), drop);
  return handle;
}

export function showFraming(state, isEditing) {
  const handles = byId("corners");
  handles.hidden = !isEditing;
  byId("confirm").hidden = !state.hiding;
  renderCards(state.cards, () => state.cards.map((corners) => polygon(corners)));
  if (!unconfirmed && state.framing) framing = state.framing;
  if (!framing || isDraggingIn(handles)) return;
  if (handles.children.length !== outline().length) fill(handles, times(outline().length, cornerHandle));
  byId("mirror").setAttribute("aria-pressed", framing.mirror);
  byId("whole").disabled = !framing.outline;
  drawOutline(outline());
}

/** The mirror comes after the turn, so in a mirrored picture a clockwise turn is three quarters. */
function turn() {
  const quarter_turns = (framing.quarter_turns + (framing.mirror ? 3 : 1)) % 4;
  change({ quarter_turns, outline: framing.outline?.map(([x, y]) => [1 - y, x]) ?? null });
}

function mirror() {
  change({ mirror: !framing.mirror, outline: framing.outline?.map(([x, y]) => [1 - x, y]) ?? null });
}

export function initFraming() {
  byId("turn").addEventListener("click", () => framing && turn());
  byId("mirror").addEventListener("click", () => framing && mirror());
  byId("confirm").addEventListener("click", () => change({}));
  byId("whole").addEventListener("click", () => change({ outline: null }));
}
