// The picture, and the notice that stands in for it when there is none.
import { byId, setText } from "./dom.js";

const WAITING = { camera: "Looking for your camera…", demo: "Dealing the cards…" };

export function drawPicture(bitmap) {
  const canvas = byId("picture");
  if (canvas.width !== bitmap.width || canvas.height !== bitmap.height) {
    Object.assign(canvas, { width: bitmap.width, height: bitmap.height });
    byId("view").style.setProperty("--aspect", bitmap.width / bitmap.height);
  }
  canvas.getContext("2d").drawImage(bitmap, 0, 0);
  bitmap.close();
}

function showNotice(title, text = "", { offer = false } = {}) {
  byId("notice").hidden = !title;
  byId("panel").hidden = Boolean(title);
  byId("notice-actions").hidden = !offer;
  byId("view").classList.toggle("stale", Boolean(title));
  setText(byId("notice-title"), title);
  setText(byId("notice-text"), text);
}

function caption({ width, height, source: { kind, name, status, fps } }) {
  const ended = kind === "video" && status === "ended";
  const title = kind === "demo" ? "A simulated table, read like any camera's picture" : name;
  return [title, `${width} × ${height}`, fps && `${fps} frames a second`, ended && "finished"].filter(Boolean).join(" · ");
}

export function showSource(state) {
  const { kind, status, problem } = state.source;
  const seen = state.width > 0;
  byId("view").hidden = !seen;
  setText(byId("caption"), seen && !problem ? caption(state) : "");
  if (status === "problem") showNotice(seen ? "Something stopped" : "No picture yet", problem, { offer: true });
  else if (status === "opening") showNotice(WAITING[kind] ?? "Reading the cards…", "", { offer: kind === "camera" });
  else showNotice("");
}

export function showOffline() {
  showNotice("tableref has stopped", "Start it again, and this page will carry on by itself.");
}
