// The buttons for the four calls, and for judging one that was only spoken.
import { button, buttonRow, html } from "../../core/dom.js";
import { _ } from "../../core/i18n.js";

const CALLS = [
  { guess: "higher number", arrow: "▲", label: _("Higher number") },
  { guess: "higher colour", arrow: "▲", label: _("Higher colour") },
  { guess: "lower number", arrow: "▼", label: _("Lower number") },
  { guess: "lower colour", arrow: "▼", label: _("Lower colour") },
];

export function callButtons({ table, turn: [by] }, play) {
  const call = ({ guess, arrow, label }) =>
    button(`${arrow}\u00a0${label}`, () => play({ kind: "call", by, guess }), {
      class: !table.guess && "big",
      "aria-pressed": String(guess === table.guess),
      disabled: !table.face_up.length || (table.shown !== null && table.face_down === 1),
    });
  return html("div", { class: "calls" }, CALLS.map(call));
}

export function verdictButtons(play) {
  const verdict = (label, right) => button(label, () => play({ kind: "settle", right }));
  return buttonRow(verdict(_("Right call"), true), verdict(_("Wrong call"), false));
}
