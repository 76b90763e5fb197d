// A question on the screen: the cards that are given, and what can be picked.
import { button, byId, html, times } from "../core/dom.js";
import { _ } from "../core/i18n.js";
import { sign } from "../core/icons.js";
import { renderer } from "../core/redraw.js";
import { cardTitle } from "../decks/naming.js";
import { GAMES } from "../games/games.js";
import { cueSign } from "./cues.js";

const renderGiven = renderer(byId("given"));
const renderOptions = renderer(byId("options"));
let glimpseTimer = null;
let shownKey = null;
let fixedColumns = null;

/** Says whether it asks to find a pair among many. At a table, nothing may let on that one has appeared. */
export const isPairHunt = ({ cue }) => cue === "pair";

/** Returns how an option stands: "right", "wrong", "picked", "shown" by a hint, ruled "out", or "". */
export function statusOf({ id }, { picked, help, right, answer }) {
  if (right !== null) {
    if ((right ? picked : answer).includes(id)) return "right";
    return picked.includes(id) ? "wrong" : "out";
  }
  if (picked.includes(id)) return "picked";
  if (help?.shown.includes(id)) return "shown";
  return help && !help.area.includes(id) ? "out" : "";
}

/** Returns its number among those picked, or in a hint that gives an order, or else something false. */
export const rankOf = ({ id }, { picked, help, cue }) =>
  picked.indexOf(id) + 1 || (cue.startsWith("rising") && help?.shown.indexOf(id) + 1);

export const cardLabel = ({ name }, index, game) =>
  name ? cardTitle(name, { game }) : _("Card {number}", { number: index + 1 });

/** For a screen reader, what the ring round an option says. */
export const STATUS_WORDS = { picked: _("Picked"), shown: _("The hint points here"), right: _("Right") };

const cardImage = ({ picture, striped, tag, turn = 0 }, alt) =>
  html(
    "span",
    { class: "face" },
    html("img", { src: striped ?? picture, alt, draggable: "false", "--turn": `${turn * 90}deg` }),
    tag && html("img", { class: "tag", src: tag, alt: "" }),
  );

function givenCards({ game, question, place }) {
  const image = (card) => cardImage(card, card.name ? cardTitle(card.name, { game }) : _("A card"));
  const group = (cards) => html("span", { class: "group", "--cards": cards.length }, cards.map(image));
  return [question.given.map(group), question.aid && GAMES[game].aid(question, place)];
}

/** A sign with a figure in it has no caption, which would give it away to those who can read. */
function signFace(game, cue) {
  const { cuePicture, cueWords } = GAMES[game];
  return [cueSign(cuePicture(cue)), !/\d/.test(cue) && html("small", {}, cueWords(cue))];
}

function optionButton(option, index, { game, question }, pick) {
  const status = statusOf(option, question);
  const rank = rankOf(option, question);
  const face = option.sign ? signFace(game, option.sign) : cardImage(option, "");
  const badge = { right: sign("good"), shown: rank || sign("hand"), picked: rank }[status];
  const isClosed = question.right !== null || status === "out"; // a disabled button would drop the keyboard's focus
  return button([face, badge && html("b", { class: "badge" }, badge)], () => isClosed || pick(option.id), {
    class: `option ${status}`,
    "aria-label": option.sign ? GAMES[game].cueWords(option.sign) : cardLabel(option, index, game),
    "data-option": option.id,
    "data-hand": index < question.columns && index + 1,
    "aria-description": STATUS_WORDS[status],
    "aria-disabled": isClosed && "true",
  });
}

/** Lays the options out in as many columns as make them largest. */
function arrangeOptions() {
  const holder = byId("options");
  const count = holder.children.length;
  const image = holder.querySelector("img");
  const aspect = image ? image.naturalWidth / image.naturalHeight || 1 : holder.querySelector(".tall") ? 0.7 : 1.3;
  const widthIn = (columns) =>
    Math.min(holder.clientWidth / columns, (holder.clientHeight / Math.ceil(count / columns)) * aspect);
  const columns =
    fixedColumns ??
    times(count, (index) => index + 1).reduce((best, each) => (widthIn(each) > widthIn(best) ? each : best), 1);
  holder.style.setProperty("--columns", columns);
  holder.style.setProperty("--rows", Math.ceil(count / columns) || 1);
  holder.style.setProperty("--shape", aspect);
}

/** Hides the given cards after their `glimpse_s`, until a hint or the answer. */
function timeGlimpse(question, isNew) {
  const isUnaided = question && !question.help && question.right === null;
  if (isUnaided && !isNew) return;
  clearTimeout(glimpseTimer);
  byId("given").classList.remove("hidden-away");
  if (isUnaided && question.glimpse_s)
    glimpseTimer = setTimeout(() => byId("given").classList.add("hidden-away"), question.glimpse_s * 1000);
}

export function showQuestion(round, isCovered, pick) {
  const question = isCovered ? null : round.question;
  const key = question && `${round.id} ${question.number}`;
  const options = () => question.options.map((option, index) => optionButton(option, index, round, pick));
  timeGlimpse(question, key !== shownKey);
  shownKey = key;
  fixedColumns = question?.columns;
  byId("round").dataset.cue = question?.cue;
  renderGiven(key, () => question && givenCards(round));
  renderOptions(
    [key, question?.picked, question?.help, question?.right],
    () => question && round.place === "screen" && options(),
  );
  arrangeOptions();
}

byId("options").addEventListener("load", arrangeOptions, { capture: true });
new ResizeObserver(arrangeOptions).observe(byId("options"));
