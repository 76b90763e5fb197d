// The Play page: joins the scorekeeper's parts to the live connection.
import { announce } from "../announce/announcer.js";
import { showCoach } from "../coach/coach.js";
import { plannedSetup } from "../coach/guided.js";
import { showTrouble } from "../core/alerts.js";
import { closeDialogs } from "../core/dialog.js";
import { byId, pageData } from "../core/dom.js";
import { connect } from "../core/live.js";
import { changeDetector } from "../core/redraw.js";
import { LOST_MESSAGE } from "../core/requests.js";
import { withGames } from "../games/games.js";
import { initReplayKeys } from "../replay/keys.js";
import { whoWasFirst } from "../replay/replay.js";
import { showClock } from "./clock.js";
import { initCurrentGame, showCurrentGame } from "./current-game.js";
import { showDisputes } from "./disputes.js";
import { fillSetup, initSetup } from "./setup.js";
import { onGameState, receiveState } from "./taps.js";
import { showUnfinished } from "./unfinished.js";

const CATALOGUE = pageData("catalogue");
const hasChanged = changeDetector();
let shown = null;

function show({ game, journal_problem }) {
  showTrouble(journal_problem);
  showClock(game);
  announce({ game });
  showCoach(game);
  const before = shown;
  shown = game;
  if (!hasChanged([game?.revision, game?.picks])) return;
  byId("lobby").hidden = Boolean(game);
  byId("current-game").hidden = !game;
  if (before?.id !== game?.id || (game?.outcome && !before.outcome)) {
    closeDialogs();
    scrollTo(0, 0);
  }
  showDisputes(
    game,
    CATALOGUE.find(({ name }) => name === game?.game),
  );
  if (game) return showCurrentGame(game);
  if (before) fillSetup(plannedSetup() ?? before);
  if (!journal_problem) showUnfinished();
}

initCurrentGame();
byId("who").addEventListener("click", whoWasFirst);
initReplayKeys();
onGameState(show);
withGames({ scripts: ["game"] }, () => {
  initSetup();
  connect("/api/live/game", { onState: receiveState, onLost: () => showTrouble(LOST_MESSAGE) });
});
