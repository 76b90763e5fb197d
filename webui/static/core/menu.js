// The header's menu closes once something in it is chosen, at a tap beside it, and at Escape.
import { byId } from "./dom.js";

const menu = byId("menu");

document.addEventListener(
  "click",
  ({ target }) => {
    if (menu?.open && (!menu.contains(target) || target.closest("a, button"))) menu.open = false;
  },
  { capture: true },
);
document.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape" || !menu?.open) return;
  menu.open = false;
  menu.firstElementChild.focus();
});
