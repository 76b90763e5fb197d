"""The deck: 135 double-sided cards whose 120 designs are printed once, twice or three times."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.random import Generator

from samples.art.paint import pick
from samples.art.twin_it.designs import TWISTS, Design, look_alike, random_design, tell_apart
from samples.art.twin_it.patterns import FAMILIES

CARD_MM = 50.0
SINGLES = 18
PAIRS = 54
TREBLES = 48
_KIN = 3  # a design and its two look-alikes
_MOST_FAILURES = 20  # look-alikes in a row that are too alike, before a fresh design takes the place
DesignCheck = Callable[[Design, np.ndarray, Sequence[np.ndarray]], bool]
"""Whether a design may join the deck, given its face and the faces chosen before it."""


@dataclass(frozen=True)
class PatternDeck:
    """A deck of double-sided pattern cards."""

    designs: tuple[Design, ...]
    """Look-alikes stand together, in threes."""
    faces: tuple[np.ndarray, ...]
    """A picture for each design."""
    cards: tuple[tuple[int, int], ...]
    """The design on each side of each card."""


def make_deck(seed: int = 0, families: Iterable[str] = FAMILIES, admits: DesignCheck | None = None) -> PatternDeck:
    """Return the deck of a seed. `admits` is a further test that each design must pass."""
    rng = np.random.default_rng(seed)
    names = list(families)
    designs: list[Design] = []
    faces: list[np.ndarray] = []
    failures = 0
    while len(designs) < SINGLES + PAIRS + TREBLES:
        kin, place = divmod(len(designs), _KIN)
        if place == 0 or failures > _MOST_FAILURES:
            design = random_design(rng, [names[kin % len(names)]])
        else:
            design = look_alike(rng, designs[kin * _KIN], pick(rng, TWISTS))
        face = design.draw()
        fit = tell_apart(face, faces) and (admits is None or admits(design, face, faces))
        failures = 0 if fit else failures + 1
        if not failures:
            designs.append(design)
            faces.append(face)
    return PatternDeck(tuple(designs), tuple(faces), _print_sides(rng))


@cache
def our_deck() -> PatternDeck:
    """Return the deck of the demo and the drills, which is drawn once."""
    return make_deck()


def _print_sides(rng: Generator) -> tuple[tuple[int, int], ...]:
    copies = rng.permutation([1] * SINGLES + [2] * PAIRS + [3] * TREBLES)
    while True:
        sides = rng.permutation(np.repeat(np.arange(len(copies)), copies)).reshape(-1, 2)
        if (sides[:, 0] != sides[:, 1]).all():
            return tuple((int(front), int(back)) for front, back in sides)
