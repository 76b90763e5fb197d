// A game with named cards on the Table page: their names over the picture, the last ruling, and naming a card.
import { voiceMenu } from "../announce/announcer.js";
import { naming, titled } from "../decks/naming.js";
import { answers, button, byId, fill, html, middle, redraw, sides, svg } from "../core/dom.js";
import { post } from "../core/requests.js";
import * as rainbowRummy from "../games/rainbow-rummy/table.js";
import * as smurf from "../games/smurf/table.js";

const GAMES = { "rainbow-rummy": rainbowRummy, smurf };
let tapped = null;
let dismissed = new Set();
let token;
let drawn = "";
let asked = "";
let shown;

export const namedKey = ({ names, game }) => names && [game.revision, names.note, names.hand, names.taught];

export function namedControls(referee) {
  const { game, names } = referee;
  const act = (action, fields) => post(`/api/referee/${action}`, { ...fields, seen: game.revision });
  const ruling = game.ruling && html("section", { class: "call", role: "status" }, html("h2", {}, game.ruling.event), html("p", {}, game.ruling.reason));
  return [
    names.note && html("p", { class: "note" }, names.note),
    ruling,
    GAMES[game.game].controls(referee, (move) => act("move", { move })),
    answers(voiceMenu(game.game), game.can_undo && button("Undo", () => act("undo"))),
    html("p", { class: "aside" }, "Misread? Tap the card in the picture."),
  ];
}

function question(id, { names, game }) {
  const close = () => {
    tapped = null;
    dismissed.add(id);
    redraw();
  };
  const done = async (label) => (await post(`/api/cards/${id}/name`, { label })).error || close();
  return html(
    "section",
    { class: "call waiting" },
    html("h3", {}, id === tapped ? "What is this card?" : "I don't know this card. What is it?"),
    html("div", { class: "portraits" }, html("img", { src: `/api/cards/${id}.jpg?of=${token}`, alt: "The card" })),
    naming(names, done, { cast: game.table.cast }),
    answers(!names.taught && id !== tapped && html("a", { class: "button", href: "/decks" }, "Teach me your deck"), button("Not now", close)),
  );
}

function outline(card, { names, game }, asking) {
  const [[x, y], width] = [middle(card), Math.min(...sides(card))];
  const name = card.label ? titled(card.label, game.table.cast) : "?";
  const playing = names.playing.includes(card.id) || names.unknown.includes(card.id);
  const shape = svg("g", { class: card.id === asking ? "asked" : playing ? "playing" : "", role: "button", tabindex: playing ? 0 : -1, "aria-label": `Card: ${name}` }, svg("polygon", { points: card.corners.join(" ") }));
  const bottom = Math.max(...card.corners.map((corner) => corner[1]));
  const lines = name.split(" ").length > 2 ? name.split(/ (?=\S+$)/) : [name];
  const line = (text, index) => svg("text", { x, y: Math.max(bottom, y) + width * 0.24 * (index + 1), "font-size": width * 0.21 }, text);
  if (playing && card.label !== "back") shape.append(...lines.map(line));
  const choose = () => {
    tapped = card.id;
    redraw();
  };
  shape.addEventListener("click", choose);
  shape.addEventListener("keydown", ({ key }) => key === "Enter" && choose());
  return shape;
}

export function showNamed({ width, height, cards, referee, source }) {
  if (source.token !== token) [token, tapped, dismissed] = [source.token, null, new Set()];
  const names = referee?.mode === "game" ? referee.names : null;
  const asking = names && (tapped ?? names.unknown.find((id) => !dismissed.has(id)) ?? null);
  const revision = names && `${token} ${referee.game.revision}`;
  if (revision !== shown) fill(byId("held"), names && GAMES[referee.game.game].holdings?.(referee.game));
  shown = revision;
  if (asked !== `${token} ${asking}`) fill(byId("naming"), asking !== null && question(asking, referee));
  asked = `${token} ${asking}`;
  const key = JSON.stringify(names && [cards, names.playing, names.unknown, asking]);
  if (key === drawn) return;
  drawn = key;
  byId("names").setAttribute("viewBox", `-0.5 -0.5 ${width} ${height}`);
  byId("names").replaceChildren(...(names ? cards.map((card) => outline(card, referee, asking)) : []));
}
