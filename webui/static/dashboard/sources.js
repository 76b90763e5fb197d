// Choosing what to look at: the camera, the demo, or a photo that is picked or dropped on the page.
import { byId, isHost } from "../core/dom.js";
import { post, upload } from "../core/requests.js";

export const showDemo = () => post("/api/source/demo");
export const pickPhoto = () => byId("photo").click();
const CHOICES = { camera: () => post("/api/source/camera"), demo: showDemo, photo: pickPhoto };

export function offerSources() {
  if (!isHost) return;
  const input = byId("photo");
  const showPhoto = (file) => upload("/api/source/photo", input, file);
  for (const button of document.querySelectorAll("[data-show]")) button.addEventListener("click", CHOICES[button.dataset.show]);
  input.addEventListener("change", () => {
    showPhoto(input.files[0]);
    input.value = "";
  });
  document.addEventListener("dragover", (event) => event.preventDefault());
  document.addEventListener("drop", (event) => {
    event.preventDefault();
    showPhoto(event.dataTransfer.files[0]);
  });
}

export function markSource({ kind, status }) {
  const shown = status === "off" ? null : ["stream", "phone"].includes(kind) ? "camera" : kind;
  for (const button of document.querySelectorAll("[data-show]")) button.setAttribute("aria-current", button.dataset.show === shown);
}
