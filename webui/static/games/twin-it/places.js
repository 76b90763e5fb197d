// Each player's pile and area, over the picture. Places are shares of the picture.
import { html } from "../../core/dom.js";
import { makeDraggable, placeAt } from "../../core/dragging.js";
import { clamp, percent } from "../../core/geometry.js";
import { _ } from "../../core/i18n.js";
import { isTimed } from "./minute.js";

const LEAST_AREA_SIDE = 0.04;

/** A pile that is dragged off the picture is out of view. */
function pileRing({ name, pile, area }, change) {
  const at = pile ?? [(area[0] + area[2]) / 2, (area[1] + area[3]) / 2];
  const moved = ([dx, dy]) => [at[0] + dx, at[1] + dy];
  const ring = html(
    "button",
    { class: `pile ${pile ? "" : "unseen"}`, "aria-label": _("{name}'s pile", { name }) },
    pile ? _("Pile") : _("Pile?"),
  );
  const drop = (by) => change({ pile: moved(by).every((share) => share === clamp(share)) ? moved(by) : null });
  placeAt(ring, at);
  makeDraggable(ring, (by) => placeAt(ring, moved(by)), drop);
  return ring;
}

function placeBox(box, [left, top, right, bottom]) {
  box.style.setProperty("inset", [top, 1 - right, 1 - bottom, left].map(percent).join(" "));
}

function areaBox({ name, area }, change) {
  const box = html("div", {
    class: "area",
    ...(change && { tabindex: 0, role: "group", "aria-label": _("{name}'s area", { name }) }),
  });
  placeBox(box, area);
  if (!change) return box;
  const [left, top, right, bottom] = area;
  const upper = html("button", { class: "upper", "aria-label": _("{name}'s area, upper corner", { name }) });
  const lower = html("button", { class: "lower", "aria-label": _("{name}'s area, lower corner", { name }) });
  const adjustBy = (handle, moved) => {
    const drop = (by) => change({ area: moved(by).map((share) => clamp(share)) });
    makeDraggable(handle, (by) => placeBox(box, moved(by)), drop);
  };
  adjustBy(box, ([dx, dy]) =>
    area.map((side, index) => side + (index % 2 ? clamp(dy, -top, 1 - bottom) : clamp(dx, -left, 1 - right))),
  );
  adjustBy(upper, ([dx, dy]) => [
    clamp(left + dx, 0, right - LEAST_AREA_SIDE),
    clamp(top + dy, 0, bottom - LEAST_AREA_SIDE),
    right,
    bottom,
  ]);
  adjustBy(lower, ([dx, dy]) => [
    left,
    top,
    clamp(right + dx, left + LEAST_AREA_SIDE),
    clamp(bottom + dy, top + LEAST_AREA_SIDE),
  ]);
  box.append(upper, lower);
  return box;
}

/** Returns what to draw for a seat besides its name. While the seats are being set, `change` takes new fields for it. */
export function seatPlaces(game, seat, change) {
  if (!seat.area) return null;
  if (isTimed(game)) return areaBox(seat, change);
  return change && [areaBox(seat, change), pileRing(seat, change)];
}
