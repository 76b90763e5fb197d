// How a round stands, in stars or seconds, and its last picture.
import { button, html, times } from "../core/dom.js";
import { _, ngettext } from "../core/i18n.js";
import { icon, sign } from "../core/icons.js";
import { garden } from "./garden.js";
import { starsAfter } from "./prompts.js";

/** `classOf` is given each star's index. */
function slots(count, classOf) {
  const stars = times(count, (index) => html("i", { class: classOf(index) }, icon("star")));
  return html("span", { class: "slots" }, stars);
}

function timer({ seconds_left, score }) {
  const label = ngettext("{count} second left", "{count} seconds left", Math.ceil(seconds_left));
  return [
    html("span", { class: "bar", role: "timer", "aria-label": label, "--share": seconds_left / 60 }),
    html("strong", {}, score),
  ];
}

export function tally(round) {
  const { results, length } = round;
  if (round.seconds_left !== null) return timer(round);
  const won = results.filter(Boolean).length;
  const lost = results.length - won;
  if (round.rival_s) {
    const side = (face, count, label) =>
      html(
        "span",
        { class: "side", role: "img", "aria-label": label },
        face,
        slots(length, (index) => index < count && "won"),
      );
    return [
      side(sign("hand"), won, _("You {score}", { score: won })),
      side(sign("robot"), lost, _("The robot {score}", { score: lost })),
    ];
  }
  const label = ngettext("{count} star, {asked} of {total} asked", "{count} stars, {asked} of {total} asked", won, {
    asked: results.length,
    total: length,
  });
  const stars = slots(length, (index) => index < results.length && (results[index] ? "won" : "passed"));
  return html("span", { role: "img", "aria-label": label }, stars);
}

/** Returns the garden, with any new present, and the way on. At the table that is the same drill, since its cards lie there. */
export function finale(round, child) {
  const again = () => dispatchEvent(new Event("again"));
  const playNext = () => location.replace(`#${child.id}/next`);
  const onward = { class: "primary big onward" };
  const buttons =
    round.place === "table"
      ? button([sign("play"), _("Again")], again, onward)
      : [button([sign("play"), _("Play")], playNext, onward), button([sign("turn"), _("Again")], again)];
  return html(
    "div",
    { class: "finale" },
    garden(starsAfter(round, child), child.stars),
    html("div", { class: "row" }, buttons),
  );
}
