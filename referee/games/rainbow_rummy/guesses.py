"""Which call is likeliest to be right."""

from collections import Counter
from collections.abc import Sequence

from referee.games.rainbow_rummy.cards import NUMBERS, RainbowCard
from referee.games.rainbow_rummy.moves import Guess

_COLOURED = 0.9  # of a deck; the rest are Brushes
_LEAST_LEFT = 0.5  # cards of a rank, however many were seen; lower makes the advice surer


def chances(
    last: RainbowCard, seen: Sequence[RainbowCard], colours: Sequence[str], deck_size: int
) -> dict[Guess, float]:
    """Return each call's chance of being right.

    The leaflet gives no counts, so every number and every colour is taken to be as common as the others.
    """

    def above_and_below(ranks: Sequence[int], count: int, at: int) -> tuple[float, float]:
        gone = Counter(ranks)
        left = [max(deck_size * _COLOURED / count - gone[rank], _LEAST_LEFT) for rank in range(count)]
        return sum(left[at + 1 :]) / sum(left), sum(left[:at]) / sum(left)

    higher, lower = above_and_below([card.number for card in seen], len(NUMBERS), last.number)
    later, earlier = above_and_below([colours.index(c.colour) for c in seen], len(colours), colours.index(last.colour))
    return {
        Guess.HIGHER_NUMBER: higher,
        Guess.LOWER_NUMBER: lower,
        Guess.HIGHER_COLOUR: earlier,
        Guess.LOWER_COLOUR: later,
    }
