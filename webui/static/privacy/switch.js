// The camera's switch, in every page's header. Anyone may turn it off, and only the host on again.
import { command } from "../core/commands.js";
import { byId, isHost, setText } from "../core/dom.js";
import { _ } from "../core/i18n.js";
import { setSign } from "../core/icons.js";
import { poll, request } from "../core/requests.js";

const toggle = byId("camera-switch");

/** The latest answer of /api/privacy. The event "privacy" follows each. */
export const camera = { off: false, filming: false };

function show(state) {
  if (state.error) return;
  Object.assign(camera, state);
  const canTurnOn = state.off && isHost;
  setText(toggle.lastChild, canTurnOn ? _("Turn camera on") : state.off ? _("Camera is off") : _("Turn camera off"));
  setSign(toggle, canTurnOn ? "table" : "off");
  toggle.disabled = state.off && !isHost;
  toggle.classList.toggle("primary", canTurnOn);
  toggle.classList.toggle("filming", state.filming);
  dispatchEvent(new Event("privacy"));
}

export const refreshCamera = poll(() => request("/api/privacy"), show);

export const switchCamera = (on) => command(on ? "/api/source/on" : "/api/source/off").then(refreshCamera);

toggle.addEventListener("click", () => switchCamera(camera.off));
