// Twin It!'s drills: their cues, and the lesson that lines two faces up.
import { comparison } from "../../compare/comparison.js";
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

/** Returns two faces, of which the second turns to line up with the first. */
function linedUp({ first, second, turn, rings }, areTwins, canBlink) {
  const from = turn + ((((second.turn - turn + 2) % 4) + 4) % 4) - 2; // the shorter way round
  return comparison({
    first: { picture: first.picture },
    second: { picture: second.picture, from, turn },
    verdict: areTwins ? "same" : "different",
    rings,
    canBlink,
  });
}

/** Returns what a miss teaches: the two faces that were misjudged, and then the twins that were missed. */
export const lesson = ({ lesson: faces }) =>
  html(
    "div",
    { class: "compared", "--pairs": faces.twins ? 2 : 1 },
    linedUp(faces, faces.same, true),
    faces.twins && linedUp(faces.twins, true, false),
  );
