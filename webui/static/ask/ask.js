// The Ask page: one button takes a photo or a film, and its progress gives way to the answer.
// The job's id is in the address, so that the answer outlasts a reload.
import { say } from "../announce/voice.js";
import { stayAwake } from "../core/awake.js";
import { closeDialogs } from "../core/dialog.js";
import { byId, setText, showText } from "../core/dom.js";
import { _, sentences } from "../core/i18n.js";
import { request } from "../core/requests.js";
import { sleep } from "../core/time.js";
import { onFileChosen } from "../core/uploads.js";
import { initReplayKeys } from "../replay/keys.js";
import { showAnswer } from "./answer.js";
import { closeJob, jobUrl, onFileDropped, sendFile } from "./jobs.js";

const POLL_MS = 300;
const HEADINGS = { start: "start-title", working: "doing", answer: "verdict" };
let current = new AbortController();

const jobId = () => location.hash.match(/^#(\w+)$/)?.[1];

function showScreen(name) {
  if (!byId(name).hidden) return;
  for (const screen of Object.keys(HEADINGS)) byId(screen).hidden = screen !== name;
  byId(HEADINGS[name]).focus();
}

function showProgress(words, share = null) {
  setText(byId("doing"), words);
  if (share === null) byId("progress").removeAttribute("value");
  else byId("progress").value = share;
  showScreen("working");
}

/** Ends whatever is under way or on show, and returns the signal that will end what comes next. */
function startOver() {
  if (jobId()) closeJob(jobId());
  history.replaceState(null, "", location.pathname);
  current.abort();
  current = new AbortController();
  return current.signal;
}

function showStart(problem) {
  startOver();
  showScreen("start");
  showText(byId("problem"), problem);
  byId("examples").hidden = Boolean(problem);
  if (problem) say(problem);
}

/** Shows a job's progress, and then its answer. It waits for a laptop that cannot be reached. */
async function follow(id, signal) {
  for (;;) {
    const job = await request(jobUrl(id));
    if (signal.aborted) return;
    if (job.problem) return showStart(sentences(job.problem, _("Take it again with the camera, or pick another.")));
    if (job.error && job.status) return showStart(job.error);
    if (job.headline) {
      showAnswer(id, job);
      return showScreen("answer");
    }
    const doing = job.status === "waiting" ? _("Waiting for my turn…") : _("Looking closely…");
    showProgress(job.error ?? doing, job.progress);
    await sleep(POLL_MS);
  }
}

async function ask(file) {
  const signal = startOver();
  const onProgress = (share) => signal.aborted || showProgress(_("Sending it…"), share);
  closeDialogs();
  onProgress(0);
  const { id, error } = await sendFile(file, onProgress, signal);
  if (signal.aborted) return;
  if (error) return showStart(error);
  history.replaceState(null, "", `#${id}`);
  await follow(id, signal);
}

byId("pick").addEventListener("click", () => byId("file").click());
byId("pick").disabled = false; // until now, a tap would have done nothing
byId("cancel").addEventListener("click", () => showStart());
onFileChosen(byId("file"), ask);
onFileDropped(ask);
initReplayKeys();
stayAwake();
if (jobId()) follow(jobId(), current.signal);
