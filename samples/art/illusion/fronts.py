"""The fronts of our colour cards. Each family plays on one way in which the eye misjudges an area."""

from collections.abc import Callable, Sequence

import cv2
import numpy as np
from numpy.random import Generator

from samples.art import paint
from samples.art.motifs import DISC, MOTIFS
from samples.art.paint import log_uniform, pick

WIDTH_MM, HEIGHT_MM = 56, 87
PAPER = 0
"""The inks follow, from 1, in the order of `referee.observation.colours.Colour`."""
_SIZE = np.array([WIDTH_MM, HEIGHT_MM])
_MARKS = ("????", "&&&&", "###", "?!?!?", "9999", "%%%", "OXOXO", "0000", "!?!", "@@@", "XOXOX", "???", "&&")
"""They are no words, so that the deck suits any language."""


class Canvas:
    """A front with one ink to each pixel and no blending, so that shares can be counted. Places are in millimetres."""

    def __init__(self, px_per_mm: float) -> None:
        self._scale = px_per_mm
        self.inks = np.zeros((round(HEIGHT_MM * px_per_mm), round(WIDTH_MM * px_per_mm)), np.uint8)

    def fill(self, points: np.ndarray, ink: int) -> None:
        cv2.fillPoly(self.inks, [self._pixels(points)], (ink,))

    def stroke(self, points: np.ndarray, ink: int, width_mm: float) -> None:
        cv2.polylines(self.inks, [self._pixels(points)], False, (ink,), round(width_mm * self._scale))

    def write(self, text: str, at: Sequence[float], height_mm: float, ink: int, angle_deg: float = 0) -> None:
        letters = np.zeros_like(self.inks)
        centre = np.multiply(at, self._scale)
        paint.write(letters, text, centre, height_mm * self._scale, (255, 255, 255))
        turn = cv2.getRotationMatrix2D(centre.tolist(), angle_deg, 1)
        self.inks[cv2.warpAffine(letters, turn, letters.shape[::-1]) > 127] = ink

    def coloured(self, colours: Sequence[paint.Colour]) -> np.ndarray:
        """Return its picture, given the colour of the paper and of each ink."""
        table = np.zeros((256, 1, 3), np.uint8)
        table[: len(colours), 0] = colours
        return cv2.applyColorMap(self.inks, table)

    def _pixels(self, points: np.ndarray) -> np.ndarray:
        return np.asarray(np.round(points * self._scale), np.int32)


Family = Callable[[Generator, Canvas, Sequence[int]], None]


def _anywhere(rng: Generator, margin: float = 0) -> np.ndarray:
    return np.asarray(rng.uniform(margin, 1 - margin, 2) * _SIZE)


def _motif(rng: Generator) -> np.ndarray:
    shape = MOTIFS[pick(rng, [name for name in MOTIFS if name != "arrow"])]
    return np.asarray(shape @ paint.rotation(rng.uniform(0, 2 * np.pi)))


def _ring_of(count: int, phase: float = 0) -> np.ndarray:
    angles = np.linspace(0, 2 * np.pi, count, endpoint=False) + phase
    return np.asarray(np.c_[np.cos(angles), np.sin(angles)])


def overlaps(rng: Generator, canvas: Canvas, inks: Sequence[int]) -> None:
    """The eye completes a shape that is partly hidden."""
    for index, radius in enumerate(sorted(rng.uniform(9, 32, 7), reverse=True)):
        canvas.fill(_motif(rng) * radius + _anywhere(rng, 0.1), inks[index % 4])


def confetti(rng: Generator, canvas: Canvas, inks: Sequence[int]) -> None:
    """Many small things, against one large."""
    canvas.fill(_motif(rng) * rng.uniform(16, 27) + _anywhere(rng, 0.3), inks[0])
    for ink in inks[1:]:
        radius = rng.uniform(2.5, 6.5)
        for _ in range(int(rng.uniform(120, 420) / radius**2) + 1):
            canvas.fill(_motif(rng) * radius + _anywhere(rng), ink)


def rings(rng: Generator, canvas: Canvas, inks: Sequence[int]) -> None:
    """An outer ring holds far more than it seems to."""
    shape = pick(rng, (DISC, DISC, _motif(rng)))
    at = _anywhere(rng, 0.3)
    radius = rng.uniform(34, 60)
    for ink in [*inks, PAPER] * 3:
        if radius > 2:
            canvas.fill(shape * radius + at, ink)
        radius -= rng.uniform(3, 9)


def flowers(rng: Generator, canvas: Canvas, inks: Sequence[int]) -> None:
    """A disc looks smaller among large ones."""
    radius = rng.uniform(6, 10)
    for heart, petal, y, size in zip(inks[::2], inks[1::2], (27, 69), rng.uniform((6, 2), (9, 4)), strict=True):
        at = np.array([rng.uniform(22, 34), y])
        reach = radius + size + 2
        canvas.fill(DISC * radius + at, heart)
        for offset in _ring_of(int(2.7 * reach / size), rng.random()):
            canvas.fill(DISC * size + at + offset * reach, petal)


def threads(rng: Generator, canvas: Canvas, inks: Sequence[int]) -> None:
    """Thin lines add up."""
    canvas.fill(_motif(rng) * rng.uniform(14, 26) + _anywhere(rng, 0.25), inks[0])
    along = np.linspace(-60, 60, 120)
    for ink in inks[1:]:
        turn = paint.rotation(rng.uniform(0, np.pi))
        width = rng.uniform(0.8, 2)
        wave = rng.uniform(0, 4)
        at = _anywhere(rng, 0.2)
        pitch = width + rng.uniform(2, 5)
        length = rng.uniform(3, 8)
        for line in range(rng.integers(3, 8)):
            canvas.stroke(np.c_[along, np.sin(along / length) * wave + (line - 2) * pitch] @ turn + at, ink, width)


def lines_of_type(rng: Generator, canvas: Canvas, inks: Sequence[int]) -> None:
    """What looks like writing draws the eye."""
    top = rng.uniform(0, 60)
    canvas.fill(paint.box(0, top, WIDTH_MM, top + rng.uniform(14, 40)), inks[0])
    angle_deg = pick(rng, (0, 0, rng.uniform(-25, 25)))
    for line, y in enumerate(np.linspace(11, 76, rng.integers(4, 7))):
        marks = pick(rng, _MARKS)
        canvas.write(marks, (28, y), min(54 / len(marks), 15), inks[1 + line % 3], angle_deg)


def initials(rng: Generator, canvas: Canvas, inks: Sequence[int]) -> None:
    """A tall letter is mostly air."""
    canvas.fill(DISC * rng.uniform(12, 30) + _anywhere(rng, 0.15), inks[0])
    for ink in inks[1:]:
        letter = pick(rng, "ABEGKMRSWX2358&%?")
        at = _anywhere(rng, 0.27).tolist()
        canvas.write(letter, at, rng.uniform(32, 75), ink, rng.uniform(-40, 40))


def shards(rng: Generator, canvas: Canvas, inks: Sequence[int]) -> None:
    """With almost no white, there is nothing to judge by."""
    canvas.inks[:] = inks[0]
    for index in range(7):
        out = _anywhere(rng)
        turn = paint.rotation(rng.uniform(0, 2 * np.pi))
        canvas.fill(np.array([[0, 0], [110, 0], [110, rng.uniform(30, 130)]]) @ turn + out, inks[(index + 1) % 4])
    canvas.fill(_motif(rng) * rng.uniform(0, 6) + _anywhere(rng, 0.15), PAPER)


def rays(rng: Generator, canvas: Canvas, inks: Sequence[int]) -> None:
    """Equal angles, and very unequal areas."""
    at = _anywhere(rng, 0.1)
    tips = _ring_of(pick(rng, (10, 12, 16, 20)), rng.random()) * 130
    cycle = pick(rng, ([*inks, PAPER], [inks[0], PAPER, inks[1], inks[2], PAPER, inks[3]]))
    for index, tip in enumerate(tips):
        canvas.fill(np.array([(0, 0), tips[index - 1], tip]) + at, cycle[index % len(cycle)])
    canvas.fill(DISC * rng.uniform(5, 13) + at, pick(rng, cycle))


def frame(rng: Generator, canvas: Canvas, inks: Sequence[int]) -> None:
    """A border is overlooked."""
    canvas.inks[:] = inks[0]
    rim = rng.uniform(3, 9)
    canvas.fill(paint.box(rim, rim, WIDTH_MM - rim, HEIGHT_MM - rim, rng.uniform(2, 16)), PAPER)
    for ink, y in zip(inks[1:], (24, 44, 64), strict=True):
        canvas.fill(_motif(rng) * rng.uniform(8, 18) + (rng.uniform(20, 36), y), ink)


def tiles(rng: Generator, canvas: Canvas, inks: Sequence[int]) -> None:
    """Scattered tiles look fewer than a block."""
    side = log_uniform(rng, 8, 16)
    odds = rng.dirichlet(np.full(5, 3))
    turn = paint.rotation(pick(rng, (0, np.pi / 4, 0.3)))
    gap = pick(rng, (0, 0, 1.5))
    for x, y in np.ndindex(14, 14):
        tile = paint.box(0, 0, side - gap, side - gap) + (np.array([x, y]) - 7) * side
        canvas.fill(tile @ turn + _SIZE / 2, int(rng.choice([PAPER, *inks], p=odds)))


def hills(rng: Generator, canvas: Canvas, inks: Sequence[int]) -> None:
    """A band that swells and thins."""
    x = np.linspace(-2, WIDTH_MM + 2, 60)
    for ink, top in zip([*inks, PAPER, inks[0]], np.sort(rng.uniform(4, 84, 6)), strict=True):
        crest = top + np.sin(x / rng.uniform(4, 14) + rng.uniform(0, 6)) * rng.uniform(2, 9)
        canvas.fill(np.r_[np.c_[x, crest], [[60, 99], [-2, 99]]], ink)
    canvas.fill(DISC * rng.uniform(5, 11) + _anywhere(rng, 0.2), inks[1])


FAMILIES: tuple[Family, ...] = (
    *(overlaps, confetti, rings, flowers, threads, lines_of_type),
    *(initials, shards, rays, frame, tiles, hills),
)
