// The Privacy page.
import { askToDelete, offerUndo } from "../core/deleting.js";
import { byId, setText, showTrouble } from "../core/dom.js";
import { storageWords } from "../history/storage.js";
import { keepAsking, post } from "../core/requests.js";
import { camera, refresh } from "./switch.js";

const box = byId("store-none");
let changing = false;

function blankingWords({ off, framed, store_pictures }) {
  const [now, is] = off ? ["The camera is off, so nothing is filmed. Once it is on, ", "will be"] : ["", "is"];
  const words = framed
    ? `everything outside the table's outline ${is} blanked, on every screen and in every replay.`
    : `the whole picture ${is} shown${store_pictures ? ", and kept in replays" : ""}. Outline the table, and everything outside it is blanked, faces too.`;
  return now ? now + words : words[0].toUpperCase() + words.slice(1);
}

function show() {
  if (!("store_pictures" in camera)) return;
  if (!changing) box.checked = !camera.store_pictures;
  showTrouble(camera.problem);
  setText(byId("blanking"), blankingWords(camera));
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
byId("delete-replays").addEventListener("click", () => askToDelete("Delete all replays?", "The games and their scores stay.", "/api/replays", recount));
offerUndo(recount);
addEventListener("privacy", show);
show();
