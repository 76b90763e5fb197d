// Illusion by camera: the Challenge button, and what else goes beside the picture.
import { command } from "../../core/commands.js";
import { button, buttonRow, html, isolated } from "../../core/dom.js";
import { _ } from "../../core/i18n.js";
import { adviceLine } from "./advice.js";
import { roundColour, verdictButtons } from "./buttons.js";
import { colourAid, showColourAid } from "./colour-aid.js";
import { openReveal, sendVerdict, showReveal } from "./reveal.js";
import { fixing, fixingControls, setFixing, showRow } from "./row.js";

function moveButtons({ table, turn: [name] }) {
  if (table.challenged) return buttonRow(verdictButtons(sendVerdict));
  const label = [_("Challenge!"), table.row > 1 && html("small", {}, _("by {name}", { name: isolated(name) }))];
  return button(label, () => command("/api/row/challenge"), {
    id: "challenge",
    class: "primary",
    disabled: table.row < 2,
  });
}

/** Returns one line for each kind of doubt, naming its first card. */
const advice = ({ doubts }) =>
  [...new Set(doubts.filter(Boolean))].map((doubt) => adviceLine(doubt, doubts.indexOf(doubt)));

export function tableControls({ game, panel }) {
  const reopen = panel.reveal && button(game.table.challenged ? _("See the figures") : _("Last challenge"), openReveal);
  if (game.outcome) return reopen && buttonRow(reopen);
  return [
    moveButtons(game),
    roundColour(game.table),
    panel.note && html("p", { class: "note", role: "status" }, panel.note),
    advice(panel),
    fixing && fixingControls(game),
    buttonRow(!fixing && button(_("Fix the row"), () => setFixing("cards")), reopen),
    colourAid,
  ];
}

export const tableKey = ({ panel, game }) => [fixing, panel.note, panel.doubts, panel.reveal?.id, game.revision];

/** Draws the game's own things over the picture. It is called for every state. */
export function showLayer(state) {
  showReveal(state);
  showRow(state);
  showColourAid(state);
}
