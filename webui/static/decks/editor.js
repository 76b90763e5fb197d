// One deck: its name, its cards, and correcting them.
import { command } from "../core/commands.js";
import { confirmDeletion, refreshUndoBar } from "../core/deleting.js";
import { button, byId, fill, html, isolated, listItems } from "../core/dom.js";
import { _ } from "../core/i18n.js";
import { showCorrection } from "./correcting.js";
import { cardTitle, inDeckOrder } from "./naming.js";
import { TeachingView } from "./teaching.js";

let deck;
let teaching;

export const pictureUrl = ({ id }, picture) => `/api/decks/${id}/pictures/${picture.id}`;

/** After a refusal, the fields go back to what they were. */
function showAnswer(answer) {
  if (answer.ignored) return;
  showDeck(answer.error ? deck : answer);
  teaching?.showDeck(deck);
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

function cardTile(picture) {
  const image = html("img", { src: pictureUrl(deck, picture), alt: "", loading: "lazy" });
  const name = isolated(deck.traits.length ? cardTitle(picture.label, deck) : picture.label);
  return button([image, name], () => correct(picture));
}

function showDeck(shown) {
  deck = shown;
  const colours = deck.traits.find(({ name }) => name === "colour");
  byId("name").value = deck.name;
  byId("export").href = `/api/decks/${deck.id}.deck`;
  byId("order").hidden = !colours;
  byId("use").hidden = !colours || deck.in_use;
  byId("colours").value = colours?.words.join(", ") ?? "";
  byId("known").hidden = !deck.pictures.length;
  fill(byId("cards"), listItems(inDeckOrder(deck.pictures, deck).map(cardTile)));
}

/** Opens a deck, or with none closes the one that is open. A batch that is being taught outlasts a fresh load. */
export function openEditor(shown, mostMb) {
  if (shown?.id !== teaching?.deck.id) {
    teaching?.stop();
    teaching = shown && new TeachingView(shown, { mostMb, onChange: showDeck });
    fill(byId("teaching"), teaching?.element);
  }
  if (shown) showAnswer(shown);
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
}
