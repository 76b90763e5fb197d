// Rows of buttons that make one move together: it is played when every row has its pick.
import { button, html } from "../core/dom.js";

/** Each row has a `title` and `options`, which have a `value`, a `label` and perhaps `attributes`. */
export function pickOneOfEach(rows, done) {
  const picks = rows.map(() => null);
  return rows.map(({ title, options }, index) => {
    const buttons = options.map(({ value, label, attributes }) => {
      const pick = ({ currentTarget }) => {
        for (const each of buttons) each.setAttribute("aria-pressed", each === currentTarget);
        picks[index] = value;
        if (!picks.includes(null)) done(picks);
      };
      return button(label, pick, { "aria-pressed": "false", ...attributes });
    });
    return html("fieldset", { class: "choices" }, html("legend", {}, title), html("div", {}, buttons));
  });
}
