"""Random tables, and the mess and arms that come with them."""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np
from numpy.random import Generator

from samples.art.paint import pick
from samples.simulator.table import arms
from samples.simulator.table.arrange import anywhere
from samples.simulator.table.camera import View
from samples.simulator.table.clutter import CLUTTER
from samples.simulator.table.scene import SceneTable
from samples.simulator.table.surfaces import Surface
from samples.simulator.table.things import Thing


def random_table(rng: Generator, view: View, surfaces: Sequence[Surface]) -> SceneTable:
    side_px = min(max(view.width, view.height), 1024)
    return SceneTable(
        view,
        surface=pick(rng, surfaces)(rng, side_px, side_px),
        surface_width_mm=view.width / view.px_per_mm * rng.uniform(0.8, 1.6),
        surface_angle_rad=pick(rng, (0, np.pi / 2, rng.uniform(0, np.pi))) + rng.normal(0, 0.05),
        shadow_slant=(rng.normal(0, 0.6), rng.normal(0, 0.6)),
        shadow_depth=rng.uniform(0.1, 0.55),
    )


def random_clutter(rng: Generator, view: View, count: int) -> list[Thing]:
    return [pick(rng, CLUTTER)(rng).placed(anywhere(rng, view), rng.uniform(0, 2 * np.pi)) for _ in range(count)]


def random_arm(rng: Generator, view: View) -> Thing:
    """An arm reaching in from about the nearest side."""
    palm = anywhere(rng, view)
    outward = float(np.arctan2(palm[1], palm[0]))
    limb = arms.arm(rng)
    if rng.random() < 0.3:  # in motion
        limb = replace(limb, picture=cv2.blur(limb.picture, rng.integers(1, (10, 28)).tolist()))
    return arms.reach(limb, palm, outward + rng.normal(0, 0.7), lift_mm=rng.uniform(5, 50))
