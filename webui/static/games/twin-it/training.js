// Twin It!'s drills: their cues, and the lesson that lines two faces up.
import { html, times } from "../../core/dom.js";
import { _ } from "../../core/i18n.js";
import { sign } from "../../core/icons.js";
import { mark, picturesOf, tinyCard } from "../../train/cues.js";

const pair = () => times(2, () => tinyCard("flower"));
const twins = () => [tinyCard("flower"), mark("="), tinyCard("flower")];

/** Returns the pictures that stand for a cue. */
export const cuePicture = picturesOf({
  twin: twins,
  same: twins,
  different: () => [tinyCard("flower"), mark("≠"), tinyCard("bolt")],
  compare: () => [tinyCard("flower"), mark("?"), tinyCard("star")],
  pair,
  steal: () => [pair(), mark("+"), tinyCard("flower")],
  minute: () => sign("clock"),
  robot: () => sign("robot"),
});

/** Returns the words for a cue that is an answer. */
export const cueWords = (cue) => (cue === "same" ? _("same") : _("different"));

/** Returns what a miss teaches: the second face turns to line up with the first, and their difference glows on both. */
export function lesson({ lesson: { first, second, turn, glow } }) {
  const face = ({ picture }, from, to) =>
    html(
      "span",
      {},
      html("img", { src: picture, alt: "", "--from": `${from * 90}deg`, "--to": `${to * 90}deg` }),
      html("img", { class: "glow", src: glow, alt: "" }),
    );
  const start = turn + ((((second.turn - turn + 2) % 4) + 4) % 4) - 2; // the shorter way round
  return html(
    "div",
    { class: "faces", role: "img", "aria-label": _("The two cards, lined up") },
    face(first, 0, 0),
    face(second, start, turn),
  );
}
