// A shower of symbols for a win.
import { html, times } from "../core/dom.js";
import { icon } from "../core/icons.js";

const PIECES = 70;
const LASTS_MS = 6000;
const SYMBOLS = ["star", "heart", "moon", "flower", "diamond"];

const random = (most, unit) => `${(Math.random() * most).toFixed(2)}${unit}`;

function piece(index) {
  const fall = { "--x": random(100, "%"), "--wait": random(2, "s"), "--extra": random(1.5, "s") };
  return html("i", { class: `seat-${index % 6}`, ...fall }, icon(SYMBOLS[index % SYMBOLS.length]));
}

export function celebrate() {
  const shower = html("div", { id: "confetti", popover: "manual", "aria-hidden": true }, times(PIECES, piece));
  document.body.append(shower);
  shower.showPopover?.(); // above any dialog
  setTimeout(() => shower.remove(), LASTS_MS);
}
