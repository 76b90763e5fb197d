// One round of a drill. The server asks, judges and keeps the time; this shows and says what it tells.
import { celebrate } from "../announce/confetti.js";
import { sound } from "../announce/sounds.js";
import { hush, isSpeaking, say } from "../announce/voice.js";
import { button, byId, counted, html, icon, link, redrawn, sign, times } from "../core/dom.js";
import { ask, pause, post, quietly, refuse } from "../core/requests.js";
import { avatar } from "./avatar.js";
import { lessonFor } from "./lessons/lessons.js";
import { showQuestion } from "./question.js";
import { signFor } from "./cues.js";
import { lightCards, watchTable } from "./table.js";

const POLL_MS = 200;
const [RIGHT_MS, QUICK_MS, LESSON_MS] = [1100, 450, 5000];
const CHEERS = ["Yes!", "Well spotted!", "That's it!", "Right!"];
const [showTally, showBubble, showLesson] = ["tally", "bubble", "lesson"].map((id) => redrawn(byId(id)));

function tally({ results, length, seconds_left, rival_s, score }, child) {
  const slots = (count, full) => html("span", { class: "slots" }, times(count, (index) => html("i", { class: full(index) }, icon("star"))));
  const won = results.filter(Boolean).length;
  if (seconds_left !== null) return [html("span", { class: "sand", role: "timer", "aria-label": `${Math.ceil(seconds_left)} seconds left`, "--left": seconds_left / 60 }), html("strong", {}, score)];
  if (!rival_s) return html("span", { role: "img", "aria-label": `${won} stars, ${results.length} of ${length} asked` }, slots(length, (index) => ({ true: "won", false: "passed" })[results[index]]));
  const side = (face, count, name) => html("span", { class: "side", role: "img", "aria-label": `${name} ${count}` }, face, slots(length, (index) => index < count && "won"));
  return [side(avatar(child), won, "You"), side(sign("robot"), results.length - won, "The robot")];
}

function ending({ results, score, best, seconds_left, rival_s }) {
  const won = results.filter(Boolean).length;
  if (rival_s) return won > results.length / 2 ? "You beat the robot!" : "The robot was quicker this time. Well played!";
  if (seconds_left === null) return won ? `Well done! You got ${counted(won, "star")}.` : "Well tried! The next ones will be easier.";
  return `${counted(score, "point")}! ${best !== null && score > best ? "That is your best minute!" : best === null ? "That is your first minute." : `Your best is ${best}.`}`;
}

/** The words for this moment, and a cue. At a table, a race does not let on that twins have appeared. */
function wordsFor(state) {
  const { phase, question, needs, place, results } = state;
  if (phase === "over") return [ending(state)];
  if (phase === "waiting") return [needs];
  const clear = place === "table" && question.cue === "pair" ? " Take those two away." : "";
  if (phase === "told" && question.lesson && !question.too_slow) return [`Not quite. ${question.lesson.say}`];
  if (phase === "told") return [(question.right ? CHEERS[results.length % CHEERS.length] : "The robot found these twins!") + clear];
  if (place === "table" && question.cue === "pair" && !question.help) return [needs];
  const how = place !== "table" || results.length > 1 ? "" : question.can_lay ? " You may also lay one down." : " Put your hand on it.";
  return [question.help?.say ?? question.say + how, question.cue];
}

export async function playRound(child, drill, place, signal) {
  let [state, told, heard, turn] = [null, null, null, 0];
  const act = async (action, option) => {
    const mine = ++turn;
    const answer = await post(`/api/rounds/${state.id}/${action}`, { question: state.question?.number ?? 0, option });
    if (mine === turn) show(answer);
  };

  /** A miss waits for a tap, unless the child's hands are on the table. */
  async function moveOn({ question, seconds_left, rival_s }) {
    if (!question.right && !question.too_slow && place === "screen") return;
    await pause(question.right ? (seconds_left === null && !rival_s ? RIGHT_MS : QUICK_MS) : LESSON_MS / (question.too_slow ? 2 : 1));
    for (let waits = 0; !question.right && isSpeaking() && waits < 40; waits++) await pause(POLL_MS);
    while (!signal.aborted && state.question?.number === question.number) {
      await act("next");
      await pause(2 * POLL_MS); // and again, if the Wi-Fi lost it
    }
  }

  function show(answer) {
    if (signal.aborted) return;
    if (answer.status === 404) return location.replace(`#${child.id}`);
    if (answer.error) return;
    state = answer;
    const { phase, question, results } = state;
    const [words, cue] = wordsFor(state);
    const lesson = phase === "told" && !question.too_slow && question.lesson;
    showTally([state.id, results, Math.ceil(state.seconds_left)], () => tally(state, child));
    showBubble([words, cue], () => [cue && signFor(cue), html("span", { role: "status" }, words), sign("sound")]);
    showLesson([state.id, phase === "over", lesson && question.number], () => (phase === "over" ? finale(state, child) : lesson && lessonFor(question)));
    const covered = Boolean(lesson) || phase === "over";
    byId("lesson").hidden = !covered;
    byId("view").hidden = covered || place !== "table";
    byId("options").hidden = covered || place === "table";
    byId("hint").disabled = phase !== "asking" || !question.hints_left;
    byId("next").hidden = !lesson;
    showQuestion(state, covered, (option) => act("pick", option));
    lightCards(state, (option) => act("pick", option));
    const moment = `${phase} ${results.length} ${words} ${cue && question.number}`;
    if (moment !== heard && !(phase === "asking" && cue === "pair" && results.length && !question.help)) say(words);
    heard = moment;
    if (told === `${phase} ${results.length}`) return;
    told = `${phase} ${results.length}`;
    if (phase === "told") sound(question.right ? "point" : "ask");
    if (phase === "told") moveOn(state);
    if (lesson) byId("next").focus({ preventScroll: true });
    if (phase === "over") sound("win");
    if (phase === "over" && results.includes(true)) celebrate();
  }

  byId("back").href = `#${child.id}`;
  byId("hint").disabled = true;
  byId("round").classList.add("dealing");
  const first = await post("/api/rounds", { child: child.id, drill, place });
  const stop = () => first.id && quietly(`/api/rounds/${first.id}/stop`, { method: "POST", keepalive: true });
  if (signal.aborted) return stop();
  if (first.error) {
    say(first.error);
    location.replace(`#${child.id}`);
    return refuse(first.error);
  }
  byId("round").classList.remove("dealing");
  for (const action of ["hint", "next"]) byId(action).addEventListener("click", () => act(action), { signal });
  byId("bubble").addEventListener("click", () => say(wordsFor(state)[0]), { signal });
  addEventListener("pagehide", stop, { signal });
  signal.addEventListener("abort", () => [hush(), stop()]);
  if (place === "table") watchTable(signal);
  show(first);
  while (!signal.aborted && state.phase !== "over" && (place === "table" || state.seconds_left !== null || state.rival_s)) {
    await pause(POLL_MS);
    const mine = turn;
    const answer = signal.aborted ? {} : await ask(`/api/rounds/${state.id}`);
    if (mine === turn) show(answer);
  }
}

function finale({ results }, child) {
  const again = button([sign("turn"), "Again"], () => dispatchEvent(new Event("again")), { class: "primary big" });
  const won = times(results.filter(Boolean).length, () => icon("star"));
  return html("div", { class: "finale" }, avatar(child), html("div", { class: "haul" }, won), html("div", { class: "row" }, again, link([sign("back"), "Games"], `#${child.id}`, "big")));
}
