// A drill at the table: the live picture, dark except for the question's cards. Tapping one answers too.
import { asButton, byId, svg } from "../core/dom.js";
import { cardWidth, centre, fitToPicture, polygon } from "../core/geometry.js";
import { connect } from "../core/live.js";
import { drawPicture } from "../core/picture.js";
import { renderer } from "../core/redraw.js";
import { cardLabel, isPairHunt, rankOf, statusOf } from "./question.js";

const render = renderer(byId("lit"));

export function followTable(signal) {
  const onState = (state) => {
    fitToPicture(byId("lit"), state);
    byId("picture").hidden = !state.width;
  };
  connect("/api/live", { onPicture: drawPicture, onState, signal });
}

function markOn(card, mark) {
  const [x, y] = centre(card);
  return svg("text", { x, y, "font-size": cardWidth(card) * 0.8 }, mark);
}

const foundCard = (card) => svg("g", { class: "found" }, polygon(card.corners), markOn(card, "✓"));

function ring(card, index, question, pick) {
  const status = statusOf(card, question);
  const rank = rankOf(card, question);
  const mark = { right: "✓", shown: rank || "!", picked: rank }[status];
  return svg(
    "g",
    { class: status, ...asButton(cardLabel(card, index), () => pick(card.id)) },
    polygon(card.corners),
    mark && markOn(card, mark),
  );
}

function highlights(question, pick) {
  const given = question.given.flat().filter(({ corners }) => corners);
  const options = question.options.filter(({ corners }) => corners);
  const isSecret = isPairHunt(question) && !question.help && question.right === null;
  const holes = [...given, ...options.filter((card) => statusOf(card, question) !== "out")].map(
    ({ corners }) => `M${corners.join(" ")}z`,
  );
  const rings = options.map((card, index) => ring(card, index, question, pick));
  return [
    !isSecret && svg("path", { d: `M-1 -1H9999V9999H-1z${holes.join("")}` }),
    given.map(({ corners }) => polygon(corners, { class: "given" })),
    svg("g", { class: isSecret && "secret" }, rings),
  ];
}

export function lightCards(round, pick) {
  const question = round.place === "table" && round.question;
  const key = question && [round.id, question.number, question.picked, question.help, question.right];
  render([key, round.found], () => [round.found.map(foundCard), question && highlights(question, pick)]);
}
