"""Cards to ask about, with their pictures.

Ours come from each game's `samples/art/NAME/practice.py`, which has a `POOL` and `draw(design, colour)`. It may have
a `difference`, and the `BOX_NAMES` that are spoken for the publisher's cards.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache

import numpy as np

from referee.drills.drill import CardPool, DrillCard
from referee.observation.colours import Colour
from referee.observation.layout import Card
from samples.games import game_module
from vision.core.photos import to_jpeg

UNNAMED = "table "
"""It begins the design of a face on a real table that has no name."""


@dataclass(frozen=True)
class Pack:
    """A pool of cards, with what a screen needs to show them."""

    pool: CardPool
    picture: Callable[[str, Colour | None], bytes]
    """Returns a JPEG of a design, or of a table's card by its id; with a colour, of that alone. Raises `KeyError`."""
    difference: Callable[[DrillCard, DrillCard], tuple[int, np.ndarray]]
    """Returns the quarter turns clockwise that line the second card up with the first, and where they differ."""
    outlines: dict[str, Card] = field(default_factory=dict)
    """Of all that lie on the table, by id."""


@cache
def our_pack(game: str) -> Pack:
    art = game_module("art", game, "practice")

    @cache
    def picture(design: str, colour: Colour | None) -> bytes:
        if design not in art.POOL.designs():
            raise KeyError(design)
        return to_jpeg(art.draw(design, colour), 92)

    return Pack(art.POOL, picture, lambda first, second: art.difference(first, second))
