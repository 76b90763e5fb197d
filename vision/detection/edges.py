"""Fits rough outlines to the cards' edges.

Each side is fitted as one straight line along its whole length, so a pattern inside the card or a finger over it does
not pull it away. Corners are where those lines meet, which also places those that are rounded or hidden.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from vision.core import quads
from vision.core.network import Network
from vision.detection import sides
from vision.detection.pyramid import Pyramid

_WIDE_REACH = 0.14  # of the card's width, as in training
_CLOSE_REACH = 0.07  # for the last pass over a large card
_WIDEST_REACH = 0.3  # for a side that does not show nearby
_FULL_RESOLUTION = 0  # stands for the widest reach that skips no pixel
_ROAMING_COST = 1  # in support; lower lets an outline jump to a neighbour's edge
_LEAST_REACH_PX = 4  # a narrower strip shows only blur
_EXACT_REACH_PX = 13  # up to this a strip has about a sample for each pixel, so a closer pass would gain nothing
_MOST_REACH_PX = 16  # beyond this a strip would skip pixels, so it is cut from a smaller picture
_SUPPORT = (-2, 4)  # a side's log odds count within these: it may be hidden, and none is surer than sure
FULL_SUPPORT = 12  # more than three sides can give
CLEAR_SUPPORT = 15  # every side shows clearly
_HOPELESS = -2  # in support; lower spends time on clutter, for a card in a thousand
_FILLS = 0.4  # share of the picture
_NEXT_EDGE = 1.25  # how much larger an outline is tried round a card that fills it
_GUESS_SLACK = 0.25  # how far the sides of a right-shaped guess may be off, in close reaches
_SETTLED = 0.88  # an outline that overlaps its start by less may have further to go
_AT_ONCE = 64  # outlines; more would not fit the cache


@dataclass(frozen=True, eq=False)
class EdgeFit:
    """An outline that was fitted to edges, and how well they hold it."""

    quad: np.ndarray
    support: float
    """The log odds that a side shows a card's edge, summed over the four."""
    firmness: float
    """The same, but a plain side counts for more. It ranks outlines that all show four sides."""
    weakest: float
    """Those of the side that shows least."""
    corner_error: float
    """By what share of the card's width its sides are likely to be off: more where other edges compete."""


class EdgeRefiner:
    """Fits outlines with a network that knows a card's edge from a shadow, a printed border or a neighbour."""

    def __init__(self, weights: Path, pile_weights: Path) -> None:
        """`pile_weights` leave out a pile's side. They serve only top views, as they may take a dark border for one."""
        self._network = Network(weights)
        self._pile_network = Network(pile_weights)

    def fit(self, pyramid: Pyramid, rough: Sequence[np.ndarray], *, doubtful: bool = False) -> list[EdgeFit]:
        """Return each outline fitted to the edges near it, or further off where those do not hold it.

        Of `doubtful` outlines, one that shows hardly an edge at first sight is left at that.
        """
        fits = dict(enumerate(self._pass(pyramid, rough, _WIDE_REACH)))
        hopeful = [index for index, fit in fits.items() if not doubtful or fit.support > _HOPELESS]

        def again(starts: dict[int, EdgeFit], reach: float, slack: float = np.inf) -> dict[int, EdgeFit]:
            passed = self._pass(pyramid, [fit.quad for fit in starts.values()], reach, slack)
            return dict(zip(starts, passed, strict=True))

        unsettled = {index: fits[index] for index in hopeful if not _is_settled(fits[index], rough[index])}
        fits |= again(unsettled, _WIDE_REACH)
        beatable = {index: fit for index, fit in unsettled.items() if fits[index].support < CLEAR_SUPPORT}
        roamed = again(again(beatable, _WIDEST_REACH), _WIDE_REACH)
        fits |= {index: fit for index, fit in roamed.items() if fit.support > fits[index].support + _ROAMING_COST}
        large = {n: fits[n] for n in hopeful if quads.width(fits[n].quad) * _WIDE_REACH > _EXACT_REACH_PX}
        closer = again(large, _CLOSE_REACH)
        coarse = {n: fit for n, fit in closer.items() if quads.width(fit.quad) * _CLOSE_REACH > _MOST_REACH_PX}
        exact = closer | again(coarse, _FULL_RESOLUTION, _GUESS_SLACK)
        for index, fit in closer.items():
            corner_error = max(fit.corner_error, fits[index].corner_error)
            fits[index] = replace(fit, quad=exact[index].quad, corner_error=corner_error)
        return list(fits.values())

    def outermost(self, pyramid: Pyramid, fit: EdgeFit) -> EdgeFit:
        """Return the outer edge of a card that fills the picture, whose border the surface map takes for the table."""
        if quads.area(fit.quad) < _FILLS * math.prod(pyramid.size):
            return fit
        outer = self.fit(pyramid, [quads.grown(fit.quad, _NEXT_EDGE)])[0]
        return outer if outer.support > CLEAR_SUPPORT and quads.area(outer.quad) > quads.area(fit.quad) else fit

    def fit_rigidly(self, pyramid: Pyramid, starts: Sequence[np.ndarray]) -> list[EdgeFit]:
        """Return outlines that have the right shape already, shifted and turned as a whole to where edges show."""
        return self._pass(pyramid, starts, _WIDE_REACH, _GUESS_SLACK * _CLOSE_REACH / _WIDE_REACH, rigid=True)

    def try_out(self, pyramid: Pyramid, guesses: Sequence[np.ndarray]) -> list[EdgeFit]:
        """Fit outlines that have the right shape already, with little freedom."""
        return self._pass(pyramid, guesses, _CLOSE_REACH, _GUESS_SLACK)

    def _pass(
        self, pyramid: Pyramid, rough: Sequence[np.ndarray], reach: float, slack: float = np.inf, *, rigid: bool = False
    ) -> list[EdgeFit]:
        if not rough:
            return []
        outlines = np.array(rough)
        widths_px = quads.widths(outlines)
        reaches_px = (
            np.maximum(widths_px * reach, _LEAST_REACH_PX) if reach else np.full(len(rough), 0.99 * _MOST_REACH_PX)
        )
        shrinks = np.minimum(2 ** np.ceil(np.log2(reaches_px / _MOST_REACH_PX)).clip(0), pyramid.coarsest)
        strips = np.empty((len(rough), 4, sides.SAMPLES, sides.SAMPLES, 5), np.uint8)
        for shrink in set(shrinks.astype(int).tolist()):
            these = shrinks == shrink
            picture = pyramid.picture(shrink)
            surface = pyramid.surface(shrink)
            cut = sides.strips(
                picture, surface, quads.rescaled(outlines[these], 1 / shrink), reaches_px[these] / shrink
            )
            strips[these] = cut.reshape(-1, *strips.shape[1:])
        batches = (part.reshape(-1, *strips.shape[2:]) for part in np.array_split(strips, len(rough) // _AT_ONCE + 1))
        network = self._pile_network if pyramid.from_above else self._network
        logits = np.concatenate([network(batch.transpose(0, 3, 1, 2))[0] for batch in batches])
        expected = np.zeros((len(logits), 2), np.float32)
        if rigid:
            lengths = quads.side_lengths(outlines)
            expected = sides.rigid_lines(logits, lengths[:, 1] / lengths[:, 0]).reshape(-1, 2)
        squared_offsets = sides.SQUARED_LINES - 2 * expected @ sides.LINES.T + (expected**2).sum(axis=1, keepdims=True)
        lines, spreads, odds = sides.likeliest_lines(logits - squared_offsets / (2 * slack**2))
        firmness = odds.clip(*sides.FIRM_ODDS).reshape(-1, 4).sum(axis=1).tolist()
        supports = odds.clip(*_SUPPORT).reshape(-1, 4).sum(axis=1).tolist()
        weakest = odds.clip(-4, 10).reshape(-1, 4).min(axis=1).tolist()
        errors = (spreads.reshape(-1, 4).mean(axis=1) * reaches_px / widths_px).tolist()
        moved = sides.moved(outlines, np.where(odds[:, None] > -1, lines, expected).reshape(-1, 4, 2), reaches_px)
        return [EdgeFit(*each) for each in zip(moved, supports, firmness, weakest, errors, strict=True)]


def _is_settled(fit: EdgeFit, start: np.ndarray) -> bool:
    return fit.weakest > 0 and quads.overlap(fit.quad, start) > _SETTLED
