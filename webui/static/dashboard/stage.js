// The caption under the picture, and the notice that stands in for it when there is none.
import { command } from "../core/commands.js";
import { button, byId, isHost, link, setText } from "../core/dom.js";
import { _, ngettext, sentences } from "../core/i18n.js";
import { renderer } from "../core/redraw.js";
import { camera, switchCamera } from "../privacy/switch.js";
import { showDemo } from "./sources.js";

const ACTIONS = {
  on: () => button(_("Turn the camera on"), () => switchCamera(true), { class: "primary" }),
  phones: () => button(_("Turn phones on"), () => command("/api/phones", { on: true }), { class: "primary" }),
  setup: (isFirst) => link(_("Set up a camera"), "/setup", isFirst && "primary"),
  demo: () => button(_("Watch the demo"), showDemo),
  ask: () => link(_("Ask the referee"), "/ask"),
  taps: () => link(_("Keep score by taps"), "/play"),
};
const OTHER_WAYS = ["setup", "demo", "ask", "taps"];
const renderActions = renderer(byId("notice-actions"));

/** With no `headline`, the notice goes. */
export function showNotice({ headline = "", reason = "", actions = [] }) {
  byId("notice").hidden = !headline;
  byId("panel").hidden = Boolean(headline);
  byId("view").classList.toggle("stale", Boolean(headline));
  setText(byId("notice-title"), headline);
  setText(byId("notice-text"), reason);
  const allowed = actions.filter((name) => isHost || name === "taps" || name === "ask");
  renderActions(allowed, () => allowed.map((name, index) => ACTIONS[name](index === 0)));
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
  return { headline: _("Looking for your camera…"), reason, actions: OTHER_WAYS };
}

function noticeFor({ width, source: { kind, status, problem, lost } }) {
  if (status === "off") {
    const reason = sentences(_("Nothing is filmed or shown."), !isHost && _("Only the laptop can turn it on."));
    return { headline: _("The camera is off"), reason, actions: ["on", "demo", "taps"] };
  }
  if (kind === "phone" && status !== "live") return phoneNotice(problem);
  if (status === "problem") {
    const headline = !width ? _("No picture yet") : lost ? _("Camera lost") : _("Something stopped");
    return { headline, reason: problem, actions: OTHER_WAYS };
  }
  return status === "opening" ? openingNotice(kind) : {};
}

function caption({ width, height, source: { kind, name, status, fps, advice } }) {
  const parts = [
    kind === "demo" ? _("A simulated table, read like any camera's picture") : name,
    `${width} × ${height}`,
    fps && ngettext("{count} frame a second", "{count} frames a second", fps),
    kind === "video" && status === "ended" && _("finished"),
    advice,
  ];
  return parts.filter(Boolean).join(" · ");
}

export function showStage(state) {
  const { kind, status, problem } = state.source;
  byId("view").hidden = !state.width;
  byId("invitation").hidden = !isHost || state.set_up || kind !== "camera" || status !== "live";
  setText(byId("caption"), state.width && !problem ? caption(state) : "");
  showNotice(noticeFor(state));
}
