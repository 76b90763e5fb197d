// The one picture of a verdict and its evidence, to show to whoever lost.
import { showDialog } from "../core/dialog.js";
import { button, buttonRow, downloadLink, html } from "../core/dom.js";
import { _, sentences } from "../core/i18n.js";

/** Returns the button that shows it. Only where pictures may be stored can it be saved. */
export function evidenceButton(url, { headline, reason, savable }, attributes) {
  const show = () =>
    showDialog(
      _("The evidence"),
      html("img", { class: "proof", src: url, alt: sentences(headline, reason) }),
      savable && buttonRow(downloadLink(_("Save picture"), url)),
    );
  return button(_("Show the evidence"), show, attributes);
}
