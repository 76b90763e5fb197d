"""What a player looks like: skin, sleeves, and hands in several grips."""

from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

import cv2
import numpy as np
from numpy.random import Generator

from samples.art import paint
from samples.art.motifs import DISC
from samples.art.paint import Colour, pick
from samples.simulator.table import surfaces
from samples.simulator.table.arms import skin_tone

# An adult's right arm, in millimetres from the hand's middle: x to its right, y towards the elbow.
HAND_MM = 85.0
WRIST_MM = 80.0
FINGERTIPS_MM = 85.0
ELBOW_MM = 335.0
FOREARM_BOX = (-132, -150, 132, 402)
"""Left, top, right, bottom, with room for blur."""
_MM_PER_PX = 1.5
_FINGERS = ((30, 62), (11, 80), (-10, 86), (-30, 78))  # where each leaves the palm, and its length
_CLOTHS = (surfaces.cloth, surfaces.cloth, surfaces.carpet, surfaces.gingham, surfaces.striped, surfaces.oilcloth)


class Grip(Enum):
    """The shape of a hand."""

    FLAT = auto()
    PINCH = auto()
    FIST = auto()
    POINT = auto()
    TWO_FINGERS = auto()


_REACH = {
    Grip.FLAT: (1, 1, 1, 1),
    Grip.PINCH: (0.3, 0.4, 0.6, 0.7),
    Grip.FIST: (0.2,) * 4,
    Grip.POINT: (0.2, 0.2, 0.3, 1),
    Grip.TWO_FINGERS: (0.2, 0.3, 1, 1),
}


@dataclass(frozen=True, eq=False)
class Appearance:
    """One player's size, skin and clothes. Pictures are BGRA, with the colours multiplied by the alpha."""

    seed: int
    size: float
    """1 for an adult, 0.62 for a small child."""
    skin: Colour
    cloth: np.ndarray
    cuff_mm: float
    """Where the sleeve begins. Beyond `ELBOW_MM`, the forearm is bare."""
    detail: float
    """From 0, a flat shape, to 1, rounded and creased."""
    mitten: bool

    @cached_property
    def _forearms(self) -> dict[Grip, np.ndarray]:
        return {}

    def forearm(self, grip: Grip) -> np.ndarray:
        """Return the picture of the forearm with its hand, which fills `FOREARM_BOX`."""
        if grip not in self._forearms:
            self._forearms[grip] = self._draw_forearm(np.random.default_rng(self.seed), grip)
        return self._forearms[grip]

    @cached_property
    def upper_arm(self) -> np.ndarray:
        """Its picture, from the elbow, at the top, to the shoulder."""
        shape = np.zeros((160, 80), np.uint8)
        paint.stroke(shape, np.array([[40, 32], [40, 128]]), (255,), 58)
        picture = cv2.resize(self.cloth, (80, 160))
        if self.cuff_mm > ELBOW_MM:
            picture[: round((self.cuff_mm - ELBOW_MM) / 2) + 30] = self.skin
        return self._rounded(np.random.default_rng(self.seed), picture, shape)

    @cached_property
    def trunk(self) -> np.ndarray:
        """Shoulders and head from above, facing up."""
        rng = np.random.default_rng(self.seed)
        shape = np.zeros((96, 128), np.uint8)
        picture = cv2.resize(self.cloth, (128, 96))
        paint.fill(shape, DISC * (60, 28) + (64, 60), (255,))
        for canvas, colour in ((shape, (255,)), (picture, self.skin)):
            paint.fill(canvas, DISC * (20, 26) + (64, 34), colour)
        paint.fill(picture, DISC * (22, 26) + (64, 40), paint.hsv(rng.uniform(15, 45), 0.6, rng.uniform(0.05, 0.7)))
        return self._rounded(rng, picture, shape)

    def _draw_forearm(self, rng: Generator, grip: Grip) -> np.ndarray:
        left, top, right, bottom = FOREARM_BOX
        width, height = round((right - left) / _MM_PER_PX), round((bottom - top) / _MM_PER_PX)

        def px(points: np.ndarray) -> np.ndarray:
            return np.asarray((points - (left, top)) / _MM_PER_PX)

        shape = np.zeros((height, width), np.uint8)
        picture = paint.blank(width, height, self.skin)
        wrist = rng.uniform(22, 33)
        elbow = rng.uniform(29, 47)
        paint.fill(shape, px(_limb(WRIST_MM - 25, wrist, elbow)), (255,))
        bend = paint.rotation(rng.normal(0, 0.16))
        spread = rng.uniform(0, 0.016)

        def hand(points: np.ndarray) -> np.ndarray:
            return px(points @ bend.T)

        palm = (rng.uniform(40, 52), rng.uniform(55, 85)) if self.mitten else (rng.uniform(36, 46), 54)
        paint.fill(shape, hand(DISC * palm + (0, 0 if self.mitten else 25)), (255,))
        thumb = np.array([-26, 48]) + [(0, 0), paint.rotation(-rng.uniform(0.3, 1.0) * _REACH[grip][3]) @ (0, -72)]
        if not self.mitten or rng.random() < 0.4:
            paint.stroke(shape, hand(thumb), (255,), 22 / _MM_PER_PX)
        crease = paint.as_colour(np.multiply(self.skin, 1 - 0.4 * self.detail))
        nail = pick(rng, [paint.as_colour(np.add(self.skin, 25 * self.detail))] * 5 + [paint.ink_colour(rng)])
        thickness_px = rng.uniform(12, 20) / _MM_PER_PX
        longer = rng.uniform(0.8, 1.2)
        for (offset, length), reach in () if self.mitten else zip(_FINGERS, _REACH[grip], strict=True):
            tip = paint.rotation(offset * spread) @ (0, -length * reach * longer)
            finger = hand(np.array([offset, -8]) + [(0, 0), tip])
            paint.stroke(shape, finger, (255,), thickness_px)
            paint.stroke(picture, finger + (thickness_px / 2, 0), crease, 1)
            paint.fill(picture, DISC * 3.5 + finger[1], nail)
        if rng.random() < 0.15:  # a watch or a bracelet
            paint.fill(picture, px(paint.box(-60, 92, 60, 92 + rng.uniform(6, 24))), paint.any_colour(rng))
        if self.cuff_mm < ELBOW_MM:
            sleeve = np.zeros_like(shape)
            slack = rng.uniform(0, 16)
            paint.fill(sleeve, px(_limb(self.cuff_mm, wrist + slack + self.cuff_mm / 30, elbow + slack)), (255,))
            sleeve = paint.wobbled(rng, sleeve, 2 * self.detail, 6)
            picture = paint.mixed(picture, cv2.resize(self.cloth, (width, height)), sleeve / 255)
            shape = np.maximum(shape, sleeve)
        return self._rounded(rng, picture, shape)

    def _rounded(self, rng: Generator, picture: np.ndarray, shape: np.ndarray) -> np.ndarray:
        depth = cv2.distanceTransform((shape > 127).astype(np.uint8), cv2.DIST_L2, 3)
        height, width = shape.shape
        relief = 0.08 * paint.rough(rng, width, height, 4) - np.exp(-depth / rng.uniform(3, 12)) * rng.uniform(
            0.2, 0.55
        )
        return np.dstack([paint.shaded(picture, (1 + relief * self.detail) * shape / 255), shape])


def _limb(start_mm: float, near_half_mm: float, far_half_mm: float) -> np.ndarray:
    turn = np.linspace(0, np.pi, 9)
    elbow = np.c_[np.cos(turn), np.sin(turn)] * far_half_mm + (0, ELBOW_MM)
    widest = (far_half_mm, (start_mm + 2 * ELBOW_MM) / 3)
    return np.array([(near_half_mm, start_mm), widest, *elbow, (-widest[0], widest[1]), (-near_half_mm, start_mm)])


def random_appearance(rng: Generator, *, lifelike: bool = False) -> Appearance:
    """Return a player's looks. Unless `lifelike`, some are flat, gloved or mittened, so that no style is learnt."""
    odd = not lifelike and rng.random() < 0.3
    skin = paint.as_colour(np.array(skin_tone(rng.random())) * rng.uniform(0.9, 1.1, 3))
    cloth = pick(rng, _CLOTHS)(rng, 128, 256)
    if rng.random() < (0.8 if odd else 0.3):
        cloth = paint.blank(128, 256, pick(rng, (paint.any_colour, paint.ink_colour, paint.dark_colour))(rng))
    return Appearance(
        seed=int(rng.integers(1 << 31)),
        size=rng.uniform(0.62, 1.05),
        skin=paint.any_colour(rng) if odd and rng.random() < 0.1 else skin,
        cloth=cloth,
        cuff_mm=pick(rng, (rng.uniform(55, 115), rng.uniform(75, 115), rng.uniform(115, 300), rng.uniform(340, 560))),
        detail=pick(rng, (0, rng.random())) if odd else rng.uniform(0.5, 1),
        mitten=odd and rng.random() < 0.35,
    )
