// The camera's switch, in every page's header. Anyone may turn it off, and only the host on again.
import { byId, isHost, setSign, setText } from "../core/dom.js";
import { keepAsking, post } from "../core/requests.js";

const toggle = byId("camera-switch");
export const camera = { off: false, filming: false };

function show(state) {
  if (state.error) return;
  Object.assign(camera, state);
  setText(toggle.lastChild, state.off ? (isHost ? "Turn camera on" : "Camera is off") : "Turn camera off");
  setSign(toggle, state.off && isHost ? "table" : "off");
  toggle.disabled = state.off && !isHost;
  toggle.classList.toggle("primary", state.off && isHost);
  toggle.classList.toggle("filming", state.filming);
  dispatchEvent(new Event("privacy"));
}

export const refresh = keepAsking("/api/privacy", show);

export async function switchCamera(on) {
  await post(`/api/source/${on ? "on" : "off"}`);
  refresh();
}

toggle.addEventListener("click", () => switchCamera(camera.off));
