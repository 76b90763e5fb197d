// Memory by camera: how many pairs are left, and what to do with two cards that are no pair.
import { button, buttonRow, html } from "../../core/dom.js";
import { _ } from "../../core/i18n.js";
import { pairsLeft } from "./game.js";

/** The pairs are counted at the first turn, so the set-up's number is not shown before it. */
export function tableControls({ game }, { play }) {
  const { outcome, players, table, turn } = game;
  if (outcome) return null;
  const others = players.filter((name) => !turn.includes(name));
  const handOver = (name) => button(_("{name} is next", { name }), () => play({ kind: "set-turn", players: [name] }));
  return [table.turns > 0 && html("p", { class: "pairs-to-find" }, pairsLeft(game)), buttonRow(others.map(handOver))];
}

export const tableKey = ({ game }) => game.revision;

export function tablePrompt({ panel }) {
  if (panel.turned === 1) return _("Now turn one more.");
  if (panel.turned < 2) return null;
  return panel.unsure
    ? _("I cannot tell. Keep them if they are a pair, or else turn them back.")
    : _("These are not the same. Remember them, and turn them back.");
}

export const adjustments = ({ scores }, player) => ({
  less: scores[player] > 0 && { kind: "award", player, taken_back: true },
  more: { kind: "award", player },
});
