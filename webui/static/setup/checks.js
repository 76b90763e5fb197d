// The live check: what to fix first, and then what is fine.
import { html, sign } from "../core/dom.js";

export function checkList(checks) {
  const item = ({ good, headline, advice }) => html("li", { class: good ? "good" : "bad" }, sign(good ? "good" : "bad"), html("span", {}, html("strong", {}, headline), advice && ` ${advice}`));
  return [...checks.filter(({ good }) => !good), ...checks.filter(({ good }) => good)].map(item);
}
