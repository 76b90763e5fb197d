// One deck: its name, its cards, and correcting them.
import { command } from "../core/commands.js";
import { confirmDeletion, refreshUndoBar } from "../core/deleting.js";
import { button, byId, fill, html, isolated, setText } from "../core/dom.js";
import { _, listed, ngettext } from "../core/i18n.js";
import { showCorrection } from "./correcting.js";
import { cardTitle } from "./naming.js";
import { initTeaching, showTeaching } from "./teaching.js";

let deck;

export const pictureUrl = ({ id }, picture) => `/api/decks/${id}/pictures/${picture.id}`;

export const countCards = ({ pictures }) => new Set(pictures.map(({ label }) => label)).size;

/** After a refusal, the fields go back to what they were. */
function showAnswer(answer) {
  if (!answer.ignored) showDeck(answer.error ? deck : answer);
}

async function sendChange(path, fields) {
  showAnswer(await command(path, fields, { slow: true }));
}

function correct(picture) {
  const url = pictureUrl(deck, picture);
  const onRename = (label) => sendChange(url, { label }).then(refreshUndoBar);
  const onRemove = () =>
    confirmDeletion(_("Remove this picture?"), _("I may no longer know its card."), url, showAnswer);
  showCorrection(deck, { ...picture, url }, { onRename, onRemove });
}

/** Says which words no card has yet, such as a colour or the back. */
function stillToTeach({ traits, others, pictures }) {
  const isTaught = (word) =>
    pictures.some(({ label }) => (traits.length > 1 ? label.split(" ") : [label]).includes(word));
  const words = [...(traits[0]?.words ?? []), ...others].filter((word) => !isTaught(word));
  if (!words.length) return _("Tap a card to correct it.");
  return _("Still to teach: {words}.", { words: listed(words.map((word) => cardTitle(word, deck))) });
}

function cardTile(picture) {
  const image = html("img", { src: pictureUrl(deck, picture), alt: "", loading: "lazy" });
  const name = isolated(deck.traits.length ? cardTitle(picture.label, deck) : picture.label);
  return html(
    "li",
    {},
    button([image, name], () => correct(picture)),
  );
}

export function showDeck(shown) {
  deck = shown;
  const colours = deck.traits.find(({ name }) => name === "colour");
  const count = countCards(deck);
  byId("name").value = deck.name;
  byId("export").href = `/api/decks/${deck.id}.deck`;
  byId("order").hidden = !colours;
  byId("use").hidden = !colours || deck.in_use;
  byId("colours").value = colours?.words.join(", ") ?? "";
  setText(
    byId("cards-title"),
    count ? ngettext("I know {count} card", "I know {count} cards", count) : _("No cards yet"),
  );
  setText(byId("lacking"), stillToTeach(deck));
  fill(byId("cards"), deck.pictures.toSorted((one, other) => one.label.localeCompare(other.label)).map(cardTile));
  showTeaching(deck, showDeck);
}

function removeDeck() {
  confirmDeletion(
    _("Remove this deck?"),
    _("I will no longer know its cards."),
    `/api/decks/${deck.id}`,
    ({ error }) => {
      if (!error) location.hash = "";
    },
  );
}

export function initEditor() {
  const change = (fields) => sendChange(`/api/decks/${deck.id}`, fields);
  const wordsIn = (text) =>
    text
      .toLowerCase()
      .split(/[\s,]+/)
      .filter(Boolean);
  byId("name").addEventListener("change", ({ target }) => change({ name: target.value }));
  byId("colours").addEventListener("change", ({ target }) => change({ colours: wordsIn(target.value) }));
  byId("use").addEventListener("click", () => change({ in_use: true }));
  byId("remove").addEventListener("click", removeDeck);
  initTeaching();
}
