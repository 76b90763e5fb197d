"""Arms of many skin tones, sizes and sleeves."""

from dataclasses import replace

import cv2
import numpy as np
from numpy.random import Generator

from samples.art import paint
from samples.art.motifs import DISC
from samples.art.paint import Colour, pick
from samples.simulator.table import surfaces
from samples.simulator.table.things import Thing

_SKIN_TONES = np.array([(205, 220, 250), (165, 190, 235), (125, 160, 210), (85, 120, 170), (55, 80, 120), (35, 45, 68)])
# The picture is drawn for an adult at 1.5 mm a pixel, fingertips up.
_WIDTH_PX = 144
_LENGTH_PX = 640
_MM_PER_PX = 1.5
_PALM = np.array([72.0, 92.0])
_FINGERS = ((-20, 46), (-7, 56), (7, 60), (20, 54))  # where each leaves the palm, and its length
_SLEEVES = (surfaces.cloth, surfaces.cloth, surfaces.carpet, surfaces.gingham, surfaces.striped)


def skin_tone(darkness: float) -> Colour:
    """From the palest at 0 to the darkest at 1."""
    steps = np.linspace(0, 1, len(_SKIN_TONES))
    return paint.as_colour([float(np.interp(darkness, steps, channel)) for channel in _SKIN_TONES.T])


def arm(rng: Generator) -> Thing:
    """A left or right arm, a child's or an adult's. Put it on the table with `reach`."""
    shape = _hand(rng)
    paint.fill(shape, _limb(110, 19, rng.uniform(30, 40)), (255,))
    tone = paint.as_colour(np.array(skin_tone(rng.random())) * rng.uniform(0.92, 1.08, 3))
    picture = paint.blank(_WIDTH_PX, _LENGTH_PX, tone)
    if rng.random() < 0.7:
        sleeve = np.zeros_like(shape)
        paint.fill(sleeve, _limb(pick(rng, (122, 135, 200, 300)), rng.uniform(27, 38), rng.uniform(42, 56)), (255,))
        sleeve = paint.wobbled(rng, sleeve, 2, 5)
        picture = paint.mixed(picture, pick(rng, _SLEEVES)(rng, _WIDTH_PX, _LENGTH_PX), sleeve / 255)
        shape = np.maximum(shape, sleeve)
    depth = cv2.distanceTransform((shape > 127).astype(np.uint8), cv2.DIST_L2, 3)
    roundness = 1.05 - np.exp(-depth / rng.uniform(3, 12)) * rng.uniform(0.15, 0.5)
    picture = paint.shaded(picture, roundness + paint.rough(rng, _WIDTH_PX, _LENGTH_PX, 4) * 0.05)
    handed = np.ascontiguousarray(np.dstack([picture, shape])[:, :: pick(rng, (1, -1))])
    mm_per_px = _MM_PER_PX * rng.uniform(0.65, 1.05)
    return Thing(handed, (_WIDTH_PX * mm_per_px, _LENGTH_PX * mm_per_px), "arm", thickness_mm=0)


def reach(limb: Thing, palm_mm: np.ndarray, from_angle_rad: float, lift_mm: float) -> Thing:
    """The arm with its palm over a place, coming from a direction (0 is the right, a quarter turn the bottom)."""
    to_middle_mm = limb.size_mm[1] * (0.5 - _PALM[1] / _LENGTH_PX)
    middle = palm_mm + to_middle_mm * np.array([np.cos(from_angle_rad), np.sin(from_angle_rad)])
    return replace(limb.placed(middle, from_angle_rad - np.pi / 2), lift_mm=lift_mm)


def _limb(top: float, near_half_width: float, far_half_width: float) -> np.ndarray:
    right = np.array([[near_half_width, top], [far_half_width, top + 150], [far_half_width + 4, _LENGTH_PX]])
    return np.asarray(np.concatenate([right, right[::-1] * [-1, 1]]) + [_PALM[0], 0])


def _hand(rng: Generator) -> np.ndarray:
    shape = np.zeros((_LENGTH_PX, _WIDTH_PX), np.uint8)
    paint.fill(shape, DISC * (29, 36) + _PALM, (255,))
    spread = rng.uniform(0.002, 0.02)
    curled = rng.random(4) < pick(rng, (0, 0, 0.5, 0.9))
    for (offset, length), is_curled in zip(_FINGERS, curled, strict=True):
        knuckle = _PALM + (offset, -22)
        tip = knuckle + paint.rotation(offset * spread) @ (0, -length * (0.3 if is_curled else 1))
        paint.stroke(shape, np.array([knuckle, tip]), (255,), 11)
    base = _PALM + (18, 14)
    paint.stroke(shape, np.array([base, base + paint.rotation(rng.uniform(0.4, 1.1)) @ (0, -48)]), (255,), 14)
    return shape
