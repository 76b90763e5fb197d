// Deleting: a sum that a young child cannot do comes first, and an Undo bar stays for a while after.
import { command } from "./commands.js";
import { closeDialogs, showDialog } from "./dialog.js";
import { button, buttonRow, html, isHost, isolated, setText, submitting } from "./dom.js";
import { _, sentences } from "./i18n.js";
import { renderer } from "./redraw.js";
import { poll, request } from "./requests.js";

const randomBetween = (least, most) => least + Math.floor(Math.random() * (most - least + 1));
/** Shows at once what can now be undone. */
export let refreshUndoBar = () => {};

/** Asks a grown-up, deletes `path`, and gives the server's answer to `onAnswer`. */
export function confirmDeletion(title, warning, path, onAnswer) {
  const sum = html("strong");
  const verdict = html("p", { role: "status" });
  const input = html("input", { inputmode: "numeric", autocomplete: "off", required: true, autofocus: true });
  let product;
  const poseSum = () => {
    const one = randomBetween(13, 19);
    const other = randomBetween(6, 9);
    product = one * other;
    setText(sum, _("For grown-ups: what is {one} × {other}?", { one, other }));
    input.value = "";
  };
  const onsubmit = submitting(async () => {
    if (Number(input.value) !== product) {
      setText(verdict, _("That is not it, so nothing was deleted. Ask a grown-up."));
      return poseSum();
    }
    closeDialogs();
    const answer = await command(path, {}, { method: "DELETE", slow: true });
    refreshUndoBar();
    onAnswer(answer);
  });
  poseSum();
  const keep = button(_("No, keep"), () => dialog.close());
  const form = html(
    "form",
    { class: "stack", onsubmit },
    html("p", {}, sentences(warning, _("You can undo it for a minute."))),
    html("label", { class: "stack" }, sum, input),
    verdict,
    buttonRow(keep, html("button", { class: "primary" }, _("Delete"))),
  );
  const dialog = showDialog(title, form);
}

/** Adds the Undo bar to a page that deletes. `onRestored` is called after an undo. */
export function initUndoBar(onRestored) {
  if (!isHost) return;
  const bar = html("div", { id: "undo-bar", role: "status" });
  const render = renderer(bar);
  const line = ({ id, summary }) => {
    const undo = async () => {
      await command(`/api/deleted/${id}/undo`, {}, { slow: true });
      refreshUndoBar();
      onRestored();
    };
    return html(
      "p",
      { class: "row spread" },
      isolated(summary),
      button(_("Undo"), undo, { class: "primary" }),
    );
  };
  const show = ({ deleted = [] }) => {
    const ids = deleted.map(({ id }) => id);
    render(ids, () => deleted.map(line));
  };
  document.querySelector("main").append(bar);
  refreshUndoBar = poll(() => request("/api/deleted"), show);
}
