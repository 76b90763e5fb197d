"""Illusion tables for tests: as plain data, and as photographs."""

import math
from dataclasses import replace

import numpy as np

from referee.colours import Arrow, Colour, Measure, Share
from referee.hands import Sight
from referee.layout import Card, Layout
from samples import paint
from samples.illusion.deck import OUR_INKS, arrow_card, colour_card
from samples.table import arrange
from samples.table.camera import Exposure, View
from samples.table.scene import Scene, Table

STEP_PX = 66


def face(red, error=0.3, doubt=None):
    """Its red tells it from any other face."""
    rng = np.random.default_rng(round(red * 10))
    shares = {colour: Share(red if colour == Colour.RED else 10, error) for colour in Colour}
    return Measure(shares, doubt, sketch=tuple(map(tuple, rng.uniform(0, 50, (12, 4)).tolist())))


def arrow(colour=Colour.RED, heading=(1, 0)):
    return replace(face(90 + list(Colour).index(colour)), arrow=Arrow(colour, heading))


BACK = face(3.6)


def slot(place):
    """The arrow's is -1."""
    return 200 + STEP_PX * place, 300


def sight(faces, time_s=0, busy=(), turn_rad=0, sizes=None):
    """From faces by place. The whole table is turned about its middle."""
    cos, sin = math.cos(turn_rad), math.sin(turn_rad)

    def card(number, x, y):
        size = (sizes or {}).get((x, y), 1)
        corners = [(x - 500 + a * 28 * size, y - 500 + b * 43 * size) for a, b in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
        return Card(number, tuple((500 + a * cos - b * sin, 500 + a * sin + b * cos) for a, b in corners))

    cards = tuple(card(number, *at) for number, at in enumerate(faces))
    return Sight(time_s, Layout(1000, 1000, cards), measures=dict(enumerate(faces.values())), busy=tuple(busy))


def row_of(*faces, colour=Colour.RED):
    return {
        slot(-1): arrow(colour),
        **{slot(p): face(f) if isinstance(f, int | float) else f for p, f in enumerate(faces)},
    }


def cards_with(colour, *percents):
    """Those of our deck that come nearest, each once."""
    deck = [colour_card(number) for number in range(98)]
    return [deck.pop(np.argmin([abs(card.percents[colour] - percent) for card in deck])) for percent in percents]


def lay_row(cards, colour=Colour.RED, inks=OUR_INKS, width_px=110, maker=None):
    view = View(
        round((len(cards) + 2) * 66 * width_px / 56 / 16) * 16, round(4.4 * width_px / 16) * 16, width_px / 56, 10
    )
    scene = Scene(Table(view, paint.blank(64, 64, (70, 96, 120)), 900, linear=True))
    things = [arrow_card(colour, inks, maker), *(card.front(inks) for card in cards)]
    for place, thing in enumerate(things):
        aside_mm = (thing.size_mm[0] - 56) / 2
        scene.lay(thing.placed(((place - len(cards) / 2) * 64 - aside_mm, -48), 0.02 * (-1) ** place))
    top = colour_card(50).front(inks).placed((0, 62), 0.2)
    scene.lay(*arrange.pile(np.random.default_rng(0), top, [top] * 3, 15))
    return scene


def photograph(scene, light=(1, 1, 1), glare=0.0, seed=0, **faults):
    """`light` is BGR, for the whole picture or for each pixel."""
    shape = scene.picture.shape
    gain, glare = (np.broadcast_to(np.float32(a), size).copy() for a, size in ((light, shape), (glare, shape[:2])))
    return scene.shoot(np.random.default_rng(seed), Exposure(gain * np.float32(0.85), glare, **faults)).image
