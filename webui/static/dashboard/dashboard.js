// The Table page, which is also the first screen: joins its parts to the live connection.
import { announce } from "../announce/announcer.js";
import { initAsking, showCardTaps } from "../ask/from-table.js";
import { showCoach } from "../coach/coach.js";
import { stayAwake } from "../core/awake.js";
import { connect } from "../core/live.js";
import { drawPicture } from "../core/picture.js";
import { onRedraw } from "../core/redraw.js";
import { LOST } from "../core/requests.js";
import { withGames } from "../games/games.js";
import { initReferee, showReferee } from "../referee/referee.js";
import { showHome } from "./home.js";
import { showMatches } from "./matches.js";
import { showMenu } from "./menu.js";
import { drawOverlay } from "./overlay.js";
import { showNotice, showStage } from "./stage.js";

let lastState;

function show(state) {
  lastState = state;
  showHome(state);
  showStage(state);
  showReferee(state);
  showMenu(state);
  announce(state);
  showCoach(state.game);
  drawOverlay(state);
  showCardTaps(state);
  showMatches(state);
}

onRedraw(() => show(lastState));
initAsking();
initReferee();
stayAwake();
withGames({ scripts: ["game", "table"] }, () => {
  connect("/api/live", { onPicture: drawPicture, onState: show, onLost: () => showNotice(LOST) });
});
