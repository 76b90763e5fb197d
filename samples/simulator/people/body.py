"""Where a seated player's arm lies when the hand is in a given place. Points are millimetres: x, y and height."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from samples.art.paint import rotation
from samples.simulator.people.appearance import ELBOW_MM, FOREARM_BOX, HAND_MM, Appearance, Grip

LEFT = -1
RIGHT = 1
_SHOULDER_HEIGHT_MM = 190


@dataclass(frozen=True, eq=False)
class Person:
    """A body seated at the table."""

    appearance: Appearance
    at_mm: np.ndarray
    """(x, y) of the chest."""
    facing: np.ndarray
    """A unit vector."""
    flare_rad: float = 0.4
    """How far the elbows stick out when a hand is near."""
    shoulder_mm: float = 170
    """From the chest to either shoulder, for an adult."""

    @property
    def rightward(self) -> np.ndarray:
        return np.array([-self.facing[1], self.facing[0]])

    def shoulder(self, side: int) -> np.ndarray:
        return np.asarray(self.at_mm + self.rightward * side * self.shoulder_mm * self.appearance.size)

    @cached_property
    def trunk_corners(self) -> np.ndarray:
        across, along = np.array([[-1, 1, 1, -1], [1.2, 1.2, -0.8, -0.8]]) * [[230], [170]] * self.appearance.size
        flat = self.at_mm + np.outer(across, self.rightward) + np.outer(along - 60, self.facing)
        return np.column_stack([flat, np.full(4, _SHOULDER_HEIGHT_MM)])


@dataclass(frozen=True, eq=False)
class Pose:
    """One arm at one moment."""

    person: Person
    side: int
    hand: np.ndarray
    """Its middle: the part that goes onto a card."""
    grip: Grip = Grip.FLAT
    smear_mm: tuple[float, float] = (0, 0)
    """How far it moves while the shutter is open."""

    @property
    def hand_width_mm(self) -> float:
        return HAND_MM * self.person.appearance.size

    @cached_property
    def axis(self) -> np.ndarray:
        """A unit vector from the hand to the elbow."""
        back = self.person.shoulder(self.side) - self.hand[:2]
        distance_mm = float(np.linalg.norm(back)) + 1e-6
        bent = np.clip(1.3 - distance_mm / (620 * self.person.appearance.size), 0.15, 1)
        return np.asarray(rotation(-self.side * self.person.flare_rad * bent) @ back / distance_mm)

    def on_forearm(self, points_mm: np.ndarray) -> np.ndarray:
        """Return the (n, 3) points in space of (n, 2) places on the drawing of an adult's right forearm."""
        across, along = points_mm.T * self.person.appearance.size
        flat = self.hand[:2] + np.outer(along, self.axis) + np.outer(across * self.side, (self.axis[1], -self.axis[0]))
        return np.column_stack([flat, self.hand[2] + along * 0.14])

    @property
    def forearm_corners(self) -> np.ndarray:
        left, top, right, bottom = FOREARM_BOX
        return self.on_forearm(np.array([[left, top], [right, top], [right, bottom], [left, bottom]]))

    @property
    def upper_arm_corners(self) -> np.ndarray:
        elbow = self.on_forearm(np.array([[0, ELBOW_MM]]))[0]
        along = (*self.person.shoulder(self.side), _SHOULDER_HEIGHT_MM) - elbow
        across = np.array([along[1], -along[0], 0]) / (np.hypot(*along[:2]) + 1e-6) * 60 * self.person.appearance.size
        start, end = elbow - along / 5, elbow + along * 1.2
        return np.array([start - across, start + across, end + across, end - across])
