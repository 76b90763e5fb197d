// The Table page's part of the header's menu: all that is wanted only now and then.
import { voiceMenu } from "../announce/announcer.js";
import { command } from "../core/commands.js";
import { button, byId, isHost, link, pageData } from "../core/dom.js";
import { _ } from "../core/i18n.js";
import { renderer } from "../core/redraw.js";
import { changeSettings } from "../referee/controls.js";
import { hintsMenu } from "../referee/hints.js";
import { sendSeats } from "../referee/seating.js";
import { settlesSlaps } from "../replay/replay.js";
import { showReportDialog } from "../report/report.js";
import { showDemo } from "./stage.js";

const render = renderer(byId("table-menu"));

function gameItems({ referee, source }) {
  const { game, seats, hints_after_s } = referee;
  const setHints = (afterS) => changeSettings({ hints_after_s: afterS });
  return [
    source.kind !== "demo" && link(_("Moves and taps"), "/play"),
    seats.length > 0 && button(_("Seats"), () => sendSeats(seats, false)),
    settlesSlaps(referee) && hintsMenu(_("Hints"), hints_after_s, setHints),
    voiceMenu(game.game),
  ];
}

function demoItems({ referee, source, width }) {
  if (source.kind !== "demo") return width > 0 && button(_("Watch the demo"), showDemo);
  const others = Object.entries(pageData("demos")).filter(([name]) => name !== referee?.game?.game);
  return others.map(([name, title]) =>
    button(_("Watch {title}", { title }), () => command(`/api/source/demo?game=${name}`)),
  );
}

function items(state) {
  const { referee, source } = state;
  const canSettle = ["free", "seating"].includes(referee?.mode) && settlesSlaps(referee);
  return [
    referee?.mode === "game" && gameItems(state),
    canSettle && button(_("Just settle slaps"), () => changeSettings({ just_slaps: true })),
    isHost && [
      link(_("Add phones"), "/phones"),
      demoItems(state),
      referee && source.kind !== "photo" && button(_("Report a wrong ruling"), showReportDialog),
    ],
  ];
}

export function showMenu(state) {
  const { referee, source, width } = state;
  const key = [source.kind, width > 0, referee?.mode, referee?.game?.id, referee?.seats, referee?.hints_after_s];
  render(key, () => items(state));
}
