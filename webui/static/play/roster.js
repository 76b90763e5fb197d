// The family's players, who are the trainer's profiles too. A game knows only names, so pictures are found by those.
import { fill, html, selectAll } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { request } from "../core/requests.js";
import { avatar } from "../train/avatar.js";

const SEAT_SYMBOLS = ["star", "heart", "moon", "bolt", "flower", "diamond"];
const lookedUp = new Set();
let profiles = [];
let loading = null;

function showPicture(badge) {
  const profile = profiles.find(({ name }) => name === badge.dataset.player);
  if (profile) fill(badge, avatar(profile));
}

/** Returns the profiles as they are now. If they cannot be read, a game goes on with names alone. */
export function loadProfiles() {
  loading ??= request("/api/children").then(({ children = profiles }) => {
    profiles = children;
    loading = null;
    for (const badge of selectAll("[data-player]")) showPicture(badge);
    return profiles;
  });
  return loading;
}

/** Returns a player's picture in the colour of their seat. A team or a guest has the seat's symbol instead. */
export function playerBadge(name, index) {
  const seat = index % SEAT_SYMBOLS.length;
  const badge = html("span", { class: `seat-badge seat-${seat}`, "data-player": name }, icon(SEAT_SYMBOLS[seat]));
  if (!lookedUp.has(name)) loadProfiles();
  lookedUp.add(name);
  showPicture(badge);
  return badge;
}
