// Cards as a colour-blind child is shown them: the ink that is asked about is striped, and a colour has its picture.
import { GAMES } from "../games/games.js";

/** Our own cards bear their colour's picture already. */
const isOurs = ({ picture }) => picture.startsWith("/api/drills/");

/** Returns the round with any `striped` picture and `tag` of each card, and whether its question `isStriped`. */
export function withColourHelp(round) {
  const { game, question } = round;
  if (!question) return round;
  const { ink, given, options, lesson } = question;
  const helped = (card) => ({
    ...card,
    striped: ink && card.picture && `${card.picture}?hatched=${ink}`,
    tag: card.name && !isOurs(card) && GAMES[game].colourPicture?.(card.name),
  });
  return {
    ...round,
    question: {
      ...question,
      isStriped: Boolean(ink),
      given: given.map((group) => group.map(helped)),
      options: options.map(helped),
      lesson: lesson && { ...lesson, cards: lesson.cards?.map(helped) },
    },
  };
}
