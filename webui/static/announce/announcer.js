// Says and sounds what has just happened, since the players watch the cards, and some cannot read.
import { html } from "../core/dom.js";
import { _, sentences } from "../core/i18n.js";
import { sleep } from "../core/time.js";
import { GAMES } from "../games/games.js";
import { seatingWords } from "../referee/seating.js";
import { celebrate } from "./confetti.js";
import { gameOf } from "./news.js";
import { canPlaySound, playSound } from "./sounds.js";
import { say, stopSpeaking } from "./voice.js";

const AWAY_MS = 5000; // after a longer gap, what has changed is old news
const CLAIM_MS = 2000; // long enough for another window to have had the same state
const SILENT = { id: "Do not speak", label: _("Do not speak"), speech: () => null };
let last = null;

const voicesOf = (name) => [...GAMES[name].voices, SILENT];
const chosenVoice = (name) =>
  voicesOf(name).find(({ id }) => id === localStorage.getItem(`voice ${name}`)) ?? voicesOf(name)[0];

export function voiceMenu(name) {
  const onchange = ({ target }) => localStorage.setItem(`voice ${name}`, target.value);
  const option = (voice) => html("option", { value: voice.id, selected: voice === chosenVoice(name) }, voice.label);
  return html("select", { "aria-label": _("Speaking"), onchange }, voicesOf(name).map(option));
}

/** Of two windows of one browser, such as the laptop's and its TV's, only the first to claim `key` is heard. */
function announceOnce(key, sound, words) {
  const perform = () => {
    if (sound) playSound(sound);
    if (words) say(words);
  };
  if (!(navigator.locks && canPlaySound())) return perform();
  navigator.locks.request(key, { ifAvailable: true }, async (lock) => {
    if (!lock) return;
    perform();
    await sleep(CLAIM_MS);
  });
}

function soundFor(game, scoresBefore) {
  const changes = game.sides.map((side) => game.scores[side] - scoresBefore[side]);
  if (game.outcome?.winners.length) return "win";
  if (changes.some((change) => change > 0)) return "point";
  return changes.some((change) => change < 0) && "oops";
}

function announceMoves(game, before) {
  const moves = game.recent.filter(({ number }) => number > before.number);
  if (!moves.length) return before.revision !== game.revision && stopSpeaking(); // an undo
  const voice = chosenVoice(game.game);
  const words = moves.map((played) => voice.speech(played, game)).find(Boolean);
  if (game.outcome?.winners.length) celebrate();
  announceOnce(
    game.revision,
    soundFor(game, before.scores),
    voice !== SILENT && sentences(words, game.outcome?.headline),
  );
}

/** Returns what the camera says that is no move: a call to be seated, a question, a ruling with no game, or a notice. */
function remarksOf(referee) {
  const { mode, ruling, questions, calling, starting, notice } = referee;
  if (calling || starting) return [{ key: `call ${calling}`, sound: "ask", words: seatingWords(referee).headline }];
  const rulings = { slaps: ruling ? [ruling] : [], game: questions }[mode] ?? [];
  const remarks = rulings.map(({ id, headline, waiting, verdict }) => ({
    key: id,
    sound: waiting || verdict !== "won" ? "ask" : "point",
    words: headline,
  }));
  return notice ? [...remarks, { key: notice, sound: "ask", words: notice }] : remarks;
}

export function announce(state) {
  const game = gameOf(state);
  const before = last;
  const isSameGame = game && before?.id === game.id;
  const remarks = state.referee ? remarksOf(state.referee) : [];
  const number = Math.max(...(game?.recent.map((move) => move.number) ?? []), isSameGame ? before.number : 0);
  last = { id: game?.id, revision: game?.revision, scores: game?.scores, number, timeMs: Date.now(), remarks };
  const isOldNews = !before || last.timeMs - before.timeMs > AWAY_MS;
  if (isOldNews && !state.referee?.calling) return; // the first player is called as this page opens
  if (isSameGame && !isOldNews) announceMoves(game, before);
  const fresh = remarks.find(({ key }) => !before?.remarks.some((old) => old.key === key));
  if (fresh) announceOnce(fresh.key, fresh.sound, (!game || chosenVoice(game.game) !== SILENT) && fresh.words);
}
