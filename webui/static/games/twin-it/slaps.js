// The modes that are played by slaps: a button for each thing that can come of one.
import { chooseMove } from "../../core/dialog.js";
import { button, html, times } from "../../core/dom.js";
import { _, ngettext } from "../../core/i18n.js";

/** Returns a label and a move for each card that `side` could have matched, besides those on the table. */
function steals({ sides, players, table }, side) {
  const choice = (place, owner, own, theirs) => [
    owner === side ? own : theirs,
    { kind: "claim", by: side, cards: [{ place, owner }, { place: "table" }] },
  ];
  const pair = (owner) => choice("won", owner, _("their own pair"), _("{owner}'s pair", { owner }));
  const forbidden = (owner) =>
    choice("forbidden", owner, _("their own forbidden card"), _("{owner}'s forbidden card", { owner }));
  const pile = (owner) =>
    choice("pile", owner, _("the top of their own pile"), _("the top of {owner}'s pile", { owner }));
  return [
    ...sides.filter((owner) => table.sets[owner].includes(2)).map(pair),
    ...sides.filter((owner) => table.forbidden[owner]).map(forbidden),
    ...players.filter((owner) => table.piles[owner]).map(pile),
  ];
}

function wonSets(sizes, goal) {
  const slot = (index) => {
    const cards = times(sizes[index] ?? 0, () => html("i"));
    return html("span", { class: "set" }, cards);
  };
  const label = sizes.length ? _("Sets of {sizes}", { sizes: sizes.join(", ") }) : _("Sets of nothing");
  return html("div", { class: "sets", role: "img", "aria-label": label }, times(goal, slot));
}

function actions(game, side, play) {
  const claim = () => play({ kind: "claim", by: side });
  const steal = () => chooseMove(_("{side} matched a card with…", { side }), steals(game, side), play);
  const mistake = () => play({ kind: "mistake", by: side });
  return html(
    "div",
    { class: "actions" },
    button(_("Pair!"), claim, { "aria-label": _("Pair! {side}", { side }), class: "primary big" }),
    button(_("Steal"), steal, { "aria-label": _("Steal {side}", { side }) }),
    button(_("Oops"), mistake, { "aria-label": _("Oops {side}", { side }) }),
  );
}

export function slapSeat(game, side, play) {
  const { sets, goals, forbidden, members } = game.table;
  return [
    members[side].length > 1 && html("p", { class: "soft" }, members[side].join(", ")),
    wonSets(sets[side], goals[side]),
    forbidden[side] > 0 &&
      html("p", { class: "soft" }, ngettext("{count} forbidden design", "{count} forbidden designs", forbidden[side])),
    !game.outcome && actions(game, side, play),
  ];
}

export function slapPanel({ turn, players, table }, play) {
  const flippers = turn.length ? turn : players.filter((name) => table.piles[name]);
  const flips = flippers.map((by) => [by, { kind: "flip", by }]);
  const flip = () => (flips.length > 1 ? chooseMove(_("Who flipped?"), flips, play) : play(flips[0][1]));
  return html(
    "div",
    { class: "row" },
    button(_("Flip"), flip, { disabled: !flips.length }),
    button(_("One card each"), () => play({ kind: "split" })),
    button(_("No cards left"), () => play({ kind: "stalemate" })),
  );
}
