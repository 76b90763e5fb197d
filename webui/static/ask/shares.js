// Each card's share of one colour, with that colour alone, and the buttons that choose it.
import { button, html } from "../core/dom.js";
import { clamp, percent } from "../core/geometry.js";
import { _, tenths } from "../core/i18n.js";
import { colourName, colourTitle, INKS } from "../core/words.js";

export function colourButtons(chosen, choose) {
  const one = (colour) =>
    button(colourTitle(colour), () => choose(colour), {
      class: `painted ${colour}`,
      "aria-pressed": String(colour === chosen),
    });
  return html("div", { class: "inks", role: "group", "aria-label": _("The colour") }, INKS.map(one));
}

export function shareList({ colour, shares }, pictureUrl) {
  const most = Math.max(...shares.map((share) => (share.back ? 0 : share.percent)), 5);
  const item = (share, place) => {
    const values = { colour: colourName(colour), number: place + 1 };
    const error = tenths(Math.max(share.error, 0.1));
    const amount = _("{number}%", { number: tenths(share.percent) });
    const figure = [html("strong", {}, amount), html("small", {}, ` ± ${error}`)];
    return html(
      "li",
      { class: share.marked && "marked", "--share": percent(share.back ? 0 : clamp(share.percent / most)) },
      html("b", {}, place + 1),
      html("img", { src: pictureUrl(`front-${place}`), alt: _("Card {number}", values) }),
      html("img", { src: pictureUrl(`masked-${place}`), alt: _("The {colour} on card {number}", values) }),
      html("p", {}, share.back ? _("Its back shows") : figure, html("i")),
    );
  };
  return html("ol", { class: `portions ${colour}` }, shares.map(item));
}
