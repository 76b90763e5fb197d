// Choosing what to look at: the camera, the demo, or a photo that is picked or dropped on the page.
import { byId } from "./dom.js";
import { ask, upload } from "./requests.js";

const show = (kind) => ask(`/api/source/${kind}`, { method: "POST" });

export function offerSources() {
  const input = byId("photo");
  const showPhoto = (file) => upload("/api/source/photo", input, file);
  for (const button of document.querySelectorAll("[data-show]")) {
    button.addEventListener("click", () => (button.dataset.show === "photo" ? input.click() : show(button.dataset.show)));
  }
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

export function markSource(kind) {
  for (const button of document.querySelectorAll("#sources button")) {
    button.setAttribute("aria-current", button.dataset.show === (kind === "stream" ? "camera" : kind));
  }
}
