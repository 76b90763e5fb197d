// Rows of buttons that make one move together: it is played when every row has its pick.
import { button, html, markPressed } from "../core/dom.js";
import { tap } from "./taps.js";

/**
 * Each row has a `title` and `options`, which have a `value`, a `label` and perhaps `attributes`.
 * Given the game's `shared` picks, each row is one `player`'s, and may be picked on any screen.
 */
export function pickOneOfEach(rows, onPicked, shared) {
  const picksIn = (byPlayer = {}) => rows.map(({ player }) => new Map(Object.entries(byPlayer)).get(player) ?? null);
  const picks = picksIn(shared);
  const share = async (player, value) => {
    const game = await tap("pick", { player, value });
    // Another screen may have picked in the same instant.
    if (game && !picksIn(game.picks).includes(null)) onPicked(picksIn(game.picks));
  };
  return rows.map(({ title, player, options }, index) => {
    const buttons = options.map(({ value, label, attributes }) => {
      const pick = ({ currentTarget }) => {
        markPressed(buttons, currentTarget);
        picks[index] = value;
        if (picks.includes(null)) return shared && share(player, value);
        onPicked([...picks]);
        picks.fill(null);
      };
      return button(label, pick, { "aria-pressed": String(value === picks[index]), ...attributes });
    });
    return html("fieldset", { class: "choices" }, html("legend", {}, title), html("div", {}, buttons));
  });
}
