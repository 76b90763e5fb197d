// Small helpers for building the page. Text always goes in as text.
export const byId = (id) => document.getElementById(id);

export const counted = (number, one, many = `${one}s`) => `${number} ${number === 1 ? one : many}`;

/** Leaves unchanged text alone, so that screen readers do not repeat it. */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** Children may be nested lists. False and null among them, or as an attribute's value, are left out. */
export function html(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value == null) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else element.setAttribute(name, value);
  }
  fill(element, children);
  return element;
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Number.POSITIVE_INFINITY).filter((child) => child !== false && child != null));
}

export const button = (label, onclick, attributes) => html("button", { type: "button", onclick, ...attributes }, label);

/** A line of buttons. */
export const answers = (...children) => html("div", { class: "answers" }, children);

export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

export const capitalised = (words) => words.replace(/\b[a-z]/g, (letter) => letter.toUpperCase());

/** One of the symbols that every page defines, in the colour of the text. */
export function icon(symbol) {
  return svg("svg", { class: "icon", viewBox: "-1.1 -1.1 2.2 2.2", "aria-hidden": true }, svg("use", { href: `#symbol-${symbol}` }));
}

export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** A disc of radius 1.4 with a mark's symbol in its colour, or a question mark without one. */
export function badge(mark, transform = "") {
  const symbol = mark ? svg("use", { href: `#symbol-${mark.symbol}` }) : svg("text", {}, "?");
  const element = svg("g", { class: "badge", transform }, svg("circle", { r: 1.4 }), symbol);
  if (mark) element.style.setProperty("--mark", mark.colour);
  return element;
}

export const middle = ({ corners }) => [0, 1].map((axis) => corners.reduce((sum, corner) => sum + corner[axis], 0) / 4);

/** The lengths of a card's first two sides. */
export function sides({ corners: [a, b, c] }) {
  return [Math.hypot(b[0] - a[0], b[1] - a[1]), Math.hypot(c[0] - b[0], c[1] - b[1])];
}

export const isHost = "host" in document.body.dataset;

export const link = (label, href, classes) => html("a", { class: `button ${classes || ""}`, href }, label);

/** One of the line drawings that every page defines. */
export const sign = (name) => svg("svg", { class: "sign", "aria-hidden": true }, svg("use", { href: `#sign-${name}` }));

export const setSign = (holder, name) => holder.querySelector("use").setAttribute("href", `#sign-${name}`);

/** Asks the page to show its last state again. */
export const redraw = () => dispatchEvent(new Event("redraw"));

/** A function that fills `holder` by `make`, but only when `key` has changed, and keeps the keyboard's place. */
export function redrawn(holder) {
  const nameOf = (element) => element.getAttribute("aria-label") ?? element.textContent;
  let drawn;
  return (key, make) => {
    if (drawn === JSON.stringify([key])) return;
    drawn = JSON.stringify([key]);
    const focused = holder.contains(document.activeElement) && nameOf(document.activeElement);
    fill(holder, make());
    const controls = focused ? [...holder.querySelectorAll("button:enabled, select, a, [tabindex]")] : [];
    (controls.find((each) => nameOf(each) === focused) ?? controls[0])?.focus({ preventScroll: true });
  };
}

export function showTrouble(message) {
  setText(byId("trouble"), message ?? "");
  byId("trouble").hidden = !message;
}
