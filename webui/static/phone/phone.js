// A phone as the camera. It films only while the laptop wants its pictures, and carries on by itself after any break.
import { stayAwake } from "../core/awake.js";
import { byId, redrawn, setText } from "../core/dom.js";
import { pause } from "../core/requests.js";
import { checkList } from "../setup/checks.js";
import { film, hold, isFilming, stopFilming } from "./film.js";
import { send } from "./sender.js";

const IDLE_MS = 1000;
const REFUSED = "NotAllowedError";
const WORDS = {
  filming: ["This phone is the camera", "Put it high above the table, and leave this page open."],
  off: ["The camera is off", "Nothing is filmed. Turn it on at the laptop, and this phone starts again."],
  unwanted: ["The laptop is showing something else", "Nothing is filmed. To use this phone, choose it on the laptop, under Set-up."],
  lost: ["Looking for the laptop…", "Check that tableref is running with phones on, and that both are on the same Wi-Fi."],
  [REFUSED]: ["The camera was not allowed", "Tap the sign beside the page's address, allow the camera, and try again."],
  NotFoundError: ["This device has no camera", "Scan the code with another phone."],
  TypeError: ["This browser will not share its camera", "Open the address that begins with https://, in Safari or Chrome and not inside another app."],
  broken: ["The camera will not start", "Close any other app that is using it. I keep trying."],
};
const showChecks = redrawn(byId("checks"));
let height = Number(localStorage.getItem("height")) || 1080;
let [fault, starting] = [null, false];

function show(state, advice) {
  setText(byId("status"), WORDS[state][0]);
  setText(byId("advice"), advice ?? WORDS[state][1]);
  byId("retry").hidden = state !== REFUSED;
  byId("checks").hidden = state !== "filming";
}

/** Not awaited, since the phone may be asking its owner, and a switch-off must still be heard. */
async function start() {
  starting = true;
  fault = await film(byId("video"), height).then(() => null, ({ name }) => (name in WORDS ? name : "broken"));
  starting = false;
}

async function run() {
  for (;;) {
    const { wanted, off, checks, held, status, error } = await send();
    if (status === 401) return location.reload();
    if (checks) showChecks(checks, () => checkList(checks));
    if (held) hold(byId("video"), held);
    if (wanted && !isFilming() && !starting && fault !== REFUSED && !document.hidden) start();
    if (!wanted) stopFilming(byId("video"));
    if (!wanted) show(error ? "lost" : off ? "off" : "unwanted", status === 422 ? error : null);
    else if (!starting) show(fault ?? "filming");
    if (!isFilming()) await pause(starting ? 100 : IDLE_MS);
  }
}

function markHeight() {
  for (const each of document.querySelectorAll("[data-height]")) each.setAttribute("aria-pressed", Number(each.dataset.height) === height);
}

for (const each of document.querySelectorAll("[data-height]")) {
  each.addEventListener("click", () => {
    height = Number(each.dataset.height);
    localStorage.setItem("height", height);
    markHeight();
    stopFilming(byId("video"));
  });
}
byId("retry").addEventListener("click", () => location.reload());
markHeight();
stayAwake((state) => {
  byId("wake").hidden = state !== "needs a tap";
  byId("awake").hidden = state !== "refused";
});
run();
