// A question on the screen: the cards that are given, and what can be picked.
import { button, byId, html, redrawn, sign } from "../core/dom.js";
import { circle } from "./lessons/circle.js";
import { signFor } from "./cues.js";

const [showGiven, showOptions] = ["given", "options"].map((id) => redrawn(byId(id)));
let [hiding, shown] = [null, null];

const cardImage = ({ picture, turn = 0, name }) => html("img", { src: picture, alt: name ?? "A card", draggable: "false", "--turn": `${turn * 90}deg` });

/** "right", "wrong", "shown", "picked", "out", or nothing. */
export function standingOf({ id }, { picked, help, right, answer }) {
  if (right !== null) return (right ? picked : answer).includes(id) ? "right" : picked.includes(id) ? "wrong" : "out";
  return picked.includes(id) ? "picked" : help?.shown.includes(id) ? "shown" : help && !help.area.includes(id) ? "out" : "";
}

/** Its number among those picked, or in a hint that gives an order. */
export function placeOf({ id }, { picked, help, cue }) {
  return picked.indexOf(id) + 1 || (cue.startsWith("rising") && help?.shown.indexOf(id) + 1);
}

function aid(question) {
  if (!question.colours.length) return circle(question.cast, []);
  return html("span", { class: "stripe", role: "img", "aria-label": `From high to low: ${question.colours.join(", ")}` }, "▲", question.colours.map((colour) => html("i", { class: `painted ${colour}` })), "▼");
}

function given(question, onTable) {
  const group = (cards) => html("span", { class: "group", "--cards": cards.length }, cards.map(cardImage));
  return [question.given.map(group), question.aid && !(onTable && !question.colours.length) && aid(question)];
}

function option(each, index, question, pick) {
  const standing = standingOf(each, question);
  const label = each.sign ? each.sign.replace(/\d+/, "$& percent") : (each.name ?? `Card ${index + 1}`);
  const face = each.sign ? [signFor(each.sign), !/\d/.test(each.sign) && html("small", {}, each.sign)] : cardImage({ ...each, name: "" });
  const badge = { right: sign("good"), shown: placeOf(each, question) || sign("hand"), picked: placeOf(each, question) }[standing];
  return button([face, badge && html("b", { class: "badge" }, badge)], () => pick(each.id), {
    class: `option ${standing} ${each.sign ? "signed" : ""}`,
    "aria-label": label,
    "data-option": each.id,
    "data-hand": index < question.columns && index + 1,
    disabled: (question.right !== null || standing === "out") && "",
  });
}

/** In as many columns as make the cards largest. */
function arrange() {
  const holder = byId("options");
  const [count, image] = [holder.children.length, holder.querySelector("img")];
  const shape = image ? image.naturalWidth / image.naturalHeight || 1 : holder.querySelector(".jar") ? 0.7 : 1.3;
  const side = (columns) => Math.min(holder.clientWidth / columns, (holder.clientHeight / Math.ceil(count / columns)) * shape);
  const columns = shown?.columns ?? Array.from({ length: count }, (_, index) => index + 1).reduce((best, each) => (side(each) > side(best) ? each : best), 1);
  for (const [name, value] of [["--columns", columns], ["--rows", Math.ceil(count / columns) || 1], ["--shape", shape]]) holder.style.setProperty(name, value);
}

export function showQuestion({ id, question, place }, covered, pick) {
  const asked = covered ? null : question;
  const key = asked && `${id} ${asked.number}`;
  if (key !== byId("given").dataset.key || asked?.help || asked?.right !== null) {
    clearTimeout(hiding);
    byId("given").classList.remove("hidden-away");
    if (asked?.glimpse_s && !asked.help && asked.right === null) hiding = setTimeout(() => byId("given").classList.add("hidden-away"), asked.glimpse_s * 1000);
  }
  [byId("given").dataset.key, byId("round").dataset.cue, shown] = [key, asked?.cue, asked];
  showGiven(key, () => asked && given(asked, place === "table"));
  showOptions([key, asked?.picked, asked?.help, asked?.right], () => asked && place === "screen" && asked.options.map((each, index) => option(each, index, asked, pick)));
  arrange();
}

byId("options").addEventListener("load", arrange, { capture: true });
new ResizeObserver(arrange).observe(byId("options"));
