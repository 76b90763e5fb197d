"""The drawn scenes that the detector and the edge refiner learn from."""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np
from numpy.random import Generator

from samples import other_cards, paint
from samples.illustration import painting
from samples.motifs import DISC
from samples.paint import log_uniform, pick
from samples.table import arrange, clutter, rooms
from samples.table.camera import View, random_exposure
from samples.table.scene import Scene, Shot
from samples.table.surfaces import TRAINING_SURFACES
from samples.table.things import Thing, card, cut_out
from samples.twin_it.designs import random_design
from samples.twin_it.patterns import RANDOM_FAMILIES, TRAINING_FAMILIES

SCENE_PX = 352
_MOST_CARDS = 110


def _bold_card(deck: int, rng: Generator) -> np.ndarray:
    """A pattern of few, large pieces, any of which may be of the table's colour."""
    design = random_design(rng, (*TRAINING_FAMILIES, *[*RANDOM_FAMILIES] * 8), other_cards.any_palette(rng))
    return replace(design, repeats=pick(rng, (1, 2, 2, 3, 3, 5))).draw(other_cards.WIDTH_PX)


def _banded_card(deck: int, rng: Generator) -> np.ndarray:
    """A coloured band runs along one edge or two, and belongs to the card."""
    look = np.random.default_rng(deck)
    face = pick(look, (other_cards.tile_card, other_cards.picture_card, other_cards.number_card))(deck, rng)
    sideways, band_px, ink = np.rot90(face, int(look.integers(2))), int(look.uniform(10, 32)), paint.ink_colour(rng)
    for edge in (sideways[:band_px], sideways[-band_px:])[: look.integers(1, 3)]:
        edge[:] = ink
    return face


_KINDS = (
    *(*other_cards.KINDS, other_cards.playing_card, other_cards.symbol_card, _banded_card),
    *[other_cards.pattern_card, _bold_card] * 3,
)


def random_stock(rng: Generator, faces: list[np.ndarray], width_mm: float) -> list[Thing]:
    """The faces as paper cards, cardboard or wooden tiles. A card's design is its face's index."""
    rounding, thickness_mm = pick(rng, (0.01, 0.04, 0.06, 0.06, 0.12)), pick(rng, (0.3, 0.3, 0.5, 1, 2, 4))
    side = paint.as_colour(faces[0][0].mean(axis=0) * rng.uniform(0.5, 1))
    return [
        replace(card(face, width_mm, design, rounding), thickness_mm=thickness_mm, side_colour=side)
        for design, face in enumerate(faces)
    ]


def random_view(rng: Generator, side_px: int, px_per_mm: float) -> View:
    tilt_deg = pick(rng, (rng.uniform(0, 15), rng.uniform(0, 48)))
    return View(side_px, side_px, px_per_mm, tilt_deg, rng.normal(0, 6), rng.uniform(1.1, 2.5))


def detector_scene(rng: Generator) -> Shot:
    """Mostly cards of a size that the detector reads, and some too small or too large, which it must learn to leave."""
    card_px = log_uniform(rng, *pick(rng, [(19, 72)] * 14 + [(64, 260), (64, 130), (7, 17)]))
    return table_scene(rng, card_px, sharp_share=0.7)  # the detector mostly sees shrunken pictures


def table_scene(
    rng: Generator,
    card_px: float,
    sharp_share: float = 0.25,
    kinds: Sequence[other_cards.Kind] = _KINDS,
    *,
    with_arms: bool = True,
) -> Shot:
    width_mm = rng.uniform(42, 66)
    view = random_view(rng, SCENE_PX, card_px / width_mm)
    cards, table = _cards(rng, view, width_mm, pick(rng, kinds)), rooms.random_table(rng, view, TRAINING_SURFACES)
    if rng.random() < 0.3:  # a table the colour of one of the inks
        ink = cards[0].picture[2, rng.integers(128), :3] * rng.uniform(0.93, 1.07, 3) ** pick(rng, (1, 2))
        table = replace(
            table, surface=cv2.transform(table.surface, np.diag(ink / (table.surface.mean(axis=(0, 1)) + 1)))
        )
    elif rng.random() < 0.08:
        table = replace(table, surface=_cartoon_cloth(rng))
    scene = Scene(table)
    span_mm = SCENE_PX / view.px_per_mm
    if rng.random() < 0.12:
        scene.lay(_box_lid(rng, width_mm).placed(arrange.anywhere(rng, view), rng.uniform(0, 7)))
    if rng.random() < 0.35:
        for _ in range(int(rng.integers(1, 3))):
            size_mm = np.maximum(rng.uniform(0.4, 1.2, 2) * span_mm, width_mm * 4)
            mat = clutter.mat(rng, pick(rng, TRAINING_SURFACES), (size_mm[0], size_mm[1]), 256)
            scene.lay(mat.placed(rng.normal(0, span_mm / 5, 2), rng.normal(0, 0.3)))
    scene.lay(*rooms.random_clutter(rng, view, rng.poisson(pick(rng, (0, 2, 8)))))
    if rng.random() < 0.06:
        border_mm = rng.uniform(1.5, 5)
        scene.lay(*(clutter.sleeve(rng, each, border_mm) for each in cards))
    scene.lay(*cards)
    for _ in range(rng.poisson(pick(rng, (0, 0, 0.15, 0.3)) * min(len(cards), 25))):
        place = pick(rng, cards).at_mm + rng.normal(0, 14, 2)
        scene.lay(pick(rng, clutter.SMALL_CLUTTER)(rng).placed(place, rng.uniform(0, 7)))
    if with_arms and (card_px < 72 or rng.random() < 0.4):
        scene.lay(*(rooms.random_arm(rng, view) for _ in range(pick(rng, (0, 0, 1, 1, 2, 3)))))
    exposure = random_exposure(rng, view, rng.uniform(0.3, 1.1))
    if rng.random() < sharp_share:
        exposure = replace(exposure, blur_px=0.3, noise_levels=exposure.noise_levels / 3, jpeg_quality=95)
    return scene.shoot(rng, exposure)


def _box_lid(rng: Generator, card_mm: float) -> Thing:
    """A printed box or book, whose title and panels are no cards."""
    cover = painting(rng, 160, 220)
    cover[: rng.integers(20, 110)] = paint.dark_colour(rng)
    for y in rng.uniform(10, 210, 3):
        paint.write(cover, paint.gibberish(rng, 10), (80, y), rng.uniform(8, 22), paint.paper_colour(rng))
    return replace(cut_out(cover, card_mm * rng.uniform(2.2, 4), "clutter", 0.01), lift_mm=-2, thickness_mm=2)


def _cartoon_cloth(rng: Generator) -> np.ndarray:
    """Printed with outlined, squarish figures: unlike cards, they bulge, and cast no shadow."""
    cloth, pitch = paint.blank(SCENE_PX, SCENE_PX, paint.any_colour(rng)), rng.uniform(35, 100)
    fills = [pick(rng, (paint.paper_colour, paint.any_colour))(rng) for _ in range(3)]
    for cell in np.ndindex(*[int(SCENE_PX / pitch) + 1] * 2):
        squarish = DISC / (abs(DISC) ** 4).sum(axis=1, keepdims=True) ** 0.25
        bulges = 1 + 0.07 * np.sin(np.arctan2(*DISC.T) * rng.integers(3, 8) + rng.uniform(0, 7))
        middle = (cell + rng.normal(0, 0.1, 2)) * pitch
        outline = squarish * bulges[:, None] @ paint.rotation(rng.uniform(0, 7)) * pitch * rng.uniform(0.25, 0.4)
        paint.fill(cloth, outline + middle, pick(rng, fills))
        paint.stroke(cloth, outline + middle, paint.any_colour(rng), rng.uniform(1, 3), closed=True)
        paint.write(cloth, pick(rng, (":)", "o_o", "^^")), middle, pitch / 6, paint.dark_colour(rng))
    return cloth


def _cards(rng: Generator, view: View, width_mm: float, kind: other_cards.Kind) -> list[Thing]:
    deck = int(rng.integers(1 << 31))
    span_mm = SCENE_PX / view.px_per_mm
    faces = [kind(deck, rng) for _ in range(int(np.clip(span_mm / width_mm * 1.3, 2, 10)))]
    if rng.random() < 0.2:
        faces += [other_cards.card_back(deck, len(faces[0]))] * pick(rng, (2, 10, 40))
    stock = random_stock(rng, faces, width_mm)
    height_mm = stock[0].size_mm[1]
    if rng.random() < 0.25:
        gap_mm = pick(rng, (0.3, 1.5, rng.uniform(2, 10), rng.uniform(5, 25)))
        fit = span_mm / (np.array([width_mm, height_mm]) + gap_mm) * rng.uniform(0.4, 1.05, 2)
        columns, rows = (int(count) for count in np.clip(fit, 1, 11))
        angle_rad = pick(rng, (0, np.pi / 2, rng.uniform(0, np.pi))) + rng.normal(0, 0.05)
        cards = [pick(rng, stock) for _ in range(columns * rows)]
        return arrange.grid(rng, cards, columns, gap_mm, untidiness=rng.uniform(0.05, 0.4), angle_rad=angle_rad)
    count = min(int(span_mm**2 / width_mm / height_mm * log_uniform(rng, 0.05, 0.6)) + 1, _MOST_CARDS)
    most_covered = pick(rng, (0, 0.1, 0.35, 0.35, 0.55))
    laid: list[Thing] = []
    for top in arrange.scatter(rng, view, [pick(rng, stock) for _ in range(count)], most_covered=most_covered):
        chance = rng.random()
        if chance < 0.05:
            laid += arrange.pile(rng, top, [pick(rng, stock) for _ in range(3)], rng.uniform(2, 18))
        elif chance < 0.4 and most_covered:
            fanned = top.at_mm + paint.rotation(top.angle_rad) @ (width_mm * rng.uniform(0.4, 0.95), rng.normal(0, 6))
            laid += [pick(rng, stock).placed(fanned, top.angle_rad + rng.normal(0, 0.18)), top]
        else:
            laid.append(top)
    return laid
