"""The paper and the inks of each card, from its own flat parts and from the other cards."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress
from weakref import WeakKeyDictionary

import cv2
import numpy as np

from vision.colours.lighting import solid, spread_out
from vision.colours.linear_face import LinearFace, levels
from vision.core import quads
from vision.core.arrays import Colours, largest, smallest

PAPER = 0
"""The inks follow, in the order of `referee.observation.colours.Colour`."""
_USUAL = np.array(
    [[1, 1, 1], [0.03, 0.03, 0.7], [0.04, 0.72, 0.98], [0.07, 0.36, 0.04], [0.52, 0.15, 0.02]], np.float32
)
_HUES_DEG = (27, 75, 178, 295)
_INK_OF_HUE = np.array([1, 2, 3, 4, 1], np.uint8)
_PALE = 0.33  # saturation under which a flat part is paper; lower takes coloured shadows for ink
_PALEST = 0.17  # the same where glare washes the inks out
_STEP = 3  # pixels between samples
_OWN_SAMPLES = 40  # with so many, a card's own view of an ink counts as much as the table's
_ODD_LIGHT = 0.45  # in log chroma: a brightest part so unlike the neighbours' paper may be an ink
_DARK_CARD = 0.4  # of the neighbours' white: a darker card says nothing of the inks
_LONE_SPREAD = 0.5  # of lamps' log chroma, for a card with too few neighbours to say
_LIKE_AN_INK = 0.6  # of its oddness that an ink may leave unexplained; higher takes a coloured lamp for an ink
_FAR_OUT = 6  # spreads of the lamps, from which it may be an ink that no other card shows
_NEARLY_BRIGHTEST = 0.6  # lower counts shaded paper, and pale inks, as white
_LEAST_SAMPLES = 5  # of an ink, for a card to speak of it
_OWN_COLOURS: WeakKeyDictionary[LinearFace, tuple[Colours, tuple[Colours, np.ndarray]]] = WeakKeyDictionary()
"""The paper and inks that each face shows by itself, since it is asked again whenever a neighbour is measured."""


@dataclass(frozen=True, eq=False)
class Palette:
    """The colours of one card's paper and inks."""

    white: Colours
    """(3,): the paper, about where it is best lit."""
    inks: Colours
    """(5, 3): how much of that the paper and each ink give back."""
    around: Colours
    """(3,): the paper of the cards round it."""
    table_inks: Colours
    """As `inks`, on most cards."""

    @property
    def washed(self) -> float:
        """How much paler its inks are than those, as a share of white."""
        return max(float((smallest(self.inks) - smallest(self.table_inks)).max()), 0)

    def as_neighbours(self) -> "Palette":
        """Return that of the cards round it, for a card whose brightest ink was taken for paper."""
        white = self.around * (self.white / self.around).max()
        return Palette(white, self.table_inks, self.around, self.table_inks)


def by_hue(relative: Colours) -> np.ndarray:
    """Return paper or an ink for each of (h, w, 3) colours, given as shares of white. Shade changes nothing."""
    hue, saturation, _ = cv2.split(cv2.cvtColor(levels(relative) + 0.03, cv2.COLOR_BGR2HSV))
    inked = saturation[::2, ::2][saturation[::2, ::2] > _PALEST]
    pale = np.clip(0.5 * np.quantile(inked, 0.75), _PALEST, _PALE) if inked.size else _PALE
    return np.asarray(_INK_OF_HUE[np.digitize(hue, _HUES_DEG)] * (saturation > pale))


def palettes(faces: Sequence[LinearFace]) -> list[Palette]:
    """Return each card's palette, in its own light, since lamps mix. One with no white takes its neighbours'."""
    for face in faces:
        if face not in _OWN_COLOURS:
            _OWN_COLOURS[face] = (white := _brightest(face)), _inks_seen(face, white)
    whites = np.array([_OWN_COLOURS[face][0] for face in faces])
    around = _neighbours_white(faces, whites)
    offsets = _chroma(whites) - _chroma(around)
    odd = np.linalg.norm(offsets, axis=1)
    seen = [_OWN_COLOURS[face][1] for face in faces]
    papered = (odd < _ODD_LIGHT) & (whites.sum(axis=1) > _DARK_CARD * around.sum(axis=1))
    inks, known = _pooled(list(compress(seen, papered)))
    spread = float(np.quantile(odd, 0.6)) if len(faces) > 2 else _LONE_SPREAD
    found = []
    for index, (own, counts) in enumerate(seen):
        unlike = np.linalg.norm(_chroma(inks[1:]) - offsets[index], axis=1)
        ink = 1 + int(unlike.argmin())
        is_ink = unlike.min() < _LIKE_AN_INK * odd[index] and (known[ink] or odd[index] > _FAR_OUT * spread)
        if odd[index] > _ODD_LIGHT and is_ink:
            gain = whites[index].sum() / (around[index] * inks[ink]).sum()
            found.append(Palette((around[index] * gain).astype(np.float32), inks, around[index], inks))
        else:
            share = (counts / (counts + _OWN_SAMPLES))[:, None]
            own = (share * own + (1 - share) * inks).astype(np.float32)
            found.append(Palette(whites[index], own, around[index], inks))
    return found


def _chroma(colours: Colours) -> Colours:
    logs = np.log(colours + 0.02 * largest(colours)[:, None])
    return np.asarray(logs - logs.mean(axis=1, keepdims=True))


def _brightest(face: LinearFace) -> Colours:
    """Return the paper's colour. Inks only take light away, so it is brightest in whichever channel is least."""
    colours = face.smooth[::2, ::2][face.flat[::2, ::2]]
    if len(colours) < 20:
        colours = face.smooth.reshape(-1, 3)
    score = colours[:, 0] * (colours[:, 1] + 1e-3) * (colours[:, 2] + 1e-3)
    top = np.sort(score)[-max(len(score) // 400, 3)]
    best = colours[score >= _NEARLY_BRIGHTEST * top]
    return np.asarray(np.median(best[:: len(best) // 500 + 1], axis=0) + 1e-3)


def _neighbours_white(faces: Sequence[LinearFace], whites: Colours) -> Colours:
    """For each card, the white that those round it most agree on. A lone card is taken to lie in white light."""
    if len(faces) == 1:
        return np.repeat(largest(whites)[:, None], 3, axis=1)
    middles = np.array([face.quad.mean(axis=0) for face in faces])
    apart = np.linalg.norm(middles[:, None] - middles, axis=2) / np.median([quads.width(face.quad) for face in faces])
    weights = smallest(whites) ** 2 / (1 + apart / 2) ** 2
    chroma = _chroma(whites)
    return np.asarray(whites[(weights @ np.linalg.norm(chroma[:, None] - chroma, axis=2)).argmin(axis=1)])


def _inks_seen(face: LinearFace, white: Colours) -> tuple[Colours, np.ndarray]:
    """(5, 3) inks against the paper beside them, and how many samples say so."""
    within = solid(face.flat)[::_STEP, ::_STEP]
    relative = face.smooth[::_STEP, ::_STEP] / white
    labels = by_hue(relative)
    inks = _USUAL.copy()
    counts = np.zeros(5)
    paper = face.flat[::_STEP, ::_STEP] & (labels == PAPER)
    if paper.any():
        weight = paper.astype(np.float32)
        relative = relative / (spread_out(relative, weight) + 1e-3)
        nearness = cv2.GaussianBlur(weight, (0, 0), 3)
        for ink in range(1, 5):
            if (mine := within & (labels == ink)).sum() > 3:
                near = nearness[mine] >= np.median(nearness[mine])
                inks[ink] = np.median(relative[mine][near], axis=0)
                counts[ink] = mine.sum() * min(paper.mean() * 8, 1)
    return inks, counts


def _pooled(seen: Sequence[tuple[Colours, np.ndarray]]) -> tuple[Colours, np.ndarray]:
    """The table's inks, and which of them it shows at all."""
    inks = _USUAL.copy()
    known = np.zeros(5, bool)
    for ink in range(1, 5):
        if views := [own[ink] for own, counts in seen if counts[ink] >= _LEAST_SAMPLES]:
            inks[ink] = np.median(views, axis=0)
            known[ink] = True
    return inks, known
