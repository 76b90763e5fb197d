// The last ruling with its picture, and the questions that wait for a tap.
import { button, byId, fill, html } from "../core/dom.js";
import { _ } from "../core/i18n.js";
import { request } from "../core/requests.js";
import { boxAround, drawReplayFrame, frameImage } from "../replay/draw.js";
import { choiceButtons, openReplay } from "../replay/replay.js";
import { describeSpot } from "../replay/timeline.js";

const STILL_PX = 300;
let shown = new Map();

/** Shows each card at the moment that tells most. */
async function showStills(holder, id) {
  const replay = await request(`/api/replays/${id}`);
  if (replay.error) return;
  const image = frameImage(replay, replay.telling);
  const still = (spot) => {
    const canvas = html("canvas", { width: STILL_PX, height: STILL_PX });
    drawReplayFrame(canvas, replay, replay.telling, image, boxAround(spot));
    return html("figure", {}, canvas, html("figcaption", {}, describeSpot(spot)));
  };
  await image.decode().then(() => fill(holder, replay.spots.map(still)), console.warn);
}

/** Returns the way to change a call: by its replay, or with its choices alone once that is gone. */
function callControls(ruling) {
  const canOverrule = !ruling.waiting && ruling.choices.length > 0;
  if (ruling.replay)
    return button(canOverrule ? _("Replay or overrule") : _("Watch the replay"), () => openReplay(ruling.id));
  return canOverrule && html("details", {}, html("summary", {}, _("Not right? Overrule it")), choiceButtons(ruling));
}

/** A ruling that the camera did not call has only its words. */
function rulingCard(ruling, isLast) {
  const stills = isLast && ruling.replay && html("div", { class: "zooms", onclick: () => openReplay(ruling.id) });
  if (stills) showStills(stills, ruling.id);
  return html(
    "section",
    { class: `callout ${ruling.waiting ? "waiting" : ""}` },
    html(isLast || ruling.verdict ? "h2" : "h3", {}, ruling.headline),
    ruling.reason && html("p", {}, ruling.reason),
    ruling.waiting && choiceButtons(ruling),
    stills,
    ruling.id && callControls(ruling),
  );
}

/** One that has only words gives way to a question, as on the other screens. */
function lastRuling({ mode, ruling, questions, game }) {
  if (mode === "free" || mode === "seating") return null;
  if (mode === "slaps") return ruling && { ...ruling, choices: [] }; // they are among that mode's own buttons
  const said = !questions.length && game?.news?.ruling;
  return ruling ?? (said && { headline: said.event, reason: said.reason });
}

/** Questions come first. Cards that still hold are left in place, so that no button moves from under a finger without cause. */
export function showRulings(referee) {
  const last = lastRuling(referee);
  const questions = referee.questions.filter(({ id }) => id !== last?.id);
  const rulings = (last?.waiting ? [last, ...questions] : [...questions, last]).filter(Boolean);
  const keys = rulings.map((each) => JSON.stringify([each, each === last]));
  if (keys.join() === [...shown.keys()].join()) return;
  shown = new Map(rulings.map((each, index) => [keys[index], shown.get(keys[index]) ?? rulingCard(each, each === last)]));
  fill(byId("rulings"), ...shown.values());
}
