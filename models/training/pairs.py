"""The drawn pairs of faces that the matcher learns from: twins, and look-alikes that are not."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import combinations

import cv2
import numpy as np
from numpy.random import Generator

from models.training.prints import big_die, printed, stamped
from models.training.scenes import random_stock
from samples import other_cards, paint
from samples.motifs import OUTLINES
from samples.paint import log_uniform, pick
from samples.table import arrange, clutter, rooms, surfaces
from samples.table.camera import View, random_exposure
from samples.table.scene import Scene, Shot, TrueCard
from samples.twin_it.designs import PALETTE, TWISTS, Design, look_alike, random_design, tell_apart
from samples.twin_it.patterns import RANDOM_FAMILIES, TRAINING_FAMILIES
from vision import quads
from vision.faces import FACE_PX, Face, pair_up

_CARDS, _COLUMNS = 8, 4
_TILE_SHARE = 0.07
_TRAIT_DECKS: tuple[tuple[Callable[..., np.ndarray], tuple[int, ...]], ...] = (
    *[(other_cards.symbol_face, other_cards.SYMBOL_TRAITS)] * 2,
    (other_cards.playing_face, other_cards.PLAYING_TRAITS),
)
_KINDS = (
    *(other_cards.picture_card, other_cards.picture_card, other_cards.tile_card, other_cards.tile_card),
    *(other_cards.tile_card, other_cards.number_card, other_cards.shapes_card),
)


@dataclass(frozen=True)
class _Family:
    faces: Callable[[Generator], list[np.ndarray]]
    most_wear: float
    least_levels: int = 28
    """Faces that differ by less are not kept as two designs."""
    token_share: float = 0
    """Of tables, where dice and counters stand on the cards."""


@dataclass(frozen=True, eq=False)
class Example:
    pair: np.ndarray
    same: bool


def examples(rng: Generator) -> list[Example]:
    """Photograph eight prints of a few look-alikes, and pair them up."""
    family = pick(rng, _FAMILIES)
    wear, tokens = rng.uniform(0, family.most_wear), rng.random() < family.token_share
    designs, copies = _tiles(rng) if rng.random() < _TILE_SHARE else _copies(rng, family)
    shot = _photograph(rng, [printed(rng, face, wear) for face in copies], tokens)
    cards = [card for card in shot.cards if card.visible_share > 0.55 and card.design is not None]
    sloppiness = pick(rng, (0.003, 0.006, 0.012))
    faces = [(designs[card.design or 0], _cut(rng, shot, card, sloppiness, 0.4 if tokens else 1)) for card in cards]
    found = []
    for (first_design, first), (second_design, second) in combinations(faces, 2):
        likeness = second.sketches @ first.sketches[0]
        if first_design == second_design:
            found.append(Example(pair_up(first, second, 0), same=True))
        elif rng.random() < np.interp(likeness.max(), (0.2, 0.6, 0.85), (0.1, 0.55, 1)):
            turn = int((likeness + rng.normal(0, 0.02, 4)).argmax())
            found.append(Example(pair_up(first, second, turn), same=False))
    return found


def _copies(rng: Generator, family: _Family) -> tuple[list[int], list[np.ndarray]]:
    """Each card's design, and its face."""
    kin = _distinct(family.faces(rng), family.least_levels)
    designs = [int(design) for design in rng.permutation(_CARDS) % len(kin)]
    return designs, [kin[design] for design in designs]


def _tiles(rng: Generator) -> tuple[list[int], list[np.ndarray]]:
    designs, slip_px = rng.integers(1 << 31, size=3)[rng.permutation(_CARDS) % 3].tolist(), rng.uniform(0.3, 1.8)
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


_FAMILIES = (
    *[_Family(_patterns, most_wear=0.25, least_levels=45)] * 12,
    *[_Family(_siblings, most_wear=0.35, least_levels=10)] * 4,
    *[_Family(_thin_lines, most_wear=0.25, least_levels=10)] * 2,
    *[_Family(_pictures, most_wear=1.5)] * 3,
    *[_Family(_trading_cards, most_wear=1.2, token_share=0.6)] * 2,
)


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


def _photograph(rng: Generator, prints: list[np.ndarray], tokens: bool) -> Shot:
    card_px = pick(rng, (log_uniform(rng, 38, 70), rng.uniform(60, 90), rng.uniform(70, 110)))
    cards = random_stock(rng, prints, 50)
    size = np.array([_COLUMNS * 1.25, 2.5 * len(prints[0]) / prints[0].shape[1]]) * card_px
    view = View(int(size[0]), int(size[1]), card_px / 50, rng.uniform(0, 42), rng.normal(0, 3), 3)
    scene = Scene(rooms.random_table(rng, view, (surfaces.plain,)))
    dice_colour = paint.ink_colour(rng)
    for card in arrange.grid(rng, cards, _COLUMNS, 8):
        scene.lay(card)
        if tokens and rng.random() < 0.7:
            token = pick(rng, (clutter.die, clutter.chip))(rng)
            token = replace(token, size_mm=(rng.uniform(13, 24),) * 2, thickness_mm=rng.uniform(1, 6))
            token = big_die(rng, dice_colour) if rng.random() < 0.6 else token
            scene.lay(token.placed(card.at_mm + rng.normal(0, (8, 14)), rng.uniform(0, 7)))
    for _ in range(pick(rng, (0, 0, 0, 0, 0, 0, 1, 2))):
        cover = pick(rng, (clutter.die(rng), clutter.pen(rng), replace(pick(rng, cards), role="clutter")))
        scene.lay(cover.placed(arrange.anywhere(rng, view), rng.uniform(0, 7)))
    exposure = random_exposure(rng, view, rng.uniform(0.15, 0.85))
    if rng.random() < 0.35:  # as large cards are, once shrunk to a face
        exposure = replace(exposure, blur_px=0.35, noise_levels=exposure.noise_levels / 3, jpeg_quality=95)
    shot = scene.shoot(rng, exposure)
    return replace(shot, image=_denoised(rng, shot.image)) if rng.random() < 0.3 else shot


def _denoised(rng: Generator, image: np.ndarray) -> np.ndarray:
    """As a phone does in poor light: colour is smeared and weakened, and brightness is left sharp."""
    planes = cv2.cvtColor(image, cv2.COLOR_BGR2YCrCb)
    smeared, strength = cv2.GaussianBlur(planes, (0, 0), rng.uniform(0.5, 1.6)), rng.uniform(0.6, 1)
    planes[..., 1:] = cv2.convertScaleAbs(smeared, alpha=strength, beta=128 * (1 - strength))[..., 1:]
    return cv2.cvtColor(planes, cv2.COLOR_YCrCb2BGR)


def _cut(rng: Generator, shot: Shot, card: TrueCard, sloppiness: float, alertness: float) -> Face:
    """The face as the finder would cut it: corners a little off, and a cover not always noticed."""
    quad = card.corners + np.clip(rng.standard_t(4, (4, 2)), -5, 5) * sloppiness * quads.width(card.corners)
    if rng.random() < 0.2:  # a whole side fitted to a shadow, a border or a neighbour
        side = (rng.integers(4) + np.arange(2)) % 4
        quad[side] += (quad[side].mean(axis=0) - quad.mean(axis=0)) * rng.uniform(-0.1, 0.14)
    covered = (shot.layers > card.layer) & (rng.random() < alertness)
    hidden = quads.rectify(covered.astype(np.float32), quad, FACE_PX, outside=1)
    hidden = cv2.dilate((hidden > 0.5).astype(np.float32), np.ones((pick(rng, (1, 3, 5)),) * 2))
    return Face.cut(shot.image, quad, hidden)
