// Dialogs that ask one thing, and are gone when closed.
import { button, html } from "./dom.js";

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

export function showDialog(title, ...content) {
  const dialog = html(
    "dialog",
    { class: "asking", "aria-label": title, onclose: () => dialog.remove(), onclick: ({ target }) => target === dialog && dialog.close() },
    html("div", {}, html("div", { class: "row spread" }, html("h2", {}, title), button("Close", () => dialog.close())), content),
  );
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** `choices` are pairs of a label and a move. */
export function chooseMove(title, choices, play) {
  const choice = ([label, move]) => button(label, () => play(move));
  showDialog(title, html("div", { class: "stack" }, choices.map(choice)));
}
