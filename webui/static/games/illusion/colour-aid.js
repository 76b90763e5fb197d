// For a player who cannot tell the inks apart: the cards again, hatched or with the round's colour alone.
// It shows no figure, so the judging is still the player's.
import { html } from "../../core/dom.js";
import { _ } from "../../core/i18n.js";
import { renderer } from "../../core/redraw.js";
import { colourName, colourTitle, INKS } from "../../core/words.js";

const KINDS = {
  "": _("Off"),
  hatched: _("Patterns"),
  alone: _("One colour only"),
};
const options = Object.entries(KINDS).map(([value, label]) => html("option", { value }, label));
const choice = html("select", { onchange: choose }, options);
const cards = html("div", { class: "stack" });
const renderCards = renderer(cards);
let latest;

/** It lasts, so that the choice stays open while the table changes. */
export const colourAid = html("section", { id: "colour-aid", class: "stack" }, [
  cards,
  html("label", { class: "row" }, _("Colour-blind view"), choice),
]);

const storageKey = () => `colour aid ${latest.player}`;

function choose() {
  localStorage.setItem(storageKey(), choice.value);
  redraw();
}

function front({ id, place, version }, kind, colour) {
  const src = `/api/row/${kind}/${id}.jpg?of=${latest.token}-${colour}-${version}`;
  const caption = place === null ? _("Not in the row") : _("Card {number}", { number: place + 1 });
  return html("li", { class: place === null && "apart" }, html("img", { src, alt: "" }), caption);
}

function legend(kind, colour) {
  if (kind === "alone") return html("p", {}, _("Only the {colour} shows.", { colour: colourName(colour) }));
  const entry = (ink) => html("li", {}, html("i", { class: ink }), colourTitle(ink));
  return html("ul", { class: "row patterns" }, INKS.map(entry));
}

function redraw() {
  const stored = localStorage.getItem(storageKey());
  const kind = stored in KINDS ? stored : "";
  const { fronts, colour } = latest;
  const pictures = () => fronts.map((each) => front(each, kind, colour));
  if (choice.value !== kind) choice.value = kind;
  cards.hidden = !(kind && fronts.length);
  renderCards(
    [kind, latest],
    () => !cards.hidden && [html("ul", { class: "fronts" }, pictures()), legend(kind, colour)],
  );
}

/** Brings `colourAid` up to date, as that player has set it on this screen. Returns it, if the camera sees the game. */
export function showColourAid({ referee, source }, player = null) {
  if (!referee?.panel?.fronts || referee.game.outcome) return null;
  latest = {
    player,
    token: source.token,
    fronts: referee.panel.fronts,
    colour: referee.game.table.arrow,
  };
  redraw();
  return colourAid;
}
