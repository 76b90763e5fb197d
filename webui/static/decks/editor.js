// One deck: its name, its cards, and correcting them.
import { button, byId, counted, fill, html, setText } from "../core/dom.js";
import { askToDelete } from "../core/deleting.js";
import { closeDialogs, showDialog } from "../core/dialog.js";
import { post } from "../core/requests.js";
import { offerPhotos, teach } from "./teaching.js";
import { naming, titled } from "./naming.js";

const WORDS = new Intl.ListFormat("en");
let deck;

export const pictureUrl = ({ id }, picture) => `/api/decks/${id}/pictures/${picture.id}`;
export const namesIn = ({ pictures }) => new Set(pictures.map(({ label }) => label)).size;

async function apply(request) {
  closeDialogs();
  const answer = await request;
  showDeck(answer.error ? deck : answer);
}

function correct(picture) {
  const url = pictureUrl(deck, picture);
  showDialog(
    titled(picture.label),
    html("div", { class: "portraits" }, html("img", { src: url, alt: "" })),
    naming(deck, (label) => apply(post(url, { label }))),
    button("Remove this picture", () => askToDelete("Remove this picture?", "I may no longer know its card.", url, apply)),
  );
}

/** The words that no card has yet, such as a colour or the back. */
function lacking({ traits, others, pictures }) {
  const has = (word) => pictures.some(({ label }) => (traits.length > 1 ? label.split(" ") : [label]).includes(word));
  const words = [...(traits[0]?.words ?? []), ...others].filter((word) => !has(word));
  return words.length ? `Still to teach: ${WORDS.format(words.map((word) => titled(word)))}.` : "Tap a card to correct it.";
}

export function showDeck(shown) {
  deck = shown;
  const colours = deck.traits.find(({ name }) => name === "colour");
  const card = (picture) =>
    html("li", {}, button([html("img", { src: pictureUrl(deck, picture), alt: "", loading: "lazy" }), html("bdi", {}, deck.traits.length ? titled(picture.label) : picture.label)], () => correct(picture)));
  byId("name").value = deck.name;
  byId("export").href = `/api/decks/${deck.id}.deck`;
  byId("order").hidden = !colours;
  byId("use").hidden = !colours || deck.in_use;
  byId("colours").value = colours?.words.join(", ") ?? "";
  setText(byId("cards-title"), deck.pictures.length ? `I know ${counted(namesIn(deck), "card")}` : "No cards yet");
  setText(byId("lacking"), lacking(deck));
  fill(byId("cards"), deck.pictures.toSorted((one, other) => one.label.localeCompare(other.label)).map(card));
  teach(deck, showDeck);
}

function offerRemoval() {
  askToDelete("Remove this deck?", "I will no longer know its cards.", `/api/decks/${deck.id}`, ({ error }) => {
    if (!error) location.hash = "";
  });
}

export function offerEditor() {
  const change = (fields) => apply(post(`/api/decks/${deck.id}`, fields));
  byId("name").addEventListener("change", ({ target }) => change({ name: target.value }));
  byId("colours").addEventListener("change", ({ target }) => change({ colours: target.value.toLowerCase().split(/[\s,]+/).filter(Boolean) }));
  byId("use").addEventListener("click", () => change({ in_use: true }));
  byId("remove").addEventListener("click", offerRemoval);
  offerPhotos();
}
