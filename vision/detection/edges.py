"""Fits rough outlines to the cards' edges.

Each side is fitted as one straight line along its whole length, so a pattern inside the card or a finger over it does
not pull it away. Corners are where those lines meet, which also places those that are rounded or hidden.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from vision import quads
from vision.detection import sides
from vision.detection.plane import FITS, Plane
from vision.detection.pyramid import Pyramid
from vision.network import Network

_WIDE_REACH = 0.14  # of the card's width, as in training
_CLOSE_REACH = 0.07
_LEAST_REACH_PX = 4
_MOST_REACH_PX = 16  # beyond this a strip would skip pixels, so it is cut from a smaller picture
_SUPPORT = (-2, 4)  # a side's log odds count within these: it may be hidden, and none is surer than sure
FULL_SUPPORT = 12  # more than three sides can give
ALL_PLAIN = 15
_MISFIT_COST = 7  # in support; higher forces the deck's shape on cards of another size
_GUESS_SLACK = 0.25  # how far the sides of a right-shaped guess may be off, in close reaches
_ROOM_FOR_TWO = 1.1  # an outline's size against a card's
_SETTLED = 0.88  # an outline that overlaps its start by less may have further to go
_GUESS_OVERLAP = 0.48
_AT_ONCE = 64  # outlines; more would not fit the cache


@dataclass(frozen=True, eq=False)
class EdgeFit:
    quad: np.ndarray
    support: float
    """The log odds that a side shows a card's edge, summed over the four."""


class EdgeRefiner:
    """Its network knows a card's edge from a shadow, a printed border or a neighbour."""

    def __init__(self, weights: Path) -> None:
        self._network = Network(weights)

    def fit(self, pyramid: Pyramid, rough: Sequence[np.ndarray]) -> list[EdgeFit]:
        near = self._pass(pyramid, rough, _WIDE_REACH)
        far = [index for index, fit in enumerate(near) if quads.overlap(fit.quad, rough[index]) < _SETTLED]
        for index, fit in zip(far, self._pass(pyramid, [near[index].quad for index in far], _WIDE_REACH), strict=True):
            near[index] = fit
        fits = self._pass(pyramid, [fit.quad for fit in near], _CLOSE_REACH)
        for index, fit in enumerate(fits):
            if (narrowest := _MOST_REACH_PX / quads.width(fit.quad)) < _CLOSE_REACH:  # not yet at full resolution
                fits[index] = EdgeFit(
                    self._pass(pyramid, [fit.quad], narrowest * 0.99, _GUESS_SLACK)[0].quad, fit.support
                )
        return fits

    def fit_best(self, pyramid: Pyramid, rough: Sequence[np.ndarray]) -> EdgeFit:
        """Of several guesses at one card. Only the two that promise most are fitted in full."""
        tried = sorted(self._pass(pyramid, rough, _WIDE_REACH), key=lambda fit: -fit.support)[:2]
        return max(self.fit(pyramid, [fit.quad for fit in tried]), key=lambda fit: fit.support)

    def mend(self, pyramid: Pyramid, fit: EdgeFit, plane: Plane, *, trusted: bool) -> list[EdgeFit]:
        """The other cards' shape says where a pale or hidden side must be, and when one outline holds two cards.

        A plane that is not `trusted` never overrules four plain sides of one card.
        """
        misfit = plane.misfit(fit.quad)
        if misfit < FITS:
            return [fit]
        guesses = [guess for guess in plane.guesses(fit.quad) if quads.overlap(guess, fit.quad) > _GUESS_OVERLAP]
        tried = sorted(self.try_out(pyramid, guesses), key=lambda each: -each.support)
        if not tried:
            return [fit]
        best = tried[0]
        sleeved = [each for each in tried if _is_centred(each.quad, fit.quad) and each.support > ALL_PLAIN]
        if sleeved and best.support - sleeved[0].support < 1 and plane.size(fit.quad) > _ROOM_FOR_TWO:
            return sleeved[:1]
        beneath = next((other for other in tried if quads.overlap(other.quad, best.quad) < 0.5), None)
        if (
            beneath
            and plane.size(fit.quad) > _ROOM_FOR_TWO
            and best.support > FULL_SUPPORT
            and beneath.support > FULL_SUPPORT / 2
        ):
            return [best, beneath]
        cost = _MISFIT_COST * min(misfit / (2 * FITS), 1) ** 2 if trusted or fit.support < FULL_SUPPORT else 0
        return [best if best.support > fit.support - cost else fit]

    def try_out(self, pyramid: Pyramid, guesses: Sequence[np.ndarray]) -> list[EdgeFit]:
        """Outlines of the right shape, each fitted with little freedom."""
        return self._pass(pyramid, guesses, _CLOSE_REACH, _GUESS_SLACK)

    def _pass(
        self, pyramid: Pyramid, rough: Sequence[np.ndarray], reach: float, slack: float = np.inf
    ) -> list[EdgeFit]:
        if not rough:
            return []
        outlines, reaches_px = np.array(rough), np.maximum([quads.width(q) * reach for q in rough], _LEAST_REACH_PX)
        shrinks = np.minimum(2 ** np.ceil(np.log2(reaches_px / _MOST_REACH_PX)).clip(0), max(pyramid))
        strips = np.empty((len(rough), 4, sides.SAMPLES, sides.SAMPLES, 3), np.uint8)
        for shrink in set(shrinks.tolist()):
            these = shrinks == shrink
            cut = sides.strips(pyramid[shrink], quads.rescaled(outlines[these], 1 / shrink), reaches_px[these] / shrink)
            strips[these] = cut.reshape(-1, *strips.shape[1:])
        batches = np.array_split(strips.reshape(-1, *strips.shape[2:]), len(rough) // _AT_ONCE + 1)
        logits = np.concatenate([self._network(batch.transpose(0, 3, 1, 2))[0] for batch in batches])
        logits = logits - ((sides.LINES / slack) ** 2).sum(axis=1) / 2
        odds = np.log(np.exp(logits.clip(-50, 50)).sum(axis=1))
        lines = (sides.likeliest_lines(logits) * (odds > -1)[:, None]).reshape(-1, 4, 2)
        supports = odds.clip(*_SUPPORT).reshape(-1, 4).sum(axis=1).tolist()
        moved = sides.moved(outlines, lines, reaches_px)
        return [EdgeFit(quad, support) for quad, support in zip(moved, supports, strict=True)]


def _is_centred(quad: np.ndarray, within: np.ndarray) -> bool:
    """As a card is in its sleeve, and neither of two that overlap."""
    return math.dist(quads.middle(quad), quads.middle(within)) < 0.03 * quads.width(quad)
