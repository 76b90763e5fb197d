// Choosing what to look at: the camera, the demo, or a photo that is picked or dropped on the page.
import { byId } from "./dom.js";

function refuse(message) {
  byId("refusal").textContent = message;
  byId("refusal").hidden = !message;
}

async function show(kind, body) {
  refuse("");
  try {
    const answer = await fetch(`/api/source/${kind}`, { method: "POST", body });
    if (!answer.ok) refuse((await answer.json()).error);
  } catch {
    refuse("tableref did not answer. Is it still running?");
  }
}

function upload(file) {
  if (!file) return;
  const mostMb = Number(byId("photo").dataset.mostMb);
  if (file.size > mostMb * 1e6) {
    refuse(`${file.name}: the file is larger than ${mostMb} MB`);
    return;
  }
  const form = new FormData();
  form.append("photo", file);
  show("photo", form);
}

export function offerSources() {
  const input = byId("photo");
  for (const button of document.querySelectorAll("[data-show]")) {
    button.addEventListener("click", () => (button.dataset.show === "photo" ? input.click() : show(button.dataset.show)));
  }
  input.addEventListener("change", () => {
    upload(input.files[0]);
    input.value = "";
  });
  document.addEventListener("dragover", (event) => event.preventDefault());
  document.addEventListener("drop", (event) => {
    event.preventDefault();
    upload(event.dataTransfer.files[0]);
  });
}

export function markSource(kind) {
  for (const button of document.querySelectorAll("nav button")) {
    button.setAttribute("aria-current", button.dataset.show === (kind === "stream" ? "camera" : kind));
  }
}
