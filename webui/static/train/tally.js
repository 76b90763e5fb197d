// How a round stands, in stars or seconds, and its last picture.
import { button, html, link, times } from "../core/dom.js";
import { _, ngettext } from "../core/i18n.js";
import { icon, sign } from "../core/icons.js";
import { avatar } from "./avatar.js";

/** `classOf` is given each star's index. */
function slots(count, classOf) {
  const stars = times(count, (index) => html("i", { class: classOf(index) }, icon("star")));
  return html("span", { class: "slots" }, stars);
}

function timer({ seconds_left, score }) {
  const label = ngettext("{count} second left", "{count} seconds left", Math.ceil(seconds_left));
  return [
    html("span", { class: "time-bar", role: "timer", "aria-label": label, "--left": seconds_left / 60 }),
    html("strong", {}, score),
  ];
}

export function tally(round, child) {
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
      side(avatar(child), won, _("You {score}", { score: won })),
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

export function finale({ results }, child) {
  const again = button([sign("turn"), _("Again")], () => dispatchEvent(new Event("again")), { class: "primary big" });
  const back = link([sign("back"), _("Games")], `#${child.id}`, "big");
  const stars = results.filter(Boolean).map(() => icon("star"));
  return html(
    "div",
    { class: "finale" },
    avatar(child),
    html("div", { class: "stars-won" }, stars),
    html("div", { class: "row" }, again, back),
  );
}
