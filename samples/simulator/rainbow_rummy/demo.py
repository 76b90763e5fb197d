"""The demo: a whole game, with our own deck."""

from collections.abc import Iterator

import numpy as np

from referee.core.seats import Seat
from samples.art.rainbow_rummy.deck import face
from samples.simulator.people.filming import Camera, film
from samples.simulator.people.kitchen import bright_table
from samples.simulator.rainbow_rummy.match import SimulatedRainbowRummy
from vision.core.frame import Frame

_PAUSE_S = 2.5
_APPLAUSE_S = 8


def demo_game(number: int) -> tuple[tuple[Seat, ...], Iterator[Frame]]:
    rng = np.random.default_rng(number)
    kitchen = bright_table(rng, 2, 1.55)
    SimulatedRainbowRummy(rng, kitchen, face, "double", _PAUSE_S)
    kitchen.script.duration_s += _APPLAUSE_S
    return kitchen.seats, film(rng, kitchen.script, Camera(20))
