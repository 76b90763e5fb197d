// The buttons that Illusion has both by taps and by camera.
import { button, html } from "../../core/dom.js";
import { _ } from "../../core/i18n.js";
import { icon } from "../../core/icons.js";
import { colourName, colourTitle } from "../../core/words.js";

export const arrowLabel = (colour) => [icon("arrow"), colourTitle(colour)];

export const roundWords = (colour) => _("This round: {colour}", { colour: colourName(colour) });

export const roundColour = ({ arrow }) => arrow && html("p", { class: `round painted ${arrow}` }, roundWords(arrow));

/** `decide` is given whether the row is in order. */
export const verdictButtons = (decide, attributes) => [
  button(_("No, it is in order"), () => decide(true), attributes),
  button(_("Yes, it goes down"), () => decide(false), attributes),
];
