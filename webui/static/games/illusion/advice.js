// What would make a card's measurement surer, for each doubt.
import { html } from "../../core/dom.js";
import { _ } from "../../core/i18n.js";

export const THIS_CARD_ADVICE = {
  small: _("This card is small in the picture: move the camera closer."),
  blurred: _("This card is blurred: steady the camera, or add light."),
  glare: _("This card has glare on it: move the lamp or the card."),
  covered: _("This card is partly hidden: bring it fully into view."),
  shadow: _("This card has a shadow or something else across it: even out the light."),
  edges: _("This card has unclear edges: lay the cards apart, on a darker cloth."),
  back: _("This card looks like a back: turn it face up, or read its figure."),
};

/** Returns a line about the card at `place` in the row, counted from 0. */
export function adviceLine(doubt, place) {
  const card = { number: place + 1 };
  const advice = {
    small: _("Card {number} is small in the picture: move the camera closer.", card),
    blurred: _("Card {number} is blurred: steady the camera, or add light.", card),
    glare: _("Card {number} has glare on it: move the lamp or the card.", card),
    covered: _("Card {number} is partly hidden: bring it fully into view.", card),
    shadow: _("Card {number} has a shadow or something else across it: even out the light.", card),
    edges: _("Card {number} has unclear edges: lay the cards apart, on a darker cloth.", card),
    back: _("Card {number} looks like a back: turn it face up, or read its figure.", card),
  };
  return html("p", { class: "aside" }, advice[doubt]);
}
