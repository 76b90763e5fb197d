// A film's races: who was first in each, its picture, and the way to its replay.
import { button, buttonRow, html } from "../core/dom.js";
import { _ } from "../core/i18n.js";
import { formatDuration } from "../core/time.js";
import { showReplay } from "../replay/replay.js";
import { evidenceButton } from "./evidence.js";

/** The verdict of a film's only race is the page's own headline. */
export function raceList(id, { races, savable }, pictureUrl) {
  const item = ({ time_s, replay: info }, number) => {
    const replay = { ...info, savable, path: `/api/ask/${id}/races/${number}` };
    const { headline, reason } = replay;
    const words = [
      html("small", {}, _("Race {number}, at {time}", { number: number + 1, time: formatDuration(time_s, 1) })),
      html("h3", {}, headline),
      html("p", {}, reason),
    ];
    return html(
      "li",
      { class: "panel" },
      races.length > 1 && html("div", {}, words),
      html("img", { class: "moment", src: pictureUrl(`race-${number}`), alt: _("The moment of the first landing") }),
      buttonRow(
        button(_("Watch the replay"), () => showReplay(replay), { class: number === 0 && "primary" }),
        evidenceButton(pictureUrl(`evidence-${number}`), replay),
      ),
    );
  };
  return html("ol", { class: "races" }, races.map(item));
}
