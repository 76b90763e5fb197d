// Any game with named cards on the Table page: their names over the picture, and naming a card.
import { command } from "../core/commands.js";
import { asButton, button, buttonRow, byId, fill, html, link, svg } from "../core/dom.js";
import { cardWidth, centre, fitToPicture, polygon } from "../core/geometry.js";
import { _ } from "../core/i18n.js";
import { changeDetector, requestRedraw } from "../core/redraw.js";
import { cardTitle, namingControls } from "../decks/naming.js";
import { GAMES } from "../games/games.js";

const isNewSource = changeDetector();
const isNewRevision = changeDetector();
const isNewQuestion = changeDetector();
const isNewLayout = changeDetector();
const dismissedIds = new Set();
const unteachableNote = html(
  "p",
  { class: "aside" },
  _("I cannot see all of this card clearly, so I will use its name but not remember it. To teach it, lay it apart."),
);
let tappedId = null;

const vocabularyOf = ({ names, game }) => ({ ...names, game: game.game, cast: game.table.cast });

/** Returns the game's own `controls`, with what every such game has. */
export function withNamedControls({ names }, controls) {
  return [
    names.note && html("p", { class: "note" }, names.note),
    controls,
    html("p", { class: "aside" }, _("Misread? Tap the card in the picture.")),
  ];
}

function question(id, { referee, source }) {
  const wasTapped = id === tappedId;
  const close = () => {
    tappedId = null;
    dismissedIds.add(id);
    requestRedraw();
  };
  const sendName = async (label) => {
    const { error } = await command(`/api/cards/${id}/name`, { label }, { slow: true });
    if (!error) close();
  };
  return html(
    "section",
    { class: "callout waiting" },
    html("h3", {}, wasTapped ? _("What is this card?") : _("I don't know this card. What is it?")),
    html(
      "div",
      { class: "portraits" },
      html("img", { src: `/api/cards/${id}.jpg?of=${source.token}`, alt: _("The card") }),
    ),
    unteachableNote,
    namingControls(vocabularyOf(referee), sendName),
    buttonRow(
      !referee.names.taught && !wasTapped && link(_("Teach me your deck"), "/decks"),
      button(_("Not now"), close),
    ),
  );
}

/** Returns the name's lines, under the card. The last of three words gets a line of its own. */
function caption(card, name) {
  const width = cardWidth(card);
  const bottom = Math.max(...card.corners.map((corner) => corner[1]));
  const lines = name.split(" ").length > 2 ? name.split(/ (?=\S+$)/) : [name];
  return lines.map((text, index) =>
    svg("text", { x: centre(card)[0], y: bottom + width * 0.24 * (index + 1), "font-size": width * 0.21 }, text),
  );
}

function outline(card, referee, askedId) {
  const name = card.label ? cardTitle(card.label, vocabularyOf(referee)) : "?";
  const isInPlay = referee.names.playing.includes(card.id) || referee.names.unknown.includes(card.id);
  const choose = () => {
    tappedId = card.id;
    requestRedraw();
  };
  return svg(
    "g",
    {
      ...asButton(_("Card: {name}", { name }), choose),
      tabindex: isInPlay ? 0 : -1,
      class: card.id === askedId ? "asked" : isInPlay && "playing",
    },
    polygon(card.corners),
    isInPlay && card.label !== "back" && caption(card, name),
  );
}

export function showNamedCards(state) {
  const { cards, referee, source } = state;
  if (isNewSource(source.token)) {
    tappedId = null;
    dismissedIds.clear();
  }
  const names = referee?.mode === "game" ? referee.names : null;
  const askedId = names && (tappedId ?? names.unknown.find((id) => !dismissedIds.has(id)) ?? null);
  if (isNewRevision(names && [source.token, referee.game.revision]))
    fill(byId("holdings"), names && GAMES[referee.game.game].holdings?.(referee.game));
  if (isNewQuestion([source.token, askedId])) fill(byId("naming"), askedId !== null && question(askedId, state));
  unteachableNote.hidden = !names?.unteachable.includes(askedId);
  if (!isNewLayout(names && [cards, names.playing, names.unknown, askedId])) return;
  fitToPicture(byId("names"), state);
  fill(byId("names"), names && cards.map((card) => outline(card, referee, askedId)));
}
