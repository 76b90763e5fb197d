"""The demo: a whole game with disputes."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from referee.core.seats import Seat
from samples.art.twin_it.deck import our_deck
from samples.simulator.people.filming import Camera, film
from samples.simulator.people.kitchen import lay_table
from samples.simulator.table import surfaces
from samples.simulator.table.camera import View
from samples.simulator.twin_it.match import SimulatedTwinIt, Style
from vision.core.frame import Frame

_STYLE = Style(stacked_share=0.5, contested_share=0.85, gaps_s=(0, 0.24), quick_share=0.1, thinking_s=1.8, pause_s=2.5)
_APPLAUSE_S = 8


def demo_game(number: int) -> tuple[tuple[Seat, ...], Iterator[Frame]]:
    rng = np.random.default_rng(number)
    kitchen = lay_table(rng, View(1280, 720, 1.3, tilt_deg=8), 3, [surfaces.oak], harshness=0.2, lifelike=True)
    kitchen.script.exposure = replace(kitchen.script.exposure, blur_px=0.5, noise_levels=1)
    SimulatedTwinIt(rng, kitchen, our_deck(), _STYLE)
    kitchen.script.duration_s += _APPLAUSE_S
    return kitchen.seats, film(rng, kitchen.script, Camera(25))
