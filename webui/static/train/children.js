// Who is training: a child taps their own picture, or picks one.
import { command } from "../core/commands.js";
import { button, byId, fill, html, isHost, isolated, link, pageData } from "../core/dom.js";
import { _, ngettext } from "../core/i18n.js";
import { icon } from "../core/icons.js";
import { avatar, pictureName } from "./avatar.js";
import { spokenHeading } from "./speech.js";

export const starCount = (count) =>
  html(
    "span",
    { class: "stars", role: "img", "aria-label": ngettext("{count} star", "{count} stars", count) },
    icon("star"),
    count,
  );

export const progressLink = () => isHost && link(_("For grown-ups"), "/train/progress", "grown-ups");

/** Replaces the lobby, and puts the keyboard on its big button, or else at its start. */
export function showInLobby(content) {
  fill(byId("lobby"), content);
  (byId("play-next") ?? byId("lobby").querySelector("h2")).focus({ preventScroll: true });
}

function pictureChoice() {
  const label = _("Your name, if you like");
  const name = html("input", { maxlength: 30, autocomplete: "off", "aria-label": label, placeholder: label });
  const pick = async (picture, tapped) => {
    tapped.disabled = true; // the answer comes before the next page does
    const { id } = await command("/api/children", { picture, name: name.value.trim() || pictureName(picture) });
    if (id) location.hash = id;
    else showInLobby(pictureChoice());
  };
  const choice = (picture) =>
    button(avatar({ picture, ground: 0 }), ({ currentTarget }) => pick(picture, currentTarget), {
      class: "child",
      "aria-label": pictureName(picture),
    });
  return [
    spokenHeading(_("Pick a picture that you like.")),
    name,
    html("div", { class: "children" }, pageData("pictures").map(choice)),
    html("div", { class: "row" }, progressLink()),
  ];
}

export function childChoice(children) {
  if (!children.length) return pictureChoice();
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
    () => showInLobby(pictureChoice()),
    { class: "child" },
  );
  return [
    spokenHeading(_("Who are you? Tap your picture.")),
    html("div", { class: "children" }, children.map(tile), newcomer),
    html("div", { class: "row" }, progressLink()),
  ];
}
