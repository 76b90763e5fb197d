// The list of matches beside the picture, and what could not be read.
import { badge, button, byId, counted, setText, sides, svg } from "../core/dom.js";
import { post } from "../core/requests.js";

const MOST_FACES = 3;
let rows = new Map();

function thumbnail(card, token) {
  const [width, height] = sides(card);
  const image = Object.assign(new Image(), { src: `/api/cards/${card.id}.jpg?of=${token}`, alt: "" });
  image.style.aspectRatio = width / height;
  return image;
}

function row(group, mark, { cards, source, referee }) {
  const item = document.createElement("li");
  const name = document.createElement("strong");
  name.textContent = { 2: "Pair", 3: "Treble" }[group.length] ?? `${group.length} alike`;
  const faces = cards.filter(({ id }) => group.includes(id)).slice(0, MOST_FACES);
  const symbol = svg("svg", { viewBox: "-1.5 -1.5 3 3", role: "img", "aria-label": mark.symbol }, badge(mark));
  item.append(symbol, name, ...faces.map((card) => thumbnail(card, source.token)));
  if (referee && source.status === "live") item.append(button("×", () => post("/api/referee/part", { cards: group }), { "aria-label": "Not twins", title: "Not twins" }));
  return item;
}

/** Rows that still hold are left in place, so that only a new match catches the eye. */
function showMatches(state) {
  const previous = rows;
  rows = new Map();
  state.groups.forEach((group, index) => {
    const key = `${state.source.token} ${group} ${state.marks[index].symbol}`;
    rows.set(key, previous.get(key) ?? byId("matches").appendChild(row(group, state.marks[index], state)));
  });
  for (const [key, item] of previous) if (!rows.has(key)) item.remove();
}

function showDoubts({ cards, maybe }) {
  for (const item of byId("doubts").children) {
    const { doubt } = item.dataset;
    const number = doubt === "maybe" ? new Set(maybe.flat()).size : cards.filter((card) => card.unsure === doubt).length;
    item.hidden = number === 0;
    setText(item.firstElementChild, counted(number, "card is", "cards are"));
  }
}

export function showPanel(state) {
  const { cards, groups, withheld } = state;
  const found = groups.length ? counted(groups.length, "match", "matches") : "No matches";
  const matches = withheld ? "A game is on" : found;
  const spoilers = withheld ? ". Matches stay hidden until the game is finished or put away." : "";
  const advice = "Lay some face up, with the camera looking down at them.";
  setText(byId("headline"), cards.length ? matches : "No cards in view");
  setText(byId("summary"), cards.length ? `${counted(cards.length, "card", "cards")} on the table${spoilers}` : advice);
  const mode = state.referee?.mode ?? "free";
  byId("counts").hidden = mode !== "free";
  byId("to-game").hidden = !withheld || mode === "slaps";
  byId("camouflage").hidden = !state.camouflaged;
  showMatches(state);
  showDoubts(state.referee?.names ? { cards: state.cards.filter(({ unsure }) => unsure !== "covered"), maybe: [] } : state);
}
