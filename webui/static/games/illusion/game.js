// Illusion by taps: the arrow, the row, and the challenge.
import { button, html, times } from "../../core/dom.js";
import { _, ngettext } from "../../core/i18n.js";
import { icon } from "../../core/icons.js";
import { colourName, INKS } from "../../core/words.js";
import { arrowLabel, roundColour, roundWords, verdictButtons } from "./buttons.js";

export { showColourAid as ownView } from "./colour-aid.js";

export const emblem = ["triangle", "disc", "square", "arrow"];

export const dealing = () => _("Lay the arrows face down, and the colour cards face up. No peeking at the backs!");

export const scoreWords = (_game, score, values) => ngettext("{count} arrow", "{count} arrows", score, values);

function arrow(colour) {
  const label = _("{colour} arrow", { colour: colourName(colour) });
  return html("span", { class: `arrow ${colour}`, role: "img", "aria-label": label }, icon("arrow"));
}

function row({ arrow: colour, row: length, too_close }) {
  const card = (place) =>
    html("span", { class: `laid ${too_close.flat().includes(place) ? "doubtful" : ""}` }, place + 1);
  const label = ngettext("A row of {count} card", "A row of {count} cards", length);
  return html("div", { class: "cards", role: "group", "aria-label": label }, arrow(colour), times(length, card));
}

function moveButtons({ table, turn: [by] }, play) {
  const turnArrow = (colour) =>
    button(arrowLabel(colour), () => play({ kind: "turn-arrow", colour }), {
      class: `big painted ${colour}`,
      disabled: !table.arrows_left[colour],
    });
  if (!table.arrow) return INKS.map(turnArrow);
  if (table.challenged) return verdictButtons((in_order) => play({ kind: "verdict", in_order }), { class: "big" });
  return [
    button(_("Card added"), () => play({ kind: "insert", by }), { class: "primary big", disabled: !table.deck }),
    button(_("Challenge!"), () => play({ kind: "challenge", by }), { class: "big", disabled: table.row < 2 }),
  ];
}

export const panel = (game, play) => [
  html("div", { class: "row even" }, moveButtons(game, play)),
  roundColour(game.table),
  game.table.arrow && row(game.table),
];

export const seat = ({ table }, side) => html("div", { class: "row" }, table.arrows_won[side].map(arrow));

/** Returns a phone's buttons while the camera follows the game. */
export function remote(game, play, isMyTurn) {
  if (game.table.challenged) return moveButtons(game, play);
  const challenge = () => play({ kind: "challenge", by: game.turn[0] });
  const disabled = !isMyTurn || game.table.row < 2;
  return [roundColour(game.table), button(_("Challenge!"), challenge, { class: "primary buzzer", disabled })];
}

export const voices = [
  { id: "Say rulings", label: _("Say rulings"), speech: ({ move, ruling }) => move.kind !== "insert" && ruling.event },
  { id: "Say every card", label: _("Say every card"), speech: ({ ruling }) => ruling.event },
];

/** Returns what the big screen keeps in view, since it is said only once: its `words`, and a `colour` to show them on. */
export const reminder = ({ table: { arrow: colour } }) => colour && { colour, words: roundWords(colour) };
