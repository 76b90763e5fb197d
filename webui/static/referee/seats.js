// The players round the picture. While the seats are being set, they can be dragged, or moved by arrow keys.
import { byId, html, isolated } from "../core/dom.js";
import { isDraggingIn, makeDraggable, placeAt } from "../core/dragging.js";
import { clamp } from "../core/geometry.js";
import { _ } from "../core/i18n.js";
import { renderer } from "../core/redraw.js";
import { GAMES } from "../games/games.js";
import { sendSeats } from "./seating.js";
import { placeRing } from "./tally.js";

const render = renderer(byId("seats"));

function nameTag({ name, edge }, { width, height, referee }, change) {
  const at = [edge[0] / width, edge[1] / height];
  const moved = ([dx, dy]) => [clamp(at[0] + dx), clamp(at[1] + dy)];
  const clockAt = ([x, y]) => ((Math.atan2((x - 0.5) * width, (0.5 - y) * height) / Math.PI) * 6 + 12) % 12;
  const isAtSide = Math.abs(at[0] - 0.5) > Math.abs(at[1] - 0.5);
  const classes = `name ${referee.calling === name ? "called" : ""} ${isAtSide ? "upright" : ""}`;
  const tag = html(
    change ? "button" : "span",
    { class: classes, "aria-label": change && _("{name}'s seat", { name }) },
    isolated(name),
  );
  const drop = (by) => change({ clock: clockAt(moved(by)), pile: null, area: null });
  placeAt(tag, at);
  if (change) makeDraggable(tag, (by) => placeAt(tag, moved(by)), drop);
  return tag;
}

export function showSeats(state) {
  if (isDraggingIn(byId("seats"))) return;
  const { seats = [], mode, calling, starting, game, races } = state.referee ?? {};
  const seatParts = (seat) => {
    const withFields = (fields) => seats.map((each) => (each === seat ? { ...each, ...fields } : each));
    const change = mode === "seating" && !calling && !starting && ((fields) => sendSeats(withFields(fields), false));
    return html(
      "div",
      { "--seat": seat.colour },
      GAMES[game?.game]?.seatPlaces?.(game, seat, change),
      nameTag(seat, state, change),
    );
  };
  byId("stage").classList.toggle("seated", seats.length > 0);
  render([seats, mode, calling, starting, game?.game, game?.mode, races?.mark], () =>
    races?.mark ? placeRing(races.mark) : seats.map(seatParts),
  );
}
