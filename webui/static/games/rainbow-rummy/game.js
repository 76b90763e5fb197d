// Rainbow Rummy by taps: the row, the calls, and naming the turned card.
import { button, html, times } from "../../core/dom.js";
import { _, ngettext } from "../../core/i18n.js";
import { colourName, colourTitle } from "../../core/words.js";
import { pickOneOfEach } from "../../play/choices.js";
import { callButtons, verdictButtons } from "./calls.js";
import { cardToBeat, creature, toBeat, toBeatWords } from "./colours.js";

export { rainbows as seat } from "./rainbows.js";

const HIGHEST_NUMBER = 4;
const DIRECTIONS = ["across", "down", "both"];

export const emblem = ["drop", "drop", "drop", "drop", "drop"];

/** What to call the words of its cards' names, and their traits. */
export const words = new Map([
  ["number", _("number")],
  ["direction", _("direction")],
  ["across", _("across")],
  ["down", _("down")],
  ["both", _("both")],
  ["brush", _("brush")],
  ["stripe", _("stripe")],
]);

/** The buttons for those words, where a button says more than the word. */
export const labels = new Map([
  ["across", _("Across →")],
  ["down", _("Down ↓")],
  ["both", _("Both →↓")],
  ["brush", _("★ Brush")],
  ["stripe", _("Stripe card")],
]);

export function dealing({ table: { draw_pile, face_down } }) {
  return ngettext(
    "Use {count} card. Lay {face_down} face down in a row; the rest are the draw pile.",
    "Use {count} cards. Lay {face_down} face down in a row; the rest are the draw pile.",
    draw_pile + face_down,
    { face_down },
  );
}

export function scoreWords({ scored_in }, score, values) {
  if (scored_in === "colour") return ngettext("{count} colour", "{count} colours", score, values);
  return ngettext("{count} point", "{count} points", score, values);
}

function row({ face_up, face_down, shown, draw_pile }) {
  const card = ({ colour, number, direction }) =>
    html(
      "span",
      { class: `laid banded ${colour} ${direction ?? "both"}` },
      number,
      html("small", {}, colourName(colour)),
    );
  const back = () => html("span", { class: "laid back", role: "img", "aria-label": _("face down") });
  const pile = html("small", { class: "soft" }, ngettext("{count} to draw", "{count} to draw", draw_pile));
  return html(
    "div",
    { class: "cards" },
    face_up.map(card),
    shown && card(shown),
    times(face_down - Boolean(shown), back),
    pile,
  );
}

/** `onNamed` is given the card's label. */
function cardButtons(table, onNamed) {
  const colour = (value) => ({
    value,
    label: [creature(value), colourTitle(value)],
    attributes: { class: `painted ${value}` },
  });
  const rows = [
    { title: _("The card's colour"), options: table.colours.map(colour) },
    { title: _("Its number"), options: times(HIGHEST_NUMBER + 1, (value) => ({ value, label: value })) },
    table.directions_count && {
      title: _("Which way it goes"),
      options: DIRECTIONS.map((value) => ({ value, label: labels.get(value) })),
    },
  ];
  const choices = pickOneOfEach(rows.filter(Boolean), (picks) => onNamed(picks.join(" ")));
  choices[0].lastChild.append(button(labels.get("brush"), () => onNamed("brush")));
  return choices;
}

export function panel(game, play) {
  const { table, turn } = game;
  return [
    row(table),
    table.face_up.length > 0 && [table.guess === null && toBeat(table), callButtons(game, play)],
    table.shown && verdictButtons(play),
    (table.guess !== null || !table.face_up.length) &&
      cardButtons(table, (card) => play({ kind: "turn", by: turn[0], card })),
  ];
}

export const remote = (game, play, isMyTurn) => [
  toBeat(game.table),
  html(
    "fieldset",
    { class: "stack", disabled: !isMyTurn },
    callButtons(game, play),
    game.table.shown && verdictButtons(play),
  ),
  game.table.face_up.length > 0 && row(game.table),
];

export const voices = [
  { id: "Say every card", label: _("Say every card"), speech: ({ ruling }) => ruling.event },
  { id: "Say only the win", label: _("Say only the win"), speech: (_played, game) => game.outcome?.reason },
];

export function reminder({ table }) {
  const card = cardToBeat(table);
  return card && { colour: card.colour, words: toBeatWords(card) };
}
