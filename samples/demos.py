"""The games that have a demo. Each hands over pixels and seats, as a family would, and never its truth."""

from collections.abc import Callable, Iterator

from referee.seats import Seat
from samples.illusion import demo as illusion
from samples.twin_it import demo as twin_it
from vision.frame import Frame

DEMOS: dict[str, Callable[[int], tuple[tuple[Seat, ...], Iterator[Frame]]]] = {
    "twin-it": twin_it.demo_game,
    "illusion": illusion.demo_game,
}
