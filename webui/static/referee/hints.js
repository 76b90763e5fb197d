// The menu of how soon a match is given away.
import { html } from "../core/dom.js";

const HINTS = [["No hints", null], ["Hints after 20 s", 20], ["Hints after 10 s", 10], ["Hints after 5 s", 5], ["Hints at once", 0]];

export function hintsMenu(name, now, set) {
  const choices = HINTS.some(([, after]) => after === now) ? HINTS : [...HINTS, [`Hints after ${now} s`, now]];
  const onchange = ({ target }) => set(choices[target.selectedIndex][1]);
  return html("select", { "aria-label": name, onchange }, choices.map(([label, after]) => html("option", { selected: after === now && "" }, label)));
}
