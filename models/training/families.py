"""Sets of look-alike faces for the matcher to tell apart."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.random import Generator

from models.training.prints import stamped
from samples import other_cards, paint
from samples.motifs import OUTLINES
from samples.paint import pick
from samples.twin_it.designs import PALETTE, TWISTS, Design, look_alike, random_design, tell_apart
from samples.twin_it.patterns import RANDOM_FAMILIES, TRAINING_FAMILIES

CARDS = 8
_TRAIT_DECKS: tuple[tuple[Callable[..., np.ndarray], tuple[int, ...]], ...] = (
    *[(other_cards.symbol_face, other_cards.SYMBOL_TRAITS)] * 2,
    (other_cards.playing_face, other_cards.PLAYING_TRAITS),
)
_KINDS = (
    *(other_cards.picture_card, other_cards.picture_card, other_cards.tile_card, other_cards.tile_card),
    *(other_cards.tile_card, other_cards.number_card, other_cards.shapes_card),
)


@dataclass(frozen=True)
class Family:
    faces: Callable[[Generator], list[np.ndarray]]
    most_wear: float = 0.3
    least_levels: int = 28
    """Faces that differ by less are not kept as two designs."""
    token_share: float = 0
    """Of tables, where dice and counters stand on the cards."""


def copies_of(rng: Generator, family: Family) -> tuple[list[int], list[np.ndarray]]:
    """Each card's design, and its face."""
    kin = _distinct(family.faces(rng), family.least_levels)
    designs = [int(design) for design in rng.permutation(CARDS) % len(kin)]
    return designs, [kin[design] for design in designs]


def tiles(rng: Generator) -> tuple[list[int], list[np.ndarray]]:
    designs, slip_px = rng.integers(1 << 31, size=3)[rng.permutation(CARDS) % 3].tolist(), rng.uniform(0.3, 1.8)
    ground = paint.hsv(rng.uniform(15, 50), rng.uniform(0.15, 0.6), rng.uniform(0.7, 0.98))
    return designs, [stamped(rng, design, ground, slip_px) for design in designs]


def _distinct(faces: list[np.ndarray], levels: int) -> list[np.ndarray]:
    kept: list[np.ndarray] = []
    for face in faces:
        if tell_apart(face, kept, side_px=32, levels=levels):
            kept.append(face)
    return kept


def _patterns(rng: Generator) -> list[np.ndarray]:
    palette = other_cards.any_palette(rng) if rng.random() < 0.45 else list(PALETTE)
    design = random_design(rng, (*TRAINING_FAMILIES, "confetti", "patchwork", *[*RANDOM_FAMILIES] * 6), palette)
    design = replace(design, repeats=design.repeats + pick(rng, (0, 0, 2, 4)))
    faces = [each.draw() for each in (design, *(_cousin(rng, design, palette) for _ in range(2)))]
    if rng.random() < 0.2:
        faces = [_traced(face, design.inks) for face in faces] if rng.random() < 0.5 else faces
        cut = int(rng.integers(1 << 31))
        faces = [other_cards.recut(np.random.default_rng(cut), face) for face in faces]
    if rng.random() < 0.2:
        faces[2] = _altered(rng, faces[0])
    return faces


def _cousin(rng: Generator, design: Design, palette: list[paint.Colour]) -> Design:
    """A look-alike by one of the deck's twists, by one other ink, or by the family's own choices."""
    chance = rng.random()
    if chance < 0.3:
        inks = list(design.inks)
        inks[pick(rng, (0, 1, 1, 2))] = pick(rng, [ink for ink in palette if ink not in inks[:3]] or palette)
        return replace(design, inks=tuple(inks))
    if chance < 0.4:
        return replace(design, seed=design.seed + int(rng.integers(1, 1000)))
    return look_alike(rng, design, pick(rng, (*TWISTS, "mirrored", "one detail changed", "one detail changed")))


def _traced(face: np.ndarray, inks: tuple[paint.Colour, ...]) -> np.ndarray:
    """The pattern as line work in two inks."""
    lines = cv2.morphologyEx(face, cv2.MORPH_GRADIENT, np.ones((3, 3))).max(axis=2) / 40
    return paint.mixed(np.full_like(face, inks[0]), np.full_like(face, inks[1]), lines)


def _siblings(rng: Generator) -> list[np.ndarray]:
    """Faces of one deck, each a single trait away from the last."""
    draw, limits = pick(rng, _TRAIT_DECKS)
    deck, traits, faces = int(rng.integers(1 << 31)), rng.integers(limits).tolist(), []
    for _ in range(3):
        faces.append(draw(deck, *traits))
        changed = int(rng.integers(len(limits)))
        traits[changed] = (traits[changed] + int(rng.integers(1, 3))) % limits[changed]
    return faces


def _thin_lines(rng: Generator) -> list[np.ndarray]:
    """Hollow or hatched symbols that differ only in their ink."""
    deck, (shape, _, extra, _), style = int(rng.integers(1 << 31)), rng.integers(3, size=4), pick(rng, (1, 2, 2))
    return [other_cards.symbol_face(deck, shape, ink, extra, style) for ink in range(3)]


def _pictures(rng: Generator) -> list[np.ndarray]:
    """Faces of one deck, and perhaps a copy that was tampered with."""
    kind, deck = pick(rng, _KINDS), int(rng.integers(1 << 31))
    face = kind(deck, rng)
    return [face, kind(deck, rng), _altered(rng, face) if rng.random() < 0.2 else kind(deck, rng)]


def _trading_cards(rng: Generator) -> list[np.ndarray]:
    deck = int(rng.integers(1 << 31))
    return [other_cards.trading_card(deck, rng) for _ in range(3)]


FAMILIES = (
    *[Family(_patterns, most_wear=0.25, least_levels=45)] * 12,
    *[Family(_siblings, most_wear=0.35, least_levels=10)] * 4,
    *[Family(_thin_lines, most_wear=0.25, least_levels=10)] * 2,
    *[Family(_pictures, most_wear=1.5)] * 3,
    *[Family(_trading_cards, most_wear=1.2, token_share=0.6)] * 2,
)
TAUGHT_FAMILIES = (*[Family(_siblings, least_levels=10)] * 6, *[Family(_pictures)] * 2, Family(_patterns))


def _altered(rng: Generator, face: np.ndarray) -> np.ndarray:
    chance, (height, width) = rng.random(), face.shape[:2]
    if chance < 0.2:
        return np.ascontiguousarray(face[:, ::-1])
    if chance < 0.45:
        hues = cv2.cvtColor(face, cv2.COLOR_BGR2HSV)
        hues[..., 0] = (hues[..., 0].astype(int) + rng.integers(30, 150)) % 180
        recoloured = cv2.cvtColor(hues, cv2.COLOR_HSV2BGR)
        return recoloured if tell_apart(recoloured, [face], levels=60) else face
    changed, (x, y) = face.copy(), rng.uniform(0.15, 0.85, 2) * (width, height)
    colour = paint.as_colour(face[rng.integers(height), rng.integers(width)])
    paint.fill(changed, pick(rng, OUTLINES) * width * rng.uniform(0.08, 0.15) + (x, y), colour)
    return changed if tell_apart(changed, [face], levels=45) else face
