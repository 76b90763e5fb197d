// Plays a replay's frames slowly, or a frame at a time. Each frame is shown for its own time.
import { button, html, setText, times } from "../core/dom.js";
import { clamp } from "../core/geometry.js";
import { _, pgettext } from "../core/i18n.js";
import { boxAround, drawReplayFrame, frameImage } from "./draw.js";
import { describeSpot, isUntimed, makeTimeline } from "./timeline.js";

const SPEEDS = [
  { label: _("Very slow"), value: 0.08 },
  { label: _("Slow"), value: 0.25, selected: true },
  { label: _("Real speed"), value: 1 },
];
const RUN_UP_MS = 300;
const VIEW_PX = 1280;
const ZOOM_PX = 420;

const canvas = (width, height, label) => html("canvas", { width, height, role: "img", "aria-label": label });

/** Returns a player's elements and its functions. It begins by playing up to the frame that tells most. */
export function makePlayer(replay) {
  const { times_ms: timesMs, spots, telling } = replay;
  const last = timesMs.length - 1;
  const images = times(timesMs.length, (index) => frameImage(replay, index));
  const view = canvas(VIEW_PX, Math.round((VIEW_PX * replay.height) / replay.width), _("The replay"));
  const zooms = times(spots.length, (card) => canvas(ZOOM_PX, ZOOM_PX, _("Card {number}", { number: card + 1 })));
  const timeline = makeTimeline(replay);
  const slider = html("input", {
    type: "range",
    max: last,
    "aria-label": _("Frame"),
    oninput: () => stopAt(slider.valueAsNumber),
  });
  const counter = html("output", { "aria-live": "off" });
  const speeds = SPEEDS.map(({ label, ...attributes }) => html("option", attributes, label));
  const speed = html("select", { "aria-label": _("Speed") }, speeds);
  const playButton = button(pgettext("replay", "Play"), () => toggle(), { class: "primary" });
  let current = 0;
  let timer = null;

  async function show(wanted) {
    const index = clamp(wanted, 0, last);
    current = index;
    slider.value = index;
    const place = { number: index + 1, total: timesMs.length, ms: Math.round(timesMs[index]) };
    setText(
      counter,
      spots.some(isUntimed) ? _("Frame {number} of {total}", place) : _("Frame {number} of {total} · {ms} ms", place),
    );
    timeline.moveTo(timesMs[index]);
    await images[index].decode().catch(() => {});
    if (index !== current || !images[index].naturalWidth) return;
    drawReplayFrame(view, replay, index, images[index]);
    for (const [card, zoom] of zooms.entries())
      drawReplayFrame(zoom, replay, index, images[index], boxAround(spots[card]));
  }

  function stopAt(wanted) {
    clearTimeout(timer);
    timer = null;
    setText(playButton, pgettext("replay", "Play"));
    show(wanted);
  }

  function play(from, until) {
    if (from >= until) return stopAt(until);
    setText(playButton, _("Pause"));
    show(from);
    timer = setTimeout(() => play(from + 1, until), (timesMs[from + 1] - timesMs[from]) / speed.value);
  }

  const toggle = () => (timer ? stopAt(current) : play(current === last ? 0 : current, last));
  const step = (by) => stopAt(current + by);
  const controls = html(
    "div",
    { class: "controls" },
    button("‹", () => step(-1), { "aria-label": _("A frame back"), "data-repeats": "" }),
    playButton,
    button("›", () => step(1), { "aria-label": _("A frame on"), "data-repeats": "" }),
    speed,
    counter,
    slider,
  );
  const cards = zooms.map((zoom, card) =>
    html("figure", { "data-card": card + 1 }, zoom, html("figcaption", {}, describeSpot(spots[card]))),
  );
  const runUp = timesMs.findIndex((ms) => ms >= timesMs[telling] - RUN_UP_MS);
  play(runUp, spots.length ? telling : last);
  return { film: [view, controls, timeline.element], cards, toggle, step, stop: () => clearTimeout(timer) };
}
