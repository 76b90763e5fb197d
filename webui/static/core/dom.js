// Building and finding elements. Text always goes in as text.
import { shownName } from "./i18n.js";

export const isHost = "host" in document.body.dataset;

export const byId = (id) => document.getElementById(id);

export const selectAll = (selector) => [...document.querySelectorAll(selector)];

/** Returns the JSON that the template put in the page's `data-NAME`. */
export const pageData = (name) => JSON.parse(document.querySelector(`[data-${name}]`).dataset[name]);

export const times = (count, make) => Array.from({ length: count }, (_item, index) => make(index));

// A stored name may be wholly invisible, or hold a sign that turns the rest of its sentence round.
const MISLEADING = /(^|[\s“"])[\p{DI}\u2800]+(?![^\s\p{P}])|[\u202a-\u202e\u2066-\u2069]/gu;
const safe = (child) => (typeof child === "string" ? child.replace(MISLEADING, "$1\ufffd") : child);

/** Leaves unchanged text alone, so that screen readers do not repeat it. */
export function setText(element, text) {
  if (element.textContent !== safe(text)) element.textContent = safe(text);
}

/** Sets the text, and hides the element while there is none. */
export function showText(element, text) {
  setText(element, text ?? "");
  element.hidden = !text;
}

/** Replaces the element's children. They may be nested lists, and false and null among them are left out. */
export function fill(element, ...children) {
  const present = children.flat(Number.POSITIVE_INFINITY).filter((child) => child !== false && child != null);
  element.replaceChildren(...present.map(safe));
}

function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value == null) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else element.setAttribute(name, value);
  }
  fill(element, children);
  return element;
}

/** Makes an element. An attribute may be an `onevent` or a `--property`, and is left out if it is false or null. */
export const html = (tag, attributes = {}, ...children) => build(document.createElement(tag), attributes, children);

export const svg = (tag, attributes, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** A user's own text, set apart so that its direction cannot turn the words round it. */
export const isolated = (text) => html("bdi", {}, shownName(text));

export const listItems = (lines) => lines.map((line) => html("li", {}, line));

export const button = (label, onclick, attributes) => html("button", { type: "button", onclick, ...attributes }, label);

export const buttonRow = (...children) => html("div", { class: "answers" }, children);

export const link = (label, href, classes) => html("a", { class: `button ${classes || ""}`, href }, label);

export const downloadLink = (label, href) => html("a", { class: "button", href, download: "" }, label);

/** Returns the attributes that make a shape in an SVG act as a button. */
export function asButton(label, onclick) {
  const onkeydown = (event) => {
    if (!["Enter", " "].includes(event.key)) return;
    event.preventDefault();
    if (!event.repeat) onclick();
  };
  return { role: "button", tabindex: 0, "aria-label": label, onclick, onkeydown };
}

export function markPressed(buttons, pressed) {
  for (const each of buttons) each.setAttribute("aria-pressed", each === pressed);
}

/** Returns a handler for a form's `submit` that stays on the page. */
export const submitting = (act) => (event) => {
  event.preventDefault();
  act();
};
