"""The colours of each card's paper and inks, from its own solid parts and from the other cards."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from vision.colours.lighting import spread_out
from vision.colours.segmentation import OTHER, PAPER, Segmentation, eroded
from vision.core.arrays import Colours

_USUAL = np.array(
    [[1, 1, 1], [0.03, 0.03, 0.7], [0.04, 0.72, 0.98], [0.07, 0.36, 0.04], [0.52, 0.15, 0.02]], np.float32
)
_STEP = 3  # pixels between samples
_LEAST_SAMPLES = 5  # of the paper or an ink, for a card to speak of it
_OWN_SAMPLES = 40  # with so many, a card's own view of an ink counts as much as the table's
_AMPLE_PAPER = 0.125  # of a face; with less, its view of the inks counts for less
_MOST_OTHER = 0.1  # of a face that speaks of the inks; higher listens to clutter and to backs


@dataclass(frozen=True, eq=False)
class Swatches:
    """The colours that one face shows by itself."""

    colours: Colours
    """(5, 3): the light from the paper and from each ink."""
    inks: Colours
    """(5, 3): how much each gives back of the light from the paper beside it."""
    samples: np.ndarray
    """(5,): how many pixels show each of the `colours`."""
    trust: np.ndarray
    """(5,): and each of the `inks`."""

    @classmethod
    def of(cls, parts: Segmentation) -> "Swatches":
        some = np.s_[::_STEP, ::_STEP]
        light = parts.face.smooth[some]
        labels = np.where((parts.solid & parts.face.flat)[some], parts.labels[some], OTHER)
        inner = eroded(parts.face.flat)[some]
        paper = (labels == PAPER).astype(np.float32)
        relative = light / (spread_out(light, paper) + 1e-4)
        nearness = cv2.GaussianBlur(paper, (0, 0), 3)
        colours = _USUAL * parts.face.white
        inks = _USUAL.copy()
        samples = np.zeros(OTHER)
        for kind in range(OTHER):
            if (count := (mine := (labels == kind) & (inner | (kind == PAPER))).sum()) >= _LEAST_SAMPLES:
                samples[kind] = count
                colours[kind] = np.median(light[mine], axis=0) + 1e-4
                if kind != PAPER and samples[PAPER]:
                    inks[kind] = np.median(relative[mine & (nearness >= np.median(nearness[mine]))], axis=0)
        is_plain = bool(samples[PAPER]) and parts.shares[OTHER] < _MOST_OTHER
        return cls(colours, inks, samples, samples * min(paper.mean() / _AMPLE_PAPER, 1) * is_plain)


@dataclass(frozen=True, eq=False)
class Palette:
    """The colours of one card's paper and inks."""

    white: Colours
    """(3,): the light from its paper."""
    inks: Colours
    """(5, 3): how much of that the paper and each ink give back."""

    @classmethod
    def of(cls, own: Swatches, table_inks: Colours) -> "Palette":
        """Return a card's palette in its own light, since lamps mix. Its inks stand in for paper that it lacks."""
        white = own.colours[PAPER]
        if not own.samples[PAPER]:
            weights = (own.samples[:, None] + 1e-3) * table_inks
            white = (weights * own.colours).sum(axis=0) / (weights * table_inks).sum(axis=0)
        share = (own.trust / (own.trust + _OWN_SAMPLES))[:, None]
        inks = share * own.inks + (1 - share) * table_inks
        return cls(white.astype(np.float32), inks.astype(np.float32))


def common_inks(cards: Sequence[Swatches]) -> Colours:
    """Return (5, 3) inks as most cards show them, or as is usual where none does."""
    inks = _USUAL.copy()
    for ink in range(1, OTHER):
        if views := [card.inks[ink] for card in cards if card.trust[ink] >= _LEAST_SAMPLES]:
            inks[ink] = np.median(views, axis=0)
    return inks
