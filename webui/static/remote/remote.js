// A player's phone: their own buttons, and a hint that nobody else sees. With no name picked, it serves everyone.
import { celebrate } from "../announce/confetti.js";
import { gameOf, newsOf } from "../announce/news.js";
import { stayAwake } from "../core/awake.js";
import { closeDialogs } from "../core/dialog.js";
import { button, byId, counted, html, isHost, link, redrawn, showTrouble, sign } from "../core/dom.js";
import { connect } from "../core/live.js";
import { membersOf, seatBadge } from "../play/board.js";
import { GAMES } from "../games/games.js";
import { heard, tap } from "../play/taps.js";
import { choiceButtons, offerKeys, whoWasFirst } from "../replay/replay.js";
import { lostWords, post } from "../core/requests.js";

const [showMe, showNews, showControls, showHint] = ["me", "news", "controls", "hint"].map((id) => redrawn(byId(id)));
let last;

const sideOf = (game, name) => game.sides.find((side) => membersOf(game, side).includes(name));

function standing(game, me) {
  const pick = (player) => post("/api/remote", { player });
  if (!me) return !isHost && [html("h2", {}, "Who are you?"), html("div", { class: "answers" }, game.players.map((name) => button(html("bdi", {}, name), () => pick(name), { class: "big" })))];
  const side = sideOf(game, me);
  const index = Math.max(game.sides.indexOf(side), 0);
  const points = counted(game.scores[side ?? game.sides[0]], game.scored_in);
  return html(
    "div",
    { class: `mine seat-${index}` },
    seatBadge(index),
    html("div", {}, html("h2", {}, html("bdi", {}, me)), html("p", {}, points)),
    game.turn.includes(me) && html("strong", { class: "flag" }, "Your turn"),
    button("Not me", () => pick(null)),
  );
}

function controls({ referee, source }, game, me) {
  const who = referee && !referee.panel && !referee.names && button("Who was first?", whoWasFirst, { id: "who", class: "primary buzzer" });
  if (!game) return [who, link("Start a game", "/play", who ? "" : "primary big")];
  if (game.outcome) return source.kind !== "demo" && [button("Rematch", () => tap("rematch"), { class: "primary big" }), who];
  const { remote, panel, seat } = GAMES[game.game];
  const mine = !me || game.turn.includes(me);
  const play = (move) => {
    closeDialogs();
    if (source.kind === "demo") post("/api/referee/move", { move, seen: game.revision });
    else tap("move", { move });
  };
  const prompt = html("p", { class: "prompt" }, game.prompt);
  if (referee?.game && !source.problem) return [prompt, who, remote?.(game, play, mine)];
  const side = me && sideOf(game, me);
  const own = side && html("div", { class: `stack own seat-${game.sides.indexOf(side)}` }, seat(game, side, play));
  return [prompt, html("fieldset", { class: `stack ${game.game}`, disabled: remote && !mine ? "" : null }, panel(game, play)), own];
}

function hint({ hint: given, hints, source }, me) {
  if (!hints) return me && html("p", { class: "aside" }, "A grown-up can give this phone private hints: as a head start in a new game, or on the laptop under Set-up and Phones.");
  if (!given) return html("p", { class: "aside" }, me ? "Hints for you alone will show here." : "Say who you are, and you will get hints.");
  navigator.userActivation?.hasBeenActive && navigator.vibrate?.(80);
  const face = (id) => html("img", { src: `/api/cards/${id}.jpg?of=${source.token}`, alt: "The card to look for" });
  return html("div", { class: "secret" }, sign("hint"), html("p", {}, given.words), given.cards.map(face));
}

function show(state) {
  const game = gameOf(state);
  const me = game?.players.includes(state.player) ? state.player : null;
  const news = newsOf(state);
  const { headline, reason, question } = news.headline === game?.prompt ? { headline: "Let's play!", reason: game.title } : news;
  if (game?.outcome?.winners.includes(sideOf(game, me)) && last?.id === game.id && !last.outcome) celebrate();
  last = game;
  heard(state);
  document.querySelector("main").dataset.revision = game?.revision ?? "";
  showTrouble(state.journal_problem);
  showMe([game?.revision, me], () => game && standing(game, me));
  byId("news").hidden = Boolean(state.hint) && !question;
  byId("hint").classList.toggle("given", Boolean(state.hint));
  showNews([headline, reason, question?.id], () => [html("h2", {}, headline), html("p", {}, reason), question && choiceButtons(question)]);
  showControls([game?.revision, me, state.referee?.mode, state.source.problem], () => controls(state, game, me));
  showHint([state.hint, state.hints, me], () => game && hint(state, me));
}

offerKeys("input, select");
stayAwake();
connect("/api/live/remote", { onState: show, onLost: () => showTrouble(lostWords.join(". ")) });
