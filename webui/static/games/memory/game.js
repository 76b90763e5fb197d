// Memory by taps: whether the two cards were a pair.
import { button, html } from "../../core/dom.js";
import { _, ngettext, sentences } from "../../core/i18n.js";
import { icon, sign } from "../../core/icons.js";

export const emblem = ["moon", "star", "moon"];

export const dealing = () => _("Mix the cards, and lay them face down in rows.");

export const scoreWords = (_game, score, values) => ngettext("{count} pair", "{count} pairs", score, values);

/** The turn can be handed to whoever really has it. */
export const seat = ({ turn, outcome }, side, play) =>
  !outcome && !turn.includes(side) && button(_("It is my turn"), () => play({ kind: "set-turn", players: [side] }));

const twoCards = (...symbols) => html("span", { class: "two-cards" }, symbols.map(icon));

export const pairsLeft = ({ table }) => ngettext("{count} pair left", "{count} pairs left", table.pairs_left);

export function panel(game, play) {
  const [by] = game.turn;
  const left = game.table.pairs_left;
  const verdict = (label, pair, picture) =>
    button([picture, label], () => play({ kind: "turn", by, pair }), { class: `big ${pair ? "primary" : ""}` });
  const count = (drawing, label, step) =>
    button(sign(drawing), () => play({ kind: "count", left: left + step }), { "aria-label": label });
  return [
    html(
      "div",
      { class: "row even verdicts" },
      verdict(_("A pair!"), true, twoCards("moon", "moon")),
      verdict(_("No pair"), false, twoCards("moon", "heart")),
    ),
    html(
      "div",
      { class: "pairs-left" },
      count("minus", _("One pair less on the table"), -1),
      html("strong", {}, pairsLeft(game)),
      count("plus", _("One pair more on the table"), 1),
    ),
  ];
}

const turnSpeech = ({ move, ruling }) => move.kind !== "count" && sentences(ruling.event, ruling.reason);

export const voices = [
  { id: "Say every turn", label: _("Say every turn"), speech: turnSpeech },
  { id: "Say pairs", label: _("Say pairs"), speech: ({ ruling }) => ruling.clause === "M3" && ruling.event },
];
