// A drill at the table: the live picture, dark except for the question's cards. Tapping one answers too.
import { asButton, byId, svg } from "../core/dom.js";
import { cardWidth, centre, fitToPicture, polygon, sideLengths } from "../core/geometry.js";
import { connect } from "../core/live.js";
import { drawPicture } from "../core/picture.js";
import { renderer } from "../core/redraw.js";
import { cardLabel, isPairHunt, rankOf, STATUS_WORDS, statusOf } from "./question.js";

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

function ring(card, index, { game, question }, pick) {
  const label = cardLabel(card, index, game);
  const status = statusOf(card, question);
  const rank = rankOf(card, question);
  const mark = { right: "✓", shown: rank || "!", picked: rank }[status];
  return svg(
    "g",
    { class: status, "aria-description": STATUS_WORDS[status], ...asButton(label, () => pick(card.id)) },
    polygon(card.corners),
    mark && markOn(card, mark),
  );
}

/** Returns what a colour-blind child is shown on a card: its striped picture, or its colour's. */
function colourHelp(card) {
  const { corners, striped, tag } = card;
  if (striped) {
    const side = (from, to) => corners[to].map((value, axis) => value - corners[from][axis]);
    const start = sideLengths(card).indexOf(cardWidth(card)); // the picture is upright
    const transform = `matrix(${[side(start, start + 1), side(start + 1, start + 2), corners[start]]})`;
    return svg("image", { href: striped, width: 1, height: 1, preserveAspectRatio: "none", transform });
  }
  const [x, y] = corners[0];
  const size = cardWidth(card) / 2;
  return tag && svg("image", { href: tag, x: x - size / 2, y: y - size / 2, width: size, height: size });
}

function highlights(round, pick) {
  const { question } = round;
  const given = question.given.flat().filter(({ corners }) => corners);
  const options = question.options.filter(({ corners }) => corners);
  const isSecret = isPairHunt(question) && !question.help && question.right === null;
  const holes = [...given, ...options.filter((card) => statusOf(card, question) !== "out")].map(
    ({ corners }) => `M${corners.join(" ")}z`,
  );
  const rings = options.map((card, index) => ring(card, index, round, pick));
  return [
    [...given, ...options].map(colourHelp),
    !isSecret && svg("path", { d: `M-1 -1H9999V9999H-1z${holes.join("")}` }),
    given.map(({ corners }) => polygon(corners, { class: "given" })),
    svg("g", { class: isSecret && "secret" }, rings),
  ];
}

export function lightCards(round, pick) {
  const question = round.place === "table" && round.question;
  const key = question && [round.id, question.number, question.picked, question.help, question.right];
  render([key, round.found], () => [round.found.map(foundCard), question && highlights(round, pick)]);
}
