"""The demo: a whole game, with our own deck."""

from collections.abc import Iterator

import numpy as np

from referee.core.seats import Seat
from samples.simulator.memory.boxes import our_box
from samples.simulator.memory.match import SimulatedMemory
from samples.simulator.people.filming import Camera, film
from samples.simulator.people.kitchen import bright_table
from vision.core.frame import Frame

OPTIONS = {"pairs": 6}
_LOOKING_S = 2.0
_APPLAUSE_S = 8


def demo_game(number: int) -> tuple[tuple[Seat, ...], Iterator[Frame]]:
    rng = np.random.default_rng(number)
    kitchen = bright_table(rng, 2, 1.55)
    SimulatedMemory(rng, kitchen, our_box(rng, OPTIONS["pairs"]), _LOOKING_S)
    kitchen.script.duration_s += _APPLAUSE_S
    return kitchen.seats, film(rng, kitchen.script, Camera(20))
