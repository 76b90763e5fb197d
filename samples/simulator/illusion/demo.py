"""The demo: a whole game."""

from collections.abc import Iterator

import numpy as np

from referee.core.seats import Seat
from samples.art.illusion.deck import OUR_INKS
from samples.simulator.illusion.match import SimulatedIllusion
from samples.simulator.people.filming import Camera, film
from samples.simulator.people.kitchen import bright_table
from vision.core.frame import Frame

_FIRST_SEED = 7  # a short game, with rows that fall, rise and are too close
_PAUSE_S = 11
_APPLAUSE_S = 8


def demo_game(number: int) -> tuple[tuple[Seat, ...], Iterator[Frame]]:
    rng = np.random.default_rng(_FIRST_SEED + number)
    kitchen = bright_table(rng, 3, 1.7)
    SimulatedIllusion(rng, kitchen, OUR_INKS, 0, _PAUSE_S)
    kitchen.script.duration_s += _APPLAUSE_S
    return kitchen.seats, film(rng, kitchen.script, Camera(20))
