// The table screen, for a TV or the far end of the table: the picture, the score and the last ruling.
import { announce } from "../announce/announcer.js";
import { gameOf, newsOf } from "../announce/news.js";
import { stayAwake } from "../core/awake.js";
import { byId, html, redrawn, setText } from "../core/dom.js";
import { connect } from "../core/live.js";
import { drawOverlay } from "../dashboard/overlay.js";
import { drawPicture } from "../core/picture.js";
import { membersOf, seatBadge } from "../play/board.js";
import { showClock } from "../play/clock.js";
import { showSeats } from "../referee/seats.js";
import { choiceButtons, followAsking, offerKeys } from "../replay/replay.js";
import { lostWords } from "../core/requests.js";
import { showRow } from "../games/illusion/row.js";

const REPLAY_MS = 15000;
const [showScores, showNews] = [redrawn(byId("scores")), redrawn(byId("news"))];
let outlined = "";

/** Tells each box's styles its size. */
const measurer = new ResizeObserver((entries) => {
  for (const { target, contentRect } of entries) {
    target.style.setProperty("--w", `${contentRect.width / 100}px`);
    target.style.setProperty("--h", `${contentRect.height / 100}px`);
  }
});

function measured(scores) {
  measurer.disconnect();
  for (const box of [byId("stage"), ...scores]) measurer.observe(box);
  return scores;
}

function score(game, side, index) {
  const won = game.outcome?.winners.includes(side);
  const turn = game.turn.some((name) => membersOf(game, side).includes(name));
  const name = html("bdi", {}, side);
  name.style.setProperty("--letters", side.length);
  return html(
    "li",
    { class: `seat-${index} ${won || turn ? "lit" : ""}` },
    seatBadge(index),
    html("span", { class: "who" }, name, (won || turn) && html("small", {}, won ? "Winner!" : "Your turn")),
    html("strong", {}, game.scores[side]),
  );
}

function tell({ headline, reason, question, won }, aside) {
  byId("news").className = question ? "waiting" : won ? "won" : "";
  showNews([headline, reason, question?.id, aside], () => [html("h2", {}, headline), html("p", {}, [reason, aside].filter(Boolean).join(" · ")), question && choiceButtons(question)]);
}

function show(state) {
  const [game, { status, problem }] = [gameOf(state), state.source];
  const seen = state.width > 0 && !problem;
  byId("stage").hidden = !seen;
  byId("standing").hidden = !game;
  document.querySelector("main").classList.toggle("single", !(seen && game));
  setText(byId("game-title"), game?.title ?? "Game night");
  showScores([game?.revision], () => measured(game?.sides.map((side, index) => score(game, side, index)) ?? []));
  byId("scores").dataset.sides = game?.sides.length ?? 0;
  tell(newsOf(state), status === "off" ? "The camera is off." : state.width > 0 && problem);
  const table = JSON.stringify([state.source.token, state.cards, state.groups, state.maybe, state.referee?.mode]);
  if (table !== outlined) drawOverlay(state);
  outlined = table;
  showSeats(state);
  showRow(state);
  showClock(game);
  followAsking(state.referee, REPLAY_MS);
  announce(state);
}

byId("full").hidden = !document.fullscreenEnabled;
byId("full").addEventListener("click", () => (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen()));
offerKeys("input, select");
stayAwake();
connect("/api/live", { onPicture: drawPicture, onState: show, onLost: () => tell({ headline: lostWords[0], reason: lostWords[1] }) });
