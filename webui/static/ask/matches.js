// A photo's matches and close calls. Each opens the comparison of its first two cards.
import { button, html, svg } from "../core/dom.js";
import { _, ngettext } from "../core/i18n.js";
import { badge } from "../core/icons.js";

export function matchList({ groups, marks, maybe }, pictureUrl, compare) {
  const item = (cards, mark, name) => {
    const face = (id) => html("img", { src: pictureUrl(`card-${id}`), alt: "", loading: "lazy" });
    const symbol = svg("svg", { viewBox: "-1.5 -1.5 3 3", "aria-hidden": true }, badge(mark));
    const two = cards.slice(0, 2);
    const label = [symbol, two.map(face), html("span", {}, name)];
    return html(
      "li",
      {},
      button(label, () => compare(two)),
    );
  };
  const nameOf = ({ length }) =>
    ({ 2: _("Pair"), 3: _("Treble") })[length] ?? ngettext("{count} alike", "{count} alike", length);
  const items = [
    ...maybe.map((pair) => item(pair, { text: "?" }, _("Maybe"))),
    ...groups.map((group, index) => item(group, marks[index], nameOf(group))),
  ];
  return items.length > 0 && html("ul", { class: "found", "aria-label": _("Matches") }, items);
}
