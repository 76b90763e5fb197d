// Two cards, large and turned the same way, with rings where they differ. Blink shows them in turn in one place,
// where whatever differs seems to jump.
import { button, html, svg } from "../core/dom.js";
import { polygon } from "../core/geometry.js";
import { _ } from "../core/i18n.js";
import { sign } from "../core/icons.js";

const BLINK_MS = 550; // for each card. Quicker makes a difference jump more, and under 170 would be a flash
const VERDICTS = {
  same: { mark: () => sign("good"), label: _("Twins, lined up") },
  different: { mark: () => sign("cross"), label: _("Not twins, lined up") },
  unsure: { mark: () => "?", label: _("The two cards, lined up") },
};

function face({ picture, from = 0, turn = 0 }, rings, number) {
  const lines = ["halo", "line"].map((kind) => rings.map((ring) => polygon(ring, { class: kind })));
  return html(
    "span",
    { class: "lined-up" },
    html("img", { src: picture, alt: "", "--from": `${from * 90}deg`, "--to": `${turn * 90}deg` }),
    svg("svg", { class: "rings", viewBox: "0 0 1 1", preserveAspectRatio: "none" }, lines),
    html("i", {}, number),
  );
}

/** A timer drives it, and no animation: whoever has asked for less motion may still ask for this. */
function blinkButton(sides) {
  let timer = null;
  const flip = () => (sides.isConnected ? sides.classList.toggle("second") : clearInterval(timer));
  const toggle = () => {
    const isBlinking = sides.classList.toggle("blinking");
    control.setAttribute("aria-pressed", isBlinking);
    clearInterval(timer);
    if (isBlinking) timer = setInterval(flip, BLINK_MS);
  };
  const control = button([sign("mirror"), _("Blink between them")], toggle, { "aria-pressed": "false" });
  return control;
}

/**
 * Returns the view. `first` and `second` have a `picture`, and may turn `from` so many quarters clockwise to `turn`.
 * The `verdict` is "same", "different" or "unsure", `aspect` is a card's width over its height, and the `rings` are in
 * shares of those. The page sizes it by --face, a card's width, and --blink, its width while they blink.
 */
export function comparison({ first, second, verdict, rings = [], aspect = 1, canBlink = true }) {
  const { mark, label } = VERDICTS[verdict];
  const sides = html(
    "div",
    { class: "sides", role: "img", "aria-label": label },
    face(first, rings, 1),
    html("b", {}, mark()),
    face(second, rings, 2),
  );
  return html("div", { class: `comparison ${verdict}`, "--shape": aspect }, canBlink && blinkButton(sides), sides);
}
