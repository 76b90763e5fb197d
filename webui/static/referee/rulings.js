// The last ruling with its picture, and the questions that wait for a tap.
import { button, byId, fill, html } from "../core/dom.js";
import { around, drawFrame, frameUrl } from "../replay/draw.js";
import { choiceButtons, openReplay } from "../replay/replay.js";
import { finding } from "../replay/timeline.js";

const STILL_PX = 300;
const cards = new Map();

/** Each card at the moment that tells most. The replay is cut an instant after the ruling, so it may take two tries. */
async function showStills(holder, id, tries = 3) {
  const answer = await fetch(`/api/replays/${id}`).catch(() => null);
  if (!answer?.ok) return tries && setTimeout(() => showStills(holder, id, tries - 1), 150);
  const sheet = await answer.json();
  const image = Object.assign(new Image(), { src: frameUrl(sheet, sheet.telling) });
  const still = (spot) => {
    const canvas = html("canvas", { width: STILL_PX, height: STILL_PX });
    drawFrame(canvas, sheet, sheet.telling, image, around(spot));
    return html("figure", {}, canvas, html("figcaption", {}, finding(spot)));
  };
  await image.decode().then(() => fill(holder, sheet.spots.map(still)), console.warn);
}

function card(ruling, { pictured }) {
  const stills = html("div", { class: "zooms", onclick: () => openReplay(ruling.id) });
  if (pictured) showStills(stills, ruling.id);
  return html(
    "section",
    { class: `call ${ruling.waiting ? "waiting" : ""}` },
    html(ruling.replay ? "h2" : "h3", {}, ruling.headline),
    ruling.reason && html("p", {}, ruling.reason),
    pictured && stills,
    ruling.waiting && choiceButtons(ruling),
    ruling.replay && button(ruling.waiting || !ruling.choices.length ? "Watch the replay" : "Replay or overrule", () => openReplay(ruling.id)),
  );
}

/** Cards that still hold are left in place, so that no button moves from under a finger without cause. */
export function showRulings({ mode, ruling, questions }) {
  const latest = mode === "free" || mode === "seating" ? null : ruling;
  const shown = [latest, ...questions.filter(({ id }) => id !== latest?.id)].filter(Boolean);
  const keys = shown.map((each) => JSON.stringify([each, each === latest]));
  if (keys.join() === [...cards.keys()].join()) return;
  const elements = shown.map((each, index) => cards.get(keys[index]) ?? card(each, { pictured: each === latest }));
  cards.clear();
  for (const [index, key] of keys.entries()) cards.set(key, elements[index]);
  fill(byId("calls"), elements);
}
