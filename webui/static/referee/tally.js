// "Just settle slaps": its words and buttons, the tally of races, and the place that the family may mark.
import { command } from "../core/commands.js";
import { button, buttonRow, html, isolated } from "../core/dom.js";
import { makeDraggable, placeAt } from "../core/dragging.js";
import { clamp } from "../core/geometry.js";
import { _ } from "../core/i18n.js";
import { choiceButtons } from "../replay/replay.js";
import { adjustButtons } from "./adjusting.js";

const MIDDLE = [0.5, 0.5];

const markPlace = (place) => command("/api/referee/mark", { place });

export function slapControls({ referee: { ruling, races } }) {
  return [
    !ruling && [
      html("h2", {}, _("Slap away!")),
      html("p", {}, _("Race for a pile, a bell or a pair. I say who was first, and count the races.")),
    ],
    ruling?.choices.length > 0 && [
      html("h3", { class: "overrule" }, ruling.verdict === "too-close" ? _("You decide") : _("Not right? Overrule it")),
      choiceButtons(ruling),
    ],
    races.mark && html("p", { class: "aside" }, _("Drag the ring onto the place. Only races there count.")),
    buttonRow(
      button(races.mark ? _("Race anywhere") : _("Mark the place"), () => markPlace(races.mark ? null : MIDDLE)),
      button(_("Stop settling slaps"), () => command("/api/referee/settings", { just_slaps: false })),
    ),
  ];
}

export function tallyTiles({ tally }) {
  const tile = ({ player, wins }, index) => {
    const send = (points) => command("/api/referee/tally", { player, points }, { repeats: true });
    const buttons = adjustButtons(player, { less: wins > 0 && -1, more: 1, repeats: true }, send);
    return html("li", { class: `racer seat-${index % 6}` }, isolated(player), html("strong", {}, wins), buttons);
  };
  return tally.map(tile);
}

export function placeRing(mark) {
  const ring = html("button", { type: "button", class: "place-ring", "aria-label": _("The place to race for") });
  const moved = ([dx, dy]) => [clamp(mark[0] + dx), clamp(mark[1] + dy)];
  placeAt(ring, mark);
  makeDraggable(
    ring,
    (by) => placeAt(ring, moved(by)),
    (by) => markPlace(moved(by)),
  );
  return ring;
}
