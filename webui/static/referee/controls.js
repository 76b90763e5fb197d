// The referee's words and buttons in each of its modes: free, settling slaps, seating, and following a game.
import { voiceMenu } from "../announce/announcer.js";
import { command } from "../core/commands.js";
import { button, buttonRow, byId, html, isHost, isolated, link, pageData, setText } from "../core/dom.js";
import { _ } from "../core/i18n.js";
import { renderer } from "../core/redraw.js";
import { GAMES } from "../games/games.js";
import { membersOf } from "../play/board.js";
import { rematchButton, undoButtons } from "../play/buttons.js";
import { playByCamera, receiveState } from "../play/taps.js";
import { settlesSlaps } from "../replay/replay.js";
import { hintsMenu } from "./hints.js";
import { withNamedControls } from "./named-cards.js";
import { sendSeats } from "./seats.js";

const render = renderer(byId("mode"));

const changeSettings = (fields) => command("/api/referee/settings", fields);

const justSlapsButton = () => button(_("Just settle slaps"), () => changeSettings({ just_slaps: true }));

function freeControls({ game }) {
  const isPlaying = game && !game.outcome;
  return buttonRow(justSlapsButton(), !isPlaying && link(_("Start a game"), "/play"));
}

function slapControls({ referee }) {
  return [
    !referee.ruling && [
      html("h2", {}, _("Slap away!")),
      html("p", {}, _("No names, scores or hints. I only say who was first.")),
    ],
    buttonRow(button(_("Stop settling slaps"), () => changeSettings({ just_slaps: false }))),
  ];
}

function seatingControls({ referee }) {
  const { seats, calling, game } = referee;
  if (calling) {
    return [
      html("h2", {}, _("{name}, put both hands on the middle of the table!", { name: isolated(calling) })),
      buttonRow(button(_("Stop calling"), () => sendSeats(seats, false))),
    ];
  }
  const callPlayers = button(_("Reach in when called"), () => command("/api/referee/seats/call"));
  return [
    html("h2", {}, _("Who sits where?")),
    GAMES[game.game].seatingHelp?.(referee),
    buttonRow(button(_("Start refereeing"), () => sendSeats(seats, true), { class: "primary" })),
    buttonRow(callPlayers, settlesSlaps(referee) && justSlapsButton()),
  ];
}

function scores(referee) {
  const { game, seats } = referee;
  const score = (side) => {
    const colour = seats.find(({ name }) => membersOf(game, side).includes(name))?.colour ?? "#fff";
    const hasTurn = !settlesSlaps(referee) && game.turn.includes(side);
    return html(
      "li",
      { "--seat": colour, "aria-current": hasTurn },
      isolated(side),
      html("strong", {}, game.scores[side]),
    );
  };
  return html("ul", { class: "scores", "aria-label": _("Scores") }, game.sides.map(score));
}

function otherDemos(game) {
  const others = Object.entries(pageData("demos")).filter(([name]) => name !== game.game);
  return buttonRow(
    others.map(([name, title]) =>
      button(_("Watch {title}", { title }), () => command(`/api/source/demo?game=${name}`)),
    ),
  );
}

function gameControls({ referee, source, game: onTable }) {
  const { game, seats } = referee;
  const isOwn = game.id === onTable?.id;
  const controls = GAMES[game.game].tableControls(referee, { isOwn, play: (move) => playByCamera(game, move) });
  const reseat = seats.length > 0 && button(_("Seats"), () => sendSeats(seats, false));
  const hints =
    settlesSlaps(referee) &&
    hintsMenu(_("Hints"), referee.hints_after_s, (hints_after_s) => changeSettings({ hints_after_s }));
  return [
    game.outcome && html("h2", { class: "winner" }, game.outcome.headline),
    scores(referee),
    html("p", { id: "prompt" }),
    game.notes.map((note) => html("p", { class: "aside" }, note)),
    game.outcome && isOwn && buttonRow(rematchButton(game, "primary")),
    referee.names ? withNamedControls(referee, controls) : controls,
    isOwn && buttonRow(undoButtons(game)),
    buttonRow(hints, reseat, voiceMenu(game.game)),
    source.kind === "demo" && isHost && otherDemos(game),
  ];
}

/** Returns all that the controls depend on. They are drawn again only when it changes, so that a tap is not lost. */
function keyOf({ referee, withheld, source }) {
  const { mode, game, seats, calling, hints_after_s, ruling, names } = referee;
  return [
    [mode, seats, calling, hints_after_s, mode === "slaps" && !ruling, withheld, source.kind],
    game && [game.id, game.scores, game.outcome, game.notes, game.can_undo, game.can_redo],
    game && GAMES[game.game].tableKey?.(referee),
    names && [game.revision, names.note, names.taught],
  ];
}

export function showControls(state) {
  const { referee } = state;
  const { mode, game } = referee;
  const controls = { free: freeControls, slaps: slapControls, seating: seatingControls, game: gameControls }[mode];
  receiveState(state);
  render(keyOf(state), () => controls(state));
  if (mode === "game")
    setText(byId("prompt"), game.outcome?.reason ?? GAMES[game.game].tablePrompt?.(referee) ?? game.prompt);
}
