// What the trainer says at each moment of a round.
import { _, ngettext, sentences } from "../core/i18n.js";
import { presentNews } from "./garden.js";
import { isPairHunt } from "./question.js";

const CHEERS = [_("Yes!"), _("Well spotted!"), _("That's it!"), _("Right!")];

/** Says whether the child answers with their hands on the table, rather than by a tap. */
export const hasHands = ({ place, still }) => place === "table" && !still;

function minuteResult({ score, best }) {
  const points = ngettext("{count} point!", "{count} points!", score);
  if (best === null) return sentences(points, _("That is your first minute."));
  return sentences(points, score > best ? _("That is your best minute!") : _("Your best is {best}.", { best }));
}

function raceResult(won, lost) {
  if (won === lost) return _("It is a draw. Well played!");
  return won > lost ? _("You beat the robot!") : _("The robot got more this time. Well played!");
}

function result(round) {
  const { results, seconds_left, rival_s, pairs } = round;
  const won = results.filter(Boolean).length;
  const noneLeft = results.length === pairs && _("Those were the last twins.");
  if (rival_s) return sentences(noneLeft, raceResult(won, results.length - won));
  if (seconds_left !== null) return sentences(noneLeft, minuteResult(round));
  if (!won) return _("Well tried! The next ones will be easier.");
  return ngettext("Well done! You got {count} star.", "Well done! You got {count} stars.", won);
}

function feedback(round) {
  const { question, results } = round;
  if (question.lesson && !question.too_slow) return sentences(_("Not quite."), question.lesson.say);
  const cheer = question.given_away
    ? _("Yes, I showed you. Find the next one yourself, for a star!")
    : CHEERS[results.length % CHEERS.length];
  return sentences(
    question.right ? cheer : _("The robot found these twins!"),
    hasHands(round) && isPairHunt(question) && _("Take those two away."),
  );
}

function howToAnswer({ question, still }) {
  if (still) return question.picks > 1 ? _("Tap them.") : _("Tap it.");
  return question.can_lay ? _("You may also lay one down.") : _("Put your hand on it.");
}

/** Returns how many stars the child has in all, with this round's. */
export const starsAfter = ({ results }, child) => child.stars + results.filter(Boolean).length;

/** Returns the `words` for this moment, with the question's `cue` if they ask it, and what stays written `before` them. */
export function promptFor(round, child) {
  const { phase, question, needs, place, results } = round;
  if (phase === "over") return { words: sentences(result(round), presentNews(starsAfter(round, child), child.stars)) };
  if (phase === "waiting") return { words: needs };
  if (phase === "told") return { words: feedback(round) };
  if (question.help) return { before: question.say, words: question.help.say, cue: question.cue };
  if (hasHands(round) && isPairHunt(question)) return { words: needs };
  const how = place === "table" && results.length <= 1 && howToAnswer(round);
  const stripes = question.isStriped && _("That colour has stripes.");
  return { words: sentences(question.say, stripes, how), cue: question.cue };
}
