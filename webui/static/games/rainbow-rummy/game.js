// Rainbow Rummy: the row, the four calls, naming the turned card, and each player's rainbows.
import { answers, button, capitalised, counted, html, times } from "../../core/dom.js";
import { pickOneOfEach } from "../../play/choices.js";

export const look = ["drop", "drop", "drop", "drop", "drop"];
const GUESSES = ["higher number", "higher colour", "lower number", "lower colour"];
const DIRECTIONS = { across: "→", down: "↓", both: "→↓" };
const HIGHEST_NUMBER = 4;

export function dealing({ table }) {
  const cards = table.draw_pile + table.face_down;
  return `Use ${cards} cards. Lay ${table.face_down} face down in a row; the rest are the draw pile.`;
}

function strip(title, places) {
  const place = ({ colour, sign, label }) =>
    html("span", { class: sign == null ? colour : `painted ${colour}`, role: "img", "aria-label": label, title: label }, sign);
  return html("div", { class: "strip" }, html("small", {}, title), html("div", {}, places.map(place)));
}

function rainbow({ colours }, { cards }, way) {
  const held = (colour) => cards.some((card) => card.colour === colour && (!way || [way, "both"].includes(card.direction)));
  const place = (colour) => ({ colour, sign: held(colour) ? colour[0].toUpperCase() : null, label: `${held(colour) ? "has" : "lacks"} ${colour}` });
  return strip(capitalised(way ?? "colours"), colours.map(place));
}

function run({ direction, colours, cards, points }) {
  const place = (colour, index) => ({ colour, sign: cards[index]?.number ?? "★", label: `${colour} ${cards[index]?.number ?? "Brush"}` });
  return strip(`${capitalised(direction)}: ${counted(points, "point")}`, colours.map(place));
}

export function seat({ table }, side) {
  const held = table.collections[side];
  const ways = table.directions_count ? ["across", "down"] : [null];
  return [
    table.runs ? table.runs[side].map(run) : ways.map((way) => rainbow(table, held, way)),
    html("p", { class: "soft" }, counted(held.cards.length, "card"), held.brushes > 0 && ` and ${counted(held.brushes, "Brush", "Brushes")}`),
  ];
}

function row({ face_up, face_down, shown, draw_pile }) {
  const card = ({ colour, number, direction }) =>
    html("span", { class: `laid banded ${colour} ${direction ?? "both"}` }, number, html("small", {}, colour));
  const back = () => html("span", { class: "laid back", role: "img", "aria-label": "face down" });
  return html("div", { class: "cards" }, face_up.map(card), shown && card(shown), times(face_down - Boolean(shown), back), html("small", { class: "soft" }, `${draw_pile} to draw`));
}

function naming(table, turn) {
  const colour = (value) => ({ value, label: capitalised(value), attributes: { class: `painted ${value}` } });
  const direction = ([value, sign]) => ({ value, label: `${capitalised(value)} ${sign}` });
  const rows = [
    { title: "The card's colour", options: table.colours.map(colour) },
    { title: "Its number", options: times(HIGHEST_NUMBER + 1, (value) => ({ value, label: value })) },
    table.directions_count && { title: "Which way it goes", options: Object.entries(DIRECTIONS).map(direction) },
  ];
  const choices = pickOneOfEach(rows.filter(Boolean), (picks) => turn(picks.join(" ")));
  choices[0].lastChild.append(button("★ Brush", () => turn("brush")));
  return choices;
}

export function calls({ table, turn: [by] }, play) {
  const call = (guess) =>
    button(`${guess.startsWith("higher") ? "▲" : "▼"}\u00a0${guess[0].toUpperCase()}${guess.slice(1)}`, () => play({ kind: "call", by, guess }), {
      class: table.guess ? "" : "big",
      "aria-pressed": String(guess === table.guess),
      disabled: !table.face_up.length || (table.shown !== null && table.face_down === 1),
    });
  return html("div", { class: "calls" }, GUESSES.map(call));
}

/** On a card that was turned after a spoken call. */
export function verdict({ table: { shown } }, play) {
  const say = (label, right) => button(label, () => play({ kind: "settle", right }), { disabled: !shown });
  return answers(say("Right call", true), say("Wrong call", false));
}

export function panel(game, play) {
  const { table, turn } = game;
  return [
    row(table),
    table.face_up.length > 0 && calls(game, play),
    table.shown && verdict(game, play),
    (table.guess !== null || !table.face_up.length) && naming(table, (card) => play({ kind: "turn", by: turn[0], card })),
  ];
}

export const voices = [
  ["Say every card", ({ event }) => event],
  ["Say only the win", (_, outcome) => outcome?.reason],
];

export const remote = (game, play, mine) => [
  html("fieldset", { class: "stack", disabled: !mine && "" }, calls(game, play), game.table.shown && verdict(game, play)),
  game.table.face_up.length > 0 && row(game.table),
];
