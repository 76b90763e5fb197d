"""Trains the edge refiner for top views: `uv run --group train python -m models.training.pile_refiner`."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import cv2
import numpy as np
from numpy.random import Generator

from models.training import edge_refiner
from models.training.loop import Stage, run
from models.training.scenes import SCENE_PX, table_scene
from samples.art.paint import log_uniform, paper_colour, pick
from samples.simulator.table import arrange
from samples.simulator.table.camera import View
from samples.simulator.table.scene import Shot
from samples.simulator.table.things import Thing
from vision.detection.top_view import CARD_PX

_PILED_SHARE = 0.7
_USUAL_CARD_MM = 54


def _piles(rng: Generator, view: View, stock: Sequence[Thing], height_mm: float) -> list[Thing]:
    """Piles of one height, among single cards. Half face the camera, as a player's own does."""
    if rng.random() < 0.6:
        paper = paper_colour(rng)
        stock = [replace(each, side_colour=paper) for each in stock]
    laid = []
    for top in arrange.scatter(rng, view, [pick(rng, stock) for _ in range(4)]):
        turned = top.placed(top.at_mm, pick(rng, (top.angle_rad, rng.normal(0, 0.2))))
        under = [pick(rng, stock) for _ in range(pick(rng, (3, 4, 8)))]
        laid += arrange.pile(rng, turned, under, height_mm) if rng.random() < 0.6 else [turned]
    return laid


def _scene(rng: Generator) -> tuple[Shot, float]:
    """Mostly piles that are seen from low down, and stretched to their shape."""
    if rng.random() > _PILED_SHARE:
        return edge_refiner.any_scene(rng)
    tilt_deg = rng.uniform(25, 68)
    tilt = np.radians(tilt_deg)
    height_mm = log_uniform(rng, 2, 14)
    card_px = rng.uniform(50, CARD_PX)
    size = (SCENE_PX * card_px / CARD_PX * np.array([1, np.cos(tilt)])).astype(int)
    layout = partial(_piles, height_mm=height_mm)
    kinds = edge_refiner.EDGE_KINDS
    shot = table_scene(rng, card_px, kinds=kinds, sleeved_share=0, size=(*size,), layout=layout, tilt_deg=tilt_deg)
    image, bare = (cv2.resize(each, (SCENE_PX, SCENE_PX)) for each in (shot.image, shot.bare))
    layers = cv2.resize(shot.layers, (SCENE_PX, SCENE_PX), interpolation=cv2.INTER_NEAREST_EXACT)
    cards = tuple(replace(card, corners=(card.corners + 0.5) * SCENE_PX / size - 0.5) for card in shot.cards)
    pile_px = height_mm / _USUAL_CARD_MM * CARD_PX * np.tan(tilt)
    return replace(shot, image=image, bare=bare, layers=layers, cards=cards), pile_px


RECIPE = replace(
    edge_refiner.RECIPE,
    name="pile_refiner",
    batches=partial(edge_refiner.batches, draw=_scene),
    stages=(*edge_refiner.RECIPE.stages, *[Stage(100, 0.3), Stage(8900, 0.01)] * 2),
)

if __name__ == "__main__":
    run(RECIPE)
