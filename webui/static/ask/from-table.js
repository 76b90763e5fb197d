// Asking from the Table page: about two of its cards, or about a file that is dropped on it.
import { makeCardTaps } from "../compare/tapping.js";
import { showRefusal } from "../core/alerts.js";
import { showDialog } from "../core/dialog.js";
import { byId, html } from "../core/dom.js";
import { _ } from "../core/i18n.js";
import { onFileDropped, sendFile } from "./jobs.js";
import { showLivePair } from "./pair.js";

const taps = makeCardTaps((cards) => showLivePair(cards, () => taps.mark([])));

/** Closing its window ends the sending. */
async function askAbout(file) {
  const sending = new AbortController();
  const bar = html("progress", { "aria-label": _("Sending it…") });
  const dialog = showDialog(_("Sending it…"), bar);
  dialog.addEventListener("close", () => sending.abort());
  const { id, error } = await sendFile(file, (share) => bar.setAttribute("value", share), sending.signal);
  dialog.close();
  if (id) location.assign(`/ask#${id}`);
  else showRefusal(error);
}

export function initAsking() {
  byId("view").append(taps.layer);
  byId("counts").after(taps.hint);
  onFileDropped(askAbout);
}

/** Cards can be compared wherever the camera looks for twins, except while the seats are being placed. */
export function showCardTaps(state) {
  const { referee, source } = state;
  const isOffered = !(referee?.names || referee?.panel || referee?.mode === "seating" || source.problem);
  taps.show(isOffered ? state : { ...state, cards: [] });
}
