// What one player has won, as strips of the rainbow's colours.
import { html } from "../../core/dom.js";
import { _, ngettext } from "../../core/i18n.js";
import { colourName } from "../../core/words.js";
import { chip } from "./colours.js";

const strip = (title, chips) =>
  html("div", { class: "strip" }, html("small", {}, title), html("div", { class: "colour-chips" }, chips));

function rainbow(title, colours, cards) {
  const place = (colour) => {
    const values = { colour: colourName(colour) };
    if (cards.some((card) => card.colour === colour))
      return chip(colour, { label: _("has {colour}", values), badge: "✓" });
    return chip(colour, { label: _("lacks {colour}", values), isLacking: true });
  };
  return strip(title, colours.map(place));
}

function scoredRun({ direction, colours, cards, points }) {
  const place = (colour, index) => {
    const values = { colour: colourName(colour), number: cards[index]?.number };
    if (values.number == null) return chip(colour, { badge: "★", label: _("{colour} Brush", values) });
    return chip(colour, { badge: values.number, label: _("{colour} {number}", values) });
  };
  const title =
    direction === "across"
      ? ngettext("Across: {count} point", "Across: {count} points", points)
      : ngettext("Down: {count} point", "Down: {count} points", points);
  return strip(title, colours.map(place));
}

function strips(table, side) {
  const { cards } = table.collections[side];
  const going = (way) => cards.filter(({ direction }) => direction === way || direction === "both");
  if (table.runs) return table.runs[side].map(scoredRun);
  if (!table.directions_count) return rainbow(_("Colours"), table.colours, cards);
  return [rainbow(_("Across"), table.colours, going("across")), rainbow(_("Down"), table.colours, going("down"))];
}

export function rainbows({ table }, side) {
  const held = table.collections[side];
  const cards = ngettext("{count} card", "{count} cards", held.cards.length);
  const brushes = ngettext("{count} Brush", "{count} Brushes", held.brushes);
  return [
    strips(table, side),
    html("p", { class: "soft" }, held.brushes ? _("{one} and {other}", { one: cards, other: brushes }) : cards),
  ];
}
