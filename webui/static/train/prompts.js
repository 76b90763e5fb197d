// What the trainer says at each moment of a round.
import { _, ngettext, sentences } from "../core/i18n.js";
import { isPairHunt } from "./question.js";

const CHEERS = [_("Yes!"), _("Well spotted!"), _("That's it!"), _("Right!")];

function minuteResult({ score, best }) {
  const points = ngettext("{count} point!", "{count} points!", score);
  if (best === null) return sentences(points, _("That is your first minute."));
  return sentences(points, score > best ? _("That is your best minute!") : _("Your best is {best}.", { best }));
}

function result(round) {
  const { results, seconds_left, rival_s } = round;
  const won = results.filter(Boolean).length;
  if (rival_s)
    return won > results.length / 2 ? _("You beat the robot!") : _("The robot was quicker this time. Well played!");
  if (seconds_left !== null) return minuteResult(round);
  if (!won) return _("Well tried! The next ones will be easier.");
  return ngettext("Well done! You got {count} star.", "Well done! You got {count} stars.", won);
}

function feedback({ question, place, results }) {
  if (question.lesson && !question.too_slow) return sentences(_("Not quite."), question.lesson.say);
  return sentences(
    question.right ? CHEERS[results.length % CHEERS.length] : _("The robot found these twins!"),
    place === "table" && isPairHunt(question) && _("Take those two away."),
  );
}

/** Returns the `words` for this moment, with the question's `cue` if they ask it. */
export function promptFor(round) {
  const { phase, question, needs, place, results } = round;
  if (phase === "over") return { words: result(round) };
  if (phase === "waiting") return { words: needs };
  if (phase === "told") return { words: feedback(round) };
  if (question.help) return { words: question.help.say, cue: question.cue };
  if (place === "table" && isPairHunt(question)) return { words: needs };
  const how = question.can_lay ? _("You may also lay one down.") : _("Put your hand on it.");
  return { words: sentences(question.say, place === "table" && results.length <= 1 && how), cue: question.cue };
}
