// The Buttons page, on a player's phone: their own moves, and a hint that nobody else sees.
// With no name picked, it serves everyone.
import { celebrate } from "../announce/confetti.js";
import { gameOf, newsOf } from "../announce/news.js";
import { showTrouble } from "../core/alerts.js";
import { stayAwake } from "../core/awake.js";
import { command } from "../core/commands.js";
import { closeDialogs } from "../core/dialog.js";
import { button, buttonRow, byId, html, isHost, isolated, link } from "../core/dom.js";
import { _ } from "../core/i18n.js";
import { sign } from "../core/icons.js";
import { connect } from "../core/live.js";
import { renderer } from "../core/redraw.js";
import { LOST_MESSAGE } from "../core/requests.js";
import { GAMES, withGames } from "../games/games.js";
import { membersOf, seatBadge } from "../play/board.js";
import { playByCamera, playMove, receiveState, tap } from "../play/taps.js";
import { initReplayKeys } from "../replay/keys.js";
import { choiceButtons, settlesSlaps, whoWasFirst } from "../replay/replay.js";

const BUZZ_MS = 80;
const renderMe = renderer(byId("me"));
const renderNews = renderer(byId("news"));
const renderControls = renderer(byId("controls"));
const renderHint = renderer(byId("hint"));
let lastGame;

const sideOf = (game, name) => game.sides.find((side) => membersOf(game, side).includes(name));

const pickPlayer = (player) => command("/api/remote", { player });

function playerChoice({ players }) {
  const buttons = players.map((name) => button(isolated(name), () => pickPlayer(name), { class: "big" }));
  return !isHost && [html("h2", {}, _("Who are you?")), buttonRow(buttons)];
}

function myScore(game, me) {
  const index = Math.max(game.sides.indexOf(sideOf(game, me)), 0);
  const score = GAMES[game.game].scoreWords(game, game.scores[game.sides[index]]);
  return html(
    "div",
    { class: `mine seat-${index}` },
    seatBadge(index),
    html("div", {}, html("h2", {}, isolated(me)), html("p", {}, score)),
    game.turn.includes(me) && html("strong", { class: "flag" }, _("Your turn")),
    button(_("Not me"), () => pickPlayer(null)),
  );
}

function controls({ referee, source }, game, me) {
  const isDemo = source.kind === "demo";
  const buzzer =
    referee &&
    settlesSlaps(referee) &&
    button(_("Who was first?"), whoWasFirst, { id: "who", class: "primary buzzer" });
  if (!game) return [buzzer, link(_("Start a game"), "/play", !buzzer && "primary big")];
  if (game.outcome) return !isDemo && [button(_("Rematch"), () => tap("rematch"), { class: "primary big" }), buzzer];
  const { remote, panel, seat } = GAMES[game.game];
  const isMyTurn = !me || game.turn.includes(me);
  const playInDemo = (move) => {
    closeDialogs();
    playByCamera(game, move);
  };
  const play = isDemo ? playInDemo : playMove;
  const prompt = html("p", { class: "prompt" }, game.prompt);
  if (referee?.game && !source.problem) return [prompt, buzzer, remote?.(game, play, isMyTurn)];
  const side = me && sideOf(game, me);
  return [
    prompt,
    html("fieldset", { class: `stack ${game.game}`, disabled: remote && !isMyTurn }, panel(game, play)),
    side && html("div", { class: `stack own seat-${game.sides.indexOf(side)}` }, seat(game, side, play)),
  ];
}

function privateHint({ hint, hints, source }, me) {
  const aside = (words) => html("p", { class: "aside" }, words);
  if (!hints)
    return (
      me &&
      aside(
        _(
          "A grown-up can give this phone private hints: as a head start in a new game, or on the laptop under Set-up and Phones.",
        ),
      )
    );
  if (!hint)
    return aside(me ? _("Hints for you alone will show here.") : _("Say who you are, and you will get hints."));
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(BUZZ_MS);
  const face = (id) => html("img", { src: `/api/cards/${id}.jpg?of=${source.token}`, alt: _("The card to look for") });
  return html("div", { class: "secret" }, sign("hint"), html("p", {}, hint.words), hint.cards.map(face));
}

function show(state) {
  const game = gameOf(state);
  const me = game?.players.includes(state.player) ? state.player : null;
  const news = newsOf(state);
  const { headline, reason, question } = news.isPrompt ? { headline: _("Let's play!"), reason: game.title } : news;
  if (game?.outcome?.winners.includes(sideOf(game, me)) && lastGame?.id === game.id && !lastGame.outcome) celebrate();
  lastGame = game;
  receiveState(state);
  document.querySelector("main").dataset.revision = game?.revision ?? "";
  showTrouble(state.journal_problem);
  byId("news").hidden = Boolean(state.hint) && !question;
  byId("hint").classList.toggle("given", Boolean(state.hint));
  renderMe([game?.revision, me], () => game && (me ? myScore(game, me) : playerChoice(game)));
  renderNews([headline, reason, question?.id], () => [
    html("h2", {}, headline),
    html("p", {}, reason),
    question && choiceButtons(question),
  ]);
  renderControls([game?.revision, me, state.referee?.mode, state.source.problem], () => controls(state, game, me));
  renderHint([state.hint, state.hints, me], () => game && privateHint(state, me));
}

initReplayKeys();
stayAwake();
withGames({ scripts: ["game"] }, () => {
  connect("/api/live/remote", { onState: show, onLost: () => showTrouble(LOST_MESSAGE) });
});
