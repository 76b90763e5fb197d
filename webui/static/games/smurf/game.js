// The Smurf card game: tap the card that each of the two turned.
import { button, counted, html, icon } from "../../core/dom.js";
import { pickOneOfEach } from "../../play/choices.js";
import { showDialog } from "../../core/dialog.js";

export const SYMBOLS = { smurf: "star", smurfette: "flower", "papa smurf": "heart", gargamel: "bolt" };
export const look = Object.values(SYMBOLS);

export const dealing = ({ players }) => `${players[players.length - 1]} deals all the cards face down, starting with ${players[0]}.`;

export const seat = ({ scores, turn }, side) => !scores[side] && !turn.includes(side) && html("p", { class: "soft" }, "Out of cards");

function offerRecount({ sides, scores, options }, play) {
  const inputs = sides.map((side) => html("input", { type: "number", min: 0, max: options.cards, required: true, value: scores[side] }));
  const onsubmit = (event) => {
    event.preventDefault();
    play({ kind: "recount", piles: inputs.map((input) => input.valueAsNumber) });
  };
  const fields = sides.map((side, index) => html("label", { class: "row" }, html("bdi", {}, side), inputs[index]));
  showDialog("Count your piles", html("form", { class: "stack recount", onsubmit }, fields, html("button", { class: "primary" }, "Play on")));
}

export function panel(game, play) {
  const { table, turn: players } = game;
  const option = (name) => (value) => ({
    value,
    label: [icon(SYMBOLS[value]), table.cast[value]],
    attributes: { class: `character ${SYMBOLS[value]}`, "aria-label": `${name} turned ${table.cast[value]}` },
  });
  const rows = players.map((name) => ({ title: `${name} turned`, options: table.characters.map(option(name)) }));
  return [
    pickOneOfEach(rows, (cards) => play({ kind: "hand", players, cards })),
    html(
      "div",
      { class: "row spread" },
      html("strong", {}, table.battle && `${counted(table.at_stake, "card")} in the battle`),
      button("Correct the piles", () => offerRecount(game, play)),
      button("Stop and count", () => play({ kind: "stop" })),
    ),
  ];
}

const isBattle = ({ clause }) => ["S3", "S4", "S5"].includes(clause);
const inBattle = ({ event, reason }) => (event.startsWith("The battle goes on") ? event : `${event} ${reason}`);

export const voices = [
  ["Say battles", (ruling) => isBattle(ruling) && inBattle(ruling)],
  ["Say every hand", ({ event, reason }) => `${reason} ${event}`],
];
