// A guided first game, over the Play and Table pages. Their taps and the camera make the moves that each step waits for.
import { sayNext } from "../announce/voice.js";
import { button, html, redrawn, sign } from "../core/dom.js";
import { camera } from "../privacy/switch.js";
import { quietly } from "../core/requests.js";

const AFTER_RULING_MS = 300;
const bar = html("aside", { id: "coach", "aria-label": "Learn to play", hidden: true });
const showBar = redrawn(bar);
let [revision, steps, said] = [null, [], null];

const kept = () => JSON.parse(sessionStorage.getItem("guided"));
const keep = (guided) => sessionStorage.setItem("guided", JSON.stringify(guided));

export function guide(game) {
  keep({ id: game.id, passed: 0 });
  said = null;
  coach(game);
}

function show() {
  const at = Math.max(kept()?.passed ?? 0, steps.findLastIndex(({ done }) => done) + 1);
  const step = kept() && steps[at];
  bar.hidden = !step;
  if (!step) return;
  const change = (guided) => () => show(keep(guided));
  const how = step.done === null ? "" : camera.filming ? " I am watching." : " Then tap what happened, below.";
  showBar([at, step.say, how], () => [
    html("b", {}, `${at + 1}/${steps.length}`),
    html("p", { role: "status" }, html("strong", {}, step.say), how),
    html(
      "div",
      { class: "answers" },
      button(sign("sound"), () => sayNext(step.say), { "aria-label": "Say it again" }),
      at < steps.length - 1 && button(step.done === null ? [sign("good"), "Done"] : "Skip", change({ ...kept(), passed: at + 1 }), { class: step.done === null && "primary" }),
      button(sign("cross"), change(null), { "aria-label": "Stop guiding", title: "Stop guiding" }),
    ),
  ]);
  if (said !== at) setTimeout(() => said === at && sayNext(step.say), AFTER_RULING_MS);
  said = at;
}

export async function coach(game) {
  const now = game && game.id === kept()?.id ? game.revision : null;
  if (now === revision) return;
  revision = now;
  const answer = now ? await quietly("/api/coach") : {};
  if (now !== revision) return;
  steps = answer.steps ?? [];
  show();
}

document.querySelector("main").before(bar);
