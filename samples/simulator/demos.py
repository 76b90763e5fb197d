"""The games that have a demo. Each hands over pixels, seats and its set-up, as a family would, and never its truth."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field

from referee.core.seats import Seat
from samples.simulator.illusion import demo as illusion
from samples.simulator.rainbow_rummy import demo as rainbow_rummy
from samples.simulator.smurf import demo as smurf
from samples.simulator.twin_it import demo as twin_it
from vision.core.frame import Frame


@dataclass(frozen=True)
class Demo:
    film: Callable[[int], tuple[tuple[Seat, ...], Iterator[Frame]]]
    options: Mapping[str, int] = field(default_factory=dict)


DEMOS = {
    "twin-it": Demo(twin_it.demo_game),
    "illusion": Demo(illusion.demo_game),
    "rainbow-rummy": Demo(rainbow_rummy.demo_game),
    "smurf": Demo(smurf.demo_game, smurf.OPTIONS),
}
