// The guided set-up: four steps beside the camera's whole picture.
import { showTrouble } from "../core/alerts.js";
import { command } from "../core/commands.js";
import { byId, html, selectAll, setText } from "../core/dom.js";
import { _, sentences } from "../core/i18n.js";
import { sign } from "../core/icons.js";
import { connect } from "../core/live.js";
import { drawPicture } from "../core/picture.js";
import { onRedraw, renderer } from "../core/redraw.js";
import { LOST } from "../core/requests.js";
import { initCameras, isPairing, showCameras, stopPairing } from "./cameras.js";
import { showChecks } from "./checks.js";
import { initFraming, showFraming } from "./framing.js";

const STEPS = ["choose", "place", "frame", "slap"];
const NOTICES = {
  off: { headline: _("The camera is off"), reason: _("Turn it on at the top of this page, or choose one.") },
  demo: { headline: _("That is the demo"), reason: _("Choose a camera of your own. Look again lists them.") },
  phone: {
    headline: _("Waiting for the phone…"),
    reason: _("Tap Allow on it, and leave its page open. Or choose Use a phone, to pair it again."),
  },
  opening: {
    headline: _("Looking for your camera…"),
    reason: _("If your computer asks, allow it. Some cameras take a quarter of a minute."),
  },
};
const NO_TRIAL = {
  headline: _("I'm watching…"),
  reason: _("If nothing happens, add light, and keep your arm in the picture."),
};
const panels = selectAll("[data-step]");
const tabs = selectAll("[data-go]");
const renderTrial = renderer(byId("trial"));
let step = Math.max(STEPS.indexOf(location.hash.slice(1)), 0);
let lastState = null;
let trial = null;
let staleTrialId = null; // a slap from before this step does not count

function goTo(index) {
  step = index;
  trial = null;
  staleTrialId = lastState?.trial?.id;
  history.replaceState(null, "", `#${STEPS[step]}`);
  stopPairing();
  show(lastState);
  panels[step].firstElementChild.focus({ preventScroll: true });
}

async function finish() {
  const { error } = await command("/api/setup/done");
  if (!error) location.assign("/play");
}

async function playWithoutCamera() {
  const { ignored } = await command("/api/source/off");
  if (!ignored) finish();
}

async function makeShortcut() {
  const { path } = await command("/api/setup/shortcut", {}, { slow: true });
  if (path)
    setText(byId("shortcut-made"), _("Done. Next time, open tableref from your desktop. Close its window to stop it."));
}

/** Returns what stands in for the picture, or null if there is one. */
function noticeFor({ source: { kind, status, problem }, framing }) {
  if (status === "off") return NOTICES.off;
  if (kind === "demo") return NOTICES.demo;
  if (kind === "phone" && status !== "live")
    return { ...NOTICES.phone, reason: sentences(problem, NOTICES.phone.reason) };
  if (problem) return { headline: _("No picture yet"), reason: sentences(problem, _("Or use a phone.")) };
  return framing ? null : NOTICES.opening;
}

function showNotice(notice) {
  byId("view").hidden = Boolean(notice) || isPairing();
  byId("waiting").hidden = !notice || isPairing();
  setText(byId("waiting-title"), notice?.headline ?? "");
  setText(byId("waiting-text"), notice?.reason ?? "");
}

function showTrial(latest) {
  if (latest && latest.id !== staleTrialId) trial = latest;
  const { headline, reason } = trial ?? NO_TRIAL;
  byId("trial").classList.toggle("seen", Boolean(trial));
  renderTrial(trial, () => [sign("hand"), html("h3", {}, headline), html("p", {}, reason)]);
}

function nextLabel({ checks }) {
  if (STEPS[step] === "slap") return trial ? _("Let's play!") : _("Skip, and play");
  return STEPS[step] === "place" && checks.some(({ good }) => !good) ? _("Go on anyway") : _("Next");
}

function show(state) {
  lastState = state;
  for (const [index, panel] of panels.entries()) panel.hidden = index !== step;
  for (const [index, tab] of tabs.entries()) tab.setAttribute("aria-current", index === step);
  if (!state) return;
  const isReframing = step > 0 && state.source.status === "opening" && !byId("view").hidden; // a moment, after each change
  const notice = isReframing ? null : noticeFor(state);
  showNotice(notice);
  showTrouble(state.problem);
  if (showCameras(state) && step === 0) return goTo(1);
  showFraming(state, STEPS[step] === "frame");
  if (!isReframing) showChecks(state.checks);
  showTrial(state.trial);
  byId("next").disabled = Boolean(notice) || isPairing();
  setText(byId("next"), nextLabel(state));
}

for (const [index, tab] of tabs.entries()) tab.addEventListener("click", () => goTo(index));
byId("next").addEventListener("click", () => (step < STEPS.length - 1 ? goTo(step + 1) : finish()));
byId("without").addEventListener("click", playWithoutCamera);
byId("shortcut").addEventListener("click", makeShortcut);
onRedraw(() => show(lastState));
initCameras();
initFraming();
show(null);
connect("/api/live/setup", { onPicture: drawPicture, onState: show, onLost: () => showNotice(LOST) });
