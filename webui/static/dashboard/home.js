// The first screen's three ways in. They give way to a game that the camera referees, the demo, a photo or a video.
import { byId, isHost, setText } from "../core/dom.js";
import { _ } from "../core/i18n.js";

const CAMERAS = ["camera", "stream", "phone"];

export const isAtHome = ({ source, width, referee }) =>
  source.status === "off" || (CAMERAS.includes(source.kind) && (!width || (referee?.mode ?? "free") === "free"));

export function showHome(state) {
  const { game, set_up } = state;
  const door = byId("play");
  const isPlaying = game && !game.outcome;
  byId("home").hidden = !isAtHome(state);
  door.pathname = isHost && !set_up && !game ? "/setup" : "/play";
  setText(door.lastChild, isPlaying ? _("Carry on with {game}", { game: game.title }) : _("A whole game, with scores"));
}
