// The guided set-up: four steps beside the camera's whole picture.
import { byId, html, redrawn, setText, showTrouble, sign } from "../core/dom.js";
import { connect } from "../core/live.js";
import { drawPicture } from "../core/picture.js";
import { lostWords, post } from "../core/requests.js";
import { isPairing, offerCameras, showCameras, stopPairing } from "./cameras.js";
import { checkList } from "./checks.js";
import { offerFraming, showFraming } from "./framing.js";

const STEPS = ["choose", "place", "frame", "slap"];
const WAITING = {
  off: ["The camera is off", "Turn it on at the top of this page, or choose one."],
  demo: ["That is the demo", "Choose a camera of your own. Look again lists them."],
  phone: ["Waiting for the phone…", "Tap Allow on it, and leave its page open. Or choose Use a phone, to pair it again."],
  opening: ["Looking for your camera…", "If your computer asks, allow it. Some cameras take a quarter of a minute."],
};
const panels = [...document.querySelectorAll("[data-step]")];
const [showChecks, showTrial] = [redrawn(byId("checks")), redrawn(byId("trial"))];
let step = Math.max(STEPS.indexOf(location.hash.slice(1)), 0);
let [last, trial, slapBefore] = [null, null, null];

function go(to) {
  [step, trial, slapBefore] = [to, null, last?.trial?.id];
  history.replaceState(null, "", `#${STEPS[step]}`);
  stopPairing();
  show(last);
  panels[step].firstElementChild.focus({ preventScroll: true });
}

async function finish() {
  if (!(await post("/api/setup/done")).error) location.assign("/play");
}

function waitingWords({ source: { kind, status, problem }, framing }) {
  if (status === "off" || kind === "demo") return WAITING[status === "off" ? "off" : "demo"];
  if (kind === "phone" && status !== "live") return WAITING.phone;
  return problem ? ["No picture yet", `${problem} Or use a phone.`] : !framing && WAITING.opening;
}

function showWaiting(words) {
  byId("view").hidden = Boolean(words) || isPairing();
  byId("waiting").hidden = !words || isPairing();
  setText(byId("waiting-title"), words ? words[0] : "");
  setText(byId("waiting-text"), words ? words[1] : "");
}

function show(state) {
  last = state;
  for (const [index, panel] of panels.entries()) panel.hidden = index !== step;
  for (const each of document.querySelectorAll("[data-go]")) each.setAttribute("aria-current", Number(each.dataset.go) === step);
  if (!state) return;
  const reframing = step > 0 && state.source.status === "opening" && !byId("view").hidden; // a moment, after each change
  const waiting = !reframing && waitingWords(state);
  showWaiting(waiting);
  showTrouble(state.problem);
  if (showCameras(state) && step === 0) return go(1);
  showFraming(state, STEPS[step] === "frame");
  if (!reframing) showChecks(state.checks, () => checkList(state.checks));
  if (state.trial && state.trial.id !== slapBefore) trial = state.trial;
  byId("trial").classList.toggle("seen", Boolean(trial));
  const { headline, reason } = trial ?? { headline: "I'm watching…", reason: "If nothing happens, add light, and keep your arm in the picture." };
  showTrial(trial, () => [sign("hand"), html("h3", {}, headline), html("p", {}, reason)]);
  byId("next").disabled = Boolean(waiting) || isPairing();
  const faulty = STEPS[step] === "place" && state.checks.some(({ good }) => !good);
  setText(byId("next"), STEPS[step] === "slap" ? (trial ? "Let's play!" : "Skip, and play") : faulty ? "Go on anyway" : "Next");
}

for (const each of document.querySelectorAll("[data-go]")) each.addEventListener("click", () => go(Number(each.dataset.go)));
byId("next").addEventListener("click", () => (step < STEPS.length - 1 ? go(step + 1) : finish()));
byId("without").addEventListener("click", () => post("/api/source/off").then(finish));
byId("shortcut").addEventListener("click", async () => {
  const { path } = await post("/api/setup/shortcut");
  if (path) setText(byId("shortcut-made"), "Done. Next time, open tableref from your desktop. Close its window to stop it.");
});
addEventListener("redraw", () => show(last));
offerCameras();
offerFraming();
show(null);
connect("/api/live/setup", { onPicture: drawPicture, onState: show, onLost: () => showWaiting(lostWords) });
