"""Cards to ask about, with their pictures.

Ours come from each game's `samples/art/NAME/practice.py`, which has a `POOL` and `draw(design, colour)`. It may have
a `difference`, and the `BOX_NAMES` that are spoken for the publisher's cards.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache

import numpy as np

from referee.core.vocabulary import BACK
from referee.drills.drill import CardPool, DrillCard
from referee.observation.colours import Colour
from referee.observation.layout import Card
from samples.games import game_module
from tabletop.decks.deck import DeckPicture
from tabletop.decks.ours import are_ours
from tabletop.decks.store import DeckStore
from vision.core.jpeg import to_jpeg

ART_QUALITY = 92  # of JPEG; less frays the edges of flat colours
UNNAMED = "table "
"""It begins the design of a face on a real table that has no name."""
SAMPLED = 3
"""So many cards tell whose deck they are from. More are surer, and slower."""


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
    is_drawn: bool = False
    """Whether its pictures are our own art, which never changes."""


@cache
def our_pack(game: str) -> Pack:
    art = game_module("art", game, "practice")

    @cache
    def picture(design: str, colour: Colour | None) -> bytes:
        if design not in art.POOL.designs():
            raise KeyError(design)
        return to_jpeg(art.draw(design, colour), ART_QUALITY)

    return Pack(art.POOL, picture, lambda first, second: art.difference(first, second), is_drawn=True)


def screen_pack(game: str, decks: DeckStore) -> Pack:
    """Return the family's own cards once a whole box has been taught, and until then ours."""
    pictures = {each.label: each for each in reversed(decks.pictures(game)) if each.label != BACK}
    if not decks.is_whole(game) or _is_our_print(game, tuple(pictures.values())[-SAMPLED:]):
        return our_pack(game)
    pool = replace(taught_pool(game, decks), cards=[DrillCard(label, label) for label in sorted(pictures)])
    return Pack(pool, lambda design, colour: pictures[design].content, our_pack(game).difference)


def taught_pool(game: str, decks: DeckStore) -> CardPool:
    """Return what is known of the box that was taught, with no cards yet to ask about."""
    labels = {each.label for each in decks.pictures(game)}
    return CardPool(
        (),
        deck=sorted(labels) if decks.is_whole(game) else decks.vocabulary(game).typical_deck,
        colours=decks.colours(game) or our_pack(game).pool.colours,
        spoken=getattr(game_module("art", game, "practice"), "BOX_NAMES", {}),
    )


@lru_cache(maxsize=4)
def _is_our_print(game: str, sample: tuple[DeckPicture, ...]) -> bool:
    return are_ours(game, [each.example for each in sample])
