// Twin It!: a button for each thing that can come of a slap, and counting for the one-minute modes.
import { button, counted, html, icon, times } from "../../core/dom.js";
import { chooseMove } from "../../core/dialog.js";

export const look = ["flower", "flower"];
const [PAIR, TREBLE] = [[null, null], [null, null, null]];
const isTimed = ({ table }) => "phase" in table;

export function dealing(game) {
  if (isTimed(game)) return "A pair scores 1, and a treble 2.";
  const banned = game.sides.filter((side) => game.table.forbidden[side]);
  const first = banned.length ? `${banned.join(" and ")}: lay three different designs beside your pile. ` : "";
  return `${first}Share the cards out evenly. You need not tap each flip, only who wins what.`;
}

function steals({ sides, players, table }, side) {
  const claim = (place, owner) => ({ kind: "claim", by: side, cards: [{ place, owner }, { place: "table" }] });
  const whose = (owner) => (owner === side ? "their own" : `${owner}'s`);
  return [
    ...sides.filter((owner) => table.sets[owner].includes(2)).map((owner) => [`${whose(owner)} pair`, claim("won", owner)]),
    ...sides.filter((owner) => table.forbidden[owner]).map((owner) => [`${whose(owner)} forbidden card`, claim("forbidden", owner)]),
    ...players.filter((owner) => table.piles[owner]).map((owner) => [`the top of ${whose(owner)} pile`, claim("pile", owner)]),
  ];
}

function slapSeat(game, side, play) {
  const { sets, goals, forbidden, members } = game.table;
  const slot = (index) => html("span", { class: "set" }, times(sets[side][index] ?? 0, () => html("i")));
  const act = (label, onclick, more) => button(label, onclick, { "aria-label": `${label} ${side}`, ...more });
  return [
    members[side].length > 1 && html("p", { class: "soft" }, members[side].join(", ")),
    html("div", { class: "sets", role: "img", "aria-label": `Sets of ${sets[side].join(", ") || "nothing"}` }, times(goals[side], slot)),
    forbidden[side] > 0 && html("p", { class: "soft" }, counted(forbidden[side], "forbidden design")),
    !game.outcome &&
      html(
        "div",
        { class: "actions" },
        act("Pair!", () => play({ kind: "claim", by: side }), { class: "primary big" }),
        act("Steal", () => chooseMove(`${side} matched a card with…`, steals(game, side), play)),
        act("Oops", () => play({ kind: "mistake", by: side })),
      ),
  ];
}

function slapPanel({ turn, players, table }, play) {
  const flippers = turn.length ? turn : players.filter((name) => table.piles[name]);
  const flips = flippers.map((by) => [by, { kind: "flip", by }]);
  const flip = () => (flips.length > 1 ? chooseMove("Who flipped?", flips, play) : play(flips[0][1]));
  return html(
    "div",
    { class: "row" },
    button("Flip", flip, { disabled: !flips.length }),
    button("One card each", () => play({ kind: "split" })),
    button("No cards left", () => play({ kind: "stalemate" })),
  );
}

function timedSeat({ table, outcome }, by, play) {
  const counter = (name, group) => {
    const held = table.areas[by].filter(({ length }) => length === group.length);
    const less = { "aria-label": `One ${name} less for ${by}`, disabled: !held.length };
    const more = { "aria-label": `One ${name} more for ${by}`, class: "primary" };
    return html(
      "div",
      { class: "counter" },
      html("strong", {}, counted(held.length, name)),
      !outcome && button("−", () => play({ kind: "take-out", by, group: held[held.length - 1] }), less),
      !outcome && button("+", () => play({ kind: "set-aside", by, group }), more),
    );
  };
  const rank = ([name, from]) =>
    html("li", { "aria-current": name === table.rank && "true" }, icon("star"), html("strong", {}, name), `from ${from}`);
  return [
    table.phase !== "ready" && [counter("pair", PAIR), counter("treble", TREBLE)],
    table.ranks && html("ol", { class: "ranks", "aria-label": "Ranks" }, table.ranks.map(rank)),
  ];
}

function timedPanel({ table }, play) {
  const [label, kind] = { ready: ["Start the minute", "start"], running: ["Ring the bell now", "bell"], counting: ["All counted", "finish"] }[table.phase];
  return html("div", { class: "row" }, button(label, () => play({ kind }), { class: kind === "bell" ? "" : "primary big" }));
}

export const seat = (game, side, play) => (isTimed(game) ? timedSeat : slapSeat)(game, side, play);
export const panel = (game, play) => (isTimed(game) ? timedPanel : slapPanel)(game, play);

export const routine = ["flip", "show", "set-aside", "take-out"];
export const voices = [
  ["Say rulings", ({ kind, event }) => !routine.includes(kind) && event],
  ["Say why, too", ({ kind, event, reason }) => !routine.includes(kind) && `${event} ${reason}`],
];
