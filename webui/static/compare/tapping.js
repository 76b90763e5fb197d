// Choosing two cards on a picture: by two taps, or by the arrow keys and Enter.
import { asButton, fill, html, showText, svg } from "../core/dom.js";
import { cardWidth, centre, fitToPicture, polygon } from "../core/geometry.js";
import { _ } from "../core/i18n.js";
import { badge } from "../core/icons.js";

const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

/**
 * Returns a `layer` to lay over the picture and a `hint` to put near it, with `show`, which takes the cards, and
 * `mark`, which numbers some. `onPair` is given two ids.
 */
export function makeCardTaps(onPair) {
  const targets = svg("g", {});
  const marks = svg("g", { class: "marks", "aria-hidden": true });
  const layer = svg(
    "svg",
    { class: "card-taps", preserveAspectRatio: "none", role: "group", "aria-label": _("The cards"), onkeydown },
    targets,
    marks,
  );
  const hint = html("p", { class: "aside", role: "status", hidden: true });
  /** By id. A shape stays while its card does, so that a card that trembles loses no tap. */
  const shapes = new Map();
  let cards = [];
  let marked = [];
  let isHalfChosen = false;
  let drawn = null;

  function onkeydown(event) {
    if (!STEPS[event.key]) return;
    event.preventDefault();
    const all = [...targets.children];
    all[(all.indexOf(event.target) + STEPS[event.key] + all.length) % all.length].focus();
  }

  function draw() {
    const chosen = marked.map((id) => cards.find((card) => card.id === id)).filter(Boolean);
    isHalfChosen &&= chosen.length > 0;
    const words = isHalfChosen ? _("Now tap the other card.") : _("Tap two cards to compare them.");
    const key = JSON.stringify([chosen, words, cards.length > 1]);
    if (key === drawn) return;
    drawn = key;
    const markOf = (card, index) => [
      ["halo", "line"].map((kind) => polygon(card.corners, { class: kind })),
      badge({ text: index + 1 }, `translate(${centre(card)}) scale(${cardWidth(card) * 0.2})`),
    ];
    fill(marks, chosen.map(markOf));
    showText(hint, cards.length > 1 ? words : null);
  }

  function mark(ids, isHalf = false) {
    marked = ids;
    isHalfChosen = isHalf;
    draw();
  }

  function tap(id) {
    if (!isHalfChosen) return mark([id], true);
    if (id === marked[0]) return mark([]);
    mark([marked[0], id]);
    onPair(marked);
  }

  function shapeOf(id) {
    const attributes = asButton(_("Card {number}", { number: id + 1 }), () => tap(id));
    // A tapped card takes no focus, or a space that is meant for the replay would tap it again.
    const onmousedown = (event) => event.preventDefault();
    if (!shapes.has(id)) shapes.set(id, targets.appendChild(svg("polygon", { ...attributes, onmousedown })));
    return shapes.get(id);
  }

  function show(picture) {
    cards = picture.cards;
    layer.toggleAttribute("hidden", cards.length < 2);
    fitToPicture(layer, picture);
    for (const [id, shape] of shapes) {
      if (cards.some((card) => card.id === id)) continue;
      shape.remove();
      shapes.delete(id);
    }
    for (const { id, corners } of cards) shapeOf(id).setAttribute("points", corners.join(" "));
    for (const shape of targets.children) shape.setAttribute("tabindex", shape === targets.firstChild ? 0 : -1);
    draw();
  }

  return { layer, hint, show, mark };
}
