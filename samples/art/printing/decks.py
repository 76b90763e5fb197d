"""A deck as it is printed: what is on each side of each card."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, partial

import numpy as np

from referee.core.vocabulary import BACK
from samples.art.printing.drawing import VectorShape
from samples.games import game_module, games_in


@dataclass(frozen=True, eq=False)
class Bitmap:
    """A side as pixels, which reach so far beyond the card."""

    pixels: np.ndarray
    bleed_mm: float


@dataclass(frozen=True)
class Side:
    """One side of a card, drawn when it is needed."""

    label: str
    """Equal for sides that look the same."""
    draw: Callable[[], list[VectorShape] | Bitmap] = field(compare=False)


@dataclass(frozen=True)
class PrintedDeck:
    """A game's cards, ready for the PDF."""

    title: str
    size_mm: tuple[float, float]
    cards: tuple[tuple[Side, Side], ...]
    """Front and back."""


def drawn_deck(
    title: str, size_mm: tuple[float, float], labels: tuple[str, ...], drawing: Callable[[str], list[VectorShape]]
) -> PrintedDeck:
    """Return a deck of line art, with a front for each label and one back."""
    back = Side(BACK, partial(drawing, BACK))
    return PrintedDeck(title, size_mm, tuple((Side(label, partial(drawing, label)), back) for label in labels))


@cache
def printed_deck(game: str) -> PrintedDeck:
    """Return what `printed_deck()` in the game's own `printed.py` does."""
    if game not in (games := games_in("art")):
        raise ValueError(f"no deck for {game!r}; choose from {', '.join(games)}")
    deck: PrintedDeck = game_module("art", game, "printed").printed_deck()
    return deck
