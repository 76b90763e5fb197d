// Words that the server gives as keys, and that several pages show.
import { _, ngettext } from "./i18n.js";

const COLOURS = new Map([
  ["red", _("red")],
  ["orange", _("orange")],
  ["yellow", _("yellow")],
  ["green", _("green")],
  ["blue", _("blue")],
  ["indigo", _("indigo")],
  ["violet", _("violet")],
]);

export const isUsualColour = (colour) => COLOURS.has(colour);

/** A colour that a family typed for its own deck stays as it was typed. */
export const colourName = (colour) => COLOURS.get(colour) ?? colour;

export const capitalised = (words) => words.replace(/(^|\s)\p{Ll}/gu, (letter) => letter.toUpperCase());

export const colourTitle = (colour) => capitalised(colourName(colour));

/** The colours whose shares are measured. */
export const INKS = ["red", "yellow", "green", "blue"];

/** Returns what a group of identical cards is called. */
export const groupName = ({ length }) =>
  ({ 2: _("Pair"), 3: _("Treble") })[length] ?? ngettext("{count} alike", "{count} alike", length);

/** For each reason why cards could not be read, what to say of so many. */
export const READING_ADVICE = {
  small: (count) =>
    ngettext(
      "{count} card is too small to read: move the camera closer.",
      "{count} cards are too small to read: move the camera closer.",
      count,
    ),
  blurred: (count) =>
    ngettext(
      "{count} card is too blurred to read: steady the camera, or add light.",
      "{count} cards are too blurred to read: steady the camera, or add light.",
      count,
    ),
  glare: (count) =>
    ngettext(
      "{count} card is lost in glare: move the lamp or the card.",
      "{count} cards are lost in glare: move the lamp or the card.",
      count,
    ),
  covered: (count) =>
    ngettext(
      "{count} card is too hidden to read: bring it fully into view.",
      "{count} cards are too hidden to read: bring it fully into view.",
      count,
    ),
};

/** Returns a sentence for each of `advice`'s doubts that some of the cards have. */
export function adviceOn(cards, advice) {
  return Object.entries(advice).flatMap(([doubt, sentence]) => {
    const count = cards.filter(({ unsure }) => unsure === doubt).length;
    return count ? [sentence(count)] : [];
  });
}
