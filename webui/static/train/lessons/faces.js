// Two faces: the second turns to line up with the first, and then their difference glows on both.
import { html } from "../../core/dom.js";

export function faces({ first, second, turn, glow }) {
  const face = ({ picture }, from, to) =>
    html("span", {}, html("img", { src: picture, alt: "", "--from": `${from * 90}deg`, "--to": `${to * 90}deg` }), html("img", { class: "glow", src: glow, alt: "" }));
  const start = turn + ((((second.turn - turn + 2) % 4) + 4) % 4) - 2; // the shorter way round
  return html("div", { class: "faces", role: "img", "aria-label": "The two cards, lined up" }, face(first, 0, 0), face(second, start, turn));
}
