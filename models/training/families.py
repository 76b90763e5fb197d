"""Sets of look-alike faces for the matcher to tell apart."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.random import Generator

from models.training import assets, decks, organic
from models.training.prints import stamped
from models.training.taught_decks import EDITIONS
from referee.games.rainbow_rummy.cards import NUMBERS, USUAL_COLOURS, Direction
from samples.art import paint
from samples.art.motifs import DISC, OUTLINES
from samples.art.paint import pick
from samples.art.twin_it.designs import PALETTE, TWISTS, Design, change_detail, look_alike, random_design, tell_apart
from samples.art.twin_it.patterns import RANDOM_FAMILIES, TRAINING_FAMILIES
from samples.simulator import other_cards
from samples.simulator.rainbow_rummy import boxes

CARDS = 8
_SQUARE = (128, 128)
_TRAIT_DECKS: tuple[tuple[Callable[..., np.ndarray], tuple[int, ...]], ...] = (
    *[(other_cards.symbol_face, other_cards.SYMBOL_TRAITS)] * 2,
    (other_cards.playing_face, other_cards.PLAYING_TRAITS),
)
_KINDS = (
    *(other_cards.picture_card, other_cards.tile_card, other_cards.number_card, other_cards.shapes_card),
    *(decks.icon_card, decks.icon_card, decks.icon_card, decks.photo_card, decks.engraved_playing_card),
)


@dataclass(frozen=True)
class Family:
    """A kind of deck, from which twins and near-twins are drawn."""

    faces: Callable[[Generator], list[np.ndarray]]
    most_wear: float = 0.3
    least_levels: int = 28
    thumbnail_px: int = 32
    """Faces whose thumbnails differ by fewer levels are not kept as two designs."""
    token_share: float = 0
    engraved_share: float = 0
    foil_share: float = 0
    """Of tables: where dice and counters stand on the cards, where those are engraved, and where they are foil."""


def copies_of(rng: Generator, family: Family) -> tuple[list[int], list[np.ndarray]]:
    """Each card's design, and its face."""
    kin = _distinct(family.faces(rng), family)
    designs = [int(design) for design in rng.permutation(CARDS) % len(kin)]
    return designs, [kin[design] for design in designs]


def tiles(rng: Generator) -> tuple[list[int], list[np.ndarray]]:
    designs = rng.integers(1 << 31, size=3)[rng.permutation(CARDS) % 3].tolist()
    slip_px = rng.uniform(0.3, 1.4)
    ground = paint.hsv(rng.uniform(15, 50), rng.uniform(0.15, 0.6), rng.uniform(0.7, 0.98))
    return designs, [stamped(rng, design, ground, slip_px) for design in designs]


def _distinct(faces: list[np.ndarray], family: Family) -> list[np.ndarray]:
    kept: list[np.ndarray] = []
    for face in faces:
        if tell_apart(face, kept, side_px=family.thumbnail_px, levels=family.least_levels):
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
    return look_alike(
        rng, design, pick(rng, (*TWISTS, "mirrored", "one repeat more", "one detail changed", "one detail changed"))
    )


def _traced(face: np.ndarray, inks: tuple[paint.Colour, ...]) -> np.ndarray:
    """The pattern as line work in two inks."""
    lines = cv2.morphologyEx(face, cv2.MORPH_GRADIENT, np.ones((3, 3))).max(axis=2) / 40
    return paint.mixed(np.full_like(face, inks[0]), np.full_like(face, inks[1]), lines)


def _organic_patterns(rng: Generator) -> list[np.ndarray]:
    """One pattern, and two that differ in one piece, an ink, their scale, their place or their handedness."""
    pattern = organic.organic(rng)
    inks = decks.shuffled(rng, decks.deck_inks(rng))
    side_px = organic.SIDE_PX
    faces = [organic.in_inks(pattern, inks, _SQUARE)]
    for chance in rng.random(2):
        other = pattern.copy()
        other_inks = list(inks)
        if chance < 0.4:
            change_detail(rng, other)
        elif chance < 0.6:
            one, another = rng.permutation(4)[:2]
            other_inks[one] = inks[another]
            other_inks[another] = pick(rng, (inks[one], inks[another]))
        elif chance < 0.7:
            other = other[:, ::-1]
        elif chance < 0.87:
            kept_px = int(side_px * rng.uniform(0.65, 0.82))
            left, top = rng.integers(side_px - kept_px, size=2)
            other = other[top : top + kept_px, left : left + kept_px]
        else:
            other = organic.organic(rng)
        faces.append(organic.in_inks(other, other_inks, _SQUARE))
    return faces


def _stroke(rng: Generator, width_px: float) -> np.ndarray:
    """A brush stroke, as a square mask."""
    mask = np.zeros((64, 64), np.uint8)
    along = np.linspace(-1, 1, 9)
    path = np.c_[along, (along**2 - 0.5) * rng.normal(0, 0.3)] @ paint.rotation(pick(rng, (0, 1.57, rng.uniform(0, 7))))
    paint.stroke(mask, path * 27 + 32, (255,), width_px)
    return mask


def _arrangements(rng: Generator) -> list[np.ndarray]:
    """Pips, letters or strokes on one ground. Each next face lacks, moves or recolours one, or replaces one or all."""
    height = pick(rng, (128, 170, 190))
    ground = pick(rng, (*[paint.paper_colour] * 4, paint.any_colour))(rng)
    inks = [paint.dark_colour(rng), paint.ink_colour(rng), paint.ink_colour(rng)]
    pip = assets.glyph(rng)
    brush_px = rng.uniform(3, 9)
    if rng.random() < 0.4:
        pip = np.zeros((64, 64), np.uint8)
        paint.fill(pip, pick(rng, (DISC, pick(rng, OUTLINES))) * (pick(rng, (31, 12)), 31) + 32, (255,))
    marks = [lambda: pip, lambda: assets.glyph(rng), lambda: _stroke(rng, brush_px)]
    style = int(rng.integers(3))
    counts = np.array([rng.integers(1, 5), rng.integers(2, 5)])
    pitch_px = np.array([108, height - 20]) / counts
    size_px = pitch_px.min() * rng.uniform(0.6, 0.95) if style < 2 else rng.uniform(35, 75)
    places = [(np.add(cell, 0.5)) * pitch_px + 10 + rng.normal(0, 4 * (style == 2), 2) for cell in np.ndindex(*counts)]
    parts = [(marks[style](), pick(rng, inks[: counts[0]]), place) for place in places]
    backdrop = paint.blank(128, height, ground)
    if rng.random() < 0.5:  # all share one large motif, which is most of what shows
        motif = pick(rng, (assets.clipart(rng), assets.inked(assets.glyph(rng), inks[1])))
        assets.paste(backdrop, motif, np.array([64, height * 0.68]), rng.uniform(50, 95))
        parts = [part for part in parts if part[2][1] < height * 0.52] or parts
    faces = []
    for _ in range(3):
        faces.append(backdrop.copy())
        for mask, ink, place in parts:
            assets.paste(faces[-1], assets.inked(mask, ink), place, size_px)
        if rng.random() < 0.2:  # the same layout in another suit
            suit = assets.glyph(rng)
            parts = [(suit, ink, place) for _, ink, place in parts]
            continue
        mask, ink, place = parts.pop(int(rng.integers(len(parts)))) if parts else (pip, inks[0], places[0])
        aside = place + paint.rotation(rng.uniform(0, 7))[0] * rng.uniform(12, 25)
        changes: tuple[list[tuple[np.ndarray, paint.Colour, np.ndarray]], ...] = (
            [],
            [],
            [(marks[max(style, 1)](), ink, place)],
            [(mask, pick(rng, inks), place)],
            [(mask, ink, aside)],
        )
        parts += pick(rng, changes)
    return faces


def _siblings(rng: Generator) -> list[np.ndarray]:
    """Faces of one deck, each a single trait away from the last."""
    draw, limits = pick(rng, _TRAIT_DECKS)
    deck = int(rng.integers(1 << 31))
    traits = rng.integers(limits).tolist()
    faces = []
    for _ in range(3):
        faces.append(draw(deck, *traits))
        changed = int(rng.integers(len(limits)))
        traits[changed] = (traits[changed] + int(rng.integers(1, 3))) % limits[changed]
    return faces


def _banded(rng: Generator) -> list[np.ndarray]:
    """Cards of a colour and a number, each the next colour or another number from the first."""
    edition = int(rng.integers(*EDITIONS))
    colour = int(rng.integers(len(USUAL_COLOURS) - 1))
    number, other_number = rng.permutation(NUMBERS)[:2]
    direction = pick(rng, list(Direction))
    kin = (colour, number), (colour + 1, number), (colour, other_number)
    return [boxes.face(f"{USUAL_COLOURS[rank]} {each} {direction}", edition) for rank, each in kin]


def _thin_lines(rng: Generator) -> list[np.ndarray]:
    """Hollow or hatched symbols that differ only in their ink, or in that."""
    deck = int(rng.integers(1 << 31))
    shape, _, extra, _ = rng.integers(3, size=4)
    style = pick(rng, (1, 2, 2))
    kin = (0, style), (1, style), pick(rng, ((2, style), (0, 3 - style)))
    return [other_cards.symbol_face(deck, shape, ink, extra, each) for ink, each in kin]


def _pictures(rng: Generator) -> list[np.ndarray]:
    """Faces of one deck, and perhaps a copy that was tampered with."""
    kind = pick(rng, _KINDS)
    deck = int(rng.integers(1 << 31))
    face = kind(deck, rng)
    return [face, kind(deck, rng), _altered(rng, face) if rng.random() < 0.5 else kind(deck, rng)]


def _trading_cards(rng: Generator) -> list[np.ndarray]:
    deck = int(rng.integers(1 << 31))
    return [pick(rng, (other_cards.trading_card, decks.illustrated_trading_card))(deck, rng) for _ in range(3)]


FAMILIES = (
    *[Family(_patterns, most_wear=0.25, least_levels=40, thumbnail_px=16)] * 12,
    *[Family(_organic_patterns, most_wear=0.3, least_levels=45, thumbnail_px=20)] * 5,
    *[Family(_arrangements, most_wear=0.6, least_levels=40, thumbnail_px=14, engraved_share=0.75)] * 12,
    *[Family(_siblings, most_wear=0.35, least_levels=10)] * 5,
    *[Family(_thin_lines, most_wear=0.25, least_levels=10)] * 4,
    *[Family(_pictures, most_wear=1.3, token_share=0.1, engraved_share=0.1, foil_share=0.4)] * 8,
    *[Family(_trading_cards, most_wear=1.2, token_share=0.5, foil_share=0.15)] * 2,
)
TAUGHT_FAMILIES = (
    *[Family(_siblings, least_levels=10)] * 5,
    *[Family(_banded, least_levels=10)] * 3,
    *[Family(_pictures)] * 2,
    Family(_patterns),
)


def _altered(rng: Generator, face: np.ndarray) -> np.ndarray:
    chance = rng.random()
    height, width = face.shape[:2]
    if chance < 0.2:
        return np.ascontiguousarray(face[:, ::-1])
    if chance < 0.45:
        hues = cv2.cvtColor(face, cv2.COLOR_BGR2HSV)
        hues[..., 0] = (hues[..., 0].astype(int) + rng.integers(30, 150)) % 180
        recoloured = cv2.cvtColor(hues, cv2.COLOR_HSV2BGR)
        return recoloured if tell_apart(recoloured, [face], levels=60) else face
    changed = face.copy()
    x, y = rng.uniform(0.15, 0.85, 2) * (width, height)
    colour = paint.as_colour(face[rng.integers(height), rng.integers(width)])
    paint.fill(changed, pick(rng, OUTLINES) * width * rng.uniform(0.08, 0.15) + (x, y), colour)
    return changed if tell_apart(changed, [face], levels=45) else face
