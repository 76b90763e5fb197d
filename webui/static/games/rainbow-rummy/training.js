// Rainbow Rummy's drills: their cues, and the lesson that sorts the unseen cards into winners and losers.
import { html } from "../../core/dom.js";
import { _, ngettext } from "../../core/i18n.js";
import { icon, sign } from "../../core/icons.js";
import { colourName } from "../../core/words.js";
import { cueSign, mark, picturesOf } from "../../train/cues.js";
import { creature } from "./colours.js";
import { words } from "./game.js";

export { colourPicture } from "./colours.js";

const ARROWS = { across: "→", down: "↓", both: "+" };

export const cuePicture = picturesOf({
  higher: () => mark("▲"),
  lower: () => mark("▼"),
  number: () => mark("123"),
  colour: () => html("i", { class: "bow" }),
  best: () => icon("star"),
  rainbow: () => html("i", { class: "bow gap" }),
  across: () => mark(ARROWS.across),
  down: () => mark(ARROWS.down),
});

/** A cue is a call, perhaps with "than" and a card, or a rainbow, perhaps with its direction. */
export function cueWords(cue) {
  const [subject, card] = cue.split(" than ");
  if (card) {
    const [colour, number] = card.split(" ");
    const values = { colour: colourName(colour), number };
    return {
      "higher number": _("higher number than {colour} {number}", values),
      "higher colour": _("higher colour than {colour} {number}", values),
      "lower number": _("lower number than {colour} {number}", values),
      "lower colour": _("lower colour than {colour} {number}", values),
    }[subject];
  }
  return {
    "higher number": _("higher number"),
    "higher colour": _("higher colour"),
    "lower number": _("lower number"),
    "lower colour": _("lower colour"),
    rainbow: _("rainbow"),
    "rainbow across": _("rainbow across"),
    "rainbow down": _("rainbow down"),
  }[subject];
}

/** Returns what helps beside a question that asks for it: the colours in their order. */
export function aid({ colours }) {
  const label = _("From high to low: {colours}", { colours: colours.map(colourName).join(", ") });
  const bands = colours.map((colour) => html("i", { class: `painted ${colour}` }, creature(colour), colourName(colour)));
  return html("span", { class: "order", role: "img", "aria-label": label }, mark("▲"), bands, mark("▼"));
}

const cardName = (label) =>
  label
    .split(" ")
    .map((word) => words.get(word) ?? colourName(word))
    .join(" ");

/** Returns a chip for each card, in the order that the cue is about. Where that is colour, its creature leads each. */
function chips(labels, cue, colours) {
  const cards = labels.map((label) => {
    const [colour, number, direction] = label.split(" ");
    const rank = cue.includes("number") ? [number, colours.indexOf(colour)] : [colours.indexOf(colour), number];
    return { label, colour, rank: rank.join(), text: /across|down/.test(cue) ? ARROWS[direction] : number };
  });
  cards.sort((one, other) => one.rank.localeCompare(other.rank));
  const chip = (card) =>
    html("i", { class: `painted ${card.colour}`, title: cardName(card.label), "--place": cards.indexOf(card) }, card.text);
  if (cue.includes("number")) return cards.map(chip);
  return colours.map((colour) => {
    const own = cards.filter((card) => card.colour === colour);
    return own.length > 0 && html("span", {}, creature(colour) || colourName(colour), own.map(chip));
  });
}

export function lesson({ lesson: { cues, winning, losing }, colours }) {
  const column = (cue, index) => {
    const heap = (cards, kind, label) =>
      html(
        "div",
        { class: `heap ${kind}`, role: "img", "aria-label": label },
        html("b", {}, sign(kind), cards.length),
        chips(cards, cue, colours),
      );
    return html(
      "section",
      { "aria-label": cueWords(cue) },
      html("p", {}, cueSign(cuePicture(cue)), " ", cueWords(cue)),
      heap(
        winning[index],
        "good",
        ngettext("{count} card would win", "{count} cards would win", winning[index].length),
      ),
      heap(
        losing[index],
        "cross",
        ngettext("{count} card would lose", "{count} cards would lose", losing[index].length),
      ),
    );
  };
  return html("div", { class: "heaps" }, cues.map(column));
}
