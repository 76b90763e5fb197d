// The Decks page: the family's decks, and printing ours. The address's #fragment names the deck that is open.
import { showTrouble } from "../core/alerts.js";
import { initUndoBar } from "../core/deleting.js";
import { byId, fill, html, isolated, selectAll } from "../core/dom.js";
import { download } from "../core/downloads.js";
import { _, ngettext, sentences } from "../core/i18n.js";
import { load } from "../core/requests.js";
import { onFileChosen, upload } from "../core/uploads.js";
import { withGames } from "../games/games.js";
import { initEditor, openEditor, pictureUrl } from "./editor.js";
import { countCards } from "./teaching.js";
import { deckToTeach } from "./teaching-dialog.js";

const MOST_SHOWN = 5;
const LETTER_PAPER_REGIONS = /-(US|CA|MX|PH|CL|CO)$/;
let decks = [];

/** One that was begun and left empty is not. Teach opens it again. */
const isWorthListing = ({ game, pictures, colours }) => !game || pictures.length + colours.length > 0;

function description(deck) {
  const count = countCards(deck);
  if (!deck.game)
    return ngettext("{count} card, for no game that I referee", "{count} cards, for no game that I referee", count);
  if (deck.in_use && deck.traits.length > 1)
    return ngettext("{count} card, colours in use", "{count} cards, colours in use", count);
  return ngettext("{count} card", "{count} cards", count);
}

function tile(deck) {
  const oneOfEach = [...new Map(deck.pictures.map((picture) => [picture.label, picture])).values()];
  const images = oneOfEach
    .slice(0, MOST_SHOWN)
    .map((picture) => html("img", { src: pictureUrl(deck, picture), alt: "" }));
  const words = html("span", {}, html("strong", {}, isolated(deck.name)), html("small", {}, description(deck)));
  return html("li", {}, html("a", { href: `#${deck.id}` }, words, images));
}

async function show() {
  const answer = await load("/api/decks");
  if (answer.error) return;
  decks = answer.decks;
  const open = decks.find(({ id }) => `#${encodeURIComponent(id)}` === location.hash);
  byId("overview").hidden = Boolean(open);
  byId("editor").hidden = !open;
  showTrouble(sentences(...answer.problems.map((problem) => _("{problem}. It is left as it is.", { problem }))));
  openEditor(open, answer.most_mb);
  if (!open) fill(byId("decks"), decks.filter(isWorthListing).map(tile));
}

function openDeck({ id }) {
  if (id) location.hash = encodeURIComponent(id);
}

const teachGame = async (game) => openDeck(await deckToTeach(game, decks));

async function downloadPrintable(button) {
  const label = button.textContent;
  Object.assign(button, { disabled: true, textContent: _("Drawing the cards…") });
  await download(`/api/print/${button.dataset.print}.pdf?paper=${byId("paper").value}`);
  Object.assign(button, { disabled: false, textContent: label });
}

for (const button of selectAll("[data-teach]")) button.addEventListener("click", () => teachGame(button.dataset.teach));
for (const button of selectAll("[data-print]")) button.addEventListener("click", () => downloadPrintable(button));
byId("import").addEventListener("click", () => byId("deck").click());
onFileChosen(byId("deck"), (file) => upload("/api/decks", byId("deck"), file).then(openDeck));
if (LETTER_PAPER_REGIONS.test(navigator.language)) byId("paper").value = "letter";
initEditor();
withGames({ scripts: ["game"], sheets: [] }, () => {
  addEventListener("hashchange", show);
  initUndoBar(show);
  show();
});
