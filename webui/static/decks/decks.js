// The Decks page: the family's decks, and printing ours. The address's #fragment names the deck that is open.
import { offerUndo } from "../core/deleting.js";
import { byId, counted, fill, html, showTrouble } from "../core/dom.js";
import { connect } from "../core/live.js";
import { ask, post, refuse, upload } from "../core/requests.js";
import { drawPicture } from "../core/picture.js";
import { namesIn, offerEditor, pictureUrl, showDeck } from "./editor.js";

const MOST_SHOWN = 5;
const LETTER_LANDS = /-(US|CA|MX|PH|CL|CO)$/;
let decks = [];

function tile(deck) {
  const picture = (each) => html("img", { src: pictureUrl(deck, each), alt: "" });
  const firsts = [...new Map(deck.pictures.map((each) => [each.label, each])).values()].slice(0, MOST_SHOWN);
  const words = html("span", {}, html("strong", {}, html("bdi", {}, deck.name)), html("small", {}, counted(namesIn(deck), "card"), !deck.game && ", for no game that I referee", deck.in_use && deck.traits.length > 1 && ", colours in use"));
  return html("li", {}, html("a", { href: `#${deck.id}` }, words, firsts.map(picture)));
}

async function show() {
  const answer = await ask("/api/decks");
  if (answer.error) return;
  decks = answer.decks;
  const open = decks.find(({ id }) => `#${encodeURIComponent(id)}` === location.hash);
  byId("cupboard").hidden = Boolean(open);
  byId("editor").hidden = !open;
  showTrouble(answer.problems.map((problem) => `${problem}. It is left as it is.`).join(" "));
  if (open) showDeck(open);
  else fill(byId("decks"), decks.map(tile));
}

function open(deck) {
  if (deck?.id) location.hash = encodeURIComponent(deck.id);
}

async function print(button) {
  const [label, game] = [button.textContent, button.dataset.print];
  Object.assign(button, { disabled: true, textContent: "Drawing the cards…" });
  const url = `/api/print/${game}.pdf?paper=${byId("paper").value}`;
  const drawn = await fetch(url, { method: "HEAD" }).catch(() => null);
  Object.assign(button, { disabled: false, textContent: label });
  if (drawn?.ok) html("a", { href: url, download: "" }).click();
  else refuse("The cards could not be drawn. Is tableref still running?");
}

for (const button of document.querySelectorAll("[data-teach]")) {
  const { teach: game } = button.dataset;
  button.addEventListener("click", async () => open(decks.find((deck) => deck.game === game && deck.in_use) ?? (await post("/api/decks", { game }))));
}
for (const button of document.querySelectorAll("[data-print]")) button.addEventListener("click", () => print(button));
byId("import").addEventListener("click", () => byId("deck").click());
byId("deck").addEventListener("change", async ({ target }) => {
  const [file] = target.files;
  target.value = "";
  open(await upload("/api/decks", target, file));
});
if (LETTER_LANDS.test(navigator.language)) byId("paper").value = "letter";
addEventListener("hashchange", show);
offerEditor();
offerUndo(show);
await show();
connect("/api/live", {
  onPicture: drawPicture,
  onState: ({ width, source }) => {
    byId("picture").hidden = !width || source.status === "problem";
    byId("no-picture").hidden = !byId("picture").hidden;
  },
  onLost: () => {},
});
