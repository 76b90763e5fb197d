// Training on a photo of the cards. Only the host may choose what the table shows.
import { command } from "../core/commands.js";
import { byId, isHost } from "../core/dom.js";
import { onFileChosen, upload } from "../core/uploads.js";
import { freeTable } from "./free-table.js";

let onShown = null;

/** Asks for a photo, and calls `then`, if it is given, once the table shows it. */
export function choosePhoto(then) {
  onShown = then;
  byId("photo").click();
}

export function initPhoto() {
  if (!isHost) return;
  onFileChosen(byId("photo"), async (file) => {
    if ((await freeTable()) && !(await upload("/api/source/photo", byId("photo"), file)).error) onShown?.();
  });
  byId("other-photo").addEventListener("click", () => choosePhoto());
  byId("use-camera").addEventListener("click", () => command("/api/source/camera"));
}
