// A guided first game, over the Play and Table pages. Their taps and the camera make the moves that each step waits for.
import { sayNext } from "../announce/voice.js";
import { button, buttonRow, byId, html } from "../core/dom.js";
import { _, sentences } from "../core/i18n.js";
import { sign } from "../core/icons.js";
import { changeDetector, renderer } from "../core/redraw.js";
import { poll, request } from "../core/requests.js";
import { camera } from "../privacy/switch.js";
import { isGuided, plannedSetup, planSetup, setStepsPassed, stepsPassed } from "./guided.js";

const AFTER_RULING_MS = 300;
const setupForm = byId("setup"); // on the Play page alone
const bar = html("aside", { id: "coach", "aria-label": _("Learn to play"), hidden: true });
const renderBar = renderer(bar);
const isNewGameState = changeDetector();
const isNewStep = changeDetector();
let game; // undefined before the first state, and null with no game
let speechTimer = null;

function changePassed(passed) {
  setStepsPassed(game, passed);
  refresh();
}

function stopGuiding() {
  planSetup(null);
  if (game) setStepsPassed(game, undefined);
  refresh();
}

/** Returns how a move comes to be known. The camera's `mode` says whether it referees yet. */
function howToMove(mode) {
  if (camera.filming && mode === "game") return _("I am watching.");
  if (setupForm) return _("Then tap what happened, below.");
  if (camera.filming && mode === "seating")
    return _("I am not watching yet. Check who sits where, and tap “Start refereeing”.");
  return _("I am not watching. Tap what happened on the Play page.");
}

/** Returns the step before the game starts. */
const welcome = () => ({
  say: _("Let's learn to play! Ask a grown-up to check who is playing."),
  how: _("Then tap the arrow."),
  next: button([sign("play"), _("Start")], () => setupForm.requestSubmit(), { class: "primary" }),
});

/** Returns the step that is due. One whose `done` is null waits for no move. */
function stepOf({ steps, current, mode }) {
  const { say, done } = steps[current];
  const count = `${current + 1}/${steps.length}`;
  const pass = () => changePassed(current + 1);
  if (done === null) {
    const next = button([sign("good"), _("Done")], pass, { class: "primary" });
    return { count, say, how: _("Then tap the tick."), next };
  }
  return { count, say, how: howToMove(mode), next: current < steps.length - 1 && button(_("Skip"), pass) };
}

function show(answer) {
  if (answer.error) return;
  const isPlanned = setupForm && game === null && plannedSetup();
  const { count, say, how, next } = isPlanned ? welcome() : Number.isInteger(answer.current) ? stepOf(answer) : {};
  const speak = () => sayNext(sentences(say, how));
  bar.hidden = !say;
  if (isNewStep([count, how])) {
    clearTimeout(speechTimer);
    if (say && !document.hidden) speechTimer = setTimeout(speak, AFTER_RULING_MS);
  }
  renderBar([count, say, how], () => [
    count && html("b", {}, count),
    html("p", { role: "status" }, html("strong", {}, say), " ", how),
    buttonRow(
      button(sign("sound"), speak, { "aria-label": _("Say it again") }),
      next,
      button(sign("cross"), stopGuiding, { "aria-label": _("Stop guiding"), title: _("Stop guiding") }),
    ),
  ]);
}

// It polls, since the seats and the camera change with no move.
const refresh = poll(() => (isGuided(game) ? request(`/api/coach?passed=${stepsPassed(game)}`) : {}), show);

export function showCoach(onTable) {
  game = onTable ?? null;
  if (isNewGameState(game?.revision ?? null)) refresh();
}

/** Guides the game that has just started, if a guided one was planned. */
export function startCoaching(started) {
  if (!plannedSetup()) return;
  planSetup(null);
  setStepsPassed(started, 0);
  refresh();
}

document.querySelector("main").before(bar);
