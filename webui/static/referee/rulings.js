// The last ruling with its picture, and the questions that wait for a tap.
import { button, byId, fill, html } from "../core/dom.js";
import { _ } from "../core/i18n.js";
import { request } from "../core/requests.js";
import { boxAround, drawReplayFrame, frameImage } from "../replay/draw.js";
import { choiceButtons, openReplay } from "../replay/replay.js";
import { describeSpot } from "../replay/timeline.js";

const STILL_PX = 300;
const RETRY_MS = 150;
let shown = new Map();

/** Shows each card at the moment that tells most. The replay is cut an instant after the ruling, hence the retries. */
async function showStills(holder, id, retries = 3) {
  const replay = await request(`/api/replays/${id}`);
  if (replay.error) return retries && setTimeout(() => showStills(holder, id, retries - 1), RETRY_MS);
  const image = frameImage(replay, replay.telling);
  const still = (spot) => {
    const canvas = html("canvas", { width: STILL_PX, height: STILL_PX });
    drawReplayFrame(canvas, replay, replay.telling, image, boxAround(spot));
    return html("figure", {}, canvas, html("figcaption", {}, describeSpot(spot)));
  };
  await image.decode().then(() => fill(holder, replay.spots.map(still)), console.warn);
}

function rulingCard(ruling, withStills) {
  const open = () => openReplay(ruling.id);
  const stills = withStills && html("div", { class: "zooms", onclick: open });
  if (stills) showStills(stills, ruling.id);
  return html(
    "section",
    { class: `callout ${ruling.waiting ? "waiting" : ""}` },
    html(ruling.replay ? "h2" : "h3", {}, ruling.headline),
    ruling.reason && html("p", {}, ruling.reason),
    stills,
    ruling.waiting && choiceButtons(ruling),
    ruling.replay &&
      button(ruling.waiting || !ruling.choices.length ? _("Watch the replay") : _("Replay or overrule"), open),
  );
}

/** Cards that still hold are left in place, so that no button moves from under a finger without cause. */
export function showRulings({ mode, ruling, questions }) {
  const latest = mode === "free" || mode === "seating" ? null : ruling;
  const rulings = [latest, ...questions.filter(({ id }) => id !== latest?.id)].filter(Boolean);
  const keys = rulings.map((each) => JSON.stringify([each, each === latest]));
  if (keys.join() === [...shown.keys()].join()) return;
  shown = new Map(
    rulings.map((each, index) => [keys[index], shown.get(keys[index]) ?? rulingCard(each, each === latest)]),
  );
  fill(byId("rulings"), ...shown.values());
}
