// The set-up's first step: this computer's cameras, each with a preview, a phone, or an address.
import { command } from "../core/commands.js";
import { button, byId, html, setText, submitting } from "../core/dom.js";
import { _, shownName } from "../core/i18n.js";
import { sign } from "../core/icons.js";
import { renderer, requestRedraw } from "../core/redraw.js";
import { showInvitation } from "../phones/pairing.js";

const renderTiles = renderer(byId("cameras"));
const livePreview = html("canvas", { width: 320, height: 180 });
let hideInvitation = null;
let phoneToken = null; // the source's token, while it is a phone that films

export const isPairing = () => Boolean(hideInvitation);

const findCameras = (options) => command("/api/setup/previews", {}, options);

export function stopPairing() {
  hideInvitation?.();
  hideInvitation = null;
  byId("pairing").hidden = true;
}

async function pairPhone() {
  if (isPairing()) return;
  const { error, guests } = await command("/api/phones", { on: true });
  if (error) return;
  stopPairing();
  hideInvitation = showInvitation(byId("pairing"), "camera");
  byId("pairing").hidden = false;
  byId("pairing").scrollIntoView({ block: "nearest" });
  requestRedraw();
  const paired = guests.filter(({ role }) => role === "camera");
  const known = paired.find(({ here }) => here) ?? paired.at(-1); // it needs no code, if it is still there
  if (known && !phoneToken) command(`/api/phones/${known.id}/choose`);
}

async function chooseSource(source) {
  stopPairing();
  await command("/api/source", { source });
  findCameras({ background: true }); // the camera that was in use has no preview yet
}

function tile(name, picture, isChosen, onclick, note) {
  const label = [picture, html("span", {}, isChosen && sign("good"), name), note && html("small", {}, note)];
  return button(label, onclick, { "aria-pressed": String(isChosen) });
}

function tiles({ cameras, round }) {
  const cameraTile = ({ number, name, address, fault, in_use }) => {
    const still = fault
      ? sign("off")
      : html("img", { src: `/api/setup/previews/${number}.jpg?round=${round}`, alt: "" });
    const choose = () => chooseSource(address);
    return tile(shownName(name), in_use ? livePreview : still, in_use && !isPairing(), choose, fault);
  };
  return [
    cameras.map(cameraTile),
    tile(_("Use a phone"), sign("phone"), isPairing() || Boolean(phoneToken), pairPhone),
  ];
}

/** Shows the tiles, and returns whether the invited phone has just begun to film. */
export function showCameras(state) {
  const { cameras, source, round, looking } = state;
  const before = phoneToken;
  phoneToken = source.kind === "phone" && source.status === "live" && source.token;
  renderTiles([cameras, round, isPairing(), source.kind, source.status], () => tiles(state));
  if (livePreview.checkVisibility?.())
    livePreview.getContext("2d").drawImage(byId("picture"), 0, 0, livePreview.width, livePreview.height);
  setText(byId("again"), looking ? _("Looking…") : _("Look again"));
  return isPairing() && phoneToken && phoneToken !== before;
}

function openAddress() {
  chooseSource(byId("address").value.trim());
  byId("address").value = ""; // it may hold a password
}

export function initCameras() {
  byId("again").addEventListener("click", () => findCameras());
  byId("other").addEventListener("submit", submitting(openAddress));
  findCameras({ background: true });
}
