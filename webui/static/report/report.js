// Reporting a wrong ruling: shows all that the file will hold, and saves it on this computer.
import { closeDialogs, showDialog } from "../core/dialog.js";
import { answers, button, counted, fill, html, setText } from "../core/dom.js";
import { pause, post, quietly } from "../core/requests.js";

const TIME = new Intl.DateTimeFormat(undefined, { timeStyle: "medium" });
const NAMES = new Intl.ListFormat("en");

const label = ({ ruling, taken }) => (ruling ? `${TIME.format(new Date(taken))} · ${ruling}` : "It missed something just now");

/** Plays at its own speed, round and round, until the slider is touched. */
function clip({ id, times_ms }) {
  const last = times_ms.length - 1;
  const image = html("img", { alt: "The clip that will be saved" });
  const slider = html("input", { type: "range", min: 0, max: last, value: 0, "aria-label": "Frame" });
  const show = (index) => {
    [slider.value, image.src] = [index, `/api/reports/${id}/${index}.jpg`];
    return image.decode().catch(() => {});
  };
  let playing = !matchMedia("(prefers-reduced-motion: reduce)").matches;
  slider.addEventListener("input", () => {
    playing = false;
    show(Number(slider.value));
  });
  show(0).then(async () => {
    for (const start = performance.now(); playing && image.isConnected; await pause(30)) {
      const now = (performance.now() - start) % (times_ms[last] + 1000);
      await show(times_ms.findLastIndex((time) => time <= now));
    }
  });
  return [image, slider];
}

function contents({ times_ms, bytes, players, entries, taught }) {
  const lines = [
    `This clip: ${counted(Math.round(times_ms.at(-1) / 1000), "second")}, about ${Math.max(Math.round(bytes / 1e6), 1)} MB, with no sound.`,
    players.length > 0 && `This game's journal: ${counted(entries, "entry", "entries")}, with the names ${NAMES.format(players)}.`,
    taught > 0 && `${counted(taught, "picture")} of the cards that you taught.`,
    "The seats and the camera's settings, without any address or password.",
  ];
  return html("ul", {}, lines.filter(Boolean).map((line) => html("li", {}, line)));
}

export async function reportRuling() {
  const { reports } = await post("/api/reports");
  if (!reports) return;
  const [shown, status] = [html("div", { class: "stack" }), html("p", { class: "aside", role: "status" }, "Nothing is sent anywhere. Whoever you give the file to can see all of this.")];
  const note = html("textarea", { rows: 2, maxlength: 2000 });
  const choice = html("select", { "aria-label": "Which ruling", onchange: () => choose() }, reports.map((each) => html("option", {}, label(each))));
  const chosen = () => reports[choice.selectedIndex];
  const choose = () => fill(shown, clip(chosen()), html("h3", {}, "The file holds"), contents(chosen()));
  async function save() {
    const answer = await fetch(`/api/reports/${chosen().id}.zip?${new URLSearchParams({ note: note.value })}`).catch(() => null);
    if (!answer?.ok) return setText(status, (await answer?.json())?.error ?? "tableref has stopped.");
    const [href, download] = [URL.createObjectURL(await answer.blob()), answer.headers.get("Content-Disposition").split("filename=")[1]];
    html("a", { href, download }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
    setText(status, `Saved with your downloads. To play it again: tableref review ${download}`);
  }
  closeDialogs();
  const form = [choice, shown, html("label", { class: "stack" }, "What should it have been?", note), status, answers(button("Save the file", save, { class: "primary" }))];
  showDialog("Report a wrong ruling", html("div", { id: "report", class: "stack" }, form)).addEventListener("close", () => quietly("/api/reports", { method: "DELETE" }));
  choose();
}
