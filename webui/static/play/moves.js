// The list of moves, and overruling one of them.
import { closeDialogs, showDialog } from "../core/dialog.js";
import { button, html } from "../core/dom.js";
import { _ } from "../core/i18n.js";
import { load } from "../core/requests.js";
import { formatMinute } from "../core/time.js";
import { board } from "./board.js";
import { tap } from "./taps.js";

export function whenMade(move) {
  const when = { time: formatMinute(move.time) };
  const bySource = {
    person: _("{time}, tapped", when),
    camera: _("{time}, seen by the camera", when),
    clock: _("{time}, by the clock", when),
  };
  return bySource[move.source];
}

async function showOverrule({ number, ruling }) {
  const { game, error } = await load(`/api/game/before/${number}`);
  if (error) return;
  const overrule = async (move) => {
    closeDialogs();
    if (await tap("overrule", { target: number, move }, { slow: true })) scrollTo(0, 0);
  };
  const strikeOut = button(_("It never happened"), () => overrule(null), { class: "primary" });
  showDialog(
    _("Change this move"),
    html("div", { class: "row spread" }, html("q", {}, ruling.event), strikeOut),
    html("p", { class: "soft" }, _("Or tap what happened instead. Later moves are kept.")),
    board(game, overrule),
  );
}

function moveRow(move) {
  const { event } = move.ruling;
  const change = button(_("Change"), () => showOverrule(move), { "aria-label": _("Change: {event}", { event }) });
  return html("li", {}, html("span", {}, event, html("small", {}, whenMade(move))), move.source !== "clock" && change);
}

export const moveRows = (moves) =>
  moves.length
    ? moves.map(moveRow)
    : html("li", { class: "soft" }, _("Each move will be listed here, and can be changed."));

export async function showAllMoves() {
  const { moves } = await load("/api/game/moves");
  if (moves) showDialog(_("All moves"), html("ol", { class: "moves" }, moveRows(moves)));
}
