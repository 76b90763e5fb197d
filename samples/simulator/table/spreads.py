"""A batch of cards laid out in rows, as for teaching."""

from collections.abc import Sequence

import numpy as np
from numpy.random import Generator

from samples.simulator.table import arrange
from samples.simulator.table.camera import View, random_exposure
from samples.simulator.table.rooms import random_table
from samples.simulator.table.scene import Scene, Shot
from samples.simulator.table.surfaces import cloth, cork, wood
from samples.simulator.table.things import card

CARD_MM = 56
_GAP_MM = 12


def spread(rng: Generator, faces: Sequence[np.ndarray], card_px: float, harshness: float) -> Shot:
    """Photograph the faces in a room of their own. A card's design is its face's index."""
    cards = [card(face, CARD_MM, design) for design, face in enumerate(faces)]
    columns = min(len(cards), 7)
    size_mm = (np.array(cards[0].size_mm) + _GAP_MM) * (columns + 1, -(-len(cards) // columns) + 0.8)
    width, height = (size_mm * card_px / CARD_MM).astype(int).tolist()
    view = View(width, height, card_px / CARD_MM, rng.uniform(0, 20), rng.normal(0, 2), 1.6)
    scene = Scene(random_table(rng, view, (wood, cloth, cork)))
    scene.lay(*arrange.grid(rng, cards, columns, _GAP_MM))
    return scene.shoot(rng, random_exposure(rng, view, harshness))
