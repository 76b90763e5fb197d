// A question, an answer or a drill as a picture, for those who cannot read. It is made from the words of its cue.
import { html, icon, sign, times } from "../core/dom.js";

const INKS = ["red", "yellow", "green", "blue"];

const tile = (symbol) => html("i", { class: `tiny ${symbol}` }, icon(symbol));
const mark = (text) => html("b", {}, text);
const jar = (colour, percent) => html("i", { class: `jar ${colour}`, "--share": `${percent}%` });
const rainbow = (gap) => html("i", { class: `bow ${gap ? "gap" : ""}` });

const WORDS = {
  twin: () => [tile("flower"), mark("="), tile("flower")],
  same: () => WORDS.twin(),
  different: () => [tile("flower"), mark("≠"), tile("bolt")],
  compare: () => [tile("flower"), mark("?"), tile("star")],
  pair: () => times(2, () => tile("flower")),
  steal: () => [times(2, () => tile("flower")), mark("+"), tile("flower")],
  minute: () => sign("clock"),
  robot: () => sign("robot"),
  higher: () => mark("▲"),
  lower: () => mark("▼"),
  number: () => mark("123"),
  colour: () => rainbow(),
  best: () => icon("star"),
  rainbow: () => rainbow(true),
  across: () => mark("→"),
  down: () => mark("↓"),
  takes: () => [tile("star"), mark("→"), mark("?")],
  taken: () => [mark("?"), mark("→"), tile("star")],
  battle: () => [tile("star"), icon("bolt"), tile("star")],
};
const AMOUNTS = {
  more: (colour) => [jar(colour, 25), jar(colour, 80), mark("▲")],
  rising: (colour) => [20, 50, 80].map((percent) => jar(colour, percent)),
  share: (colour) => [jar(colour, 40), mark("?")],
};

export function signFor(cue) {
  const [first, second, ...rest] = cue.split(" ");
  const words = [first, second, ...rest].filter((word) => Object.hasOwn(WORDS, word ?? ""));
  const parts = AMOUNTS[first]?.(second) ?? (INKS.includes(first) ? jar(first, second) : words.map((word) => WORDS[word]()));
  return html("span", { class: "cue", "aria-hidden": true }, parts);
}
