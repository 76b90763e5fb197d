// The list of matches beside the picture, and what could not be read.
import { command } from "../core/commands.js";
import { button, byId, fill, html, listItems, setText } from "../core/dom.js";
import { sideLengths } from "../core/geometry.js";
import { _, ngettext, sentences } from "../core/i18n.js";
import { badgeIcon } from "../core/icons.js";
import { changeDetector } from "../core/redraw.js";
import { adviceOn, groupName, READING_ADVICE } from "../core/words.js";

const MOST_FACES = 3;
const SYMBOL_NAMES = {
  star: _("star"),
  heart: _("heart"),
  triangle: _("triangle"),
  moon: _("moon"),
  diamond: _("diamond"),
  bolt: _("bolt"),
  flower: _("flower"),
  square: _("square"),
  arrow: _("arrow"),
  drop: _("drop"),
  disc: _("disc"),
};
const hasChanged = changeDetector();
let rows = new Map();

byId("unpart").addEventListener("click", () => command("/api/referee/unpart"));

function thumbnail(card, token) {
  const [width, height] = sideLengths(card);
  const image = html("img", { src: `/api/cards/${card.id}.jpg?of=${token}`, alt: "" });
  image.style.aspectRatio = width / height;
  return image;
}

function row(group, mark, { cards, source }) {
  const faces = cards.filter(({ id }) => group.includes(id)).slice(0, MOST_FACES);
  const separate = () => command("/api/referee/part", { cards: group });
  return html(
    "li",
    {},
    badgeIcon(mark, { role: "img", "aria-label": SYMBOL_NAMES[mark.symbol] }),
    html("strong", {}, groupName(group)),
    faces.map((card) => thumbnail(card, source.token)),
    button("×", separate, { "aria-label": _("Not twins"), title: _("Not twins") }),
  );
}

/** Rows that still hold are left in place, so that only a new match catches the eye. */
function showRows(state) {
  const before = rows;
  rows = new Map();
  for (const [index, group] of state.groups.entries()) {
    const key = `${state.source.token} ${group} ${state.marks[index].symbol}`;
    rows.set(key, before.get(key) ?? byId("matches").appendChild(row(group, state.marks[index], state)));
  }
  for (const [key, item] of before) if (!rows.has(key)) item.remove();
}

/** Named cards lie on each other by the rules, and need no twins. */
function showDoubts({ cards, maybe, referee }) {
  const doubtful = referee?.names ? cards.filter(({ unsure }) => unsure !== "covered") : cards;
  const undecided = referee?.names ? 0 : new Set(maybe.flat()).size;
  const compare = ngettext(
    "{count} card is hard to call: compare the ones joined by a dotted line.",
    "{count} cards are hard to call: compare the ones joined by a dotted line.",
    undecided,
  );
  const lines = [...adviceOn(doubtful, READING_ADVICE), ...(undecided ? [compare] : [])];
  fill(byId("doubts"), listItems(lines));
}

/** "No matches" is said only where every card was read, and told apart. */
function headlineOf({ cards, groups, maybe }) {
  if (groups.length) return ngettext("{count} match", "{count} matches", groups.length);
  if (maybe.length) return ngettext("{count} pair may match", "{count} pairs may match", maybe.length);
  return cards.some(({ unsure }) => unsure) ? _("No sure match") : _("No matches");
}

function summary(state) {
  const { cards, withheld } = state;
  if (!cards.length) return [_("No cards in view"), _("Lay some face up, with the camera looking down at them.")];
  if (withheld) {
    const count = ngettext("{count} card on the table.", "{count} cards on the table.", cards.length);
    return [_("A game is on"), sentences(count, _("Matches stay hidden until the game is finished or put away."))];
  }
  return [headlineOf(state), ngettext("{count} card on the table", "{count} cards on the table", cards.length)];
}

export function showMatches(state) {
  const { source, cards, groups, maybe, camouflaged, withheld, referee } = state;
  byId("unpart").hidden = !state.not_twins;
  if (!hasChanged([source.token, cards, groups, maybe, camouflaged, withheld, referee?.mode, !referee?.names])) return;
  const [headline, details] = summary(state);
  const mode = referee?.mode ?? "free";
  setText(byId("headline"), headline);
  setText(byId("summary"), details);
  byId("counts").hidden = mode !== "free";
  byId("to-game").hidden = !withheld || mode !== "free" || !state.game;
  byId("camouflage").hidden = !camouflaged;
  showRows(state);
  showDoubts(state);
}
