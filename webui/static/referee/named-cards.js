// Any game with named cards on the Table page: their names over the picture, and naming a card.
import { command } from "../core/commands.js";
import { asButton, button, buttonRow, byId, fill, html, setText, svg } from "../core/dom.js";
import { cardWidth, centre, fitToPicture, polygon } from "../core/geometry.js";
import { _ } from "../core/i18n.js";
import { changeDetector, requestRedraw } from "../core/redraw.js";
import { request } from "../core/requests.js";
import { cardTitle, labelOf, namingControls } from "../decks/naming.js";
import { canTeach, teachDuringGame } from "../decks/teaching-dialog.js";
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

/** Returns the card's picture, and the buttons that name it. Those for an unknown card begin at what can be read off it. */
function question(id, { cards, referee, source, game: onTable }) {
  const { game, names } = referee;
  const vocabulary = vocabularyOf(referee);
  const isUnknown = id !== tappedId || !cards.find((card) => card.id === id)?.label;
  const close = () => {
    tappedId = null;
    dismissedIds.add(id);
    requestRedraw();
  };
  const sendName = async (label) => {
    const { error } = await command(`/api/cards/${id}/name`, { label }, { slow: true });
    if (!error) close();
  };
  const heading = html("h3", {}, isUnknown ? _("I don't know this card. What is it?") : _("What is this card?"));
  const controls = html("div", { class: "stack" });
  const showPicker = (proposed) => fill(controls, namingControls(vocabulary, sendName, proposed));
  const showProposal = ({ proposed }) => {
    const label = proposed && labelOf(proposed, vocabulary);
    if (!label) return showPicker(proposed);
    setText(heading, _("I don't know this card. Is it {name}?", { name: cardTitle(label, vocabulary) }));
    const yes = button(_("Yes"), () => sendName(label), { class: "primary" });
    fill(
      controls,
      buttonRow(
        yes,
        button(_("No"), () => showPicker(proposed)),
      ),
    );
  };
  if (isUnknown) request(`/api/cards/${id}/name`).then(showProposal);
  else showPicker();
  const mayTeach = isUnknown && !names.whole && game.id === onTable?.id && canTeach();
  return html(
    "section",
    { class: "callout waiting" },
    html(
      "div",
      { class: "asked-card" },
      html("img", { src: `/api/cards/${id}.jpg?of=${source.token}`, alt: _("The card") }),
      heading,
    ),
    unteachableNote,
    controls,
    buttonRow(mayTeach && button(_("Teach the whole box"), () => teachDuringGame(game)), button(_("Not now"), close)),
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
  if (isNewQuestion([source.token, askedId, canTeach()]))
    fill(byId("naming"), askedId !== null && question(askedId, state));
  unteachableNote.hidden = !names?.unteachable.includes(askedId);
  if (!isNewLayout(names && [cards, names.playing, names.unknown, askedId])) return;
  fitToPicture(byId("names"), state);
  fill(byId("names"), names && cards.map((card) => outline(card, referee, askedId)));
}
