// Joins the page's parts to the live connection.
import { announce } from "../announce/announcer.js";
import { stayAwake } from "../core/awake.js";
import { coach } from "../coach/coach.js";
import { connect } from "../core/live.js";
import { drawOverlay } from "./overlay.js";
import { showPanel } from "./matches.js";
import { drawPicture } from "../core/picture.js";
import { offerReferee, showReferee } from "../referee/referee.js";
import { markSource, offerSources } from "./sources.js";
import { showOffline, showSource } from "./stage.js";

let drawn = "";
let last;

function showState(state) {
  last = state;
  showSource(state);
  showReferee(state);
  markSource(state.source);
  announce(state);
  coach(state.game);
  const table = JSON.stringify([state.source.token, state.cards, state.groups, state.maybe, state.camouflaged, state.withheld, state.referee?.mode, !state.referee?.panel, !state.referee?.names]);
  if (table !== drawn) {
    drawn = table;
    drawOverlay(state);
    showPanel(state);
  }
}

addEventListener("redraw", () => showState(last));
offerSources();
offerReferee();
stayAwake();
connect("/api/live", { onPicture: drawPicture, onState: showState, onLost: showOffline });
