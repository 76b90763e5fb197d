// The Buttons page, on a player's phone: their own moves, and a hint that nobody else sees.
// With no name picked, it serves everyone.
import { celebrate } from "../announce/confetti.js";
import { gameOf, newsOf } from "../announce/news.js";
import { showTrouble } from "../core/alerts.js";
import { stayAwake } from "../core/awake.js";
import { command } from "../core/commands.js";
import { closeDialogs } from "../core/dialog.js";
import { button, buttonRow, byId, html, isHost, isolated, link } from "../core/dom.js";
import { _, shownName } from "../core/i18n.js";
import { sign } from "../core/icons.js";
import { connect } from "../core/live.js";
import { renderer } from "../core/redraw.js";
import { LOST_MESSAGE } from "../core/requests.js";
import { GAMES, withGames } from "../games/games.js";
import { membersOf } from "../play/board.js";
import { playAgainButtons, undoAndStopButtons } from "../play/buttons.js";
import { showClock } from "../play/clock.js";
import { playerBadge } from "../play/roster.js";
import { playByCamera, playMove, receiveState } from "../play/taps.js";
import { seatingButtons } from "../referee/seating.js";
import { initReplayKeys } from "../replay/keys.js";
import { choiceButtons, settlesSlaps, whoWasFirst } from "../replay/replay.js";

const BUZZ_MS = 80;
const renderMe = renderer(byId("me"));
const renderNews = renderer(byId("news"));
const renderOwnView = renderer(byId("own-view"));
const renderControls = renderer(byId("controls"));
const renderUndo = renderer(byId("undo"));
const renderHint = renderer(byId("hint"));
let lastGame;

/** Where all play together, the one side is everyone's. */
const sideOf = (game, name) =>
  name && game.sides.find((side) => game.sides.length === 1 || membersOf(game, side).includes(name));

const pickPlayer = (player) => command("/api/remote", { player });

function playerChoice({ players }) {
  const buttons = players.map((name, index) =>
    button([playerBadge(name, index), isolated(name)], () => pickPlayer(name), { class: "big" }),
  );
  return !isHost && [html("h2", {}, _("Who are you?")), buttonRow(buttons)];
}

function myScore(game, me) {
  const index = game.sides.indexOf(sideOf(game, me));
  const score = GAMES[game.game].scoreWords(game, game.scores[game.sides[index]]);
  return html(
    "div",
    { class: `mine seat-${index}` },
    playerBadge(me, index),
    html("div", {}, html("h2", {}, isolated(me)), html("p", {}, score)),
    game.turn.includes(me) && html("strong", { class: "flag" }, _("Your turn")),
    button(_("Not me"), () => pickPlayer(null)),
  );
}

/** Returns the game's taps, with the buttons of one's own side, or with no name picked those of every side. */
function taps(game, me) {
  const { remote, panel, seat, scoreWords } = GAMES[game.game];
  const isWaiting = Boolean(remote && me) && !game.turn.includes(me);
  const sideTaps = (side) => {
    const index = game.sides.indexOf(side);
    const score = html("small", {}, scoreWords(game, game.scores[side]));
    const heading = !me && html("h3", { class: "row" }, playerBadge(side, index), isolated(side), score);
    const attributes = { class: `seat-${index}`, "aria-label": shownName(side) };
    return html("section", attributes, heading, seat(game, side, playMove));
  };
  return [
    html("fieldset", { class: `stack ${game.game}`, disabled: isWaiting }, panel(game, playMove)),
    html("div", { class: "own" }, (me ? [sideOf(game, me)] : game.sides).map(sideTaps)),
  ];
}

/** They are folded away, since a tap for what the camera books too would count twice. */
function foldedTaps(game, me) {
  const open = Boolean(byId("controls").querySelector("details")?.open);
  const summary = html("summary", {}, _("Tap what the camera missed"));
  return html("details", { open }, summary, html("div", { class: "stack" }, taps(game, me)));
}

function controls({ referee, source }, game, me) {
  const isDemo = source.kind === "demo" && Boolean(referee?.game);
  const isFilming = Boolean(referee) && !source.problem;
  const buzzer =
    isFilming &&
    settlesSlaps(referee) &&
    button(_("Who was first?"), whoWasFirst, { id: "who", class: "primary buzzer" });
  if (!game) return [buzzer, link(_("Start a game"), "/play", !buzzer && "primary big")];
  if (game.outcome) return !isDemo && [playAgainButtons(game), buzzer];
  if (!isDemo && isFilming && referee.mode === "seating") return [seatingButtons(referee), foldedTaps(game, me)];
  const prompt = html("p", { class: "prompt" }, game.prompt);
  if (!isDemo && !(isFilming && referee.mode === "game")) return [prompt, taps(game, me), buzzer];
  const playInDemo = (move) => {
    closeDialogs();
    playByCamera(game, move);
  };
  const own = GAMES[game.game].remote?.(game, isDemo ? playInDemo : playMove, !me || game.turn.includes(me));
  const start = !isDemo && GAMES[game.game].startButton?.(game, playMove);
  const naming = referee.names?.unknown.length > 0 && link(_("Tell me what this card is"), "/", "primary big");
  return [prompt, naming, start || buzzer, own, !isDemo && foldedTaps(game, me)];
}

function privateHint({ hint, hints, source }, me) {
  const aside = (words) => html("p", { class: "aside" }, words);
  if (!hints) return null;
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
  const hasWon = game?.outcome?.winners.some((winner) => winner === me || winner === sideOf(game, me));
  if (hasWon && lastGame?.id === game.id && !lastGame.outcome) celebrate();
  lastGame = game;
  receiveState(state);
  document.querySelector("main").dataset.revision = game?.revision ?? "";
  showTrouble(state.journal_problem);
  showClock(game);
  byId("news").hidden = Boolean(state.hint) && !question;
  byId("hint").classList.toggle("given", Boolean(state.hint));
  renderMe([game?.revision, me], () => game && (me ? myScore(game, me) : playerChoice(game)));
  renderNews([headline, reason, question?.id], () => [
    html("h2", {}, headline),
    html("p", {}, reason),
    question && choiceButtons(question),
  ]);
  const { mode, seats, calling, starting, names } = state.referee ?? {};
  const camera = [mode, mode === "seating" && seats, calling, starting, names?.unknown, state.source.problem];
  renderControls([game?.revision, game?.picks, me, camera], () => controls(state, game, me));
  const ownView = game && GAMES[game.game].ownView?.(state, me);
  renderOwnView(ownView?.id, () => ownView);
  const isOwn = Boolean(game) && game.id === state.game?.id;
  renderUndo([isOwn, game?.can_undo, game?.can_redo, game?.outcome], () => isOwn && undoAndStopButtons(game));
  renderHint([state.hint, state.hints, me], () => game && privateHint(state, me));
}

initReplayKeys();
stayAwake();
withGames({ scripts: ["game"] }, () => {
  connect("/api/live/remote", { onState: show, onLost: () => showTrouble(LOST_MESSAGE) });
});
