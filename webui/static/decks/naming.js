// Naming a card by taps, from its game's own words.
import { button, html, submitting } from "../core/dom.js";
import { _ } from "../core/i18n.js";
import { capitalised, colourName } from "../core/words.js";
import { GAMES } from "../games/games.js";

const COMMON_WORDS = new Map([
  ["back", _("back")],
  ["colour", _("colour")],
]);

/** Returns a card's label, or a word of one, as a title. A `cast` has the names that the players' own box uses. */
export function cardTitle(label, { game, cast }) {
  const words = GAMES[game]?.words;
  if (!words) return capitalised(label);
  const translated = (word) => words.get(word) ?? COMMON_WORDS.get(word) ?? colourName(word);
  return cast?.[label] ?? capitalised(words.get(label) ?? label.split(" ").map(translated).join(" "));
}

/** Returns the label that these words make, by their traits, or null while it lacks one. */
export function labelOf(picks, { traits }) {
  const words = traits.map(({ name }) => picks[name]);
  return picks.other ?? (words.length && words.every(Boolean) ? words.join(" ") : null);
}

/** Returns a label's words by their traits. One that stands alone counts as the trait `other`. */
export function wordsOf(label, { traits, others }) {
  if (others.includes(label)) return { other: label };
  const words = traits.length > 1 ? label.split(" ") : [label];
  return Object.fromEntries(traits.map(({ name }, index) => [name, words[index]]));
}

/** Returns things that have a `label` in the order of the game's words, and then the others. */
export function inDeckOrder(things, vocabulary) {
  const key = ({ label }) => {
    const words = label ? wordsOf(label, vocabulary) : {};
    const places = vocabulary.traits.map((trait) => trait.words.indexOf(words[trait.name]));
    return `${places.includes(-1) ? "z" : places.join("")} ${label}`;
  };
  return things.toSorted((one, other) => key(one).localeCompare(key(other)));
}

/** For a deck of some other game. */
const nameInput = (attributes) =>
  html("input", { "aria-label": _("The card's name"), required: true, maxlength: 80, ...attributes });

const buttonGroup = (title, buttons) =>
  html("fieldset", { class: "naming" }, html("legend", {}, title), html("div", {}, buttons));

/**
 * Returns a row of buttons for each trait, and one for the names that stand alone.
 * Those `given` are pressed. After each tap `onPicked` gets the name, or null while it lacks a word.
 */
function traitButtons(vocabulary, given, onPicked) {
  const { game, traits, others } = vocabulary;
  let picks = given;
  const buttons = [];
  const mark = () => {
    for (const { element, trait, word } of buttons) element.setAttribute("aria-pressed", picks[trait] === word);
  };
  const wordButton = (trait, word) => {
    const pick = () => {
      picks = trait === "other" ? { other: word } : { ...picks, other: null, [trait]: word };
      mark();
      onPicked(labelOf(picks, vocabulary));
    };
    const title = word === "back" ? _("The back") : (GAMES[game].labels?.get(word) ?? cardTitle(word, vocabulary));
    const element = button(title, pick, { class: trait === "colour" && `painted ${word}` });
    buttons.push({ element, trait, word });
    return element;
  };
  const row = (title, trait, words) =>
    buttonGroup(
      title,
      words.map((word) => wordButton(trait, word)),
    );
  const rows = traits.map(({ name, words }) => row(cardTitle(name, vocabulary), name, words));
  rows.push(row(_("Or"), "other", others));
  mark();
  return rows;
}

/** Returns controls that name a card with the tap that completes its name. `proposed` has a word for some traits. */
export function namingControls(vocabulary, onNamed, proposed = {}) {
  if (vocabulary.traits.length) return traitButtons(vocabulary, proposed, (label) => label && onNamed(label));
  const input = nameInput();
  const onsubmit = submitting(() => onNamed(input.value));
  return html("form", { class: "row", onsubmit }, input, html("button", { class: "primary" }, _("Name it")));
}

/** Returns controls that show the `present` name, and tell `onPicked` of each change. Half a name is null. */
export function namePicker(vocabulary, present, onPicked) {
  if (!vocabulary.traits.length)
    return nameInput({ value: present, oninput: ({ target }) => onPicked(target.value.trim() || null) });
  return traitButtons(vocabulary, wordsOf(present, vocabulary), onPicked);
}
