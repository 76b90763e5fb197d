// The Smurf card game by camera: the last two cards, and the battle.
import { closeDialogs } from "../../core/dialog.js";
import { button, buttonRow, html, isolated } from "../../core/dom.js";
import { _, ngettext, sentences } from "../../core/i18n.js";
import { icon } from "../../core/icons.js";
import { SYMBOLS } from "./characters.js";
import { askForPiles } from "./game.js";

export function tableControls({ game, names: { hand } }, { play }) {
  const { table, outcome, ruling, sides } = game;
  const turned = (name, index) => {
    const card = hand.cards[index];
    return html(
      "figure",
      { class: `character ${SYMBOLS[card]}` },
      icon(SYMBOLS[card]),
      html("strong", {}, table.cast[card]),
      isolated(name),
    );
  };
  const skip = sides.length > 2 && button(_("Next two players"), () => play({ kind: "skip" }));
  const playCount = (move) => {
    closeDialogs();
    play(move);
  };
  const recount = button(_("Correct the piles"), () => askForPiles(game, playCount));
  return [
    table.battle &&
      html("p", { class: "battle" }, ngettext("Battle for {count} card!", "Battle for {count} cards!", table.at_stake)),
    hand && ruling && html("div", { class: "duel" }, hand.players.map(turned)),
    !outcome && buttonRow(skip, recount),
  ];
}

export const tableKey = ({ names }) => names.hand;

export const seatingHelp = () =>
  html(
    "p",
    { class: "soft" },
    sentences(
      _("Each of you turns your cards onto your own side of the middle."),
      _("Drag a name if it is in the wrong place."),
    ),
  );
