// A shower of symbols for a win.
import { html, icon, times } from "../core/dom.js";

const PIECES = 70;
const LASTS_MS = 6000;
const SYMBOLS = ["star", "heart", "moon", "flower", "diamond"];

export function celebrate() {
  const random = (most, unit) => `${(Math.random() * most).toFixed(2)}${unit}`;
  const piece = (index) => html("i", { class: `seat-${index % 6}`, "--x": random(100, "%"), "--wait": random(2, "s"), "--extra": random(1.5, "s") }, icon(SYMBOLS[index % SYMBOLS.length]));
  const shower = document.body.appendChild(html("div", { id: "confetti", popover: "manual", "aria-hidden": true }, times(PIECES, piece)));
  shower.showPopover?.(); // above any dialog
  setTimeout(() => shower.remove(), LASTS_MS);
}
