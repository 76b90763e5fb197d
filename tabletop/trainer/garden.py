"""What stars lead to: presents, which come to a child's garden one by one. Only the stars are stored."""

from dataclasses import dataclass
from itertools import accumulate, count

from referee.core.messages import Message
from samples.art.garden import DRAWINGS, drawing_svg, ground_svg
from tabletop.errors import NotFound

_FIRST_STARS = 4  # half a round, so that a first round brings a present; each later one takes a star more


@dataclass(frozen=True)
class Present:
    """One thing in the garden."""

    stars: int
    """How many a child needs in all to have it."""
    name: str
    """Of its drawing in `samples/art/garden.py`."""
    title: Message
    x: int
    y: int
    size: int
    """Like its middle at `x` and `y`, in hundredths of the garden's width."""


# In the order in which they come. Add only at the end, or a child would lose one.
_PLANTED = (
    ("frog", Message("A frog!"), 58, 61, 13),
    ("tree", Message("An apple tree!"), 13, 33, 26),
    ("sun", Message("The sun!"), 10, 10, 17),
    ("cat", Message("A cat!"), 31, 44, 13),
    ("flower", Message("A flower!"), 7, 66, 14),
    ("house", Message("A house!"), 44, 35, 20),
    ("butterfly", Message("A butterfly!"), 92, 47, 10),
    ("boat", Message("A boat!"), 73, 59, 14),
    ("snail", Message("A snail!"), 30, 69, 11),
    ("rainbow", Message("A rainbow!"), 50, 20, 36),
    ("owl", Message("An owl!"), 13, 30, 10),
    ("toadstool", Message("A toadstool!"), 19, 68, 11),
    ("kite", Message("A kite!"), 27, 19, 13),
    ("fox", Message("A fox!"), 19, 54, 12),
    ("cloud", Message("A cloud!"), 33, 7, 14),
    ("whale", Message("A whale!"), 88, 62, 16),
    ("bee", Message("A bee!"), 6, 52, 9),
    ("balloon", Message("A balloon!"), 91, 10, 17),
    ("mouse", Message("A mouse!"), 44, 55, 12),
    ("strawberry", Message("A strawberry!"), 43, 68, 9),
    ("elephant", Message("An elephant!"), 66, 43, 17),
    ("rocket", Message("A rocket!"), 70, 8, 13),
    ("castle", Message("A castle!"), 89, 30, 20),
    ("dragon", Message("A dragon!"), 74, 25, 16),
)
PRESENTS = tuple(Present(stars, *each) for stars, each in zip(accumulate(count(_FIRST_STARS)), _PLANTED, strict=False))


def garden_picture(name: str) -> str:
    """Return the SVG of a present, of the "parcel" that wraps one, or of the empty "ground". Raises `NotFound`."""
    if name == "ground":
        return ground_svg()
    if name not in DRAWINGS:
        raise NotFound(Message("There is no such picture."))
    return drawing_svg(name)
