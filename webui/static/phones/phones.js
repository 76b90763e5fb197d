// The Phones page: turning them on, inviting one, and those that are paired.
import { showTrouble } from "../core/alerts.js";
import { command } from "../core/commands.js";
import { button, buttonRow, byId, html, isolated, markPressed, selectAll } from "../core/dom.js";
import { _ } from "../core/i18n.js";
import { sign } from "../core/icons.js";
import { renderer } from "../core/redraw.js";
import { poll, request } from "../core/requests.js";
import { hintsMenu } from "../referee/hints.js";
import { showInvitation } from "./pairing.js";

const ROLES = {
  player: { drawing: "hand", title: _("Player") },
  camera: { drawing: "table", title: _("Camera") },
  screen: { drawing: "screen", title: _("Screen") },
};
const roleButtons = selectAll("[data-role]");
const renderGuests = renderer(byId("guests"));
let invitedRole = null;
let hideInvitation = null;

const switchPhones = (fields) => command("/api/phones", fields).then(refresh);

function guestRow({ id, role, device, player, here, chosen, hints_after_s }) {
  const name = player && role === "player" ? _("{player}'s {device}", { player, device }) : device;
  const status = [ROLES[role].title, here ? _("connected") : _("away")].join(" · ");
  const setHints = (afterS) => command(`/api/phones/${id}`, { hints_after_s: afterS }).then(refresh);
  const choose = () => command(`/api/phones/${id}/choose`).then(refresh);
  const remove = () => command(`/api/phones/${id}`, {}, { method: "DELETE" }).then(refresh);
  return html(
    "li",
    { class: "panel" },
    sign(ROLES[role].drawing),
    html("div", {}, html("h3", {}, isolated(name)), html("small", {}, status)),
    buttonRow(
      role === "player" && hintsMenu(_("Private hints for {name}", { name }), hints_after_s, setHints),
      role === "camera" && !chosen && button(_("Use it"), choose),
      button(_("Remove"), remove, { "aria-label": _("Remove {name}", { name }) }),
    ),
  );
}

/** With null, nobody is invited. */
function invite(role) {
  if (role === invitedRole) return;
  invitedRole = role;
  hideInvitation?.();
  hideInvitation = role && showInvitation(byId("pairing"), role);
  markPressed(
    roleButtons,
    roleButtons.find((each) => each.dataset.role === role),
  );
}

function show({ on, on_at_start, guests, problem, error }) {
  showTrouble(error ?? problem);
  if (error) return;
  byId("closed").hidden = on;
  for (const id of ["inviting", "close", "on-at-start-part"]) byId(id).hidden = !on;
  byId("on-at-start").checked = on_at_start;
  byId("paired").hidden = !on && !guests.length;
  renderGuests(guests, () =>
    guests.length
      ? guests.map(guestRow)
      : html("li", { class: "soft" }, _("Nobody yet. Each phone shows here once it has scanned a code.")),
  );
  invite(on ? (Object.keys(ROLES).find((role) => `#${role}` === location.hash) ?? "player") : null);
}

const refresh = poll(() => request("/api/phones"), show);
byId("open").addEventListener("click", () => switchPhones({ on: true }));
byId("close").addEventListener("click", () => switchPhones({ on: false }));
byId("on-at-start").addEventListener("change", ({ target }) => switchPhones({ on: true, on_at_start: target.checked }));
for (const each of roleButtons) each.addEventListener("click", () => location.replace(`#${each.dataset.role}`));
addEventListener("hashchange", refresh);
