// The drawings that base.html defines for every page: filled symbols, and signs made of lines.
import { svg } from "./dom.js";

/** A symbol, in the colour of the text. */
export const icon = (symbol) =>
  svg(
    "svg",
    { class: "icon", viewBox: "-1.1 -1.1 2.2 2.2", "aria-hidden": true },
    svg("use", { href: `#symbol-${symbol}` }),
  );

export const sign = (name) => svg("svg", { class: "sign", "aria-hidden": true }, svg("use", { href: `#sign-${name}` }));

export const setSign = (holder, name) => holder.querySelector("use").setAttribute("href", `#sign-${name}`);

/** A disc of radius 1.4 that bears a mark's symbol on its colour, or else its `text`. */
export function badge({ symbol, colour, text }, transform) {
  const face = symbol ? svg("use", { href: `#symbol-${symbol}` }) : svg("text", {}, text);
  return svg("g", { class: "badge", transform, "--mark": colour }, svg("circle", { r: 1.4 }), face);
}

/** A badge on its own, outside a picture. */
export const badgeIcon = (mark, attributes) => svg("svg", { viewBox: "-1.5 -1.5 3 3", ...attributes }, badge(mark));
