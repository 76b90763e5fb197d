"""What training lays on a table besides cards: sleeves, printed zones, lids, dice, objects and hands."""

from dataclasses import replace

import cv2
import numpy as np
from numpy.random import Generator

from models.training import assets
from samples.art import paint
from samples.art.illustration import painting
from samples.art.motifs import DISC
from samples.art.paint import Colour, log_uniform, pick
from samples.simulator.people.appearance import FOREARM_BOX, Grip, random_appearance
from samples.simulator.table import clutter
from samples.simulator.table.things import Thing, cut_out

_SIDE_PX = 96


def frame_for(rng: Generator, card: Thing, *, zone: bool) -> Thing:
    """A sleeve or a rigid holder to lay under a card, or else a `zone` that a mat has printed for one."""
    size_mm = np.add(card.size_mm, rng.uniform(2.5, 13) * rng.uniform(0.8, 1.3, 2))
    width, height = _SIDE_PX, round(_SIDE_PX * size_mm[1] / size_mm[0])
    colour = pick(rng, (paint.paper_colour, paint.any_colour))(rng) if zone else (235, 235, 235)
    alpha = np.full((height, width), pick(rng, (0, 0, 0, 30)) if zone else rng.uniform(5, 70), np.uint8)
    line = paint.box(1, 1, width - 2, height - 2, pick(rng, (0, 5, 10)) if zone else 1)
    paint.stroke(
        alpha, line, (255 if zone else int(rng.uniform(40, 200)),), rng.uniform(1, 4 if zone else 2.5), closed=True
    )
    if zone and rng.random() < 0.25:
        paint.write(alpha, paint.gibberish(rng, 4), (width / 2, height / 2), 16, (255, 255, 255))
    if not zone and rng.random() < 0.15:  # a sleeve with a coloured back
        colour = paint.any_colour(rng)
        alpha[:] = 255
        size_mm = np.add(card.size_mm, 3)
    picture = assets.inked(alpha, colour)
    return Thing(picture, (size_mm[0], size_mm[1]), "clutter", thickness_mm=0, casts_shadow=False)


def box_lid(rng: Generator, card_mm: float) -> Thing:
    """A printed box or book, whose title and panels are no cards."""
    cover = pick(rng, (painting, assets.photo))(rng, 160, 220)
    cover[: rng.integers(20, 110)] = paint.dark_colour(rng)
    for y in rng.uniform(10, 210, 3):
        paint.write(cover, paint.gibberish(rng, 10), (80, y), rng.uniform(8, 22), paint.paper_colour(rng))
    return replace(cut_out(cover, card_mm * rng.uniform(2.6, 4), "clutter", 0.01), lift_mm=-2, thickness_mm=2)


def household_object(rng: Generator) -> Thing:
    picture = assets.stamp(rng)
    length_mm = log_uniform(rng, 30, 180)
    width_mm, height_mm = np.divide(picture.shape[1::-1], max(picture.shape[:2])) * length_mm
    return Thing(picture, (width_mm, height_mm), "clutter", lift_mm=rng.uniform(1, 8), thickness_mm=0)


def faceted_die(rng: Generator, colour: Colour) -> Thing:
    """Return a die with numerals and many sides, each in its own light."""
    outline = DISC[:: pick(rng, (6, 10, 10, 12, 15))] * 47 * (1, rng.uniform(0.8, 1)) + 48
    picture = paint.blank(_SIDE_PX, _SIDE_PX, colour)
    apex = rng.uniform(30, 66, 2)
    ink = paint.paper_colour(rng) if sum(colour) < 500 else paint.dark_colour(rng)
    for one, other in zip(outline, np.roll(outline, 1, axis=0), strict=True):
        paint.fill(picture, np.array([one, other, apex]), paint.as_colour(np.multiply(colour, rng.uniform(0.55, 1.2))))
    for place in rng.uniform(22, 74, (int(rng.integers(2, 5)), 2)):
        numeral = np.zeros((40, 40), np.uint8)
        paint.write(numeral, str(rng.integers(10)), (20, 20), 30, (255, 255, 255))
        assets.paste(picture, assets.inked(numeral, ink), place, rng.uniform(24, 42), rng.uniform(0, 7))
    alpha = np.zeros((_SIDE_PX, _SIDE_PX), np.uint8)
    paint.fill(alpha, outline, (255,))
    die = Thing(np.dstack([picture, alpha]), (rng.uniform(14, 27),) * 2, "clutter", thickness_mm=rng.uniform(2, 7))
    return replace(die, side_colour=paint.as_colour(np.multiply(colour, 0.6)))


def token(rng: Generator) -> Thing:
    """Something small that may stand on a card. Never a flat counter, which nothing tells from a printed disc."""
    if rng.random() < 0.65:
        return faceted_die(rng, pick(rng, (paint.ink_colour, paint.ink_colour, paint.any_colour))(rng))
    return pick(rng, (clutter.die, clutter.pen, clutter.cable))(rng)


def forearm(rng: Generator, hand_mm: np.ndarray, from_angle_rad: float) -> Thing:
    """A hand that rests, points, pinches or is closed, over a place, coming from a direction."""
    appearance = random_appearance(rng, lifelike=rng.random() < 0.7)
    left, top, right, bottom = FOREARM_BOX
    drawn = appearance.forearm(pick(rng, list(Grip)))[:, :: pick(rng, (1, -1))]
    alpha = drawn[..., 3].copy()
    colours = cv2.divide(drawn[..., :3].copy(), cv2.merge([alpha] * 3), scale=255)
    middle = hand_mm + paint.rotation(from_angle_rad)[:, 0] * (top + bottom) / 2 * appearance.size
    size_mm = (right - left) * appearance.size, (bottom - top) * appearance.size
    arm = Thing(np.dstack([colours, alpha]), size_mm, "arm", lift_mm=rng.uniform(3, 30), thickness_mm=0)
    return arm.placed(middle, from_angle_rad - np.pi / 2)
