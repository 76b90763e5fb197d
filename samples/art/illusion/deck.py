"""Our deck: 98 colour cards whose shares are counted exactly, and 12 arrows."""

from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np
from numpy.random import Generator

from referee.observation.colours import Colour
from samples.art import paint
from samples.art.illusion.fronts import FAMILIES, HEIGHT_MM, PAPER, WIDTH_MM, Canvas
from samples.art.motifs import DISC, MOTIFS
from samples.simulator.table.things import Thing, card

CARDS = 98
ARROWS = tuple(Colour) * 3
_PX_PER_MM = 8
_DARK = 5
_INK = {colour: number for number, colour in enumerate(Colour, 1)}

Inks = tuple[paint.Colour, ...]
"""Paper, the four colours, and a dark grey."""
OUR_INKS: Inks = ((246, 249, 250), (42, 38, 222), (28, 214, 252), (74, 162, 38), (196, 112, 24), (48, 42, 44))


def _printed(canvas: Canvas, inks: Inks, design: int) -> Thing:
    return card(canvas.coloured(inks), WIDTH_MM, design)


@dataclass(frozen=True, eq=False)
class ColourCard:
    """One of our colour cards, with its exact shares."""

    number: int
    canvas: Canvas

    @cached_property
    def percents(self) -> dict[Colour, float]:
        """Each colour's share of the face within its rounded corners."""
        counts = np.bincount(self.canvas.inks[self.front().picture[..., 3] > 127], minlength=_DARK).tolist()
        return {colour: 100 * counts[ink] / sum(counts) for colour, ink in _INK.items()}

    def printed(self, colour: Colour) -> int:
        return round(self.percents[colour])

    def front(self, inks: Inks = OUR_INKS) -> Thing:
        return _printed(self.canvas, inks, self.number)

    def back(self, inks: Inks = OUR_INKS) -> Thing:
        canvas = Canvas(_PX_PER_MM)
        for colour, ink in _INK.items():
            y = ink * 19.5 - 5.25
            canvas.fill(DISC * 7.5 + (13.5, y), ink)
            canvas.write(f"{self.printed(colour)}%", (38, y), 10, _DARK)
        return _printed(canvas, inks, -1 - self.number)


@cache
def colour_card(number: int, edition: int = 0) -> ColourCard:
    """Return a card by its number. Edition 0 is our deck. The others stand in for decks that nobody has seen."""
    return ColourCard(number, painted(number, _PX_PER_MM, edition))


def painted(number: int, px_per_mm: float, edition: int = 0) -> Canvas:
    """A colour card's design, at any fineness."""
    rng = np.random.default_rng([edition, number])
    canvas = Canvas(px_per_mm)
    FAMILIES[number % len(FAMILIES)](rng, canvas, rng.permutation(list(_INK.values())).tolist())
    return canvas


def arrow_card(colour: Colour, inks: Inks = OUR_INKS, rng: Generator | None = None) -> Thing:
    """Return an arrow that points to the card's right. With `rng` it is another maker's, in any proportions."""
    canvas = Canvas(_PX_PER_MM)
    tail = -22.0
    neck = 0.0
    shaft = 10.0
    head = 26.0
    dark = False
    upward = False
    if rng:
        dark = rng.random() < 0.5
        upward = rng.random() < 0.4
        tail = -rng.uniform(*((28, 38) if upward else (17, 24)))
        head = rng.uniform(13, 23)
        neck = -tail * rng.uniform(-0.2, 0.45)
        shaft = head * rng.uniform(0.25, 0.6)
    half = np.array([[tail, shaft], [neck, shaft], [neck, head]])
    outline = np.r_[half, [[-tail, 0]], half[::-1] * (1, -1)] @ paint.rotation(np.pi / 2 * upward)
    canvas.inks[:] = _DARK if dark else PAPER
    canvas.fill(outline + (WIDTH_MM / 2, HEIGHT_MM / 2), _INK[colour])
    thing = _printed(canvas, inks, CARDS + _INK[colour])
    return (
        Thing(np.rot90(thing.picture, -1).copy(), (HEIGHT_MM, WIDTH_MM), "card", design=thing.design)
        if upward
        else thing
    )


def arrow_back(inks: Inks = OUR_INKS) -> Thing:
    canvas = Canvas(_PX_PER_MM)
    canvas.inks[:] = _DARK
    for index, (x, y) in enumerate(np.ndindex(3, 5)):
        canvas.fill(MOTIFS["star"] * 6 + (12 + 16 * x, 11.5 + 16 * y), 1 + index % 4)
    return _printed(canvas, inks, CARDS)
