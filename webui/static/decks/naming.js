// Naming a card by taps, from its game's own words.
import { button, html, markPressed, submitting } from "../core/dom.js";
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

/** For a deck of some other game. */
function nameForm(onNamed) {
  const input = html("input", { "aria-label": _("The card's name"), required: true, maxlength: 80 });
  const onsubmit = submitting(() => onNamed(input.value));
  return html("form", { class: "row", onsubmit }, input, html("button", { class: "primary" }, _("Name it")));
}

const buttonGroup = (title, buttons) =>
  html("fieldset", { class: "naming" }, html("legend", {}, title), html("div", {}, buttons));

/** Returns a row of buttons for each trait. Those `proposed` come first, so that the last tap completes the name. */
export function namingControls(vocabulary, onNamed, proposed = {}) {
  const { game, traits, others } = vocabulary;
  if (!traits.length) return nameForm(onNamed);
  const picks = { ...proposed };
  const labelOf = (word) => GAMES[game].labels?.get(word) ?? cardTitle(word, vocabulary);
  const row = ({ name, words }) => {
    const buttons = words.map((word) => {
      const pick = ({ currentTarget }) => {
        markPressed(buttons, currentTarget);
        picks[name] = word;
        const picked = traits.map((trait) => picks[trait.name]);
        if (picked.every(Boolean)) onNamed(picked.join(" "));
      };
      return button(labelOf(word), pick, {
        "aria-pressed": String(picks[name] === word),
        class: name === "colour" && `painted ${word}`,
      });
    });
    return buttonGroup(cardTitle(name, vocabulary), buttons);
  };
  const ordered = traits.toSorted((one, other) => (other.name in proposed) - (one.name in proposed));
  const rest = others.map((word) => button(word === "back" ? _("The back") : labelOf(word), () => onNamed(word)));
  return [ordered.map(row), buttonGroup(_("Or"), rest)];
}
