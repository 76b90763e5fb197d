// The Smurf card game by taps: the card that each of the two turned.
import { showDialog } from "../../core/dialog.js";
import { button, html, isolated, submitting } from "../../core/dom.js";
import { _, ngettext, sentences } from "../../core/i18n.js";
import { icon } from "../../core/icons.js";
import { pickOneOfEach } from "../../play/choices.js";
import { SYMBOLS } from "./characters.js";

const BATTLE_CLAUSES = ["S3", "S4", "S5"];

export const emblem = Object.values(SYMBOLS);

export const words = new Map([
  ["character", _("character")],
  ["smurf", _("Smurf")],
  ["smurfette", _("Smurfette")],
  ["papa smurf", _("Papa Smurf")],
  ["gargamel", _("Gargamel")],
]);

export const dealing = ({ players }) =>
  _("{dealer} deals all the cards face down, starting with {first}.", {
    dealer: players[players.length - 1],
    first: players[0],
  });

export const scoreWords = (_game, score, values) => ngettext("{count} card", "{count} cards", score, values);

export const seat = ({ scores, turn }, side) =>
  !scores[side] && !turn.includes(side) && html("p", { class: "soft" }, _("Out of cards"));

/** A count ends any battle, so each of its players has their staked cards back. */
export function askForPiles({ sides, scores, options, table, turn }, play) {
  const pile = (side) => scores[side] + (turn.includes(side) ? table.at_stake / 2 : 0);
  const piles = () => inputs.map((input) => input.valueAsNumber);
  const oninput = () => {
    const addsUp = piles().reduce((sum, count) => sum + count) === options.cards;
    inputs[0].setCustomValidity(addsUp ? "" : _("The piles must add up to {total}.", { total: options.cards }));
  };
  const inputs = sides.map((side) =>
    html("input", { type: "number", min: 0, max: options.cards, required: true, value: pile(side), oninput }),
  );
  const onsubmit = submitting(() => play({ kind: "recount", piles: piles() }));
  const fields = sides.map((side, index) => html("label", { class: "row" }, isolated(side), inputs[index]));
  const advice = table.battle && html("p", {}, _("This ends the battle. First take back your own cards from it."));
  const playOn = html("button", { class: "primary" }, _("Play on"));
  showDialog(_("Count your piles"), html("form", { class: "stack recount", onsubmit }, advice, fields, playOn));
}

export function panel(game, play) {
  const { table, turn: players } = game;
  const option = (name, value) => ({
    value,
    label: [icon(SYMBOLS[value]), table.cast[value]],
    attributes: {
      class: `character ${SYMBOLS[value]}`,
      "aria-label": _("{name} turned {character}", { name, character: table.cast[value] }),
    },
  });
  const rows = players.map((name) => ({
    title: _("{name} turned", { name }),
    player: name,
    options: table.characters.map((value) => option(name, value)),
  }));
  return [
    pickOneOfEach(rows, (cards) => play({ kind: "hand", players, cards }), game.picks),
    html(
      "div",
      { class: "row spread" },
      html(
        "strong",
        {},
        table.battle && ngettext("{count} card in the battle", "{count} cards in the battle", table.at_stake),
      ),
      button(_("Correct the piles"), () => askForPiles(game, play)),
    ),
  ];
}

/** Gives the reason when a battle begins or ends, but not for each hand between. */
function battleSpeech({ ruling: { clause, event, reason } }, { table }) {
  const goesOn = clause === "S4" || (clause === "S3" && table.battle && table.at_stake > 2);
  return BATTLE_CLAUSES.includes(clause) && sentences(event, !goesOn && reason);
}

export const voices = [
  { id: "Say battles", label: _("Say battles"), speech: battleSpeech },
  { id: "Say every hand", label: _("Say every hand"), speech: ({ ruling }) => sentences(ruling.reason, ruling.event) },
];
