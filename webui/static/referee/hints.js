// The menu of how soon a match is given away.
import { html } from "../core/dom.js";
import { _ } from "../core/i18n.js";

const USUAL_DELAYS_S = [null, 20, 10, 5, 0];

function label(seconds) {
  if (seconds === null) return _("No hints");
  return seconds === 0 ? _("Hints at once") : _("Hints after {seconds} s", { seconds });
}

/** `onChange` is given the delay in seconds, or null for no hints. */
export function hintsMenu(name, currentS, onChange) {
  const delays = [...new Set([...USUAL_DELAYS_S, currentS])];
  const options = delays.map((seconds) => html("option", { selected: seconds === currentS }, label(seconds)));
  return html(
    "select",
    { "aria-label": name, onchange: ({ target }) => onChange(delays[target.selectedIndex]) },
    options,
  );
}
