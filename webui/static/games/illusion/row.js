// Illusion's row over the picture, and setting it by hand.
import { command } from "../../core/commands.js";
import { asButton, button, buttonRow, byId, fill, html, svg } from "../../core/dom.js";
import { centre, fitToPicture, polygon } from "../../core/geometry.js";
import { _ } from "../../core/i18n.js";
import { badge } from "../../core/icons.js";
import { changeDetector, requestRedraw } from "../../core/redraw.js";
import { INKS } from "../../core/words.js";
import { arrowLabel } from "./buttons.js";

const BADGE_SCALE = 1 / 110; // of the picture's longer side
const layer = svg("svg", { id: "row", preserveAspectRatio: "none" });
const hasChanged = changeDetector();

/** What a tap on a card sets: "cards", "arrow", or null for nothing. */
export let fixing = null;

export function setFixing(what) {
  fixing = what;
  requestRedraw();
}

export function fixingControls({ table }) {
  const isArrow = fixing === "arrow";
  const colourButton = (colour) =>
    button(arrowLabel(colour), () => command("/api/row/colour", { colour }), {
      class: `ink ${colour}`,
      "aria-pressed": String(colour === table.arrow),
    });
  return html(
    "section",
    { class: "callout" },
    html(
      "h3",
      {},
      isArrow ? _("Tap the arrow card in the picture.") : _("Tap a card to put it in the row, or to take it out."),
    ),
    buttonRow(INKS.map(colourButton)),
    buttonRow(
      button(_("Show me the arrow"), () => setFixing(isArrow ? "cards" : "arrow"), { "aria-pressed": String(isArrow) }),
      button(_("Done"), () => setFixing(null)),
    ),
  );
}

function outline(card, { arrow, row }, badgeScale) {
  const place = row.indexOf(card.id);
  const role = card.id === arrow ? "arrow" : place < 0 ? "stranger" : "member";
  const labels = {
    arrow: _("The arrow"),
    member: _("Card {number} of the row", { number: place + 1 }),
    stranger: _("A card outside the row"),
  };
  const choose = () => {
    const toggled = role === "stranger" ? "member" : "stranger";
    command("/api/row/card", { id: card.id, role: fixing === "arrow" ? "arrow" : toggled });
    setFixing("cards");
  };
  const top = Math.min(...card.corners.map((corner) => corner[1]));
  const number = place >= 0 && badge({ text: place + 1 }, `translate(${centre(card)[0]} ${top}) scale(${badgeScale})`);
  return svg("g", { class: role, ...(fixing && asButton(labels[role], choose)) }, polygon(card.corners), number);
}

export function showRow({ width, height, cards, referee }) {
  const panel = referee?.panel;
  if (!hasChanged(panel && [cards, panel.arrow, panel.row, referee.game.table.arrow, fixing])) return;
  fitToPicture(layer, { width, height });
  layer.setAttribute("class", panel ? `${referee.game.table.arrow ?? ""} ${fixing ? "fixing" : ""}` : "");
  fill(layer, panel && cards.map((card) => outline(card, panel, Math.max(width, height) * BADGE_SCALE)));
}

byId("overlay").after(layer);
