// The two buttons that put a side's score right.
import { button, html } from "../core/dom.js";
import { _ } from "../core/i18n.js";
import { sign } from "../core/icons.js";

/** A tap gives `less` or `more` to `send`, and is disabled where that is false. With `repeats`, quick taps all count. */
export function adjustButtons(side, { less, more, repeats }, send) {
  const adjust = (drawing, change, label) =>
    button(sign(drawing), () => send(change), { "aria-label": label, "data-repeats": repeats && "", disabled: !change });
  return html(
    "div",
    {},
    adjust("minus", less, _("One less for {side}", { side })),
    adjust("plus", more, _("One more for {side}", { side })),
  );
}
