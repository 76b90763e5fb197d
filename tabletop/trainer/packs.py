"""Cards to ask about, with their pictures. Here are our own four decks, for drills on a screen."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np

from referee.drills.drill import Fact, Stock
from referee.games.rainbow_rummy.cards import USUAL_COLOURS
from referee.games.smurf.cards import CASTS
from referee.observation.colours import Colour, Share
from samples.art.illusion import deck as illusion
from samples.art.rainbow_rummy import deck as rainbow_rummy
from samples.art.smurf import deck as smurf
from samples.art.twin_it.deck import make_deck
from samples.art.twin_it.designs import Design
from vision.core.photos import to_jpeg

_FACE_PX, _PX_PER_MM = 320, 5
_STRANGERS = 0.3  # the likeness of the two most alike designs of different families
_TWISTS = {"inks": 0.55, "repeats": 0.7, "mirrored": 0.87, "detail_seed": 1.0}
_DIFFERS = 30
UNNAMED = "table "
"""It begins the design of a face on a real table that has no name."""


@dataclass(frozen=True)
class Pack:
    stock: Stock
    picture: Callable[[str, Colour | None], bytes]
    """A JPEG of a card by its id, or of a design; with a colour, of that alone. Raises `KeyError`."""
    difference: Callable[[str, str], tuple[int, np.ndarray]] | None = None
    """The quarter turns clockwise that line the second card up with the first, and a mask of where they differ."""


@cache
def our_pack(game: str) -> Pack:
    return _OURS[game]()


def _pictures(draw: Callable[[str, Colour | None], np.ndarray], stock: Stock) -> Callable[[str, Colour | None], bytes]:
    designs = set(stock.designs())

    @cache
    def picture(design: str, colour: Colour | None) -> bytes:
        if design not in designs:
            raise KeyError(design)
        return to_jpeg(draw(design, colour), 92)

    return picture


def _twin_it() -> Pack:
    deck = make_deck()
    tints = np.array([face.mean(axis=(0, 1)) for face in deck.faces])
    alike = 1 - (np.linalg.norm(tints[:, None] - tints, axis=2) / 90).clip(0, 1)
    cards = tuple(
        Fact(
            str(a),
            str(a),
            {str(b): _likeness(one, other, alike[a, b]) for b, other in enumerate(deck.designs) if b != a},
        )
        for a, one in enumerate(deck.designs)
    )

    def difference(first: str, second: str) -> tuple[int, np.ndarray]:
        one, other = (deck.faces[int(design)] for design in (first, second))
        masks = [cv2.absdiff(one, np.rot90(other, -turn).copy()).max(axis=2) > _DIFFERS for turn in range(4)]
        turn = int(np.argmin([mask.sum() for mask in masks]))
        return turn, cv2.morphologyEx(masks[turn].astype(np.uint8), cv2.MORPH_OPEN, np.ones((2, 2), np.uint8))

    return Pack(
        stock := Stock(cards), _pictures(lambda name, _: deck.designs[int(name)].draw(_FACE_PX), stock), difference
    )


def _likeness(one: Design, other: Design, tint_alike: float) -> float:
    """Two look-alikes are as easy to tell apart as the plainest twist between them."""
    if (one.family, one.seed) == (other.family, other.seed):
        return min(likeness for twist, likeness in _TWISTS.items() if getattr(one, twist) != getattr(other, twist))
    return float(_STRANGERS * tint_alike + 0.15 * (one.family == other.family))


def _illusion() -> Pack:
    def shares(number: int) -> dict[Colour, Share]:
        return {
            colour: Share(round(percent, 1), 0.1) for colour, percent in illusion.colour_card(number).percents.items()
        }

    def draw(design: str, colour: Colour | None) -> np.ndarray:
        alone = [
            ink if each == colour else (240,) * 3 for each, ink in zip(Colour, illusion.OUR_INKS[1:], strict=False)
        ]
        inks = (illusion.OUR_INKS[0], *alone, (225,) * 3) if colour else illusion.OUR_INKS
        return np.asarray(np.array(inks, np.uint8)[illusion.colour_card(int(design)).canvas.inks])

    stock = Stock(tuple(Fact(str(number), str(number), shares=shares(number)) for number in range(illusion.CARDS)))
    return Pack(stock, _pictures(draw, stock))


def _rainbow_rummy() -> Pack:
    cards = tuple(Fact(label, label) for label in dict.fromkeys(rainbow_rummy.CARDS))
    stock = Stock(cards, deck=rainbow_rummy.CARDS, colours=USUAL_COLOURS)
    return Pack(stock, _pictures(lambda label, _: rainbow_rummy.face(label, _PX_PER_MM), stock))


def _smurf() -> Pack:
    def draw(label: str, _: Colour | None) -> np.ndarray:
        """Without the strip at its foot that tells whom it takes."""
        return smurf.face(label, _PX_PER_MM)[: 71 * _PX_PER_MM]

    cards = tuple(Fact(label, label) for label in dict.fromkeys(smurf.CARDS))
    stock = Stock(cards, deck=smurf.CARDS, spoken={str(role): str(name) for role, name in CASTS[-1].items()})
    return Pack(stock, _pictures(draw, stock))


_OURS = {"twin-it": _twin_it, "illusion": _illusion, "rainbow-rummy": _rainbow_rummy, "smurf": _smurf}
