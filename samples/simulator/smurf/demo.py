"""The demo: a whole game, with our own deck."""

from collections.abc import Iterator

import numpy as np

from referee.core.seats import Seat
from samples.art.smurf.deck import face
from samples.simulator.people.filming import Camera, film
from samples.simulator.people.kitchen import bright_table
from samples.simulator.smurf.match import SimulatedSmurf
from vision.core.frame import Frame

OPTIONS = {"cards": 15, "cast": 1}
_HANDS = range(20, 40)
_PAUSE_S = 2.5
_APPLAUSE_S = 8


def demo_game(number: int) -> tuple[tuple[Seat, ...], Iterator[Frame]]:
    rng = np.random.default_rng(number)
    kitchen = bright_table(rng, 3, 1.55)
    SimulatedSmurf(rng, kitchen, face, OPTIONS["cards"], _HANDS, _PAUSE_S)
    kitchen.script.duration_s += _APPLAUSE_S
    return kitchen.seats, film(rng, kitchen.script, Camera(20))
