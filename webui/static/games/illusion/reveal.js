// A challenged row, card by card: its colour alone, a bar with its error, and who takes the arrow.
import { command } from "../../core/commands.js";
import { button, buttonRow, fill, html, isHost, isolated, setText } from "../../core/dom.js";
import { clamp, percent } from "../../core/geometry.js";
import { _, listed, ngettext, sentences, tenths } from "../../core/i18n.js";
import { changeDetector } from "../../core/redraw.js";
import { colourName } from "../../core/words.js";
import { adviceLine, THIS_CARD_ADVICE } from "./advice.js";
import { verdictButtons } from "./buttons.js";

const STEP_S = 0.45; // from one card's bar to the next
const dialog = html("dialog", { id: "reveal", "aria-label": _("The challenge") });
const columns = html("ol", { class: "shares" });
const verdict = html("div", { class: "verdict", role: "status" });
const calibration = html("div", { id: "calibration", class: "stack" });
const checkButton = button(_("Check the backs"), () => setChecking(!dialog.classList.contains("checking")));
const isNewChallenge = changeDetector();
const hasChanged = changeDetector();
let isInUse = false;

export function openReveal() {
  isInUse = true;
  if (!dialog.open) dialog.showModal();
}

export const sendVerdict = (in_order) => command("/api/row/verdict", { in_order });

/** Shows or hides all that is for reading the backs: a box under each card, and the overruling. */
function setChecking(isChecking) {
  dialog.classList.toggle("checking", isChecking);
  checkButton.setAttribute("aria-expanded", isChecking);
}

const figureInputs = () => [...columns.querySelectorAll("input")];

/** Closing the dialog also ends the typing, but what is there may be half a figure. */
function sendFigure({ target }) {
  if (!dialog.open || !target.reportValidity()) return;
  const inputs = figureInputs();
  const percents = inputs.map((input) => (input === target && input.value !== "" ? input.valueAsNumber : null));
  command("/api/row/printed", { percents, place: inputs.indexOf(target) });
}

/** Shows each figure that any screen has changed, but not over one that is being typed here. */
function showFigures({ cards }) {
  for (const [place, input] of figureInputs().entries()) {
    const figure = String(cards[place].printed ?? "");
    if (figure === input.defaultValue) continue;
    const isBeingTyped = input === document.activeElement && input.value !== input.defaultValue;
    input.defaultValue = figure;
    setChecking(true);
    if (!isBeingTyped) input.value = figure;
  }
}

function column(card, place, { colour, cards }, key) {
  const scale = Math.max(...cards.map((each) => each.percent + Math.min(each.error, 5)), 5);
  const height = (value) => percent(clamp(value / scale));
  const values = { colour: colourName(colour), number: place + 1 };
  const picture = (kind, alt) => html("img", { class: kind, src: `/api/row/${kind}/${place}.jpg?of=${key}`, alt });
  const bar = {
    "--top": height(card.percent),
    "--low": height(card.percent - card.error),
    "--high": height(card.percent + card.error),
  };
  const figure = { type: "number", min: 0, max: 100, inputmode: "numeric", onchange: sendFigure };
  return html(
    "li",
    { "--after": `${place * STEP_S}s`, title: THIS_CARD_ADVICE[card.doubt] },
    html("div", { class: "bar", ...bar }, html("span"), html("i")),
    html(
      "p",
      { class: "figure" },
      html("strong", {}, _("{number}%", { number: tenths(card.percent) })),
      html("small", {}, `± ${tenths(Math.max(card.error, 0.1))}`),
    ),
    html(
      "div",
      { class: "face" },
      picture("masked", _("The {colour} on card {number}", values)),
      picture("front", ""),
      html("b", {}, place + 1),
    ),
    html(
      "p",
      { class: "printed" },
      html("input", { ...figure, "aria-label": _("The printed {colour} of card {number}", values) }),
      "%",
      html("small", { class: "off" }),
    ),
  );
}

function markSteps({ drop, close }) {
  for (const [place, item] of [...columns.children].entries())
    item.className = drop?.includes(place) ? "drop" : close.flat().includes(place) ? "close" : "";
}

function decided(reveal) {
  const { challenger, layer, taker, drop } = reveal;
  const colour = colourName(reveal.colour);
  const wasRight = taker === challenger;
  const evidence = drop
    ? _("Card {later} has less {colour} than card {earlier}.", { colour, earlier: drop[0] + 1, later: drop[1] + 1 })
    : _("The {colour} goes down.", { colour });
  const reason = wasRight
    ? sentences(evidence, _("The challenge was right."))
    : _("The row is in order, and {layer} laid the last card.", { layer });
  return [
    html("h2", {}, _("{taker} takes the {colour} arrow!", { taker: isolated(taker), colour })),
    html("p", {}, reason),
  ];
}

function overruleButton({ challenger, layer, taker }) {
  const wasRight = taker === challenger;
  const label = _("Give the arrow to {name} instead", { name: isolated(wasRight ? layer : challenger) });
  return button(html("span", {}, label), () => sendVerdict(wasRight));
}

function undecided({ colour, close, cards }) {
  const numbers = [...new Set(close.flat())].map((place) => String(place + 1));
  const doubtful = close.flat().filter((place) => cards[place].doubt);
  const placeByDoubt = new Map(doubtful.map((place) => [cards[place].doubt, place]));
  const request = sentences(
    numbers.length
      ? _("Turn over cards {numbers}.", { numbers: listed(numbers) })
      : _("Turn over the row, since I may have missed a card."),
    _("Does the {colour} go down?", { colour: colourName(colour) }),
  );
  return [
    html("h2", {}, _("Too close to call!")),
    html("p", {}, request),
    [...placeByDoubt].map(([doubt, place]) => adviceLine(doubt, place)),
    buttonRow(verdictButtons(sendVerdict, { class: "primary" })),
  ];
}

/** Shows how far off each measurement was from the figure that was typed for it. */
function showCalibration({ reveal, checks }) {
  for (const [place, note] of columns.querySelectorAll(".off").entries()) {
    const card = reveal.cards[place];
    setText(
      note,
      card.printed === null ? "" : _("off by {points}", { points: tenths(Math.abs(card.percent - card.printed)) }),
    );
  }
  const words = sentences(
    _("Type the {colour} number from each card's back, to see how close I was.", { colour: colourName(reveal.colour) }),
    checks > 0 &&
      ngettext(
        "I correct myself by the {count} typed so far.",
        "I correct myself by the {count} typed so far.",
        checks,
      ),
  );
  const forget = checks > 0 && isHost && button(_("Forget them"), () => command("/api/row/forget"), { class: "plain" });
  fill(calibration, html("p", { class: "aside" }, words), buttonRow(reveal.taker && overruleButton(reveal), forget));
}

function fillDialog(reveal, key) {
  const title = html("h2", {}, _("{challenger} challenges!", { challenger: isolated(reveal.challenger) }));
  const close = button(_("Close"), () => dialog.close());
  const cards = reveal.cards.map((card, place) => column(card, place, reveal, key));
  dialog.close();
  fill(columns, cards);
  fill(dialog, html("header", {}, title, close), columns, verdict, checkButton, calibration);
  dialog.className = reveal.colour;
  setChecking(false);
  dialog.style.setProperty("--end", `${cards.length * STEP_S + 0.3}s`);
  isInUse = false;
}

/** Opens the dialog on a new challenge, and closes it when the next round begins, unless someone is using it. */
export function showReveal({ referee, source }) {
  const reveal = referee?.panel?.reveal;
  const key = reveal && `${source.token}-${referee.game.id}-${reveal.id}`;
  const isNextRound = Boolean(reveal?.taker && referee.game.table.arrow);
  if (isNewChallenge(key) && reveal) {
    fillDialog(reveal, key);
    if (!isNextRound) dialog.showModal();
  }
  if (!hasChanged([key, reveal, referee?.panel?.checks, isNextRound])) return;
  if (!reveal || (isNextRound && !isInUse)) dialog.close();
  if (!reveal) return;
  fill(verdict, reveal.taker ? decided(reveal) : undecided(reveal));
  markSteps(reveal);
  showFigures(reveal);
  showCalibration(referee.panel);
}

document.body.append(dialog);
for (const use of ["pointerdown", "keydown", "input"]) {
  dialog.addEventListener(use, () => {
    isInUse = true;
    dialog.classList.add("at-once");
  });
}
dialog.addEventListener("close", () => {
  for (const input of figureInputs()) input.value = input.defaultValue;
});
