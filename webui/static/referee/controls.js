// The referee's words and buttons while it settles slaps, seats the players, or follows a game.
import { command } from "../core/commands.js";
import { byId, html, showText } from "../core/dom.js";
import { renderer } from "../core/redraw.js";
import { GAMES } from "../games/games.js";
import { playAgainButtons } from "../play/buttons.js";
import { playerBadge } from "../play/roster.js";
import { playByCamera, receiveState } from "../play/taps.js";
import { withNamedControls } from "./named-cards.js";
import { seatingButtons, seatingWords } from "./seating.js";
import { slapControls } from "./tally.js";

const render = renderer(byId("mode"));

export const changeSettings = (fields) => command("/api/referee/settings", fields);

function seatingControls({ referee }) {
  const { calling, starting, game } = referee;
  const { headline, reason } = seatingWords(referee);
  const help = !calling && !starting && GAMES[game.game].seatingHelp?.(referee);
  return [
    html(
      "section",
      { class: "callout spotlight", role: "status" },
      calling && playerBadge(calling, game.players.indexOf(calling)),
      html("h2", {}, headline),
      html("p", {}, reason),
    ),
    seatingButtons(referee),
    help,
  ];
}

function result(game, isOwn) {
  const { winners, headline, reason } = game.outcome;
  const badges = winners.map((name) => playerBadge(name, Math.max(game.players.indexOf(name), 0)));
  return html(
    "section",
    { class: "callout spotlight winner" },
    html("div", { class: "row" }, badges),
    html("h2", {}, headline),
    html("p", {}, reason),
    isOwn && playAgainButtons(game),
  );
}

function gameControls({ referee, game: onTable }) {
  const { game } = referee;
  const isOwn = game.id === onTable?.id;
  const controls = GAMES[game.game].tableControls(referee, { isOwn, play: (move) => playByCamera(game, move) });
  return [
    game.outcome && result(game, isOwn),
    game.notes.map((note) => html("p", { class: "aside" }, note)),
    referee.names ? withNamedControls(referee, controls) : controls,
  ];
}

/** Returns all that the controls depend on. They are drawn again only when it changes, so that a tap is not lost. */
function keyOf({ referee }) {
  const { mode, game, seats, calling, starting, ruling, names, races } = referee;
  return [
    [mode, seats, calling, starting, races && [ruling?.id, ruling?.verdict, Boolean(races.mark)]],
    game && [game.id, game.outcome, game.notes, GAMES[game.game].tableKey?.(referee)],
    names && [game.revision, names.note, names.taught],
  ];
}

export function showControls(state) {
  const { referee } = state;
  const { mode, game } = referee;
  const controls = { slaps: slapControls, seating: seatingControls, game: gameControls }[mode];
  receiveState(state);
  render(keyOf(state), () => controls?.(state));
  showText(byId("prompt"), mode === "game" ? (GAMES[game.game].tablePrompt?.(referee) ?? game.prompt) : null);
}
