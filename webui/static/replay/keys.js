// The replay's keys. The space bar opens the last scramble, and then plays and pauses it. The arrows step through it.
import { byId } from "../core/dom.js";
import { player, whoWasFirst } from "./replay.js";

const STEPS = { ArrowLeft: -1, ArrowRight: 1 };

/** `exempt` selects the elements that keep the space bar for themselves. */
export function initReplayKeys(exempt = "input, select") {
  let usesTab = false; // a button keeps the space bar only for those who reached it by keys
  const isOurSpace = ({ key, target }) => {
    if (key !== " ") return false;
    if (player) return !target.closest("select");
    return byId("who")?.offsetParent && !target.closest(usesTab ? `${exempt}, button` : exempt);
  };
  document.addEventListener("pointerdown", () => {
    usesTab = false;
  });
  document.addEventListener("keyup", (event) => isOurSpace(event) && event.preventDefault());
  document.addEventListener("keydown", (event) => {
    usesTab ||= event.key === "Tab";
    if (player && STEPS[event.key] && !event.target.closest("select")) {
      event.preventDefault();
      player.step(STEPS[event.key]);
    } else if (isOurSpace(event)) {
      event.preventDefault();
      if (!event.repeat) (player?.toggle ?? whoWasFirst)();
    }
  });
}
