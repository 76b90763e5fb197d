// A drill at the table: the live picture, dark except for the question's cards. Tapping one answers too.
import { byId, middle, redrawn, sides, svg } from "../core/dom.js";
import { connect } from "../core/live.js";
import { drawPicture } from "../core/picture.js";
import { placeOf, standingOf } from "./question.js";

const showLit = redrawn(byId("lit"));

export function watchTable(signal) {
  const onState = ({ width, height }) => {
    byId("lit").setAttribute("viewBox", `-0.5 -0.5 ${width} ${height}`);
    byId("picture").hidden = !width;
  };
  connect("/api/live", { onPicture: drawPicture, onState, onLost: () => {}, signal });
}

function ring(card, index, question, pick) {
  const standing = standingOf(card, question);
  const shape = svg("g", { class: standing, role: "button", tabindex: 0, "aria-label": card.name ?? `Card ${index + 1}` }, svg("polygon", { points: card.corners.join(" ") }));
  const [[x, y], size] = [middle(card), Math.min(...sides(card))];
  const mark = { right: "✓", shown: placeOf(card, question) || "!", picked: placeOf(card, question) }[standing];
  if (mark) shape.append(svg("text", { x, y, "font-size": size * 0.8 }, mark));
  shape.addEventListener("click", () => pick(card.id));
  shape.addEventListener("keydown", ({ key }) => key === "Enter" && pick(card.id));
  return shape;
}

export function lightCards({ id, place, question }, pick) {
  const asked = place === "table" && question;
  showLit(asked && [id, asked.number, asked.picked, asked.help, asked.right], () => {
    if (!asked) return [];
    const [given, options] = [asked.given.flat().filter(({ corners }) => corners), asked.options.filter(({ corners }) => corners)];
    const secret = asked.cue === "pair" && !asked.help && asked.right === null; // rings would tell that twins have appeared
    const holes = [...given, ...options.filter((card) => standingOf(card, asked) !== "out")].map(({ corners }) => `M${corners.join(" ")}z`);
    const rings = svg("g", { class: secret ? "secret" : "" }, ...options.map((card, index) => ring(card, index, asked, pick)));
    return [!secret && svg("path", { d: `M-1 -1H9999V9999H-1z${holes.join("")}` }), given.map(({ corners }) => svg("polygon", { class: "given", points: corners.join(" ") })), rings];
  });
}
