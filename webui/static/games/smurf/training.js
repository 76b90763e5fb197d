// The Smurf card game's drills: their cues, and the circle of who takes whom.
import { svg } from "../../core/dom.js";
import { _, sentences } from "../../core/i18n.js";
import { icon } from "../../core/icons.js";
import { mark, picturesOf, tinyCard } from "../../train/cues.js";

// The last of the cast stands in the middle, and takes them all.
const PLACES = [
  [0, -68],
  [72, 58],
  [-72, 58],
  [0, 12],
];
const TAKES = [
  [0, 1],
  [1, 2],
  [2, 0],
  [3, 0],
  [3, 1],
  [3, 2],
];
const RADIUS = 25;

export const cuePicture = picturesOf({
  takes: () => [tinyCard("star"), mark("→"), mark("?")],
  taken: () => [mark("?"), mark("→"), tinyCard("star")],
  battle: () => [tinyCard("star"), icon("bolt"), tinyCard("star")],
});

/** With two roles `lit`, the arrow between them is lit too. */
function circle(cast, lit) {
  const shade = (...members) =>
    lit.length > 0 && (members.every((each) => lit.includes(cast[each].role)) ? "lit" : "dim");
  const arrow = ([from, to]) => {
    const [x, y] = PLACES[from];
    const [dx, dy] = [PLACES[to][0] - x, PLACES[to][1] - y];
    const length = Math.hypot(dx, dy) - RADIUS - 4;
    const angleDeg = (Math.atan2(dy, dx) * 180) / Math.PI;
    const aside = from < 3 ? -12 : 0;
    return svg("path", {
      class: shade(from, to),
      transform: `translate(${x} ${y}) rotate(${angleDeg})`,
      d: `M${RADIUS + 3} ${aside}H${length}m-8 -6l8 6l-8 6`,
    });
  };
  const member = ({ picture }, index) => {
    const [x, y] = PLACES[index];
    const box = { x: x - RADIUS, y: y - RADIUS, width: 2 * RADIUS, height: 2 * RADIUS };
    return svg("image", { class: shade(index), href: picture, ...box, preserveAspectRatio: "xMidYMax slice" });
  };
  const label = sentences(
    ...TAKES.map(([from, to]) => _("{one} takes {other}.", { one: cast[from].name, other: cast[to].name })),
  );
  return svg(
    "svg",
    { class: "circle", viewBox: "-104 -98 208 188", role: "img", "aria-label": label },
    TAKES.map(arrow),
    cast.map(member),
  );
}

export const aid = ({ cast }, place) => place !== "table" && circle(cast, []);

export const lesson = (question) => circle(question.cast, question.lesson.lit);
