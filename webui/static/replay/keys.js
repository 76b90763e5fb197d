// The replay's keys. The space bar opens the last scramble, and then plays and pauses it. The arrows step through it.
import { byId } from "../core/dom.js";
import { player, whoWasFirst } from "./replay.js";

const STEPS = { ArrowLeft: -1, ArrowRight: 1 };
const TAKES_SPACE = 'button, input:not([type="range"]), select, summary, textarea, [role="button"]';

const isReplayInReach = () => player || (byId("who")?.offsetParent && !document.querySelector("dialog[open]"));

export function initReplayKeys() {
  // A tapped button lets go of the keyboard, or a space that is meant for the replay would press it again.
  const letGo = ({ detail, target }) => detail > 0 && isReplayInReach() && target.closest("button")?.blur();
  document.addEventListener("click", letGo, { capture: true });
  document.addEventListener("keydown", (event) => {
    if (player && STEPS[event.key] && !event.target.closest("select")) {
      event.preventDefault();
      player.step(STEPS[event.key]);
    } else if (event.key === " " && isReplayInReach() && !event.target.closest(TAKES_SPACE)) {
      event.preventDefault();
      if (!event.repeat) (player?.toggle ?? whoWasFirst)();
    }
  });
}
