// Reporting a wrong ruling: shows all that the file will hold, and saves it on this computer.
import { command } from "../core/commands.js";
import { closeDialogs, showDialog } from "../core/dialog.js";
import { button, buttonRow, fill, html, listItems, setText } from "../core/dom.js";
import { download } from "../core/downloads.js";
import { _, listed, ngettext } from "../core/i18n.js";
import { formatSecond, sleep } from "../core/time.js";

const FRAME_MS = 30;
const END_PAUSE_MS = 1000;

const labelOf = ({ ruling, taken }) =>
  ruling ? `${formatSecond(taken)} · ${ruling}` : _("It missed something just now");

/** Returns the clip, which plays at its own speed, round and round, until its slider is touched. */
function clip({ id, times_ms }) {
  const last = times_ms.length - 1;
  const image = html("img", { alt: _("The clip that will be saved") });
  const slider = html("input", { type: "range", min: 0, max: last, value: 0, "aria-label": _("Frame") });
  let isPlaying = !matchMedia("(prefers-reduced-motion: reduce)").matches;
  const show = (index) => {
    slider.value = index;
    image.src = `/api/reports/${id}/${index}.jpg`;
    return image.decode().catch(() => {});
  };
  const loop = async () => {
    const startMs = performance.now();
    while (isPlaying && image.isConnected) {
      const nowMs = (performance.now() - startMs) % (times_ms[last] + END_PAUSE_MS);
      await show(times_ms.findLastIndex((ms) => ms <= nowMs));
      await sleep(FRAME_MS);
    }
  };
  slider.addEventListener("input", () => {
    isPlaying = false;
    show(slider.valueAsNumber);
  });
  show(0).then(loop);
  return [image, slider];
}

function contents({ times_ms, bytes, players, entries, taught }) {
  const seconds = Math.round(times_ms.at(-1) / 1000);
  const megabytes = Math.max(Math.round(bytes / 1e6), 1);
  const names = listed(players);
  const lines = [
    ngettext(
      "This clip: {count} second, about {megabytes} MB, with no sound.",
      "This clip: {count} seconds, about {megabytes} MB, with no sound.",
      seconds,
      { megabytes },
    ),
    names &&
      ngettext(
        "This game's journal: {count} entry, with the names {names}.",
        "This game's journal: {count} entries, with the names {names}.",
        entries,
        { names },
      ),
    taught > 0 &&
      ngettext(
        "{count} picture of the cards that you taught.",
        "{count} pictures of the cards that you taught.",
        taught,
      ),
    _("The seats and the camera's settings, without any address or password."),
  ];
  return html("ul", {}, listItems(lines.filter(Boolean)));
}

export async function showReportDialog() {
  const { id, reports } = await command("/api/reports", {}, { slow: true });
  if (!reports) return;
  const preview = html("div", { class: "stack" });
  const status = html(
    "p",
    { class: "aside", role: "status" },
    _("Nothing is sent anywhere. Whoever you give the file to can see all of this."),
  );
  const note = html("textarea", { rows: 2, maxlength: 2000 });
  const chosen = () => reports[menu.selectedIndex];
  const showChosen = () => fill(preview, clip(chosen()), html("h3", {}, _("The file holds")), contents(chosen()));
  const options = reports.map((report) => html("option", {}, labelOf(report)));
  const menu = html("select", { "aria-label": _("Which ruling"), onchange: showChosen }, options);
  const save = async () => {
    const { file } = await download(`/api/reports/${chosen().id}.zip?${new URLSearchParams({ note: note.value })}`);
    if (file) setText(status, _("Saved with your downloads. To play it again: tableref review {file}", { file }));
  };
  const form = html(
    "div",
    { id: "report", class: "stack" },
    menu,
    preview,
    html("label", { class: "stack" }, _("What should it have been?"), note),
    status,
    buttonRow(button(_("Save the file"), save, { class: "primary" })),
  );
  closeDialogs();
  const dialog = showDialog(_("Report a wrong ruling"), form);
  dialog.addEventListener("close", () => command(`/api/reports/${id}`, {}, { method: "DELETE", background: true }));
  showChosen();
}
