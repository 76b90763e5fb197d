// One round of a drill. The server asks, judges and keeps the time, and this shows and says what it answers.
import { celebrate } from "../announce/confetti.js";
import { playSound } from "../announce/sounds.js";
import { isSpeaking } from "../announce/voice.js";
import { command } from "../core/commands.js";
import { byId, fill, isHost, setText } from "../core/dom.js";
import { sentences } from "../core/i18n.js";
import { changeDetector, renderer } from "../core/redraw.js";
import { load } from "../core/requests.js";
import { sleep } from "../core/time.js";
import { GAMES } from "../games/games.js";
import { avatar } from "./avatar.js";
import { withColourHelp } from "./colour-help.js";
import { cueSign } from "./cues.js";
import { hasHands, promptFor } from "./prompts.js";
import { isPairHunt, showQuestion } from "./question.js";
import { hush, showTranscript, speak } from "./speech.js";
import { followTable, lightCards } from "./table.js";
import { finale, tally } from "./tally.js";

const POLL_MS = 200;
// How long an answer stays: a right one, a right one against the clock or the robot, and a miss.
const RIGHT_MS = 1100;
const HURRIED_MS = 450;
const MISS_MS = 5000;
const MOST_SPEECH_POLLS = 40; // a voice may never report its end
const WAYS_ON = '#next, .onward, .option:not([aria-disabled]), #lit [role="button"]';
const renderTally = renderer(byId("tally"));
const renderCue = renderer(byId("cue"));
const renderLesson = renderer(byId("lesson"));

const isHurried = ({ seconds_left, rival_s }) => seconds_left !== null || Boolean(rival_s);

const hasLesson = ({ phase, question }) => phase === "told" && !question.too_slow && Boolean(question.lesson);

/** Moves the keyboard to the way on, if what it was on has gone. Only a keyboard's user is scrolled there. */
function keepFocus() {
  const isShown = (element) => element.getClientRects().length > 0;
  if (document.activeElement !== document.body && isShown(document.activeElement)) return;
  const target = [...byId("round").querySelectorAll(WAYS_ON)].find(isShown);
  target?.focus({ preventScroll: true });
  if (byId("round").matches(".by-keys")) target?.scrollIntoView({ block: "nearest" });
}

function drawRound(round, child, pick) {
  const { id, game, place, phase, question, results } = round;
  const { before, words, cue } = promptFor(round, child);
  const isOver = phase === "over";
  const isTeaching = hasLesson(round);
  const isCovered = isOver || isTeaching;
  renderTally([id, results, Math.ceil(round.seconds_left)], () => tally(round));
  renderCue([id, cue], () => cue && cueSign(GAMES[game].cuePicture(cue)));
  setText(byId("words"), sentences(before, words));
  byId("me").classList.toggle("cheering", phase === "told" && results.at(-1));
  renderLesson([id, isOver, isTeaching && question.number], () =>
    isOver ? finale(round, child) : isTeaching && GAMES[game].lesson(question),
  );
  byId("lesson").hidden = !isCovered;
  byId("view").hidden = isCovered || place !== "table";
  byId("options").hidden = isCovered || place === "table";
  byId("hint").setAttribute("aria-disabled", phase !== "asking" || !question.hints_left);
  byId("next").hidden = !isTeaching;
  byId("sources").hidden = !isHost || isCovered || place !== "table" || !(round.still || round.blind);
  showQuestion(round, isCovered, pick);
  lightCards(round, pick);
  keepFocus();
}

/** A round on this page, from its first state until `signal` is aborted. */
class RoundView {
  #state;
  #child;
  #signal;
  #isNewPrompt = changeDetector();
  #isNewPhase = changeDetector();
  /** Commands are numbered, so that no answer is shown over a later one's. */
  #lastSent = 0;
  #lastShown = 0;

  constructor(state, child, signal) {
    this.#state = state;
    this.#child = child;
    this.#signal = signal;
  }

  /** Takes the taps, and polls for as long as the round can move on without one. */
  async run() {
    const signal = this.#signal;
    for (const action of ["hint", "next"]) byId(action).addEventListener("click", () => this.#send(action), { signal });
    byId("repeat").addEventListener("click", () => speak(byId("words").textContent), { signal });
    byId("transcript").addEventListener("click", showTranscript, { signal });
    this.#show(this.#state);
    while (this.#state.phase !== "over" && (this.#state.place === "table" || isHurried(this.#state))) {
      await sleep(POLL_MS);
      if (signal.aborted) return;
      const sentBefore = this.#lastSent;
      const answer = await load(`/api/rounds/${this.#state.id}`);
      if (sentBefore === this.#lastSent) this.#show(answer);
    }
  }

  async #send(action, option) {
    const { id, question } = this.#state;
    const number = ++this.#lastSent;
    const answer = await command(`/api/rounds/${id}/${action}`, { question: question?.number ?? 0, option });
    if (answer.ignored || number < this.#lastShown) return;
    this.#lastShown = number;
    this.#show(answer);
  }

  #show(answer) {
    if (this.#signal.aborted) return;
    if (answer.status === 404) return location.replace(`#${this.#child.id}`);
    if (answer.error) return;
    this.#state = this.#child.colour_blind ? withColourHelp(answer) : answer;
    drawRound(this.#state, this.#child, (option) => this.#send("pick", option));
    this.#sayPrompt();
    if (this.#isNewPhase([answer.phase, answer.results.length])) this.#enterPhase();
  }

  /** A hunt for pairs asks the same each time, so it is said only once. */
  #sayPrompt() {
    const { phase, question, results } = this.#state;
    const { words, cue } = promptFor(this.#state, this.#child);
    const isRepeat = cue && isPairHunt(question) && results.length > 0 && !question.help;
    if (this.#isNewPrompt([phase, results.length, words, cue && question.number]) && !isRepeat) speak(words);
  }

  #enterPhase() {
    const { phase, results } = this.#state;
    if (phase === "told") {
      playSound(results.at(-1) ? "point" : "ask");
      this.#moveOn();
    } else if (phase === "over") {
      playSound("win");
      if (results.includes(true)) celebrate();
    }
  }

  /** Goes to the next question after a pause. A miss waits for a tap, unless the child's hands are on the table. */
  async #moveOn() {
    const { right, given_away, number } = this.#state.question;
    if (hasLesson(this.#state) && !hasHands(this.#state)) return;
    const isCheer = right && !given_away;
    if (isCheer) await sleep(isHurried(this.#state) ? HURRIED_MS : RIGHT_MS);
    else await sleep(hasLesson(this.#state) ? MISS_MS : MISS_MS / 2);
    for (let polls = 0; !isCheer && isSpeaking() && polls < MOST_SPEECH_POLLS; polls++) await sleep(POLL_MS);
    while (!this.#signal.aborted && this.#state.question?.number === number) {
      await this.#send("next");
      await sleep(2 * POLL_MS); // and again, if the Wi-Fi lost it
    }
  }
}

export async function playRound(child, drill, place, signal) {
  const exit = place === "table" ? `#${child.id}/games` : `#${child.id}`;
  byId("back").href = exit;
  setText(byId("drill-title"), drill.title);
  fill(byId("me"), avatar(child));
  byId("me").setAttribute("aria-label", child.name);
  signal.addEventListener("abort", () => byId("hint").setAttribute("aria-disabled", true));
  byId("round").classList.toggle("colour-blind", child.colour_blind);
  byId("round").classList.add("dealing");
  // A round that was left while it was being dealt is stopped, so the next one is no repeat of it.
  const first = await command("/api/rounds", { child: child.id, drill: drill.name, place }, { slow: true, key: signal });
  const stop = () => first.id && command(`/api/rounds/${first.id}/stop`, {}, { background: true, keepalive: true });
  if (signal.aborted) return stop();
  if (first.error) return location.replace(exit);
  byId("round").classList.remove("dealing");
  addEventListener("pagehide", stop, { signal });
  signal.addEventListener("abort", hush);
  signal.addEventListener("abort", stop);
  if (place === "table") followTable(signal);
  await new RoundView(first, child, signal).run();
}
