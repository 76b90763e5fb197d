// Teaching one batch: look at it, then name each group of identical cards.
import { button, byId, counted, fill, html, svg } from "../core/dom.js";
import { ask, post, upload } from "../core/requests.js";
import { naming, titled } from "./naming.js";

const MOST_SHOWN = 6;
let deck;
let changed;
let lesson = null;
let at = 0;
let busy = false;

async function once(request) {
  if (busy) return null;
  busy = true;
  byId("lesson").ariaBusy = "true";
  const answer = await request();
  busy = false;
  byId("lesson").ariaBusy = "false";
  return answer?.error ? null : answer;
}

async function look(file) {
  const path = `/api/decks/${deck.id}/lessons`;
  const found = await once(() => (file ? upload(path, byId("photo"), file) : ask(path, { method: "POST" })));
  if (!found) return;
  lesson = found;
  lesson.groups.sort((one, other) => Boolean(one.known) - Boolean(other.known));
  go(0);
}

function go(index) {
  at = index;
  showLesson();
}

async function name(group, label) {
  const answer = await once(() => post(`/api/decks/${deck.id}/pictures`, { lesson: lesson.id, cards: group.cards, label }));
  if (!answer) return;
  group.named = label;
  changed(answer);
  go(at + 1);
}

function split(group) {
  lesson.groups.splice(at, 1, ...group.cards.map((card) => ({ ...group, cards: [card] })));
  go(at);
}

function doubts() {
  const advice = JSON.parse(byId("view").dataset.advice);
  const line = ([doubt, words]) => {
    const number = lesson.cards.filter(({ unsure }) => unsure === doubt).length;
    return number > 0 && html("p", { class: "warning" }, `${counted(number, "card is", "cards are")} ${words}.`);
  };
  return Object.entries(advice).map(line);
}

function invitation() {
  const named = lesson?.groups.filter((group) => group.named).length;
  const more = deck.pictures.length > 0;
  const headline = lesson && !lesson.cards.length ? "I found no cards." : lesson ? `${counted(named, "card")} named. Next batch!` : more ? "Teach me more cards" : "Lay out some cards";
  return [
    html("h2", {}, headline),
    lesson && doubts(),
    html("p", {}, "Lay as many as fit face up, with gaps between them, and one face down. Then take your hands away."),
    button("Look at these cards", () => look(), { class: "primary big" }),
    html("div", { class: "row even" }, button("Use a photo", () => byId("photo").click()), lesson?.groups.length > 0 && button("Go back", () => go(at - 1))),
  ];
}

function question(group) {
  const label = group.named ?? group.known;
  const picture = (card) => html("img", { src: `/api/lessons/${lesson.id}/${card}.jpg`, alt: "" });
  const known = !group.named && group.known;
  return [
    html("h2", {}, known ? `Is this ${titled(label)}?` : group.cards.length > 1 ? "What are these?" : "What is this?", " ", html("small", {}, `${at + 1} of ${lesson.groups.length}`)),
    html("div", { class: "portraits" }, group.cards.slice(0, MOST_SHOWN).map(picture)),
    group.named && html("p", { class: "soft" }, `You named it ${titled(label)}.`),
    known && button("Yes", () => name(group, label), { class: "primary" }),
    naming(deck, (picked) => name(group, picked), { proposed: group.proposed }),
    html("div", { class: "row even" }, button("Go back", () => go(at - 1), { disabled: at === 0 }), group.cards.length > 1 && button("They differ", () => split(group)), button("Skip", () => go(at + 1))),
  ];
}

function drawBatch(group) {
  const batch = byId("batch");
  byId("view").classList.toggle("frozen", Boolean(group));
  if (!group) return;
  const named = lesson.groups.flatMap((each) => (each.named ? each.cards : []));
  const outline = ({ corners, unsure }, index) =>
    svg("polygon", { points: corners.join(" "), class: group.cards.includes(index) ? "asked" : named.includes(index) ? "named" : unsure ? "unsure" : "" });
  if (batch.dataset.lesson !== lesson.id) batch.replaceChildren(svg("image", { href: `/api/lessons/${lesson.id}.jpg`, width: lesson.width, height: lesson.height }));
  batch.dataset.lesson = lesson.id;
  batch.setAttribute("viewBox", `0 0 ${lesson.width} ${lesson.height}`);
  for (const old of batch.querySelectorAll("polygon")) old.remove();
  batch.append(...lesson.cards.map(outline));
}

function showLesson() {
  const group = lesson?.groups[at];
  const focused = byId("lesson").contains(document.activeElement);
  drawBatch(group);
  fill(byId("lesson"), group ? question(group) : invitation());
  if (focused) byId("lesson").querySelector("button")?.focus({ preventScroll: true });
}

/** `onChange` is given the deck after each name. */
export function teach(shown, onChange) {
  if (shown.id !== deck?.id) lesson = null;
  [deck, changed] = [shown, onChange];
  showLesson();
}

export function offerPhotos() {
  byId("photo").addEventListener("change", ({ target }) => {
    if (target.files[0]) look(target.files[0]);
    target.value = "";
  });
}
