// What the camera adds to the Play page: a way to it, and the game's disputes.
import { byId, fill, html } from "../core/dom.js";
import { replayRows, whoWasFirst } from "../replay/replay.js";
import { ask } from "../core/requests.js";

const POLL_MS = 3000; // a dispute that waits for a decision changes nothing in the game
let timer;
let drawn;

async function listDisputes({ id }) {
  const { replays = [] } = await ask(`/api/games/${id}/replays`);
  if (JSON.stringify(replays) === drawn) return;
  drawn = JSON.stringify(replays);
  fill(byId("disputes"), replays.length > 0 && [html("h2", {}, "Disputes"), replayRows(replays)]);
}

export function showCamera(game, { camera, slaps } = {}) {
  clearInterval(timer);
  byId("camera").hidden = !camera;
  for (const id of ["who", "disputes"]) byId(id).hidden = !slaps;
  if (!slaps) return;
  listDisputes(game);
  timer = setInterval(() => listDisputes(game), POLL_MS);
}

export function offerCamera() {
  byId("who").addEventListener("click", whoWasFirst);
}
