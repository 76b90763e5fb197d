// A challenged row, card by card: its colour alone, a bar with its error, and who takes the arrow.
import { answers, button, fill, html, isHost, setText } from "../../core/dom.js";
import { post } from "../../core/requests.js";
import { adviceFor } from "./advice.js";

const NUMBERS = new Intl.ListFormat("en-GB");
const STEP_S = 0.45;
const dialog = html("dialog", { id: "reveal", "aria-label": "The challenge" });
const parts = { cards: html("ol", { class: "shares" }), verdict: html("div", { class: "verdict", role: "status" }), bias: html("p", { class: "aside" }) };
let [shown, drawn, touched] = ["", "", false];

document.body.append(dialog);
dialog.addEventListener("pointerdown", () => {
  touched = true;
  dialog.classList.add("at-once");
});

export const openReveal = () => dialog.open || dialog.showModal();

function sendFigures() {
  const inputs = [...parts.cards.querySelectorAll("input")];
  if (inputs.every((input) => input.reportValidity())) post("/api/row/printed", { percents: inputs.map(({ value }) => (value === "" ? null : Number(value))) });
}

function column({ percent, error, doubt, printed }, place, { colour, cards, drop, close }, key) {
  const most = Math.max(...cards.map((card) => card.percent + Math.min(card.error, 5)), 5);
  const height = (value) => `${Math.min(Math.max(value / most, 0), 1) * 100}%`;
  const picture = (kind) => html("img", { class: kind, src: `/api/row/${kind}/${place}.jpg?of=${key}`, alt: kind === "masked" ? `The ${colour} on card ${place + 1}` : "" });
  const mark = drop?.includes(place) ? "drop" : close.flat().includes(place) ? "close" : "";
  const figure = { type: "number", min: 0, max: 100, inputmode: "numeric", placeholder: "back", value: printed, onchange: sendFigures };
  return html(
    "li",
    { class: mark, "--after": `${place * STEP_S}s`, title: doubt && `This card ${adviceFor(doubt)}.` },
    html("div", { class: "bar", "--top": height(percent), "--low": height(percent - error), "--high": height(percent + error) }, html("span"), html("i")),
    html("p", { class: "figure" }, html("strong", {}, percent.toFixed(1)), html("small", {}, `± ${Math.max(error, 0.1).toFixed(1)}`)),
    html("div", { class: "face" }, picture("masked"), picture("front"), html("b", {}, place + 1)),
    html("input", { ...figure, "aria-label": `The printed ${colour} of card ${place + 1}` }),
    html("small", { class: "off" }),
  );
}

function verdict({ colour, challenger, layer, taker, drop, close, cards }) {
  const decide = (label, in_order) => button(label, () => post("/api/row/verdict", { in_order }), { class: !taker && "primary" });
  if (taker) {
    const right = taker === challenger;
    const why = drop ? `Card ${drop[1] + 1} has less ${colour} than card ${drop[0] + 1}.` : `The ${colour} goes down.`;
    return [
      html("h2", {}, html("bdi", {}, taker), ` takes the ${colour} arrow!`),
      html("p", {}, right ? `${why} The challenge was right.` : `The row is in order, and ${layer} laid the last card.`),
      answers(decide(right ? "The backs say: in order" : "The backs say: it goes down", right)),
    ];
  }
  const places = [...new Set(close.flat())].map((place) => String(place + 1));
  const help = new Map(close.flat().filter((place) => cards[place].doubt).map((place) => [cards[place].doubt, place + 1]));
  return [
    html("h2", {}, "Too close to call!"),
    html("p", {}, `Turn over ${places.length ? `cards ${NUMBERS.format(places)}` : "the row, since I may have missed a card"}. Does the ${colour} go down?`),
    [...help].map(([doubt, number]) => html("p", { class: "aside" }, `Card ${number} ${adviceFor(doubt)}.`)),
    answers(decide("No, it is in order", true), decide("Yes, it goes down", false)),
  ];
}

function showOffBy({ cards }, checks) {
  for (const [place, note] of parts.cards.querySelectorAll(".off").entries()) {
    const { percent, printed } = cards[place];
    setText(note, printed === null ? "" : `off by ${Math.abs(percent - printed).toFixed(1)}`);
  }
  const forget = button("Forget them", () => post("/api/row/forget"), { class: "plain" });
  fill(parts.bias, "Type the numbers on the backs, to see how close I was. ", checks > 0 && [`I correct myself by the ${checks} typed so far. `, isHost && forget]);
}

/** It opens by itself on a new challenge, and closes when the next round begins unless someone is using it. */
export function showReveal(referee, token) {
  const reveal = referee?.panel?.reveal;
  const key = reveal ? `${token}-${referee.game.id}-${reveal.id}` : "";
  const playingOn = reveal?.taker && referee.game.table.arrow;
  if (key !== shown && reveal) {
    fill(parts.cards, reveal.cards.map((card, place) => column(card, place, reveal, key)));
    const head = html("header", {}, html("h2", {}, html("bdi", {}, reveal.challenger), " challenges!"), button("Close", () => dialog.close()));
    fill(dialog, head, parts.cards, parts.verdict, parts.bias);
    dialog.className = `ink ${reveal.colour}`;
    dialog.style.setProperty("--end", `${reveal.cards.length * STEP_S + 0.3}s`);
    [drawn, touched] = ["", false];
    if (!playingOn) openReveal();
  }
  shown = key;
  const state = JSON.stringify([reveal, referee?.panel?.checks, Boolean(playingOn)]);
  if (state === drawn) return;
  drawn = state;
  if (!reveal || (playingOn && !touched)) dialog.close();
  if (!reveal) return;
  fill(parts.verdict, verdict(reveal));
  showOffBy(reveal, referee.panel.checks);
}
