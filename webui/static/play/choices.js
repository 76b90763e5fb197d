// Rows of buttons that make one move together: it is played when every row has its pick.
import { button, html, markPressed } from "../core/dom.js";

/** Each row has a `title` and `options`, which have a `value`, a `label` and perhaps `attributes`. */
export function pickOneOfEach(rows, onPicked) {
  const picks = rows.map(() => null);
  return rows.map(({ title, options }, index) => {
    const buttons = options.map(({ value, label, attributes }) => {
      const pick = ({ currentTarget }) => {
        markPressed(buttons, currentTarget);
        picks[index] = value;
        if (!picks.includes(null)) onPicked(picks);
      };
      return button(label, pick, { "aria-pressed": "false", ...attributes });
    });
    return html("fieldset", { class: "choices" }, html("legend", {}, title), html("div", {}, buttons));
  });
}
