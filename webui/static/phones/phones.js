// The Phones page: turning them on, inviting one, and those that are paired.
import { button, byId, html, redrawn, showTrouble, sign } from "../core/dom.js";
import { hintsMenu } from "../referee/hints.js";
import { keepAsking, post, remove } from "../core/requests.js";
import { invite } from "./pairing.js";

const ROLES = { player: ["hand", "Player"], camera: ["table", "Camera"], screen: ["screen", "Screen"] };
const showGuests = redrawn(byId("guests"));
let [invited, withdraw] = [null, null];

function guestRow({ id, role, device, player, here, chosen, hints_after_s }) {
  const name = player && role === "player" ? `${player}'s ${device}` : device;
  const act = (request) => request.then(refresh);
  return html(
    "li",
    { class: "panel" },
    sign(ROLES[role][0]),
    html("div", {}, html("h3", {}, html("bdi", {}, name)), html("small", {}, `${ROLES[role][1]} · ${here ? "connected" : "away"}`)),
    html(
      "div",
      { class: "answers" },
      role === "player" && hintsMenu(`Private hints for ${name}`, hints_after_s, (after) => act(post(`/api/phones/${id}`, { hints_after_s: after }))),
      role === "camera" && !chosen && button("Use it", () => act(post(`/api/phones/${id}/choose`))),
      button("Remove", () => act(remove(`/api/phones/${id}`)), { "aria-label": `Remove ${name}` }),
    ),
  );
}

function show({ on, on_at_start, guests, problem, error }) {
  showTrouble(error ?? problem);
  if (error) return;
  byId("closed").hidden = on;
  byId("inviting").hidden = byId("close").hidden = byId("staying").hidden = !on;
  byId("on-at-start").checked = on_at_start;
  byId("paired").hidden = !on && !guests.length;
  showGuests(guests, () => (guests.length ? guests.map(guestRow) : html("li", { class: "soft" }, "Nobody yet. Each phone shows here once it has scanned a code.")));
  const role = on ? (Object.keys(ROLES).find((each) => `#${each}` === location.hash) ?? "player") : null;
  if (role === invited) return;
  withdraw?.();
  [invited, withdraw] = [role, role && invite(byId("pairing"), role)];
  for (const each of document.querySelectorAll("[data-role]")) each.setAttribute("aria-pressed", each.dataset.role === role);
}

const refresh = keepAsking("/api/phones", show);
for (const [id, on] of [["open", true], ["close", false]]) byId(id).addEventListener("click", () => post("/api/phones", { on }).then(refresh));
for (const each of document.querySelectorAll("[data-role]")) each.addEventListener("click", () => location.replace(`#${each.dataset.role}`));
byId("on-at-start").addEventListener("change", ({ target }) => post("/api/phones", { on: true, on_at_start: target.checked }).then(refresh));
addEventListener("hashchange", refresh);
