// The big screen, for a TV or the far end of the table: the picture, the score and the last ruling.
import { announce } from "../announce/announcer.js";
import { gameOf, newsOf } from "../announce/news.js";
import { stayAwake } from "../core/awake.js";
import { byId, html, setText, showText } from "../core/dom.js";
import { _, shownName } from "../core/i18n.js";
import { connect } from "../core/live.js";
import { drawPicture } from "../core/picture.js";
import { renderer } from "../core/redraw.js";
import { LOST } from "../core/requests.js";
import { drawOverlay } from "../dashboard/overlay.js";
import { GAMES, showLayers, withGames } from "../games/games.js";
import { membersOf } from "../play/board.js";
import { showClock } from "../play/clock.js";
import { playerBadge } from "../play/roster.js";
import { showSeats } from "../referee/seats.js";
import { initReplayKeys } from "../replay/keys.js";
import { choiceButtons, showRequestedReplay } from "../replay/replay.js";

const REPLAY_MS = 15000;
const renderScores = renderer(byId("scores"));
const renderNews = renderer(byId("news"));

/** Gives each box's styles its size, since TVs lack container units. */
const sizeObserver = new ResizeObserver((entries) => {
  for (const { target, contentRect } of entries) {
    target.style.setProperty("--w", `${contentRect.width / 100}px`);
    target.style.setProperty("--h", `${contentRect.height / 100}px`);
  }
});

/** Returns each side with its score, and with a note if it has won or is to play. */
function standingOf(game) {
  const note = (side) =>
    game.outcome?.winners.includes(side)
      ? _("Winner!")
      : game.turn.some((name) => membersOf(game, side).includes(name)) && _("Your turn");
  return game.sides.map((side) => [side, game.scores[side], note(side)]);
}

function scoreBox([side, score, note], index) {
  const name = html("bdi", { "--letters": shownName(side).length }, shownName(side));
  return html(
    "li",
    { class: `seat-${index % 6} ${note ? "lit" : ""}` },
    playerBadge(side, index),
    html("span", { class: "who" }, name, note && html("small", {}, note)),
    html("strong", {}, score),
  );
}

function scoreBoxes(standing) {
  const boxes = standing.map(scoreBox);
  sizeObserver.disconnect();
  for (const box of [byId("stage"), ...boxes]) sizeObserver.observe(box);
  return boxes;
}

function showNews({ headline, reason, question, isWin }, ...asides) {
  const details = [reason, ...asides].filter(Boolean).join(" · ");
  byId("news").className = question ? "waiting" : isWin ? "won" : "";
  renderNews([headline, details, question?.id], () => [
    html("h2", {}, headline),
    html("p", {}, details),
    question && choiceButtons(question),
  ]);
}

function showReminder(game) {
  const { words, colour } = (game && !game.outcome && GAMES[game.game].reminder?.(game)) || {};
  showText(byId("reminder"), words);
  byId("reminder").className = "painted";
  if (colour) byId("reminder").classList.add(colour);
}

function show(state) {
  const game = gameOf(state);
  const tally = state.referee?.races?.tally ?? [];
  const standing = game ? standingOf(game) : tally.map(({ player, wins }) => [player, wins]);
  const { status, problem } = state.source;
  const hasPicture = state.width > 0 && !problem;
  byId("stage").hidden = !hasPicture;
  byId("standing").hidden = !standing.length;
  document.querySelector("main").classList.toggle("single", !(hasPicture && standing.length));
  setText(byId("page-title"), game?.title ?? _("Game night"));
  renderScores(standing, () => scoreBoxes(standing));
  const trouble = status === "off" ? _("The camera is off.") : state.width > 0 && problem;
  showNews(newsOf(state), game?.outcome && game.ruling?.event, state.referee?.notice, trouble);
  showReminder(game);
  drawOverlay(state);
  showSeats(state);
  showLayers(state);
  showClock(game);
  showRequestedReplay(state.referee, REPLAY_MS);
  announce(state);
}

byId("full").hidden = !document.fullscreenEnabled;
byId("full").addEventListener("click", () =>
  document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen(),
);
initReplayKeys();
stayAwake();
withGames({ scripts: ["game", "table"], sheets: ["table"] }, () => {
  connect("/api/live", { onPicture: drawPicture, onState: show, onLost: () => showNews(LOST) });
});
