// Plays a replay's frames slowly, or a frame at a time. Each frame is shown for its own time.
import { button, html, setText } from "../core/dom.js";
import { around, drawFrame, frameUrl, whole } from "./draw.js";
import { finding, timeline } from "./timeline.js";

const SPEEDS = [["Very slow", 0.08], ["Slow", 0.25], ["Real speed", 1]];
const RUN_UP_MS = 300;
const ZOOM_PX = 420;

export function player(sheet) {
  const { times_ms: times, spots, telling } = sheet;
  const images = times.map((_, index) => Object.assign(new Image(), { src: frameUrl(sheet, index) }));
  const view = html("canvas", { width: 1280, height: Math.round((1280 * sheet.height) / sheet.width), role: "img", "aria-label": "The replay" });
  const zooms = spots.map((_, index) => html("canvas", { width: ZOOM_PX, height: ZOOM_PX, role: "img", "aria-label": `Card ${index + 1}` }));
  const [lanes, moveLine] = timeline(sheet);
  const slider = html("input", { type: "range", max: times.length - 1, "aria-label": "Frame", oninput: () => stopAt(slider.valueAsNumber) });
  const counter = html("output", { "aria-live": "off" });
  const speed = html("select", { "aria-label": "Speed" }, SPEEDS.map(([name, value]) => html("option", { value, selected: value === 0.25 && "" }, name)));
  const playButton = button("Play", () => toggle(), { class: "primary" });
  let [index, timer] = [0, null];

  async function show(wanted) {
    index = Math.min(Math.max(wanted, 0), times.length - 1);
    const shown = index;
    slider.value = shown;
    setText(counter, `Frame ${shown + 1} of ${times.length} · ${Math.round(times[shown])} ms`);
    moveLine(times[shown]);
    await images[shown].decode().catch(() => {});
    if (shown !== index || !images[shown].naturalWidth) return;
    drawFrame(view, sheet, shown, images[shown], whole(sheet));
    for (const [card, zoom] of zooms.entries()) drawFrame(zoom, sheet, shown, images[shown], around(spots[card]));
  }

  function stopAt(wanted) {
    clearTimeout(timer);
    timer = null;
    setText(playButton, "Play");
    show(wanted);
  }

  function play(from, until) {
    if (from >= until) return stopAt(until);
    setText(playButton, "Pause");
    show(from);
    timer = setTimeout(() => play(from + 1, until), (times[from + 1] - times[from]) / speed.value);
  }

  const toggle = () => (timer ? stopAt(index) : play(index === times.length - 1 ? 0 : index, times.length - 1));
  const step = (by) => stopAt(index + by);
  play(times.findIndex((ms) => ms >= times[telling] - RUN_UP_MS), spots.length ? telling : times.length - 1);
  const controls = html(
    "div",
    { class: "controls" },
    button("‹", () => step(-1), { "aria-label": "A frame back" }),
    playButton,
    button("›", () => step(1), { "aria-label": "A frame on" }),
    speed,
    counter,
    slider,
  );
  const cards = zooms.map((zoom, card) => html("figure", { "data-card": card + 1 }, zoom, html("figcaption", {}, finding(spots[card]))));
  return { view, controls, lanes, cards, toggle, step, stop: () => clearTimeout(timer) };
}
