// Joins the scorekeeper's parts to the live connection.
import { byId, setText } from "../dom.js";
import { connect } from "../live.js";
import { offerKeys } from "../replay/replay.js";
import { loadPanel } from "./board.js";
import { showClock } from "./clock.js";
import { closeDialogs } from "./dialog.js";
import { offerCamera, showCamera } from "./disputes.js";
import { offerControls, showMatch } from "./match.js";
import { fillSetup, offerSetup } from "./setup.js";
import { offerShelf, showShelf } from "./shelf.js";
import { follow, heard } from "./taps.js";

const catalogue = JSON.parse(byId("setup").dataset.catalogue);
let shown;

function showTrouble(message) {
  setText(byId("trouble"), message ?? "");
  byId("trouble").hidden = !message;
}

async function showLobby(lastPlayed) {
  if (lastPlayed) fillSetup(lastPlayed);
  await showShelf();
}

function show({ game, journal_problem }) {
  showTrouble(journal_problem);
  showClock(game);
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

await Promise.all(catalogue.map(({ name }) => loadPanel(name)));
offerSetup(catalogue);
offerShelf();
offerControls();
offerCamera();
offerKeys("input, select, dialog");
follow(show);
connect("/api/live/game", {
  onState: heard,
  onLost: () => showTrouble("tableref has stopped. Every move is saved: start it again, and this page will carry on."),
});
