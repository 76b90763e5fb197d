"""A table with players round it, ready to be filmed."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from referee.core.seats import Seat
from samples.art.paint import pick
from samples.simulator.people.appearance import random_appearance
from samples.simulator.people.body import LEFT, RIGHT, Person
from samples.simulator.people.filming import Script
from samples.simulator.people.habits import Habits, random_habits
from samples.simulator.people.motion import ScriptedHand
from samples.simulator.table.camera import View, random_exposure
from samples.simulator.table.clutter import round_thing
from samples.simulator.table.rooms import random_table
from samples.simulator.table.surfaces import Surface, oak
from samples.simulator.table.things import Thing

NAMES = ("Fox", "Owl", "Bear", "Hare", "Wren", "Mole")
# Places on the table's edge, clockwise from the bottom, where its corners are (±1, ±1).
_PLACES: dict[int, list[list[tuple[float, float]]]] = {
    2: [[(0, 1), (0, -1)], [(-1, 0), (1, 0)], [(0, 1), (1, 0)]],
    3: [[(-1, 0), (0, -1), (1, 0)], [(0, 1), (-0.5, -1), (0.5, -1)]],
    4: [[(0, 1), (-1, 0), (0, -1), (1, 0)], [(-0.5, 1), (-0.5, -1), (0.5, -1), (0.5, 1)]],
    5: [[(0, 1), (-1, 0), (-0.4, -1), (0.4, -1), (1, 0)]],
    6: [[(-0.4, 1), (-1, 0), (-0.4, -1), (0.4, -1), (1, 0), (0.4, 1)]],
}
_DEEPEST_MM = 420  # beyond the place that the camera is aimed at
_CARD_MM = 50.0  # the unit in which piles and won cards are spaced
_MUG_ACROSS_MM = 310
_SET_COLUMNS = (1, -1, 2, -2, 3, -3)


@dataclass(frozen=True, eq=False)
class Player:
    """A person with a name, two hands and a pile."""

    name: str
    person: Person
    hands: tuple[ScriptedHand, ScriptedHand]
    """Left and right."""
    pile_mm: np.ndarray
    clock: float
    """Where they sit, as a position in the picture."""
    habits: Habits
    mug: Thing | None

    @property
    def angle_rad(self) -> float:
        return float(np.arctan2(self.person.rightward[1], self.person.rightward[0]))

    def set_place(self, column: int, row: int) -> np.ndarray:
        """Return where a won card lies. Sets lie in columns on both sides of the pile."""
        across, along = _SET_COLUMNS[column] * _CARD_MM * 1.55, row * _CARD_MM * 1.1
        return np.asarray(self.pile_mm + self.person.rightward * across + self.person.facing * along)


@dataclass(frozen=True, eq=False)
class Kitchen:
    """A table's script, with the players round it."""

    script: Script
    players: tuple[Player, ...]
    middle_mm: np.ndarray
    half_mm: np.ndarray
    """Of the part of the table that is played on."""

    @property
    def seats(self) -> tuple[Seat, ...]:
        return tuple(Seat(player.name, player.clock) for player in self.players)


def lay_table(
    rng: Generator,
    view: View,
    players: int,
    surfaces: Sequence[Surface],
    harshness: float,
    *,
    lifelike: bool = False,
    tidy: bool = True,
) -> Kitchen:
    """Seat players round what the camera sees. Unless they are `tidy`, each has `Habits` of their own."""
    (near_x, near_y), (_, far_y) = view.to_table(np.array([[view.width, view.height], [view.width / 2, 0]]))
    far_y = max(far_y, -_DEEPEST_MM)
    middle_mm = np.array([0, (near_y + far_y) / 2])
    half_mm = np.array([(near_x + view.width / view.px_per_mm / 2) / 2, (near_y - far_y) / 2])
    exposure = random_exposure(rng, view, harshness)
    script = Script(random_table(rng, view, surfaces), replace(exposure, glare=exposure.glare.clip(0, 0.15)))
    seated = []
    for name, place in zip(NAMES, pick(rng, _PLACES[players]), strict=False):
        outward = np.trunc(place)
        edge = middle_mm + half_mm * place + outward[::-1] * rng.normal(0, 15)
        appearance = random_appearance(rng, lifelike=lifelike)
        person = Person(appearance, edge + outward * rng.uniform(150, 210), -outward, rng.uniform(0.1, 0.6))
        habits = Habits() if tidy else random_habits(rng)
        hands = _hand(rng, person, LEFT, edge, habits), _hand(rng, person, RIGHT, edge, habits)
        script.hands += hands
        mug = None
        if habits.drinks:
            mug_mm = edge + person.rightward * _MUG_ACROSS_MM - outward * 20
            mug = replace(round_thing(rng), size_mm=(80, 80), thickness_mm=60).placed(mug_mm, 0)
            script.lay(mug)
        x, y = view.to_pixels((edge + outward * 100)[None])[0] - (view.width / 2, view.height / 2)
        clock = round(float(np.arctan2(x, -y)) / np.pi * 6 % 12 * 2) / 2
        seated.append(Player(name, person, hands, edge - outward * _CARD_MM * 0.95, clock or 12, habits, mug))
    return Kitchen(script, tuple(seated), middle_mm, half_mm)


def _hand(rng: Generator, person: Person, side: int, edge_mm: np.ndarray, habits: Habits) -> ScriptedHand:
    if habits.rests_mm is None:
        return ScriptedHand(rng, person, side)
    rests_at = edge_mm + person.rightward * side * rng.uniform(110, 220) + person.facing * habits.rests_mm
    return ScriptedHand(rng, person, side, rests_at)


def bright_table(rng: Generator, players: int, px_per_mm: float) -> Kitchen:
    """Return a table with good light and a good camera, for a demo."""
    kitchen = lay_table(rng, View(1280, 720, px_per_mm, tilt_deg=8), players, [oak], harshness=0.15, lifelike=True)
    kitchen.script.exposure = replace(kitchen.script.exposure, blur_px=0.5, noise_levels=1)
    return kitchen
