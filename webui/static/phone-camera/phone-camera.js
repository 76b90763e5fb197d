// A phone as the camera. It films only while the laptop wants its pictures, and carries on by itself after any break.
import { stayAwake } from "../core/awake.js";
import { byId, markPressed, selectAll, setText } from "../core/dom.js";
import { _ } from "../core/i18n.js";
import { sleep } from "../core/time.js";
import { showChecks } from "../setup/checks.js";
import { holdSettings, isFilming, startFilming, stopFilming } from "./capture.js";
import { sendFrames } from "./sender.js";

const IDLE_MS = 1000;
const STARTING_MS = 100;
const REFUSED = "NotAllowedError";
/** A headline and advice for each state, and for each error of `getUserMedia` that has its own. */
const STATES = {
  filming: [_("This phone is the camera"), _("Put it high above the table, and leave this page open.")],
  off: [_("The camera is off"), _("This phone is paired, but films nothing until you turn the camera on at the laptop.")],
  unwanted: [
    _("The laptop is showing something else"),
    _("Nothing is filmed. To use this phone, choose it on the laptop, under Set-up."),
  ],
  lost: [
    _("Looking for the laptop…"),
    _("Check that tableref is running with phones on, and that both are on the same Wi-Fi."),
  ],
  [REFUSED]: [
    _("The camera was not allowed"),
    _("Tap the sign beside the page's address, allow the camera, and try again."),
  ],
  NotFoundError: [_("This device has no camera"), _("Scan the code with another phone.")],
  TypeError: [
    _("This browser will not share its camera"),
    _("Open the address that begins with https://, in Safari or Chrome and not inside another app."),
  ],
  broken: [_("The camera will not start"), _("Close any other app that is using it. I keep trying.")],
};
const video = byId("video");
const heightButtons = selectAll("[data-height]");
let heightPx = Number(localStorage.getItem("height")) || 1080;
let fault = null;
let isStarting = false;

function show(state, advice) {
  setText(byId("status"), STATES[state][0]);
  setText(byId("advice"), advice ?? STATES[state][1]);
  byId("retry").hidden = state !== REFUSED;
  byId("checks").hidden = state !== "filming";
}

/** Not awaited, since the phone may be asking its owner, and a switch-off must still be heard. */
async function start() {
  isStarting = true;
  try {
    await startFilming(video, heightPx);
    fault = null;
  } catch ({ name }) {
    fault = name in STATES ? name : "broken";
  }
  isStarting = false;
}

async function run() {
  for (;;) {
    const { wanted, off, checks, held, status, error } = await sendFrames();
    if (status === 401) return location.reload();
    if (checks) showChecks(checks);
    if (held) holdSettings(video, held);
    if (wanted) {
      if (!isFilming() && !isStarting && fault !== REFUSED && !document.hidden) start();
      if (!isStarting) show(fault ?? "filming");
    } else {
      stopFilming(video);
      show(error ? "lost" : off ? "off" : "unwanted", status === 422 ? error : null);
    }
    if (!isFilming()) await sleep(isStarting ? STARTING_MS : IDLE_MS);
  }
}

function markHeight() {
  const chosen = heightButtons.find((button) => Number(button.dataset.height) === heightPx);
  markPressed(heightButtons, chosen);
}

for (const button of heightButtons) {
  button.addEventListener("click", () => {
    heightPx = Number(button.dataset.height);
    localStorage.setItem("height", heightPx);
    markHeight();
    stopFilming(video);
  });
}
byId("retry").addEventListener("click", () => location.reload());
markHeight();
stayAwake((state) => {
  byId("wake").hidden = state !== "needs a tap";
  byId("awake").hidden = state !== "refused";
});
run();
