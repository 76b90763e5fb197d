// Making room on the table, for a guided game or a drill with real cards.
import { isGuided } from "../coach/guided.js";
import { command } from "../core/commands.js";
import { showDialog } from "../core/dialog.js";
import { button, html, link } from "../core/dom.js";
import { _ } from "../core/i18n.js";
import { sign } from "../core/icons.js";
import { load } from "../core/requests.js";
import { speak } from "./speech.js";

/** Resolves to whether the game may be put away. */
function askToPutAway() {
  const question = _("A game is on the table. Shall I put it away for later?");
  speak(question);
  return new Promise((resolve) => {
    const yes = button([sign("good"), _("Put it away")], () => dialog.close("yes"), { class: "primary big" });
    const carryOn = link([sign("play"), _("Carry on with it")], "/play", "big");
    const dialog = showDialog(question, html("div", { class: "stack" }, yes, carryOn));
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"));
  });
}

/** Puts away any game, and returns whether the table is free. It asks first, unless that is over or was a lesson. */
export async function freeTable() {
  const { game, error } = await load("/api/game");
  if (error || !game) return !error;
  if (!(game.outcome || isGuided(game) || (await askToPutAway()))) return false;
  return !(await command("/api/game/resume", { id: null })).error;
}
