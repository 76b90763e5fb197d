// The Privacy page: whether pictures are stored, deleting replays, and what is blanked.
import { showTrouble } from "../core/alerts.js";
import { command } from "../core/commands.js";
import { confirmDeletion, initUndoBar } from "../core/deleting.js";
import { byId, setText } from "../core/dom.js";
import { _, sentences } from "../core/i18n.js";
import { poll, request } from "../core/requests.js";
import { storageWords } from "../history/storage.js";
import { camera, refreshCamera } from "./switch.js";

const storeNone = byId("store-none");
let isChanging = false;

function whileOn({ framed, store_pictures }) {
  if (framed) return _("Everything outside the table's outline is blanked, on every screen and in every replay.");
  return store_pictures ? _("The whole picture is shown, and kept in replays.") : _("The whole picture is shown.");
}

function onceOn({ framed, store_pictures }) {
  if (framed)
    return _(
      "Once it is on, everything outside the table's outline will be blanked, on every screen and in every replay.",
    );
  return store_pictures
    ? _("Once it is on, the whole picture will be shown, and kept in replays.")
    : _("Once it is on, the whole picture will be shown.");
}

function showCamera() {
  if (!("store_pictures" in camera)) return;
  if (!isChanging) storeNone.checked = !camera.store_pictures;
  showTrouble(camera.problem);
  const blanking = sentences(
    camera.off && _("The camera is off, so nothing is filmed."),
    camera.off ? onceOn(camera) : whileOn(camera),
    !camera.framed && _("Outline the table, and everything outside it is blanked, faces too."),
  );
  setText(byId("blanking"), blanking);
}

function showStorage(storage) {
  if (storage.error) return;
  setText(byId("storage"), storageWords(storage));
  byId("delete-replays").disabled = !storage.replay_bytes;
}

const refreshStorage = poll(() => request("/api/storage"), showStorage);
storeNone.addEventListener("change", async () => {
  isChanging = true;
  await command("/api/privacy", { store_pictures: !storeNone.checked });
  isChanging = false;
  refreshCamera();
});
byId("delete-replays").addEventListener("click", () => {
  confirmDeletion(_("Delete all replays?"), _("The games and their scores stay."), "/api/replays", refreshStorage);
});
initUndoBar(refreshStorage);
addEventListener("privacy", showCamera);
showCamera();
