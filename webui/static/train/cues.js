// The parts of a cue's sign: a question, an answer or a drill as a picture, for those who cannot read.
import { html } from "../core/dom.js";
import { icon } from "../core/icons.js";

export const cueSign = (pictures) => html("span", { class: "cue", "aria-hidden": true }, pictures);

export const tinyCard = (symbol) => html("i", { class: `tiny ${symbol}` }, icon(symbol));

export const mark = (text) => html("b", {}, text);

/** Returns a function from a cue to the pictures of those of its words that `byWord` can draw. */
export const picturesOf = (byWord) => (cue) =>
  cue
    .split(" ")
    .filter((word) => Object.hasOwn(byWord, word))
    .map((word) => byWord[word]());
