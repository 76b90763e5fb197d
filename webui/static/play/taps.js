// Sends taps. Each says which screen it is from and what that screen showed, so that two screens make one move.
import { post } from "../core/requests.js";

const screen = Math.random().toString(36).slice(2);
let seen = "";
let waiting = false;
let listener = () => {};

export function follow(onState) {
  listener = onState;
}

/** A state from the socket, or from a tap's answer if that comes first. */
export function heard(state) {
  seen = state.game?.revision ?? "";
  listener(state);
}

/** The game, if it was taken and there is one. A tap made before the last one is answered is a bounce, and is ignored. */
export async function tap(action, fields) {
  if (waiting) return false;
  waiting = true;
  const before = seen;
  const answer = await post(`/api/game/${action}`, { ...fields, screen, seen });
  waiting = false;
  if ("game" in answer && seen === before) heard(answer);
  return !answer.error && answer.game;
}
