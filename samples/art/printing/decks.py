"""What is printed on each side of each card, for each game."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, partial

import numpy as np

from referee.core.vocabulary import BACK
from samples.art.illusion import printed as illusion
from samples.art.illusion.deck import ARROWS, CARDS
from samples.art.printing.drawing import VectorShape
from samples.art.printing.layout import BLEED_MM
from samples.art.rainbow_rummy import deck as rainbow_rummy
from samples.art.smurf import deck as smurf
from samples.art.twin_it import printed as twin_it
from samples.art.twin_it.deck import CARD_MM, make_deck
from samples.art.twin_it.designs import Design


@dataclass(frozen=True, eq=False)
class Bitmap:
    pixels: np.ndarray
    bleed_mm: float


@dataclass(frozen=True)
class Side:
    label: str
    """Equal for sides that look the same."""
    draw: Callable[[], list[VectorShape] | Bitmap] = field(compare=False)


@dataclass(frozen=True)
class PrintedDeck:
    title: str
    size_mm: tuple[float, float]
    cards: tuple[tuple[Side, Side], ...]
    """Front and back."""


def _twin_it() -> PrintedDeck:
    def pattern(design: Design) -> Bitmap:
        return Bitmap(twin_it.pattern(design), BLEED_MM)

    deck = make_deck(admits=twin_it.survives_cutting)
    sides = [Side(f"design {number}", partial(pattern, design)) for number, design in enumerate(deck.designs)]
    return PrintedDeck("Twin It!", (CARD_MM, CARD_MM), tuple((sides[front], sides[back]) for front, back in deck.cards))


def _illusion() -> PrintedDeck:
    def front(number: int) -> Bitmap:
        return Bitmap(illusion.front(number), 0)

    cards = [
        (Side(f"card {number}", partial(front, number)), Side(f"figures {number}", partial(illusion.back, number)))
        for number in range(CARDS)
    ]
    back = Side(BACK, illusion.arrow_back)
    arrows = [(Side(f"{colour} arrow", partial(illusion.arrow, colour)), back) for colour in ARROWS]
    return PrintedDeck("Illusion", illusion.SIZE_MM, (*cards, *arrows))


def _drawn(
    title: str, size_mm: tuple[float, float], labels: tuple[str, ...], drawing: Callable[[str], list[VectorShape]]
) -> PrintedDeck:
    back = Side(BACK, partial(drawing, BACK))
    return PrintedDeck(title, size_mm, tuple((Side(label, partial(drawing, label)), back) for label in labels))


_DECKS: dict[str, Callable[[], PrintedDeck]] = {
    "twin-it": _twin_it,
    "illusion": _illusion,
    "rainbow-rummy": partial(
        _drawn, "Rainbow Rummy", rainbow_rummy.SIZE_MM, rainbow_rummy.CARDS, rainbow_rummy.drawing
    ),
    "smurf": partial(_drawn, "Cat, Mouse, Elephant, Dragon", smurf.SIZE_MM, smurf.CARDS, smurf.drawing),
}
GAMES = tuple(_DECKS)


@cache
def printed_deck(game: str) -> PrintedDeck:
    if game not in _DECKS:
        raise ValueError(f"no deck for {game!r}; choose from {', '.join(GAMES)}")
    return _DECKS[game]()
