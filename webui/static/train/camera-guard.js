// The camera may be refereeing somebody else's game, so on the children's page its switch asks first.
import { showDialog } from "../core/dialog.js";
import { button, html } from "../core/dom.js";
import { _ } from "../core/i18n.js";
import { sign } from "../core/icons.js";
import { camera, switchCamera } from "../privacy/switch.js";
import { speak } from "./speech.js";

export function guardCameraSwitch(event) {
  if (camera.off || !event.target.closest("#camera-switch")) return;
  event.stopPropagation();
  const turnOff = () => {
    dialog.close();
    switchCamera(false);
  };
  const keep = button([sign("good"), _("Keep it on")], () => dialog.close(), { class: "primary big", autofocus: true });
  const question = _("Somebody may be playing at the table. Shall the camera stay on?");
  const dialog = showDialog(question, html("div", { class: "stack" }, keep, button(_("Turn it off"), turnOff)));
  speak(question);
}
