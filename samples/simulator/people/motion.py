"""How one hand moves through a film. Places are millimetres, and times are seconds from the film's start."""

from bisect import bisect_right
from dataclasses import dataclass, field

import numpy as np
from numpy.random import Generator

from samples.simulator.people.appearance import Grip
from samples.simulator.people.body import Person, Pose

TOUCHING_MM = 10.0
"""The height of a hand that lies on the table."""
THICKNESS_MM = 16.0
"""By which each hand of a stack lies higher than the last."""
_SLIDE_S = 0.04
_BOUNCE_S = 0.09
_TREMOR_MM = 0.5


@dataclass(frozen=True, eq=False)
class _Stroke:
    """One movement of a hand from place to place."""

    start_s: float
    end_s: float
    start: np.ndarray
    end: np.ndarray
    grip: Grip
    arc: np.ndarray
    """How far it bows from the straight line."""
    cut: float = 1
    """How much of a smooth reach is made before the table stops it. At 1 it eases to a halt."""
    slide: np.ndarray = field(default_factory=lambda: np.zeros(3))
    bounce_mm: float = 0

    def at(self, time_s: float) -> np.ndarray:
        if (after_s := time_s - self.end_s) >= 0:
            bounce = np.sin(np.pi * min(after_s / _BOUNCE_S, 1)) * self.bounce_mm
            return np.asarray(self.end + self.slide * (1 - np.exp(-after_s / _SLIDE_S)) + (0, 0, bounce))
        share = (time_s - self.start_s) / (self.end_s - self.start_s)
        along = _least_jerk(share * self.cut) / _least_jerk(self.cut)
        bow = self.arc * np.sin(np.pi * np.array([along, along, share**1.5]))
        return np.asarray(self.start + (self.end - self.start) * along + bow)


def _least_jerk(share: float) -> float:
    return share**3 * (10 - 15 * share + 6 * share**2)


class ScriptedHand:
    """One hand's movements. Each takes over from the moment it starts, and returns the moment it ends."""

    def __init__(self, rng: Generator, person: Person, side: int, rests_at: np.ndarray | None = None) -> None:
        """`rests_at` is where it waits on the table, if it does."""
        self._rng = rng
        self.person = person
        self.side = side
        self.home = np.r_[person.shoulder(side) + person.facing * rng.uniform(20, 70), 30]
        self._rest = None if rests_at is None else np.r_[rests_at, TOUCHING_MM]
        start = self.home if self._rest is None else self._rest
        self._strokes = [_Stroke(-2, -1, start, start, Grip.FLAT, np.zeros(3))]
        self._tremor = rng.uniform(4, 25, 3)

    @property
    def free_from_s(self) -> float:
        return self._strokes[-1].end_s

    def at(self, time_s: float) -> np.ndarray:
        return np.asarray(self._stroke(time_s).at(time_s) + np.sin(self._tremor * time_s) * _TREMOR_MM)

    def pose(self, time_s: float, shutter_s: float = 0) -> Pose:
        x, y, _ = self.at(time_s + shutter_s / 2) - self.at(time_s - shutter_s / 2)
        return Pose(self.person, self.side, self.at(time_s), self._stroke(time_s).grip, (x, y))

    def depth(self, time_s: float) -> tuple[int, float]:
        """Its place among hands that overlap, from the lowest: by height, and then by when it comes to rest."""
        stroke = self._stroke(time_s)
        height_mm = stroke.at(time_s)[2] if time_s < stroke.end_s else stroke.end[2]
        return round((height_mm - TOUCHING_MM) / THICKNESS_MM), stroke.end_s

    def behind(self, place: np.ndarray, distance_mm: float) -> np.ndarray:
        """Where the hand's middle is when a place lies so far towards an adult's fingertips."""
        axis = Pose(self.person, self.side, np.r_[place[:2], 0]).axis
        return np.asarray(place[:2] + axis * distance_mm * self.person.appearance.size)

    def move(
        self,
        start_s: float,
        place: np.ndarray,
        duration_s: float,
        grip: Grip = Grip.FLAT,
        *,
        height_mm: float = TOUCHING_MM,
        arc_mm: float = 45,
    ) -> float:
        arc = np.r_[self._rng.normal(0, 0.2 * arc_mm, 2), arc_mm * self._rng.uniform(0.6, 1.4)]
        end = np.r_[place[:2], height_mm]
        return self._add(_Stroke(start_s, start_s + duration_s, self.at(start_s), end, grip, arc))

    def withdraw(self, start_s: float, arc_mm: float = 45) -> float:
        """Go back to wait. With no arc it slides, as it must from under another hand."""
        duration_s = self._rng.uniform(0.3, 0.5)
        if self._rest is None:
            return self.move(start_s, self.home, duration_s, height_mm=min(self.home[2], 10 + arc_mm), arc_mm=arc_mm)
        grip = Grip.FLAT if self._rng.random() < 0.8 else Grip.FIST
        return self.move(start_s, self._rest[:2] + self._rng.normal(0, 14, 2), duration_s, grip, arc_mm=arc_mm)

    def hover(self, start_s: float, place: np.ndarray) -> float:
        rng = self._rng
        return self.move(start_s, place, rng.uniform(0.3, 0.5), height_mm=rng.uniform(65, 115), arc_mm=15)

    def slap(self, lands_s: float, place: np.ndarray, height_mm: float = TOUCHING_MM, grip: Grip = Grip.FLAT) -> float:
        rng = self._rng
        distance_mm = float(np.linalg.norm(place - self.at(lands_s - 0.2)[:2]))
        start_s = lands_s - (0.11 + distance_mm / 3500) * rng.uniform(0.8, 1.4)
        start = self.at(start_s)
        heading = (place - start[:2]) / (np.linalg.norm(place - start[:2]) + 1e-6)
        cut = min(rng.uniform(0.68, 1.05), 1)
        slide = np.r_[heading, 0] * rng.uniform(0, 55) * (1 - cut)
        arc = np.r_[rng.normal(0, 0.04 * distance_mm, 2), rng.uniform(0.4, 1) * min(20 + distance_mm / 4, 110)]
        bounce_mm = rng.uniform(0, 12) * (rng.random() < 0.5)
        end = np.r_[place, height_mm]
        return self._add(_Stroke(start_s, lands_s, start, end, grip, arc, cut, slide, bounce_mm))

    def _add(self, stroke: _Stroke) -> float:
        self._strokes = [earlier for earlier in self._strokes if earlier.start_s < stroke.start_s] + [stroke]
        return stroke.end_s

    def _stroke(self, time_s: float) -> _Stroke:
        return self._strokes[bisect_right(self._strokes, time_s, key=lambda stroke: stroke.start_s) - 1]
