// A child's garden. Stars bring presents to it, and those to come show as shadows.
import { playSound } from "../announce/sounds.js";
import { button, html, pageData, setText } from "../core/dom.js";
import { _, ngettext, sentences } from "../core/i18n.js";
import { icon } from "../core/icons.js";
import { speak } from "./speech.js";

const PRESENTS = pageData("presents");
const HOP = { translate: ["0 0", "0 -22%", "0 0"], rotate: ["0deg", "-8deg", "0deg"] };
const HOP_MS = 450;
const WAVE_MS = 60; // from one thing's hop to the next's

const drawing = (name, attributes) =>
  html("img", { src: `/api/garden/${name}.svg`, alt: "", draggable: "false", ...attributes });

const nextPresent = (stars) => PRESENTS.find((present) => present.stars > stars);

/** Returns what came to the garden as the stars rose from `before`. */
const newPresents = (stars, before) => PRESENTS.filter((present) => before < present.stars && present.stars <= stars);

/** Returns the words for what has just come, if anything has. */
export function presentNews(stars, before) {
  const titles = newPresents(stars, before).map(({ title }) => title);
  const opening = ngettext("A present for your garden!", "Presents for your garden!", titles.length);
  return titles.length > 0 && sentences(opening, ...titles);
}

function starsToGo(stars) {
  const next = nextPresent(stars);
  if (!next) return _("Your garden is full. You have every present!");
  return ngettext("{count} more star opens the present.", "{count} more stars open the present.", next.stars - stars);
}

/** Returns a bar from the last present to the next, if there is one. */
function meter(stars) {
  const next = nextPresent(stars);
  const from = PRESENTS.findLast((present) => present.stars <= stars)?.stars ?? 0;
  const bar = next && html("span", { class: "bar", "--share": (stars - from) / (next.stars - from) });
  return next && html("div", { class: "meter" }, icon("star"), bar, drawing("parcel"));
}

function hop(things) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  for (const [index, thing] of things.entries()) thing.animate(HOP, { duration: HOP_MS, delay: index * WAVE_MS });
}

/** Returns the garden, in which what came since `before` arrives. A tap on a thing makes it hop, and names it. */
export function garden(stars, before = stars) {
  const caption = html("p", { role: "status" }, starsToGo(stars));
  const arrivals = newPresents(stars, before);
  const thing = (present) => {
    const { name, title, x, y, size } = present;
    const place = { "--x": `${x}%`, "--y": y, "--size": `${size}%` };
    if (present === nextPresent(stars)) return drawing("parcel", { class: "parcel", ...place });
    if (present.stars > stars) return drawing(name, { class: "shadow", ...place });
    return drawing(name, { class: arrivals.includes(present) ? "new" : "won", "data-title": title, ...place });
  };
  const onTap = ({ target }) => {
    const words = target.dataset.title ?? starsToGo(stars);
    hop(target.matches("img") ? [target] : [...scene.querySelectorAll("img:not(.shadow)")]);
    playSound("point");
    setText(caption, words);
    speak(words);
  };
  const titles = newPresents(stars, 0).map(({ title }) => title);
  const backToFront = [...PRESENTS].sort((one, other) => other.size - one.size);
  const scene = button(backToFront.map(thing), onTap, {
    class: "scene",
    "aria-label": sentences(_("Your garden."), ...titles),
  });
  return html("div", { class: "garden" }, scene, meter(stars), caption);
}
