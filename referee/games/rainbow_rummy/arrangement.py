"""The best way to lay out a collection in Triple Rainbow (R9), found exactly.

Taking the best run first fails, because runs compete for cards that go both ways and for Brushes. So an integer
program chooses how many runs to lay over each stretch of colours in each direction, and the cards follow from that.
"""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache

from referee.games.rainbow_rummy.cards import WAYS, Collection, Direction, RainbowCard
from referee.games.rainbow_rummy.simplex import Constraint, maximise

_SHORTEST_RUN = 3
_RAINBOW_BONUS = 5


@dataclass(frozen=True)
class Run:
    """Cards of neighbouring colours, laid out one way."""

    direction: Direction
    colours: tuple[str, ...]
    cards: tuple[RainbowCard | None, ...]
    """One for each colour. None is a Brush."""
    points: int


@dataclass(frozen=True)
class _Stretch:
    """The colours that a run may span, and what it scores besides its cards."""

    way: Direction
    colours: tuple[str, ...]
    bonus: int


@lru_cache(maxsize=256)
def best_runs(held: Collection, colours: tuple[str, ...]) -> tuple[Run, ...]:
    """Return the runs that score, best first."""
    stretches = [
        _Stretch(way, colours[start:end], _RAINBOW_BONUS if end - start == len(colours) else 0)
        for way in WAYS
        for start in range(len(colours))
        for end in range(start + _SHORTEST_RUN, len(colours) + 1)
    ]
    laid, used = _choose(held, stretches, colours)
    # The program fits the cards to the places by count, which holds if those that go one way are placed first.
    used.sort(key=lambda card: (card.direction == Direction.BOTH, -card.number))
    places: list[dict[str, RainbowCard]] = [{} for _ in laid]
    for card in used:
        fitting = (filled for filled, stretch in zip(places, laid, strict=True) if _fits(card, stretch))
        next(filled for filled in fitting if card.colour not in filled)[card.colour] = card
    runs = []
    for filled, stretch in zip(places, laid, strict=True):
        points = stretch.bonus + sum(card.number for card in filled.values())
        runs.append(Run(stretch.way, stretch.colours, tuple(map(filled.get, stretch.colours)), points))
    return tuple(sorted((run for run in runs if run.points), key=lambda run: -run.points))


def _fits(card: RainbowCard, stretch: _Stretch) -> bool:
    return card.serves(stretch.way) and card.colour in stretch.colours


def _choose(
    held: Collection, stretches: list[_Stretch], colours: tuple[str, ...]
) -> tuple[list[_Stretch], list[RainbowCard]]:
    """Return the stretches to lay and the cards to use, each as often as it is chosen."""
    copies = Counter(held.cards)
    size = len(held.cards) + held.brushes

    def no_more(cards: list[bool], places: list[int]) -> Constraint:
        return Constraint([*(-count for count in places), *cards], 0)

    # A place is one colour of one run. Every used card needs a place, and every place without a card needs a Brush.
    constraints = [Constraint([*(len(stretch.colours) for stretch in stretches), *[-1] * len(copies)], held.brushes)]
    for colour in colours:
        constraints.append(
            no_more([card.colour == colour for card in copies], [colour in s.colours for s in stretches])
        )
        for way in WAYS:
            one_way = [card.colour == colour and card.direction == way for card in copies]
            constraints.append(no_more(one_way, [colour in s.colours and s.way == way for s in stretches]))
    counts = maximise(
        gains=[*(stretch.bonus for stretch in stretches), *(card.number for card in copies)],
        upper_bounds=[*(size // len(stretch.colours) for stretch in stretches), *copies.values()],
        constraints=constraints,
        branch_sums=[[*weights, *[0] * len(copies)] for weights in _branch_sums(stretches, colours)],
    )
    laid = [stretch for stretch, count in zip(stretches, counts, strict=False) for _ in range(count)]
    return laid, [card for card, count in zip(copies, counts[len(stretches) :], strict=True) for _ in range(count)]


def _branch_sums(stretches: list[_Stretch], colours: tuple[str, ...]) -> list[list[bool]]:
    """Return the sums to branch on first, coarse before fine.

    They count the full rainbows, the runs through each colour, and those in each direction.
    """
    return [
        [stretch.bonus > 0 for stretch in stretches],
        *([stretch.bonus > 0 and stretch.way == way for stretch in stretches] for way in WAYS),
        *([colour in stretch.colours for stretch in stretches] for colour in colours),
        *([colour in s.colours and s.way == way for s in stretches] for colour in colours for way in WAYS),
    ]
