// A player's own picture.
import { html } from "../core/dom.js";
import { _ } from "../core/i18n.js";

const PICTURE_NAMES = {
  strawberry: _("Strawberry"),
  fox: _("Fox"),
  sun: _("Sun"),
  frog: _("Frog"),
  whale: _("Whale"),
  owl: _("Owl"),
  butterfly: _("Butterfly"),
  cat: _("Cat"),
  mouse: _("Mouse"),
  elephant: _("Elephant"),
  dragon: _("Dragon"),
};

export const pictureName = (picture) => PICTURE_NAMES[picture] ?? picture;

export const avatar = ({ picture, ground }) =>
  html("img", { class: "avatar", src: `/api/avatars/${encodeURIComponent(picture)}/${ground}.jpg`, alt: "" });
