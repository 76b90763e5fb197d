// The Smurf card game: tap the card that each of the two turned.
import { button, capitalised, counted, html, icon } from "../../dom.js";
import { pickOneOfEach } from "../choices.js";

const SYMBOLS = { smurf: "star", smurfette: "flower", "papa smurf": "heart", gargamel: "bolt" };
export const look = Object.values(SYMBOLS);

export const dealing = ({ players }) => `${players.at(-1)} deals all the cards face down, starting with ${players[0]}.`;

export const seat = ({ scores, turn }, side) => !scores[side] && !turn.includes(side) && html("p", { class: "soft" }, "Out of cards");

export function panel({ table, turn: players }, play) {
  const option = (name) => (value) => ({
    value,
    label: [icon(SYMBOLS[value]), capitalised(value)],
    attributes: { class: `character ${SYMBOLS[value]}`, "aria-label": `${name} turned ${capitalised(value)}` },
  });
  const rows = players.map((name) => ({ title: `${name} turned`, options: table.characters.map(option(name)) }));
  return [
    pickOneOfEach(rows, (cards) => play({ kind: "hand", players, cards })),
    html(
      "div",
      { class: "row spread" },
      html("strong", {}, table.battle && `${counted(table.at_stake, "card")} in the battle`),
      button("Stop and count", () => play({ kind: "stop" })),
    ),
  ];
}
