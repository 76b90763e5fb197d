// Joins the scorekeeper's parts to the live connection.
import { announce } from "../announce/announcer.js";
import { coach } from "../coach/coach.js";
import { byId, showTrouble } from "../core/dom.js";
import { connect } from "../core/live.js";
import { offerKeys } from "../replay/replay.js";
import { lostWords } from "../core/requests.js";
import { showClock } from "./clock.js";
import { closeDialogs } from "../core/dialog.js";
import { offerCamera, showCamera } from "./disputes.js";
import { offerControls, showMatch } from "./match.js";
import { fillSetup, offerSetup } from "./setup.js";
import { showShelf } from "./unfinished.js";
import { follow, heard } from "./taps.js";

const catalogue = JSON.parse(byId("setup").dataset.catalogue);
let shown;

async function showLobby(lastPlayed) {
  if (lastPlayed) fillSetup(lastPlayed);
  await showShelf();
}

function show({ game, journal_problem }) {
  showTrouble(journal_problem);
  showClock(game);
  announce({ game });
  coach(game);
  const before = shown;
  shown = game;
  if (before !== undefined && before?.revision === game?.revision) return;
  byId("lobby").hidden = Boolean(game);
  byId("match").hidden = !game;
  if (before?.id !== game?.id || (game?.outcome && !before.outcome)) {
    closeDialogs();
    scrollTo(0, 0);
  }
  showCamera(game, catalogue.find(({ name }) => name === game?.game));
  if (game) showMatch(game);
  else showLobby(before);
}

offerSetup(catalogue);
offerControls();
offerCamera();
offerKeys("input, select, dialog");
follow(show);
connect("/api/live/game", {
  onState: heard,
  onLost: () => showTrouble(lostWords.join(". ")),
});
