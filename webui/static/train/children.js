// Who is training: a child taps their own picture, or picks one.
import { say } from "../announce/voice.js";
import { button, byId, capitalised, fill, html, icon, isHost, link } from "../core/dom.js";
import { post } from "../core/requests.js";
import { avatar } from "./avatar.js";

const PICTURES = JSON.parse(document.querySelector("main").dataset.pictures);

export const stars = (count) => html("span", { class: "stars", role: "img", "aria-label": `${count} stars` }, icon("star"), count);

const grownUps = () => isHost && html("div", { class: "row" }, link("For grown-ups: progress and profiles", "/train/progress"));

function newcomer() {
  const name = html("input", { maxlength: 30, autocomplete: "off", "aria-label": "Your name, if you like", placeholder: "Your name, if you like" });
  const pick = async (picture, { currentTarget }) => {
    currentTarget.disabled = true;
    const { id } = await post("/api/children", { picture, name: name.value });
    if (id) location.hash = id;
    else fill(byId("lobby"), newcomer());
  };
  say("Pick a picture that you like.");
  const choice = (picture) => button(avatar({ picture, ground: 0 }), (event) => pick(picture, event), { class: "child", "aria-label": capitalised(picture) });
  return [html("h2", {}, "Pick your picture"), name, html("div", { class: "children" }, PICTURES.map(choice)), grownUps()];
}

export function whoAreYou(children) {
  if (!children.length) return newcomer();
  say("Who are you? Tap your picture.");
  const known = (child) => html("a", { class: "button child", href: `#${child.id}` }, avatar(child), html("bdi", {}, child.name), stars(child.stars));
  const other = button([html("b", { "aria-hidden": true }, "+"), "Someone new"], () => fill(byId("lobby"), newcomer()), { class: "child" });
  return [html("h2", {}, "Who are you?"), html("div", { class: "children" }, children.map(known), other), grownUps()];
}
