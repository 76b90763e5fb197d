// A guided first game, over the Play and Table pages. Their taps and the camera make the moves that each step waits for.
import { sayNext } from "../announce/voice.js";
import { button, buttonRow, html } from "../core/dom.js";
import { _ } from "../core/i18n.js";
import { sign } from "../core/icons.js";
import { renderer } from "../core/redraw.js";
import { request } from "../core/requests.js";
import { camera } from "../privacy/switch.js";

const AFTER_RULING_MS = 300;
const bar = html("aside", { id: "coach", "aria-label": _("Learn to play"), hidden: true });
const renderBar = renderer(bar);
let revision = null;
let steps = [];
let spokenIndex = null;

/** The guided game's `id`, and how many steps were `passed` by a tap. */
const loadProgress = () => JSON.parse(sessionStorage.getItem("guided"));
const saveProgress = (progress) => sessionStorage.setItem("guided", JSON.stringify(progress));

function changeProgress(progress) {
  saveProgress(progress);
  showStep();
}

/** A step whose `done` is null waits for no move. */
function stepButtons(step, index) {
  const pass = () => changeProgress({ ...loadProgress(), passed: index + 1 });
  const next =
    step.done === null ? button([sign("good"), _("Done")], pass, { class: "primary" }) : button(_("Skip"), pass);
  return buttonRow(
    button(sign("sound"), () => sayNext(step.say), { "aria-label": _("Say it again") }),
    index < steps.length - 1 && next,
    button(sign("cross"), () => changeProgress(null), { "aria-label": _("Stop guiding"), title: _("Stop guiding") }),
  );
}

function showStep() {
  const progress = loadProgress();
  const index = Math.max(progress?.passed ?? 0, steps.findLastIndex(({ done }) => done) + 1);
  const step = progress && steps[index];
  bar.hidden = !step;
  if (!step) return;
  const how = step.done !== null && (camera.filming ? _("I am watching.") : _("Then tap what happened, below."));
  renderBar([index, step.say, how], () => [
    html("b", {}, `${index + 1}/${steps.length}`),
    html("p", { role: "status" }, html("strong", {}, step.say), how && [" ", how]),
    stepButtons(step, index),
  ]);
  if (spokenIndex !== index) setTimeout(() => spokenIndex === index && sayNext(step.say), AFTER_RULING_MS);
  spokenIndex = index;
}

export async function showCoach(game) {
  const guided = game && game.id === loadProgress()?.id ? game.revision : null;
  if (guided === revision) return;
  revision = guided;
  const answer = guided ? await request("/api/coach") : {};
  if (guided !== revision) return;
  steps = answer.steps ?? [];
  showStep();
}

export function startCoaching(game) {
  saveProgress({ id: game.id, passed: 0 });
  spokenIndex = null;
  showCoach(game);
}

document.querySelector("main").before(bar);
