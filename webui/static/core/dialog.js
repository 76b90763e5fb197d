// Dialogs that ask one thing, and are gone when closed.
import { button, html, selectAll } from "./dom.js";
import { _ } from "./i18n.js";

export function closeDialogs() {
  for (const dialog of selectAll("dialog")) dialog.close();
}

export function showDialog(title, ...content) {
  const close = () => dialog.close();
  // A drag into or out of the dialog also makes a click on its backdrop.
  let isBackdropTap = false;
  const onpointerdown = ({ target }) => {
    isBackdropTap = target === dialog;
  };
  const onpointerup = ({ target }) => {
    isBackdropTap &&= target === dialog;
  };
  const onclick = ({ target }) => isBackdropTap && target === dialog && close();
  const heading = html("div", { class: "row spread" }, html("h2", {}, title), button(_("Close"), close));
  const dialog = html(
    "dialog",
    { class: "asking", "aria-label": title, onpointerdown, onpointerup, onclick, onclose: () => dialog.remove() },
    html("div", {}, heading, content),
  );
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** Asks which move to `play`. `choices` are pairs of a label and a move. */
export function chooseMove(title, choices, play) {
  const buttons = choices.map(([label, move]) => button(label, () => play(move)));
  showDialog(title, html("div", { class: "stack" }, buttons));
}
