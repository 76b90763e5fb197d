// The list of moves, and overruling one of them.
import { button, html } from "../core/dom.js";
import { ask } from "../core/requests.js";
import { board } from "./board.js";
import { closeDialogs, showDialog } from "../core/dialog.js";
import { tap } from "./taps.js";

const TIME = new Intl.DateTimeFormat(undefined, { timeStyle: "short" });
const MADE_BY = { person: "tapped", camera: "seen by the camera", clock: "by the clock" };

export const madeWhen = ({ time, source }) => `${TIME.format(new Date(time))}, ${MADE_BY[source]}`;

async function offerOverrule({ number, ruling }) {
  const { game, error } = await ask(`/api/game/before/${number}`);
  if (error) return;
  const overrule = async (move) => {
    closeDialogs();
    if (await tap("overrule", { target: number, move })) scrollTo(0, 0);
  };
  showDialog(
    "Change this move",
    html("div", { class: "row spread" }, html("q", {}, ruling.event), button("It never happened", () => overrule(null), { class: "primary" })),
    html("p", { class: "soft" }, "Or tap what happened instead. Later moves are kept if they still fit."),
    board(game, overrule),
  );
}

export function moveRows(moves) {
  const row = (move) =>
    html(
      "li",
      {},
      html("span", {}, move.ruling.event, html("small", {}, madeWhen(move))),
      move.source !== "clock" && button("Change", () => offerOverrule(move), { "aria-label": `Change: ${move.ruling.event}` }),
    );
  return moves.length ? moves.map(row) : html("li", { class: "soft" }, "Each move will be listed here, and can be changed.");
}

export async function showAllMoves() {
  const { moves } = await ask("/api/game/moves");
  if (moves) showDialog("All moves", html("ol", { class: "moves" }, moveRows(moves)));
}
