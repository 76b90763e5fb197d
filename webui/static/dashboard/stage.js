// The caption under the picture, and the notice that stands in for it when there is none.
import { button, byId, isHost, link, redrawn, setText } from "../core/dom.js";
import { camera, switchCamera } from "../privacy/switch.js";
import { lostWords, post } from "../core/requests.js";
import { pickPhoto, showDemo } from "./sources.js";

const WAITING = { camera: "Looking for your camera…", phone: "Waiting for the phone…", demo: "Dealing the cards…" };
const SLOW = "Some cameras take 15 seconds to wake up. If the computer asks whether to allow it, say yes.";
const showActions = redrawn(byId("notice-actions"));

const ACTIONS = {
  on: () => button("Turn the camera on", () => switchCamera(true), { class: "primary" }),
  phones: () => button("Turn phones on", () => post("/api/phones", { on: true }), { class: "primary" }),
  setup: (first) => link("Set up a camera", "/setup", first && "primary"),
  demo: () => button("Watch the demo", showDemo),
  photo: () => button("Upload a photo", pickPhoto),
  taps: () => link("Keep score by taps", "/play"),
};

function showNotice(title, text = "", offers = []) {
  byId("notice").hidden = !title;
  byId("panel").hidden = Boolean(title);
  byId("view").classList.toggle("stale", Boolean(title));
  setText(byId("notice-title"), title);
  setText(byId("notice-text"), text);
  showActions(offers, () => offers.filter((name) => isHost || name === "taps").map((name, index) => ACTIONS[name](index === 0)));
}

function caption({ width, height, source: { kind, name, status, fps, advice } }) {
  const ended = kind === "video" && status === "ended";
  const title = kind === "demo" ? "A simulated table, read like any camera's picture" : name;
  return [title, `${width} × ${height}`, fps && `${fps} frames a second`, ended && "finished", advice].filter(Boolean).join(" · ");
}

export function showSource(state) {
  const { kind, status, problem, lost } = state.source;
  const seen = state.width > 0;
  const others = ["setup", "demo", "photo", "taps"];
  byId("view").hidden = !seen;
  byId("invitation").hidden = !isHost || state.set_up || kind !== "camera" || status !== "live";
  setText(byId("caption"), seen && !problem ? caption(state) : "");
  if (status === "off") showNotice("The camera is off", `Nothing is filmed or shown.${isHost ? "" : " Only the laptop can turn it on."}`, ["on", "demo", "taps"]);
  else if (kind === "phone" && status !== "live" && !camera.phones) showNotice("Your camera is a phone", "Turn phones on, and open tableref's page on it.", ["phones", "setup", "taps"]);
  else if (kind === "phone" && status !== "live") showNotice(WAITING.phone, `${problem ?? ""} Unlock it, and open tableref's page on it, or pair it again.`, ["setup", "taps"]);
  else if (status === "problem") showNotice(!seen ? "No picture yet" : lost ? "Camera lost" : "Something stopped", problem, others);
  else if (status === "opening") showNotice(WAITING[kind] ?? "Reading the cards…", kind === "camera" ? SLOW : "", kind === "camera" ? others : []);
  else showNotice("");
}

export const showOffline = () => showNotice(...lostWords);
