// Choosing what to look at: the camera or the demo.
import { command } from "../core/commands.js";
import { isHost, selectAll } from "../core/dom.js";

export const showDemo = () => command("/api/source/demo");
const showCamera = () => command("/api/source/camera");

export function initSources() {
  if (!isHost) return;
  const choices = { camera: showCamera, demo: showDemo };
  for (const button of selectAll("[data-show]")) button.addEventListener("click", choices[button.dataset.show]);
}

export function markSource({ kind, status }) {
  const shown = ["stream", "phone"].includes(kind) ? "camera" : kind;
  for (const button of selectAll("[data-show]"))
    button.setAttribute("aria-current", status !== "off" && button.dataset.show === shown);
}
