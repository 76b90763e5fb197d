// Says and sounds what has just happened, since the players watch the cards, and some cannot read.
import { html } from "../core/dom.js";
import { GAMES } from "../games/games.js";
import { celebrate } from "./confetti.js";
import { gameOf } from "./news.js";
import { isAwake, sound } from "./sounds.js";
import { hush, say } from "./voice.js";

const AWAY_MS = 5000; // after a longer gap, what has changed is old news
const SILENT = ["Do not speak", () => null];
let last = null;

const choicesFor = (game) => [...GAMES[game].voices, SILENT];
const chosen = (game) => choicesFor(game).find(([label]) => label === localStorage.getItem(`voice ${game}`)) ?? choicesFor(game)[0];

export function voiceMenu(game) {
  const onchange = ({ target }) => localStorage.setItem(`voice ${game}`, target.value);
  return html("select", { "aria-label": "Speaking", onchange }, choicesFor(game).map((each) => html("option", { selected: each === chosen(game) && "" }, each[0])));
}

/** Of two windows of one browser, such as the laptop's and its TV's, only one is heard. */
function tell(key, noise, words) {
  const perform = () => {
    if (noise) sound(noise);
    if (words) say(words);
  };
  if (!(navigator.locks && isAwake())) return perform();
  navigator.locks.request(key, { ifAvailable: true }, (lock) => lock && new Promise((release) => setTimeout(release, 2000, perform())));
}

function tellMoves(game, before) {
  const moves = game.recent.filter(({ number }) => number > before.number);
  if (!moves.length) return before.revision !== game.revision && hush(); // an undo
  const voice = chosen(game.game);
  const words = moves.map(({ ruling, move }) => voice[1]({ ...ruling, kind: move.kind }, game.outcome)).find(Boolean);
  const changes = game.sides.map((side) => game.scores[side] - before.scores[side]);
  const noise = changes.some((by) => by > 0) ? "point" : changes.some((by) => by < 0) ? "oops" : null;
  if (game.outcome) celebrate();
  tell(game.revision, game.outcome ? "win" : noise, voice !== SILENT && [words, game.outcome?.headline].filter(Boolean).join(" "));
}

/** What the camera says that is no move: a question, a ruling with no game, that it has moved, or whom it calls to be seated. */
function remarks({ mode, ruling, questions, calling, notice }) {
  const cases = mode === "slaps" ? [ruling] : mode === "game" ? questions : [];
  const all = cases.filter(Boolean).map(({ id, headline, waiting, verdict }) => [id, waiting || verdict !== "won" ? "ask" : "point", headline]);
  if (notice) all.push([notice, "ask", notice]);
  return calling ? [[`call ${calling}`, null, `${calling}, put both hands on the middle of the table!`]] : all;
}

export function announce(state) {
  const [game, before, now] = [gameOf(state), last, Date.now()];
  const same = game && before?.id === game.id;
  const made = state.referee ? remarks(state.referee) : [];
  const number = Math.max(...(game?.recent.map((move) => move.number) ?? []), same ? before.number : 0);
  last = { id: game?.id, revision: game?.revision, scores: game?.scores, number, time: now, remarks: made.map(([key]) => key) };
  if (!before || now - before.time > AWAY_MS) return;
  if (same) tellMoves(game, before);
  const [key, noise, words] = made.find(([each]) => !before.remarks.includes(each)) ?? [];
  if (key) tell(key, noise, (!game || chosen(game.game) !== SILENT) && words);
}
