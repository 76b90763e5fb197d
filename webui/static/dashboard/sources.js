// Choosing what to look at: the camera, the demo, or a photo that is picked or dropped on the page.
import { command } from "../core/commands.js";
import { byId, isHost, selectAll } from "../core/dom.js";
import { onFileChosen, upload } from "../core/uploads.js";

export const showDemo = () => command("/api/source/demo");
export const pickPhoto = () => byId("photo").click();
const showCamera = () => command("/api/source/camera");
const showPhoto = (file) => upload("/api/source/photo", byId("photo"), file);

export function initSources() {
  if (!isHost) return;
  const choices = { camera: showCamera, demo: showDemo, photo: pickPhoto };
  for (const button of selectAll("[data-show]")) button.addEventListener("click", choices[button.dataset.show]);
  onFileChosen(byId("photo"), showPhoto);
  document.addEventListener("dragover", (event) => event.preventDefault());
  document.addEventListener("drop", (event) => {
    event.preventDefault();
    const [file] = event.dataTransfer.files;
    if (file) showPhoto(file);
  });
}

export function markSource({ kind, status }) {
  const shown = ["stream", "phone"].includes(kind) ? "camera" : kind;
  for (const button of selectAll("[data-show]"))
    button.setAttribute("aria-current", status !== "off" && button.dataset.show === shown);
}
