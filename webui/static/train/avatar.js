// A child's own picture.
import { html } from "../core/dom.js";

export const avatar = ({ picture, ground }) =>
  html("img", { class: "avatar", src: `/api/avatars/${encodeURIComponent(picture)}/${ground}.jpg`, alt: "" });
