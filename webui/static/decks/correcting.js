// The dialog that corrects a taught card's name.
import { showDialog } from "../core/dialog.js";
import { button, buttonRow, html } from "../core/dom.js";
import { _ } from "../core/i18n.js";
import { cardTitle, namePicker } from "./naming.js";

/** Begins at the present name. If it is closed with another one picked, or half of one, it asks once what to do. */
export function showCorrection(deck, { label: present, url }, { onRename, onRemove }) {
  const title = cardTitle(present, deck);
  let picked = present;
  let dialog;
  let isDecided = false;
  const decide = (act) => () => {
    isDecided = true;
    dialog.close();
    act?.(picked);
  };
  const save = button(_("Save the name"), decide(onRename), { class: "primary", disabled: true });
  const picker = namePicker(deck, present, (label) => {
    picked = label;
    save.disabled = !label || label === present;
  });
  const portrait = html("div", { class: "portraits" }, html("img", { src: url, alt: "" }));
  dialog = showDialog(title, portrait, picker, buttonRow(save, button(_("Remove this picture"), decide(onRemove))));
  dialog.addEventListener("close", () => {
    if (isDecided || picked === present) return;
    const note = picked
      ? _("You picked {name}, but did not save it.", { name: cardTitle(picked, deck) })
      : _("You picked only part of a name. Finish it, or keep the old one.");
    const answers = buttonRow(save, button(_("Keep {name}", { name: title }), decide()));
    dialog = showDialog(_("Change the name?"), html("p", { class: "warning" }, note), answers, portrait, picker);
  });
}
