// The players round the picture. While seating, their names, piles and areas can be dragged, or moved by arrow keys.
import { byId, html, redrawn } from "../core/dom.js";
import { clamp, movable, percent, putAt } from "../core/dragging.js";
import { post } from "../core/requests.js";

const LEAST_AREA = 0.04;
const showParts = redrawn(byId("seats"));

export function sendSeats(seats, ready) {
  return post("/api/referee/seats", { ready, seats: seats.map(({ name, clock, pile, area }) => ({ name, clock, pile, area })) });
}

function nameTag(seat, { width, height, referee }, change) {
  const at = [seat.edge[0] / width, seat.edge[1] / height];
  const to = ([dx, dy]) => [clamp(at[0] + dx), clamp(at[1] + dy)];
  const clock = ([x, y]) => ((Math.atan2((x - 0.5) * width, (0.5 - y) * height) / Math.PI) * 6 + 12) % 12;
  const upright = Math.abs(at[0] - 0.5) > Math.abs(at[1] - 0.5);
  const called = referee.calling === seat.name;
  const tag = html(change ? "button" : "span", { class: `name ${called ? "called" : ""} ${upright ? "upright" : ""}`, "aria-label": change && `${seat.name}'s seat` }, html("bdi", {}, seat.name));
  putAt(tag, at);
  if (change) movable(tag, (by) => putAt(tag, to(by)), (by) => change({ clock: clock(to(by)), pile: null, area: null }));
  return tag;
}

function pileRing({ name, pile, area }, change) {
  const at = pile ?? [(area[0] + area[2]) / 2, (area[1] + area[3]) / 2];
  const to = ([dx, dy]) => [at[0] + dx, at[1] + dy];
  const ring = html("button", { class: `pile ${pile ? "" : "unseen"}`, "aria-label": `${name}'s pile` }, pile ? "Pile" : "Pile?");
  putAt(ring, at);
  movable(ring, (by) => putAt(ring, to(by)), (by) => change({ pile: to(by).every((share) => share === clamp(share)) ? to(by) : null }));
  return ring;
}

function areaBox({ name, area }, change) {
  const [left, top, right, bottom] = area;
  const box = html("div", { class: "area", tabindex: change && 0, role: change && "group", "aria-label": change && `${name}'s area` });
  const put = (sides) => box.style.setProperty("inset", [sides[1], 1 - sides[2], 1 - sides[3], sides[0]].map(percent).join(" "));
  const adjusts = (element, to) => movable(element, (by) => put(to(by)), (by) => change({ area: to(by).map((share) => clamp(share)) }));
  const corner = (which, to) => adjusts(box.appendChild(html("button", { class: which, "aria-label": `${name}'s area, ${which} corner` })), to);
  put(area);
  if (!change) return box;
  adjusts(box, ([dx, dy]) => area.map((side, index) => side + (index % 2 ? clamp(dy, -top, 1 - bottom) : clamp(dx, -left, 1 - right))));
  corner("upper", ([dx, dy]) => [clamp(left + dx, 0, right - LEAST_AREA), clamp(top + dy, 0, bottom - LEAST_AREA), right, bottom]);
  corner("lower", ([dx, dy]) => [left, top, clamp(right + dx, left + LEAST_AREA), clamp(bottom + dy, top + LEAST_AREA)]);
  return box;
}

export function showSeats(state) {
  const { seats = [], mode, calling, game, names } = state.referee ?? {};
  const timed = Boolean(game?.table.phase);
  if (byId("seats").querySelector(".dragged")) return;
  const parts = (seat) => {
    const change = mode === "seating" && ((fields) => sendSeats(seats.map((each) => (each === seat ? { ...each, ...fields } : each)), false));
    const placed = seat.area && !names;
    const area = placed && (change || timed) && areaBox(seat, change);
    return html("div", { "--seat": seat.colour }, area, placed && change && !timed && pileRing(seat, change), nameTag(seat, state, change));
  };
  byId("stage").classList.toggle("seated", seats.length > 0);
  showParts([seats, mode, calling, timed, !names], () => seats.map(parts));
}
