// The Privacy page.
import { confirmThen } from "../dialog.js";
import { byId, setText, showTrouble } from "../dom.js";
import { storageWords } from "../history/storage.js";
import { keepAsking, post, remove } from "../requests.js";
import { camera, refresh } from "./switch.js";

const box = byId("store-none");
let changing = false;

function show() {
  if (!("store_pictures" in camera)) return;
  if (!changing) box.checked = !camera.store_pictures;
  showTrouble(camera.problem);
  setText(byId("blanking"), camera.framed ? "Everything outside the table's outline is blanked, on every screen and in every replay." : "The whole picture is shown and kept. Outline the table, and everything outside it is blanked, faces too.");
}

const recount = keepAsking("/api/storage", (storage) => {
  if (storage.error) return;
  setText(byId("storage"), storageWords(storage));
  byId("delete-replays").disabled = !storage.replay_bytes;
});

box.addEventListener("change", async () => {
  changing = true;
  await post("/api/privacy", { store_pictures: !box.checked });
  changing = false;
  refresh();
});
byId("delete-replays").addEventListener("click", () =>
  confirmThen("Delete all replays?", "The games and their scores stay. This cannot be undone.", "Yes, delete them", () => remove("/api/replays").then(recount)),
);
addEventListener("privacy", show);
show();
