// The two places where a page says that something is wrong.
import { byId, showText } from "./dom.js";

/** Says why something that was asked for did not happen. It floats over the page until the next tap. */
export function showRefusal(message) {
  const banner = byId("refusal");
  showText(banner, message);
  banner.togglePopover?.(false); // opened afresh, it comes above any dialog
  banner.togglePopover?.(Boolean(message));
}

/** Says what is wrong for as long as it lasts, at the top of a page that has a #trouble. */
export const showTrouble = (message) => showText(byId("trouble"), message);

document.addEventListener("click", () => showRefusal(null), { capture: true });
