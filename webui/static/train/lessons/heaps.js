// The unseen cards, sorted into those that would win and those that would lose.
import { html, sign } from "../../core/dom.js";
import { signFor } from "../cues.js";

const WAYS = { across: "→", down: "↓", both: "+" };

export function heaps({ cues, winning, losing }, { colours }) {
  const column = (cue, index) => {
    const parts = (label) => label.split(" ");
    const rank = (label) => (cue.includes("number") ? [parts(label)[1], colours.indexOf(parts(label)[0])] : [colours.indexOf(parts(label)[0]), parts(label)[1]]).join();
    const chip = (label, place) => html("i", { class: `painted ${parts(label)[0]}`, title: label, "--place": place }, /across|down/.test(cue) ? WAYS[parts(label)[2]] : parts(label)[1]);
    const heap = (labels, kind, words) =>
      html("div", { class: `heap ${kind}`, role: "img", "aria-label": `${labels.length} cards would ${words}` }, html("b", {}, sign(kind), labels.length), [...labels].sort((a, b) => rank(a).localeCompare(rank(b))).map(chip));
    return html("section", { "aria-label": cue }, html("p", {}, signFor(cue), ` ${cue}`), heap(winning[index], "good", "win"), heap(losing[index], "cross", "lose"));
  };
  return html("div", { class: "heaps" }, cues.map(column));
}
