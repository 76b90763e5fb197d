// Naming a card by taps, from its game's own words.
import { button, capitalised, html } from "../core/dom.js";

const SIGNS = { across: "→", down: "↓", both: "→↓" };
const OTHERS = { back: "The back", brush: "★ Brush", stripe: "Stripe card" };

export const titled = (label, cast) => cast?.[label] ?? capitalised(label);

/** What is `proposed` comes first, so that the tap which completes the name is the last. */
export function naming({ traits, others }, done, { proposed = {}, cast } = {}) {
  const picks = { ...proposed };
  const row = ({ name, words }) => {
    const buttons = words.map((word) => {
      const pick = ({ currentTarget }) => {
        for (const each of buttons) each.setAttribute("aria-pressed", each === currentTarget);
        picks[name] = word;
        if (traits.every((trait) => picks[trait.name])) done(traits.map((trait) => picks[trait.name]).join(" "));
      };
      const text = [titled(word, cast), SIGNS[word]].filter(Boolean).join(" ");
      return button(text, pick, { "aria-pressed": String(picks[name] === word), class: name === "colour" && `painted ${word}` });
    });
    return html("fieldset", { class: "naming" }, html("legend", {}, capitalised(name)), html("div", {}, buttons));
  };
  const ordered = traits.toSorted((one, other) => (other.name in proposed) - (one.name in proposed));
  const rest = others.map((word) => button(OTHERS[word] ?? titled(word), () => done(word)));
  return traits.length ? [ordered.map(row), html("fieldset", { class: "naming" }, html("legend", {}, "Or"), html("div", {}, rest))] : typed(done);
}

/** For a deck of some other game. */
function typed(done) {
  const input = html("input", { "aria-label": "The card's name", required: true, maxlength: 80 });
  const onsubmit = (event) => {
    event.preventDefault();
    done(input.value);
  };
  return html("form", { class: "row", onsubmit }, input, html("button", { class: "primary" }, "Name it"));
}
