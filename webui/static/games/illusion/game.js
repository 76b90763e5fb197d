// Illusion: the arrow, the row, and the challenge.
import { button, capitalised, counted, html, icon, times } from "../../core/dom.js";

export const look = ["triangle", "disc", "square", "arrow"];
const COLOURS = ["red", "yellow", "green", "blue"];

export const dealing = () => "Lay the arrows face down, and the colour cards face up. No peeking at the backs!";

const arrow = (colour) => html("span", { class: `arrow ${colour}`, role: "img", "aria-label": `${colour} arrow` }, icon("arrow"));

export const seat = ({ table }, side) => html("div", { class: "row arrows" }, table.arrows_won[side].map(arrow));

function row({ arrow: colour, row: length, too_close }) {
  const card = (place) => html("span", { class: `laid ${too_close.flat().includes(place) ? "doubtful" : ""}` }, place + 1);
  const label = `A row of ${counted(length, "card")}`;
  return html("div", { class: "cards", role: "group", "aria-label": label }, arrow(colour), times(length, card));
}

function buttons({ table, turn: [by] }, play) {
  if (!table.arrow) {
    const turnArrow = (colour) =>
      button([icon("arrow"), capitalised(colour)], () => play({ kind: "turn-arrow", colour }), {
        class: `big painted ${colour}`,
        disabled: !table.arrows_left[colour],
      });
    return COLOURS.map(turnArrow);
  }
  if (table.challenged) {
    return [
      button("No, it is in order", () => play({ kind: "verdict", in_order: true }), { class: "big" }),
      button("Yes, it goes down", () => play({ kind: "verdict", in_order: false }), { class: "big" }),
    ];
  }
  return [
    button("Card added", () => play({ kind: "insert", by }), { class: "primary big", disabled: !table.deck }),
    button("Challenge!", () => play({ kind: "challenge", by }), { class: "big", disabled: table.row < 2 }),
  ];
}

export const panel = (game, play) => [html("div", { class: "row even" }, buttons(game, play)), game.table.arrow && row(game.table)];

export function remote(game, play, mine) {
  const { table, turn: [by] } = game;
  if (table.challenged) return buttons(game, play);
  return button("Challenge!", () => play({ kind: "challenge", by }), { class: "primary buzzer", disabled: !mine || table.row < 2 });
}

export const voices = [
  ["Say rulings", ({ kind, event }) => kind !== "insert" && event],
  ["Say every card", ({ event }) => event],
];
