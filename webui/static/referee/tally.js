// "Just settle slaps": its words and buttons, the tally of races, and the place that the family may mark.
import { command } from "../core/commands.js";
import { button, buttonRow, html, isolated } from "../core/dom.js";
import { makeDraggable, placeAt } from "../core/dragging.js";
import { clamp } from "../core/geometry.js";
import { _ } from "../core/i18n.js";
import { sign } from "../core/icons.js";
import { choiceButtons } from "../replay/replay.js";

const MIDDLE = [0.5, 0.5];

const markPlace = (place) => command("/api/referee/mark", { place });

export function slapControls({ referee: { ruling, races } }) {
  return [
    !ruling && [
      html("h2", {}, _("Slap away!")),
      html("p", {}, _("Race for a pile, a bell or a pair. I say who was first, and count the races.")),
    ],
    ruling?.choices.length > 0 && [
      html("h3", {}, ruling.verdict === "too-close" ? _("You decide") : _("Not right? Overrule it")),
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
  const tile = ({ player: side, wins }, index) => {
    const adjust = (drawing, points, label) =>
      button(sign(drawing), () => command("/api/referee/tally", { player: side, points }, { repeats: true }), {
        "aria-label": label,
        "data-repeats": "",
        disabled: wins + points < 0,
      });
    const buttons = [
      adjust("minus", -1, _("One less for {side}", { side })),
      adjust("plus", 1, _("One more for {side}", { side })),
    ];
    return html("li", { class: `racer seat-${index % 6}` }, isolated(side), html("strong", {}, wins), html("div", {}, buttons));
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
