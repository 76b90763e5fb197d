// Teaching one batch of cards: detect them, then name each group of identical ones.
import { command } from "../core/commands.js";
import { button, byId, fill, html, svg } from "../core/dom.js";
import { polygon } from "../core/geometry.js";
import { _, ngettext } from "../core/i18n.js";
import { onFileChosen, upload } from "../core/uploads.js";
import { adviceOn, READING_ADVICE } from "../core/words.js";
import { cardTitle, namingControls } from "./naming.js";

const MOST_SHOWN = 6;
const ADVICE = {
  ...READING_ADVICE,
  edges: (count) =>
    ngettext(
      "{count} card is hard to outline: lay it again further from the others, or on a plain cloth.",
      "{count} cards are hard to outline: lay them again further from the others, or on a plain cloth.",
      count,
    ),
};
let deck;
let onDeckChanged;
let lesson = null;
let groupIndex = 0;

/** Dims the lesson until the command is answered, and returns the answer. */
async function whileBusy(answering) {
  byId("lesson").ariaBusy = "true";
  const answer = await answering;
  if (!answer.ignored) byId("lesson").ariaBusy = "false";
  return answer;
}

/** Takes the cards in the photo, or with none, those that the camera sees. */
async function startLesson(photo) {
  const path = `/api/decks/${deck.id}/lessons`;
  const answer = await whileBusy(photo ? upload(path, byId("photo"), photo) : command(path, {}, { slow: true }));
  if (answer.error) return;
  lesson = answer;
  lesson.groups.sort((one, other) => Boolean(one.known) - Boolean(other.known));
  goTo(0);
}

function goTo(index) {
  groupIndex = index;
  showLesson();
}

/** While one name is on its way, any other counts as a repeat, or both would move on to the next group. */
async function nameGroup(group, label) {
  const fields = { lesson: lesson.id, cards: group.cards, label };
  const answer = await whileBusy(command(`/api/decks/${deck.id}/pictures`, fields, { slow: true, key: lesson.id }));
  if (answer.error) return;
  group.named = label;
  onDeckChanged(answer);
  goTo(groupIndex + 1);
}

function splitGroup(group) {
  lesson.groups.splice(groupIndex, 1, ...group.cards.map((card) => ({ ...group, cards: [card] })));
  showLesson();
}

function headline() {
  if (!lesson) return deck.pictures.length ? _("Teach me more cards") : _("Lay out some cards");
  if (!lesson.cards.length) return _("I found no cards.");
  const count = lesson.groups.filter((group) => group.named).length;
  return ngettext("{count} card named. Next batch!", "{count} cards named. Next batch!", count);
}

const backButton = () => button(_("Go back"), () => goTo(groupIndex - 1), { disabled: groupIndex === 0 });

function instructions() {
  const usePhoto = button(_("Use a photo"), () => byId("photo").click());
  return [
    html("h2", {}, headline()),
    lesson && adviceOn(lesson.cards, ADVICE).map((line) => html("p", { class: "warning" }, line)),
    html(
      "p",
      {},
      _("Lay as many as fit face up, with gaps between them, and one face down. Then take your hands away."),
    ),
    button(_("Look at these cards"), () => startLesson(), { class: "primary big" }),
    html("div", { class: "row even" }, usePhoto, lesson?.groups.length > 0 && backButton()),
  ];
}

function question(group) {
  const { cards, named, known, proposed } = group;
  const guess = !named && known;
  const unknown = cards.length > 1 ? _("What are these?") : _("What is this?");
  const progress = _("{number} of {total}", { number: groupIndex + 1, total: lesson.groups.length });
  const image = (card) => html("img", { src: `/api/lessons/${lesson.id}/${card}.jpg`, alt: "" });
  const split = cards.length > 1 && button(_("They differ"), () => splitGroup(group));
  const skip = button(_("Skip"), () => goTo(groupIndex + 1));
  return [
    html(
      "h2",
      {},
      guess ? _("Is this {name}?", { name: cardTitle(guess, deck) }) : unknown,
      " ",
      html("small", {}, progress),
    ),
    html("div", { class: "portraits" }, cards.slice(0, MOST_SHOWN).map(image)),
    named && html("p", { class: "soft" }, _("You named it {name}.", { name: cardTitle(named, deck) })),
    guess && button(_("Yes"), () => nameGroup(group, guess), { class: "primary" }),
    namingControls(deck, (label) => nameGroup(group, label), proposed),
    html("div", { class: "row even" }, backButton(), split, skip),
  ];
}

function drawBatch(group) {
  const batch = byId("batch");
  const named = lesson.groups.flatMap((each) => (each.named ? each.cards : []));
  const outline = ({ corners, unsure }, index) =>
    polygon(corners, {
      class: group.cards.includes(index) ? "asked" : named.includes(index) ? "named" : unsure && "unsure",
    });
  if (batch.dataset.lesson !== lesson.id)
    fill(batch, svg("image", { href: `/api/lessons/${lesson.id}.jpg`, width: lesson.width, height: lesson.height }));
  batch.dataset.lesson = lesson.id;
  batch.setAttribute("viewBox", `0 0 ${lesson.width} ${lesson.height}`);
  for (const old of batch.querySelectorAll("polygon")) old.remove();
  batch.append(...lesson.cards.map(outline));
}

function showLesson() {
  const group = lesson?.groups[groupIndex];
  const hadFocus = byId("lesson").contains(document.activeElement);
  byId("view").classList.toggle("frozen", Boolean(group));
  if (group) drawBatch(group);
  fill(byId("lesson"), group ? question(group) : instructions());
  if (hadFocus) byId("lesson").querySelector("button")?.focus({ preventScroll: true });
}

/** `onChange` is given the deck after each name. */
export function showTeaching(shown, onChange) {
  if (shown.id !== deck?.id) lesson = null;
  deck = shown;
  onDeckChanged = onChange;
  showLesson();
}

export const initTeaching = () => onFileChosen(byId("photo"), startLesson);
