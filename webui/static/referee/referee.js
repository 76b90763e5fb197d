// The referee's part of the Table page: joins the seats, the rulings and the controls to each state.
import { byId, showText } from "../core/dom.js";
import { showLayers } from "../games/games.js";
import { showClock } from "../play/clock.js";
import { initReplayKeys } from "../replay/keys.js";
import { settlesSlaps, showRequestedReplay, whoWasFirst } from "../replay/replay.js";
import { showControls } from "./controls.js";
import { showNamedCards } from "./named-cards.js";
import { showRulings } from "./rulings.js";
import { showScores } from "./scores.js";
import { showSeats } from "./seats.js";

const REPLAY_MS = 20000;

export function showReferee(state) {
  const { referee } = state;
  byId("referee").hidden = !referee;
  showScores(state);
  showSeats(state);
  showClock(referee?.game);
  showLayers(state);
  showNamedCards(state);
  showRequestedReplay(referee, REPLAY_MS);
  if (!referee) return;
  byId("who").hidden = !(settlesSlaps(referee) && ["game", "slaps"].includes(referee.mode));
  showRulings(referee);
  showText(byId("referee-problem"), referee.problem);
  showText(byId("moved"), referee.notice);
  showControls(state);
}

export function initReferee() {
  byId("who").addEventListener("click", whoWasFirst);
  initReplayKeys();
}
