"""The drawn scenes that the detector and the edge refiner learn from."""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np
from numpy.random import Generator

from models.training import cloths, layouts, props
from models.training.decks import FRAMED_KINDS, KINDS
from samples.art import paint
from samples.art.paint import pick
from samples.simulator import other_cards
from samples.simulator.table import arrange, clutter, rooms
from samples.simulator.table.camera import View, random_exposure
from samples.simulator.table.scene import Scene, SceneTable, Shot
from samples.simulator.table.surfaces import TRAINING_SURFACES, tiles, wood
from samples.simulator.table.things import Thing, card
from vision.detection.pyramid import Pyramid
from vision.detection.surface import compare_with_bare_table, estimate_surface

SCENE_PX = 352
_SURFACES = (*TRAINING_SURFACES, tiles, wood, *[cloths.photographed] * 4)
_PRINTED_SHARE = 0.42
_REMEMBERED_SHARE = 0.1


def random_stock(rng: Generator, faces: list[np.ndarray], width_mm: float) -> list[Thing]:
    """The faces as paper cards, cardboard or moulded tiles. A card's design is its face's index."""
    rounding = pick(rng, (0.01, 0.04, 0.06, 0.06, 0.12))
    thickness_mm = pick(rng, (0, 0.3, 0.3, 0.5, 1, 2, 4))
    side = paint.as_colour(faces[0][0].mean(axis=0) * rng.uniform(0.5, 1))
    if thickness_mm > 1 and rng.random() < 0.6:
        bevel = _bevel(rng, faces[0].shape[1], len(faces[0]))
        faces = [paint.shaded(face, bevel) for face in faces]
    return [
        replace(card(face, width_mm, design, rounding), thickness_mm=thickness_mm, side_colour=side)
        for design, face in enumerate(faces)
    ]


def _bevel(rng: Generator, width: int, height: int) -> np.ndarray:
    """The gain of a tile's rounded edges, which catch the light or lose it."""
    x, y = np.meshgrid(np.arange(width, dtype=np.float32), np.arange(height, dtype=np.float32))
    reach_px = rng.uniform(1.5, 6)
    darkening = rng.uniform(0.03, 0.35)
    rims = (np.exp(-away / reach_px) * darkening * rng.normal(1, 0.6) for away in (x, y, x[:, ::-1], y[::-1]))
    return np.asarray(1 - sum(rims))


def table_scene(
    rng: Generator,
    card_px: float,
    sharp_share: float = 0.25,
    kinds: Sequence[other_cards.Kind] = KINDS,
    *,
    with_arms: bool = True,
    sleeved_share: float = 0.1,
    size: tuple[int, int] = (SCENE_PX, SCENE_PX),
    layout: layouts.Layout | None = None,
    tilt_deg: float | None = None,
) -> Shot:
    width_mm = rng.uniform(42, 66)
    tilt_deg = tilt_deg or pick(rng, (rng.uniform(0, 15), rng.uniform(0, 15), rng.uniform(0, 45), rng.uniform(20, 60)))
    view = View(*size, card_px / width_mm, tilt_deg, rng.normal(0, 4), rng.uniform(1.3, 2.8) * max(size) / size[0])
    layout = layout or pick(rng, layouts.LAYOUTS)
    crowded = layout in layouts.CROWDED and rng.random() < 0.92  # and backs without gaps are a tiled floor
    stock = _stock(rng, pick(rng, FRAMED_KINDS if crowded else kinds), width_mm, back_share=0 if crowded else 0.17)
    on_a_print = rng.random() < _PRINTED_SHARE
    scene = Scene((_printed_table if on_a_print else _table)(rng, view, stock))
    laid = layout(rng, view, stock)
    cards = [thing for thing in laid if thing.role == "card"]
    if not on_a_print or rng.random() < 0.4:
        scene.lay(*_furnishings(rng, view, width_mm))
    bare = scene.picture.copy()
    if rng.random() < sleeved_share:
        sleeve = props.frame_for(rng, stock[0], zone=False)
        share = pick(rng, (0.5, 1))
        sleeved = (each for each in cards if rng.random() < share)
        scene.lay(*(sleeve.placed(each.at_mm + rng.normal(0, 0.6, 2), each.angle_rad) for each in sleeved))
    scene.lay(*laid)
    for _ in range(rng.poisson(pick(rng, (0, 0, 0, 0.3, 0.9)) * min(len(cards), 14))):
        scene.lay(props.token(rng).placed(pick(rng, cards).at_mm + rng.normal(0, 11, 2), rng.uniform(0, 7)))
    for _ in range(pick(rng, (0, 0, 0, 1, 1, 2)) if with_arms and (card_px < 72 or rng.random() < 0.4) else 0):
        scene.lay(*_arm(rng, view, stock[0]))
    exposure = random_exposure(rng, view, rng.uniform(0.2, 1))
    if rng.random() < sharp_share:
        exposure = replace(exposure, blur_px=0.3, noise_levels=exposure.noise_levels / 3, jpeg_quality=95)
    return replace(scene.shoot(rng, exposure), bare=cv2.multiply(bare, cv2.sqrt(exposure.gain), dtype=cv2.CV_8U))


def surface_map(rng: Generator, shot: Shot) -> np.ndarray:
    """Return the surface map, at half size: as for a photo, or from a bare table that is remembered a little off."""
    image, bare = (Pyramid(each).picture(2) for each in (shot.image, shot.bare))
    if rng.random() > _REMEMBERED_SHARE:
        return estimate_surface(image)
    height, width = image.shape[:2]
    bare = paint.mixed(bare, image, (paint.clouds(rng, width, height, 3) - 1.3) * 9)  # where cards have always lain
    bare = paint.shaded(paint.wobbled(rng, bare, 0.2, 1), 1 + paint.clouds(rng, width, height, 2) * 0.06)
    return compare_with_bare_table(image, bare)


def _stock(rng: Generator, kind: other_cards.Kind, width_mm: float, back_share: float) -> list[Thing]:
    deck = int(rng.integers(1 << 31))
    faces = [kind(deck, rng) for _ in range(int(rng.integers(3, 7)))]
    backs = [other_cards.card_back(deck, len(faces[0]))] if rng.random() < back_share else []
    stock = random_stock(rng, faces + backs, width_mm)
    return stock + stock[-1:] * pick(rng, (1, 8, 30)) * len(backs)


def _printed_table(rng: Generator, view: View, stock: list[Thing]) -> SceneTable:
    side_px = max(view.width, view.height) * 3 // 2
    cloth = cloths.printed_cloth(rng, side_px, max(stock[0].size_mm[0] * view.px_per_mm, 36))
    return replace(rooms.random_table(rng, view, [lambda *_: cloth]), surface_width_mm=side_px / view.px_per_mm)


def _table(rng: Generator, view: View, stock: list[Thing]) -> SceneTable:
    table = rooms.random_table(rng, view, _SURFACES)
    has_plain_backs = not np.ptp(stock[-1].picture[..., 0])
    if rng.random() < 0.28 and not has_plain_backs:  # the colour of one of the inks at the card's edge
        ink = stock[0].picture[1, rng.integers(128), :3] * rng.uniform(0.88, 1.12) * rng.uniform(0.95, 1.05, 3)
        gains = (ink + rng.uniform(0, 12)) / (np.array(cv2.mean(table.surface)[:3]) + 1)
        return replace(table, surface=cv2.transform(table.surface, np.diag(gains)))
    return table


def _furnishings(rng: Generator, view: View, card_mm: float) -> list[Thing]:
    span_mm = view.width / view.px_per_mm
    things = []
    if rng.random() < 0.25:
        size_mm = np.maximum(rng.uniform(0.4, 1.2, 2) * span_mm, card_mm * 4)
        mat = clutter.mat(rng, pick(rng, _SURFACES), (size_mm[0], size_mm[1]), 200)
        things.append(mat.placed(rng.normal(0, span_mm / 5, 2), rng.normal(0, 0.3)))
    if rng.random() < 0.08:
        things.append(props.box_lid(rng, card_mm).placed(arrange.anywhere(rng, view), rng.uniform(0, 7)))
    crowding = pick(rng, (0, 1.5, 6)) * min(span_mm / 300, 1)
    objects = (props.household_object(rng) for _ in range(rng.poisson(crowding / 2)))
    things += [each.placed(arrange.anywhere(rng, view), rng.uniform(0, 7)) for each in objects]
    return things + rooms.random_clutter(rng, view, rng.poisson(crowding))


def _arm(rng: Generator, view: View, card: Thing) -> list[Thing]:
    """An arm, which may hold a card or something else at its fingertips."""
    if rng.random() < 0.45:
        return [rooms.random_arm(rng, view)]
    hand_mm = arrange.anywhere(rng, view)
    from_angle_rad = float(np.arctan2(hand_mm[1], hand_mm[0])) + rng.normal(0, 0.6)
    arm = props.forearm(rng, hand_mm, from_angle_rad)
    if rng.random() < 0.6:
        return [arm]
    held = replace(pick(rng, (card, card, props.household_object(rng))), lift_mm=arm.lift_mm)
    return [held.placed(hand_mm - paint.rotation(from_angle_rad)[:, 0] * rng.uniform(55, 90), rng.uniform(0, 7)), arm]
