// The caption under the picture, and the notice that stands in for it when there is none.
import { command } from "../core/commands.js";
import { button, byId, isHost, link, setText } from "../core/dom.js";
import { _, sentences, shownName } from "../core/i18n.js";
import { renderer } from "../core/redraw.js";
import { camera } from "../privacy/switch.js";
import { isAtHome } from "./home.js";

export const showDemo = () => command("/api/source/demo");
const ACTIONS = {
  phones: () => button(_("Turn phones on"), () => command("/api/phones", { on: true }), { class: "primary" }),
  setup: () => link(_("Set up a camera"), "/setup"),
  demo: () => button(_("Watch the demo"), showDemo),
  taps: () => link(_("Keep score by taps"), "/play"),
};
const renderActions = renderer(byId("notice-actions"));

/** With no `headline`, the notice goes. */
export function showNotice({ headline = "", reason = "", actions = [] }) {
  byId("notice").hidden = !headline;
  byId("panel").hidden = Boolean(headline);
  byId("view").classList.toggle("stale", Boolean(headline));
  setText(byId("notice-title"), headline);
  setText(byId("notice-text"), reason);
  renderActions(actions, () => actions.map((name) => ACTIONS[name]()));
}

/** Leaves out what only the host may do, and what the first screen's Play does already. */
function isOffered(action, state) {
  if (action === "taps") return !isAtHome(state);
  return isHost && { setup: state.set_up, demo: !state.width, phones: true }[action];
}

function phoneNotice(problem) {
  if (!camera.phones) {
    return {
      headline: _("Your camera is a phone"),
      reason: _("Turn phones on, and open tableref's page on it."),
      actions: ["phones", "setup", "taps"],
    };
  }
  const reason = sentences(problem, _("Unlock it, and open tableref's page on it, or pair it again."));
  return { headline: _("Waiting for the phone…"), reason, actions: ["setup", "taps"] };
}

function openingNotice(kind) {
  if (kind !== "camera") return { headline: kind === "demo" ? _("Dealing the cards…") : _("Reading the cards…") };
  const reason = _("Some cameras take 15 seconds to wake up. If the computer asks whether to allow it, say yes.");
  return { headline: _("Looking for your camera…"), reason, actions: ["setup", "demo"] };
}

function noticeFor({ width, source: { kind, status, problem, lost } }) {
  if (status === "off") {
    const cure = isHost ? _("Turn it on at the top of this page.") : _("Only the laptop can turn it on.");
    const reason = sentences(_("Nothing is filmed or shown."), cure);
    return { headline: _("The camera is off"), reason, actions: ["demo"] };
  }
  if (kind === "phone" && status !== "live") return phoneNotice(problem);
  if (status === "problem") {
    const headline = !width ? _("No picture yet") : lost ? _("Camera lost") : _("Something stopped");
    return { headline, reason: problem, actions: ["taps", "setup", "demo"] };
  }
  return status === "opening" ? openingNotice(kind) : {};
}

function caption({ kind, name, status, advice }) {
  const parts = [
    kind === "demo" ? _("A simulated table, read like any camera's picture") : shownName(name),
    kind === "video" && status === "ended" && _("finished"),
    advice,
  ];
  return parts.filter(Boolean).join(" · ");
}

export function showStage(state) {
  const { kind, status, problem } = state.source;
  byId("view").hidden = !state.width;
  byId("to-camera").hidden = !isHost || status === "off" || !["demo", "photo", "video"].includes(kind);
  setText(byId("caption"), state.width && !problem ? caption(state.source) : "");
  const { actions = [], ...words } = noticeFor(state);
  showNotice({ ...words, actions: actions.filter((action) => isOffered(action, state)) });
}

byId("to-camera").addEventListener("click", () => command("/api/source/camera"));
