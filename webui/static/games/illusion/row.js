// Illusion on the Table page: the row over the picture, the Challenge button, and setting the row by hand.
import { answers, button, byId, capitalised, html, icon, middle, redraw, svg } from "../../core/dom.js";
import { post } from "../../core/requests.js";
import { adviceFor } from "./advice.js";
import { openReveal, showReveal } from "./reveal.js";

const COLOURS = ["red", "yellow", "green", "blue"];
let fixing = null; // what a tap on a card does: "cards" or "arrow"
let drawn = "";

export const rowKey = ({ panel, game }) => panel && [fixing, panel.note, panel.doubts, panel.reveal?.id, game.revision];

function fix(what) {
  fixing = what;
  redraw();
}

function fixer({ table }) {
  const colour = (name) =>
    button([icon("arrow"), capitalised(name)], () => post("/api/row/colour", { colour: name }), { class: `ink ${name}`, "aria-pressed": String(name === table.arrow) });
  return html(
    "section",
    { class: "call" },
    html("h3", {}, fixing === "arrow" ? "Tap the arrow card in the picture." : "Tap a card to put it in the row, or to take it out."),
    answers(COLOURS.map(colour)),
    answers(button("Show me the arrow", () => fix(fixing === "arrow" ? "cards" : "arrow"), { "aria-pressed": String(fixing === "arrow") }), button("Done", () => fix(null))),
  );
}

function moves({ table, turn: [name] }) {
  const verdict = (label, in_order) => button(label, () => post("/api/row/verdict", { in_order }));
  if (table.challenged) return answers(verdict("No, it is in order", true), verdict("Yes, it goes down", false));
  const label = ["Challenge!", table.row > 1 && html("small", {}, "by ", html("bdi", {}, name))];
  return button(label, () => post("/api/row/challenge"), { id: "challenge", class: "primary", disabled: table.row < 2 });
}

/** One line for each kind of trouble, naming its first card. */
function advice({ doubts }) {
  const kinds = [...new Set(doubts.filter(Boolean))];
  return kinds.map((doubt) => html("p", { class: "aside" }, `Card ${doubts.indexOf(doubt) + 1} ${adviceFor(doubt)}.`));
}

export function rowControls({ game, panel }, own) {
  const undo = own && game.can_undo && button("Undo", () => post("/api/game/undo", { seen: game.revision }));
  const again = panel.reveal && button(game.table.challenged ? "See the figures" : "Last challenge", openReveal);
  if (game.outcome) return answers(again, undo);
  return [
    moves(game),
    panel.note && html("p", { class: "note", role: "status" }, panel.note),
    advice(panel),
    fixing && fixer(game),
    answers(!fixing && button("Fix the row", () => fix("cards")), undo, again),
  ];
}

function outline({ id, corners }, { arrow, row: members }, unit) {
  const place = members.indexOf(id);
  const role = id === arrow ? "arrow" : place < 0 ? "stranger" : "member";
  const [x] = middle({ corners });
  const top = Math.min(...corners.map((corner) => corner[1]));
  const shape = svg("g", { class: role }, svg("polygon", { points: corners.join(" ") }));
  if (place >= 0) shape.append(svg("g", { class: "badge", transform: `translate(${x} ${top}) scale(${unit})` }, svg("circle", { r: 1.4 }), svg("text", {}, place + 1)));
  if (!fixing) return shape;
  const choose = () => {
    post("/api/row/card", { id, role: fixing === "arrow" ? "arrow" : role === "stranger" ? "member" : "stranger" });
    fix("cards");
  };
  const name = { arrow: "The arrow", member: `Card ${place + 1} of the row`, stranger: "A card outside the row" }[role];
  for (const [key, value] of Object.entries({ role: "button", tabindex: 0, "aria-label": name })) shape.setAttribute(key, value);
  shape.addEventListener("click", choose);
  shape.addEventListener("keydown", ({ key }) => key === "Enter" && choose());
  return shape;
}

export function showRow({ width, height, cards, referee, source }) {
  const panel = referee?.panel;
  showReveal(referee, source.token);
  const key = JSON.stringify(panel ? [cards, panel.arrow, panel.row, referee.game.table.arrow, fixing] : null);
  if (key === drawn) return;
  drawn = key;
  const layer = byId("row");
  layer.setAttribute("viewBox", `-0.5 -0.5 ${width} ${height}`);
  layer.setAttribute("class", panel ? `ink ${referee.game.table.arrow ?? ""} ${fixing ? "fixing" : ""}` : "");
  layer.replaceChildren(...(panel ? cards.map((card) => outline(card, panel, Math.max(width, height) / 110)) : []));
}
