// Who is training: a child taps their own picture, or picks one.
import { command } from "../core/commands.js";
import { button, byId, fill, html, isHost, isolated, link, pageData } from "../core/dom.js";
import { _, ngettext } from "../core/i18n.js";
import { icon } from "../core/icons.js";
import { avatar, pictureName } from "./avatar.js";
import { speak } from "./speech.js";

export const starCount = (count) =>
  html(
    "span",
    { class: "stars", role: "img", "aria-label": ngettext("{count} star", "{count} stars", count) },
    icon("star"),
    count,
  );

const progressLink = () =>
  isHost && html("div", { class: "row" }, link(_("For grown-ups: progress and profiles"), "/train/progress"));

function pictureChoice() {
  const label = _("Your name, if you like");
  const name = html("input", { maxlength: 30, autocomplete: "off", "aria-label": label, placeholder: label });
  const pick = async (picture, tapped) => {
    tapped.disabled = true; // the answer comes before the next page does
    const { id } = await command("/api/children", { picture, name: name.value });
    if (id) location.hash = id;
    else fill(byId("lobby"), pictureChoice());
  };
  const choice = (picture) =>
    button(avatar({ picture, ground: 0 }), ({ currentTarget }) => pick(picture, currentTarget), {
      class: "child",
      "aria-label": pictureName(picture),
    });
  speak(_("Pick a picture that you like."));
  return [
    html("h2", {}, _("Pick your picture")),
    name,
    html("div", { class: "children" }, pageData("pictures").map(choice)),
    progressLink(),
  ];
}

export function childChoice(children) {
  if (!children.length) return pictureChoice();
  speak(_("Who are you? Tap your picture."));
  const tile = (child) =>
    html(
      "a",
      { class: "button child", href: `#${child.id}` },
      avatar(child),
      isolated(child.name),
      starCount(child.stars),
    );
  const newcomer = button(
    [html("b", { "aria-hidden": true }, "+"), _("Someone new")],
    () => fill(byId("lobby"), pictureChoice()),
    { class: "child" },
  );
  return [
    html("h2", {}, _("Who are you?")),
    html("div", { class: "children" }, children.map(tile), newcomer),
    progressLink(),
  ];
}
