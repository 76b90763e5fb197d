// The scorekeeper's commands. Each says which screen it is from and what that screen showed, so that two screens
// that tap at once make one move.
import { command } from "../core/commands.js";
import { closeDialogs } from "../core/dialog.js";

const screen = Math.random().toString(36).slice(2);
let seen = "";
let unanswered = 0;
let listener = () => {};

export function onGameState(show) {
  listener = show;
}

/** Takes a state from the socket, or from a tap's answer if that comes first. */
export function receiveState(state) {
  seen = state.game?.revision ?? "";
  listener(state);
}

/**
 * Sends a command, and returns the game if it was taken and there is one. Besides `command`'s options, `anyOrder` says
 * that it holds whatever other screens have just tapped.
 */
export async function tap(action, fields, options = {}) {
  const before = seen;
  // While a tap of its own is on its way, this screen knows that it shows an old game.
  const body = { ...fields, screen, seen: options.anyOrder || unanswered > 0 ? undefined : seen };
  unanswered++;
  const answer = await command(`/api/game/${action}`, body, options);
  unanswered--;
  if ("game" in answer && seen === before) receiveState(answer);
  return !answer.error && answer.game;
}

export function playMove(move, options) {
  closeDialogs();
  tap("move", { move }, options);
}

/** Plays a move in the game that the camera follows, which may be the demo's. */
export const playByCamera = (game, move) => command("/api/referee/move", { move, seen: game.revision });
