// A photo's matches and close calls. Each opens the comparison of its first two cards.
import { button, html, listItems } from "../core/dom.js";
import { _ } from "../core/i18n.js";
import { badgeIcon } from "../core/icons.js";
import { groupName } from "../core/words.js";

export function matchList({ groups, marks, maybe }, pictureUrl, compare) {
  const face = (id) => html("img", { src: pictureUrl(`card-${id}`), alt: "", loading: "lazy" });
  const match = (cards, mark, name) => {
    const two = cards.slice(0, 2);
    const label = [badgeIcon(mark, { "aria-hidden": true }), two.map(face), html("span", {}, name)];
    return button(label, () => compare(two));
  };
  const matches = [
    ...maybe.map((pair) => match(pair, { text: "?" }, _("Maybe"))),
    ...groups.map((group, index) => match(group, marks[index], groupName(group))),
  ];
  return matches.length > 0 && html("ul", { class: "found", "aria-label": _("Matches") }, listItems(matches));
}
