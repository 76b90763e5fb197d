"""Films small scrambles, as a family's camera would."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from referee.core.seats import Seat
from samples.art import paint
from samples.simulator.people.filming import Camera, film
from samples.simulator.people.kitchen import lay_table
from samples.simulator.table.camera import View
from samples.simulator.table.things import card
from samples.simulator.twin_it.gestures import Gestures, Slap

RATE_HZ = 30
LANDS_S = 1.0


def green_cloth(rng, width, height):
    return paint.blank(width, height, (110, 140, 120))


@dataclass(frozen=True)
class FilmedRace:
    """A scramble's pictures, and the video that holds them."""

    seats: tuple[Seat, ...]
    images: list[np.ndarray]
    path: Path


class Scramble:
    """Fox and Owl, a pair in the middle of the table, and a stranger between them."""

    def __init__(self, deck, seed=1, players=2):
        self.rng = np.random.default_rng(seed)
        self.kitchen = lay_table(self.rng, View(960, 540, 1.2, 8), players, [green_cloth], 0.2, lifelike=True)
        self.script, self.do = self.kitchen.script, Gestures(self.rng, self.kitchen)
        self.fox, self.owl = self.kitchen.players[:2]
        places = ((-130, -70), (130, 70), (10, -10))
        self.cards = [card(deck.faces[d], 50, d).placed(at, at[0]) for d, at in zip((9, 9, 30), places, strict=True)]
        for thing in self.cards:
            self.script.lay(thing)

    @property
    def seats_option(self):
        return ",".join(f"{seat.name}@{seat.clock}" for seat in self.kitchen.seats)

    def race(self, owl_late_frames, cards=(0, 1), lands_s=LANDS_S, *, fingertips=False):
        """Fox slaps two cards, and so does Owl unless the lateness is None. Fingertips do not lie on each other."""
        slaps = [Slap(self.fox, index, lands_s) for index in (0, 1)]
        if owl_late_frames is not None:
            slaps += [Slap(self.owl, index, lands_s + 1e-3 + owl_late_frames / RATE_HZ) for index in (0, 1)]
        slaps = [replace(slap, fingertips=fingertips) for slap in slaps]
        for hand in self.do.slap([self.cards[index] for index in cards], slaps):
            hand.withdraw(lands_s + 0.7)
        return self

    def frames(self, duration_s=2.6, **faults):
        self.script.duration_s = duration_s
        return film(self.rng, self.script, Camera(RATE_HZ, **faults))
