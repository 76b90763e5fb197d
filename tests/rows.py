"""Illusion tables for tests: as plain data, and as photographs."""

import math
from dataclasses import replace

import numpy as np

from referee.core.game import Setup
from referee.core.seats import Seat
from referee.games.illusion.observer import IllusionObserver
from referee.games.registry import rulebook
from referee.observation.colours import Arrow, Colour, Measure, Share
from referee.observation.gaps import Gap
from referee.observation.hands import HandPosition
from referee.observation.layout import Card, Layout
from referee.observation.table import TableState
from samples.art import paint
from samples.art.illusion.deck import OUR_INKS, arrow_card, colour_card
from samples.art.illusion.fronts import PAPER, WIDTH_MM, Canvas
from samples.art.motifs import DISC
from samples.simulator.table import arrange
from samples.simulator.table.camera import Exposure, View
from samples.simulator.table.scene import Scene, SceneTable
from samples.simulator.table.things import card as printed_card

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


def table_of(faces, time_s=0, busy=(), turn_rad=0, sizes=None):
    """From faces by place. The whole table is turned about its middle."""
    cos = math.cos(turn_rad)
    sin = math.sin(turn_rad)

    def card(number, x, y):
        size = (sizes or {}).get((x, y), 1)
        corners = [(x - 500 + a * 28 * size, y - 500 + b * 43 * size) for a, b in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
        return Card(number, tuple((500 + a * cos - b * sin, 500 + a * sin + b * cos) for a, b in corners))

    cards = tuple(card(number, *at) for number, at in enumerate(faces))
    return TableState(time_s, Layout(1000, 1000, cards), measures=dict(enumerate(faces.values())), busy=tuple(busy))


def row_of(*faces, colour=Colour.RED):
    return {
        slot(-1): arrow(colour),
        **{slot(p): face(f) if isinstance(f, int | float) else f for p, f in enumerate(faces)},
    }


class RowTable:
    """A game, and its observer. Seats are by name, in the order of the game's players."""

    def __init__(self, **clocks):
        self.observer = IllusionObserver()
        self.time_s = 0
        self.gaps = ()
        self.seats = [Seat(name, clock) for name, clock in clocks.items()]
        self.game = rulebook("illusion").deal(Setup("illusion", "short", tuple(clocks or ("Fox", "Owl"))))

    def look_away(self, seconds):
        self.gaps += (Gap(self.time_s, self.time_s + seconds + 0.25),)
        self.time_s += seconds

    def play(self, move):
        self.game, _ = self.game.play(move)

    def show(self, faces, seconds=2, busy=(), arm=None):
        """Return the moves that were made. An `arm` from that clock position has just been at the row."""
        made = []
        reaches = (HandPosition(slot(0), arm),) if arm is not None else ()
        for _ in range(round(seconds * 4)):
            self.time_s += 0.25
            seen = replace(table_of(faces, self.time_s, busy), gaps=self.gaps, reaches=reaches)
            self.findings = self.observer.update(seen, self.game, self.seats)
            reaches = ()
            for move in self.findings.moves:
                self.play(move)
                made.append(move)
        return made

    def kinds(self, faces, **more):
        return [move.kind for move in self.show(faces, **more)]

    @property
    def panel(self):
        return self.observer.panel(self.game)


def cards_with(colour, *percents):
    """Those of our deck that come nearest, each once."""
    deck = [colour_card(number) for number in range(98)]
    return [deck.pop(np.argmin([abs(card.percents[colour] - percent) for card in deck])) for percent in percents]


def lay_row(cards, colour=Colour.RED, inks=OUR_INKS, width_px=110, maker=None, surface=(70, 96, 120)):
    view = View(
        round((len(cards) + 2) * 66 * width_px / 56 / 16) * 16, round(4.4 * width_px / 16) * 16, width_px / 56, 10
    )
    scene = Scene(SceneTable(view, paint.blank(64, 64, surface), 900, linear=True))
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


BACK_DESIGNS = ("spots", "bars", "squares", "coloured figures", "dark ground", "words alone")


def bought_back(design, figures=(7, 28, 13, 2), inks=OUR_INKS):
    """As another maker might print it."""
    canvas = Canvas(8)
    dark = 5
    canvas.inks[:] = dark if design == "dark ground" else PAPER
    for ink, (colour, figure) in enumerate(zip(Colour, figures, strict=True), 1):
        x, y = (15 + 26 * (ink % 2), 26 + 35 * (ink > 2)) if design == "squares" else (28, 19 * ink - 4)
        if design in ("spots", "dark ground"):
            canvas.fill(DISC * 5 + (12, y), ink)
            canvas.write(f"{figure}%", (35, y), 7, PAPER if design == "dark ground" else dark)
        elif design in ("bars", "squares"):
            half = (23, 7) if design == "bars" else (11, 13)
            canvas.fill(paint.box(x - half[0], y - half[1], x + half[0], y + half[1]), ink)
            canvas.write(f"{figure}%", (x, y), 6, PAPER)
        elif design == "coloured figures":
            canvas.write(f"{figure}%", (x, y), 11, ink)
        else:
            canvas.write(f"{colour} {figure}%", (x, y), 6, dark)
    return printed_card(canvas.coloured(inks), WIDTH_MM, -1)
