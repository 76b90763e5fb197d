// What the camera adds to the Play page: a way to it, and the game's disputes.
import { byId, html } from "../core/dom.js";
import { _ } from "../core/i18n.js";
import { renderer } from "../core/redraw.js";
import { request } from "../core/requests.js";
import { camera } from "../privacy/switch.js";
import { replayRows } from "../replay/replay.js";

const POLL_MS = 3000; // a dispute that waits for a decision changes nothing in the game
const renderDisputes = renderer(byId("disputes"));
let timer;

/** A failure shows no refusal, which would outlast it: the live connection says when tableref is away. */
async function listDisputes({ id }) {
  const { replays = [] } = await request(`/api/games/${id}/replays`);
  renderDisputes(replays, () => replays.length > 0 && [html("h2", {}, _("Disputes")), replayRows(replays)]);
}

/** The second argument is the game's entry in the catalogue. */
export function showDisputes(game, { slaps } = {}) {
  clearInterval(timer);
  for (const id of ["who", "disputes"]) byId(id).hidden = !slaps;
  if (!slaps) return;
  listDisputes(game);
  timer = setInterval(() => listDisputes(game), POLL_MS);
}

addEventListener("privacy", () => {
  byId("camera").hidden = !camera.filming;
});
