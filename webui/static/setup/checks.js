// The live check of the camera's picture: what to fix first, and then what is fine.
import { byId, html } from "../core/dom.js";
import { sign } from "../core/icons.js";
import { renderer } from "../core/redraw.js";

const render = renderer(byId("checks"));

function item({ good, headline, advice }) {
  const kind = good ? "good" : "bad";
  return html(
    "li",
    { class: kind },
    sign(kind),
    html("span", {}, html("strong", {}, headline), advice && ` ${advice}`),
  );
}

export function showChecks(checks) {
  render(checks, () => [...checks].sort((one, other) => one.good - other.good).map(item));
}
