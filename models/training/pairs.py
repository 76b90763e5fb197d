"""The drawn pairs of faces that the matcher learns from: twins, and look-alikes that are not."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import combinations

import cv2
import numpy as np
from numpy.random import Generator

from models.training import cloths, props
from models.training.families import FAMILIES, TAUGHT_FAMILIES, copies_of, tiles
from models.training.prints import cut_by_hand, engraved, foiled, printed
from models.training.scenes import random_stock
from samples.art import paint
from samples.art.paint import log_uniform, pick
from samples.simulator.table import arrange, clutter, rooms, surfaces
from samples.simulator.table.camera import Exposure, View, random_exposure
from samples.simulator.table.scene import Scene, Shot, TrueCard
from vision.core import quads
from vision.matching.faces import FACE_PX, Face, shrunk
from vision.matching.pairs import HIDDEN, pair_as_laid, pair_up
from vision.recognition.face_index import FaceFit, FaceIndex, LabelledFace
from vision.recognition.ink_map import InkMap

_COLUMNS = 4
_TILE_SHARE = 0.05
_NAMING_SHARE = 0.16
_HAND_CUT_SHARE = 0.3
_FAR_APART_SHARE = 0.6
_WHOLE_TABLE = View(288, 180, 0.3)
_GLARE_MISS_PX = 20  # one card lies about so far from the brightest glare
_WHERE_PX = 16


@dataclass(frozen=True, eq=False)
class Example:
    """An aligned pair, with whether and where its faces differ."""

    pair: np.ndarray
    same: bool
    where: np.ndarray
    """(16, 16) float32: 1 where the designs differ in plain view."""


def examples(rng: Generator) -> list[Example]:
    return _naming_examples(rng) if rng.random() < _NAMING_SHARE else _table_examples(rng)


def _table_examples(rng: Generator) -> list[Example]:
    """Photograph eight prints of a few look-alikes, and pair them up."""
    family = pick(rng, FAMILIES)
    wear = rng.uniform(0, family.most_wear)
    tokens = rng.random() < family.token_share
    designs, copies = tiles(rng) if rng.random() < _TILE_SHARE else copies_of(rng, family)
    prints = [printed(rng, face, wear) for face in copies]
    if rng.random() < _HAND_CUT_SHARE:
        slip = rng.uniform(0.006, 0.02)
        prints = [cut_by_hand(rng, face, slip) for face in prints]
    if rng.random() < family.engraved_share:
        prints = [engraved(rng, face) for face in prints]
    if rng.random() < family.foil_share:
        strength = rng.uniform(0.15, 0.45)
        prints = [foiled(rng, face, strength * pick(rng, (0, 1, 1, 1))) for face in prints]
    clean = {design: shrunk(face, FACE_PX) for design, face in zip(designs, copies, strict=True)}
    found = []
    for (first_design, first), (second_design, second) in combinations(_seen(rng, designs, prints, tokens=tokens), 2):
        likeness = second.sketches @ first.sketches[0]
        same = first_design == second_design
        if same or rng.random() < np.interp(likeness.max(), (0.2, 0.6, 0.85), (0.1, 0.6, 1)):
            turn = 0 if same else int((likeness + rng.normal(0, 0.02, 4)).argmax())
            found.append(_example(pair_up(first, second, turn), clean[first_design], clean[second_design], turn))
    return found


def _example(pair: np.ndarray, first: np.ndarray, second: np.ndarray, turn: int = 0) -> Example:
    """Label a pair by its two designs as drawn, which are one object if they are the same."""
    differs = cv2.absdiff(first, quads.turned(second, turn)).max(axis=2) > 30
    where = shrunk(differs * (1 - pair[HIDDEN]), _WHERE_PX)
    return Example(pair, first is second, np.minimum(where * 4, 1))


def _naming_examples(rng: Generator) -> list[Example]:
    return [
        _example(pair_as_laid(face.restored(), fit.laid.restored(under=face)), *designs)
        for face, fit, designs in naming_trials(rng)
    ]


def naming_trials(rng: Generator) -> Iterator[tuple[InkMap, FaceFit, tuple[np.ndarray, np.ndarray]]]:
    """Photograph a few look-alikes in two rooms, and lay one room's over the other's, as `Namer` does.

    Each trial comes with its two designs as drawn, which are one object if they are the same.
    """
    family = pick(rng, TAUGHT_FAMILIES)
    designs, copies = copies_of(rng, family)
    wear = rng.uniform(0, family.most_wear)
    taught, met = (_seen(rng, designs, [printed(rng, face, wear) for face in copies]) for _ in range(2))
    gallery = FaceIndex([LabelledFace(str(design), face) for design, face in dict(taught).items()])
    clean = {design: shrunk(face, FACE_PX) for design, face in zip(designs, copies, strict=True)}
    for design, face in met:
        inks = InkMap.of(face)
        for label, fit in {each.label: each for each in reversed(gallery.match(inks))}.items():
            yield inks, fit, (clean[design], clean[int(label)])


def _seen(
    rng: Generator, designs: list[int], prints: list[np.ndarray], *, tokens: bool = False
) -> list[tuple[int, Face]]:
    shot = _photograph(rng, prints, tokens)
    sloppiness = pick(rng, (0.002, 0.003, 0.004, 0.007, 0.012))
    cards = [card for card in shot.cards if card.visible_share > 0.55 and card.design is not None]
    return [(designs[card.design or 0], _cut(rng, shot, card, sloppiness)) for card in cards]


def _photograph(rng: Generator, prints: list[np.ndarray], tokens: bool) -> Shot:
    card_px = pick(rng, (log_uniform(rng, 38, 70), rng.uniform(60, 90), rng.uniform(70, 110)))
    cards = random_stock(rng, prints, 50)
    size = np.array([_COLUMNS * 1.25, 2.5 * len(prints[0]) / prints[0].shape[1]]) * card_px
    view = View(
        int(size[0]),
        int(size[1]),
        card_px / 50,
        pick(rng, (rng.uniform(0, 35), rng.uniform(0, 55))),
        rng.normal(0, 3),
        3,
    )
    surface = cloths.printed_cloth(rng, 256, card_px / 2) if rng.random() < 0.25 else surfaces.plain(rng, 96, 96)
    scene = Scene(rooms.random_table(rng, view, [lambda *_: surface]))
    dice_colour = paint.ink_colour(rng)
    laid = arrange.grid(rng, cards, _COLUMNS, pick(rng, (8, 8, 1)))
    for card in laid:
        scene.lay(card)
        if tokens and rng.random() < 0.7:
            token = pick(rng, (clutter.die, clutter.chip))(rng)
            token = replace(token, size_mm=(rng.uniform(13, 24),) * 2, thickness_mm=rng.uniform(1, 6))
            token = props.faceted_die(rng, dice_colour) if rng.random() < 0.6 else token
            scene.lay(token.placed(card.at_mm + rng.normal(0, (8, 14)), rng.uniform(0, 7)))
    for _ in range(pick(rng, (0, 0, 0, 0, 0, 0, 1, 2))):
        cover = pick(rng, (clutter.die(rng), clutter.pen(rng), replace(pick(rng, cards), role="clutter")))
        scene.lay(cover.placed(arrange.anywhere(rng, view), rng.uniform(0, 7)))
    harshness = rng.uniform(0.15, 1)
    exposure = random_exposure(rng, view, harshness)
    if rng.random() < _FAR_APART_SHARE:
        exposure = _lit_apart(rng, exposure, view, np.array([card.at_mm for card in laid]), harshness)
    if rng.random() < 0.35:  # as large cards are, once shrunk to a face
        exposure = replace(exposure, blur_px=0.35, noise_levels=exposure.noise_levels / 3, jpeg_quality=95)
    shot = scene.shoot(rng, exposure)
    return replace(shot, image=_denoised(rng, shot.image)) if rng.random() < 0.3 else shot


def _lit_apart(rng: Generator, exposure: Exposure, view: View, middles_mm: np.ndarray, harshness: float) -> Exposure:
    """Light each card as if it lay at its own place on a whole table, where glare and shade are wider than a card."""
    table = random_exposure(rng, _WHOLE_TABLE, harshness)
    places_px = rng.uniform(0.1, 0.9, (len(middles_mm), 2)) * (_WHOLE_TABLE.width, _WHOLE_TABLE.height)
    places_px[0] = np.add(cv2.minMaxLoc(table.glare)[3], rng.normal(0, _GLARE_MISS_PX, 2))
    shape = view.height // 3, view.width // 3
    pixels = quads.rescaled(np.indices(shape)[::-1].reshape(2, -1).T, 3)
    offsets_mm = view.to_table(pixels)[:, None] - rng.permutation(middles_mm)
    nearest = abs(offsets_mm).sum(axis=2).argmin(axis=1)
    lookup = places_px[nearest] + offsets_mm[np.arange(len(nearest)), nearest] * _WHOLE_TABLE.px_per_mm
    gain, glare = (
        cv2.resize(quads.sampled(field, lookup.reshape(*shape, 2).astype(np.float32)), (view.width, view.height))
        for field in (table.gain, table.glare)
    )
    return replace(exposure, gain=gain, glare=glare)


def _denoised(rng: Generator, image: np.ndarray) -> np.ndarray:
    """Smear and weaken the colour, and leave the brightness sharp, as a phone does in poor light."""
    planes = cv2.cvtColor(image, cv2.COLOR_BGR2YCrCb)
    smeared = cv2.GaussianBlur(planes, (0, 0), rng.uniform(0.5, 1.6))
    strength = rng.uniform(0.6, 1)
    planes[..., 1:] = cv2.convertScaleAbs(smeared, alpha=strength, beta=128 * (1 - strength))[..., 1:]
    return cv2.cvtColor(planes, cv2.COLOR_YCrCb2BGR)


def _cut(rng: Generator, shot: Shot, card: TrueCard, sloppiness: float) -> Face:
    """The face as the detector would cut it: its corners, its own idea of their error, and its cover a little off."""
    width_px = quads.width(card.corners)
    quad = card.corners + np.clip(rng.standard_t(4, (4, 2)), -5, 5) * sloppiness * width_px
    if rng.random() < 0.1:  # a whole side fitted to a shadow, a border or a neighbour
        side = (rng.integers(4) + np.arange(2)) % 4
        quad[side] += (quad[side].mean(axis=0) - quad.mean(axis=0)) * rng.uniform(-0.12, 0.14)
    elif rng.random() < 0.04:  # or all four
        quad = quads.grown(quad, rng.uniform(0.92, 1.08))
    covered = cv2.blur((shot.layers > card.layer).astype(np.float32), (5, 5))
    hidden = quads.rectify(covered, quad + rng.normal(0, 0.01 * width_px, 2), FACE_PX, outside=1) > rng.uniform(
        0.3, 0.8
    )
    mask = cv2.dilate(hidden.astype(np.float32), np.ones((pick(rng, (3, 3, 5)),) * 2))
    true_error = float(abs(quad - card.corners).mean() / width_px)
    error = true_error * log_uniform(rng, 0.3, 1.5) + log_uniform(rng, 0.001, 0.015)
    return replace(Face.cut(shot.image, quad, mask), corner_error=error)
