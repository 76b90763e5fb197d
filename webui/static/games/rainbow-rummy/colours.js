// The rainbow's colours for those who cannot tell them apart: each goes with its name and its creature.
import { html } from "../../core/dom.js";
import { _ } from "../../core/i18n.js";
import { colourName, isUsualColour } from "../../core/words.js";

/** Returns the address of the creature that our cards of that colour bear. A family's own colour has none. */
export function colourPicture(label) {
  const [colour] = label.split(" ");
  return isUsualColour(colour) ? `/api/avatars/${colour}/5.jpg` : undefined;
}

export const creature = (colour) =>
  isUsualColour(colour) && html("img", { class: "creature", src: colourPicture(colour), alt: "" });

/** Returns a colour's chip, which is only outlined if it `isLacking`. A `badge` goes beside the creature. */
export const chip = (colour, { label, badge, isLacking, isMarked }) =>
  html(
    "span",
    {
      class: `colour-chip ${colour} ${isLacking ? "lacking" : "painted"} ${isMarked ? "marked" : ""}`,
      role: "img",
      "aria-label": label,
    },
    html("b", {}, creature(colour), badge),
    colourName(colour),
  );

/** Returns the card that the next call is about. One that is shown is, since to call again says that it was right. */
export const cardToBeat = ({ face_up, shown }) => shown ?? face_up[face_up.length - 1];

export const toBeatWords = ({ colour, number }) =>
  _("To beat: {colour} {number}", { colour: colourName(colour), number });

/** Returns the colours in order, with that of the card to beat marked. It names that card while the prompt does not. */
export function toBeat(table) {
  const card = cardToBeat(table);
  const chips = table.colours.map((colour) =>
    chip(colour, { label: colourName(colour), isMarked: colour === card?.colour }),
  );
  return html(
    "div",
    { class: "to-beat", role: "group", "aria-label": _("Colours, from high to low") },
    html(
      "p",
      {},
      html("small", {}, _("▲ high")),
      card && (table.shown || table.guess) && html("strong", {}, toBeatWords(card)),
      html("small", {}, _("low ▼")),
    ),
    html("div", { class: "colour-chips" }, chips),
  );
}
