// The Play page: joins the scorekeeper's parts to the live connection.
import { announce } from "../announce/announcer.js";
import { showCoach } from "../coach/coach.js";
import { showTrouble } from "../core/alerts.js";
import { closeDialogs } from "../core/dialog.js";
import { byId, pageData } from "../core/dom.js";
import { connect } from "../core/live.js";
import { changeDetector } from "../core/redraw.js";
import { LOST_MESSAGE, request } from "../core/requests.js";
import { withGames } from "../games/games.js";
import { initReplayKeys } from "../replay/keys.js";
import { whoWasFirst } from "../replay/replay.js";
import { showClock } from "./clock.js";
import { showCurrentGame } from "./current-game.js";
import { showDisputes } from "./disputes.js";
import { showAllMoves } from "./moves.js";
import { initSetup, showSetup } from "./setup.js";
import { onGameState, receiveState } from "./taps.js";
import { showUnfinished } from "./unfinished.js";

const CATALOGUE = pageData("catalogue");
const hasChanged = changeDetector();
let shown = null;

/** It shows only once it is filled in, so that no tap is overwritten. `before` is the game that has just gone. */
async function showLobby(before) {
  const { games = [] } = await request("/api/games");
  const playable = games.filter(({ known }) => known !== false);
  await showSetup(before ?? playable[0]);
  showUnfinished(playable);
  byId("lobby").hidden = Boolean(shown);
}

function show({ game, journal_problem }) {
  showTrouble(journal_problem);
  showClock(game);
  announce({ game });
  showCoach(game);
  const before = shown;
  shown = game;
  if (!hasChanged([game?.revision, game?.picks])) return;
  byId("lobby").hidden = true;
  byId("current-game").hidden = !game;
  if (before?.id !== game?.id || (game?.outcome && !before.outcome)) {
    closeDialogs();
    scrollTo(0, 0);
  }
  showDisputes(
    game,
    CATALOGUE.find(({ name }) => name === game?.game),
  );
  if (game) showCurrentGame(game);
  else showLobby(before);
}

byId("all-moves").addEventListener("click", showAllMoves);
byId("who").addEventListener("click", whoWasFirst);
initReplayKeys();
onGameState(show);
withGames({ scripts: ["game"] }, () => {
  initSetup();
  connect("/api/live/game", { onState: receiveState, onLost: () => showTrouble(LOST_MESSAGE) });
});
