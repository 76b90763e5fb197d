"""Says which of a deck's pictures a face shows, or that it shows none of them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import inf, log

import numpy as np

from vision.core.arrays import Colours, Points
from vision.matching.faces import Face
from vision.matching.matcher import Matcher
from vision.recognition.face_index import FaceFit, FaceIndex, LabelledFace
from vision.recognition.ink_map import InkMap, plain_colour

# The bar that a score must pass lies between these two. True cards in the light that they were taught in pass both.
_LOWEST_BAR = -4.2
BEYOND_DOUBT = 2.25
# Shares of a deck's own look-alikes that it must refuse, and by how much it may miss each. Higher names fewer
# untaught look-alikes, and fewer true cards in poor light.
_REFUSED = (0.8, 0.97)
_SLACK = (0, 1)
_SAMPLED = 64  # pictures that set the bar
_RIVALS = 3
_PLAIN_TINT = 0.5  # in logs: how much one plain card may differ under two lamps
_PLAIN_LIGHT = 0.7  # the same, in brightness
_MOST_HIDDEN = 0.35  # higher names more covered cards, and more of them wrongly
_LEAST_WIDTH_PX = 24
_LEAST_LEAD = 0.6  # in cost, over another name: with less, two names may have been given to one picture
_ODDS = (-10, 4)  # the matcher's are held within these, since it dislikes thumbs and glare
_ODDS_WEIGHT = 0.5  # higher trusts its eye for fine differences of shape more
_RIVAL_WINS = 1.5  # of `Mismatch.against`; lower lets glare pick a look-alike
_RIVAL_TIES = 0.8  # lower is unsure more often


@dataclass(frozen=True, eq=False)
class Identification:
    """A face's name, if it has one, and how well it fitted."""

    label: str | None = None
    """None is "unsure"."""
    score: float = -inf
    corners: Points | None = None
    """How the nearest picture fitted: see `corrected_quad`."""


class Namer:
    """A recogniser of one deck's cards, for any thread. It aligns pictures with the face, and needs no training."""

    def __init__(self, examples: Sequence[LabelledFace], matcher: Matcher, *, whole: bool = False) -> None:
        """A `whole` deck has no look-alikes left to teach, so its cards need not fit so well."""
        self.gallery = FaceIndex(examples)
        self._matcher = matcher
        self._whole = whole

    def label(self, face: Face, bar: float | None = None) -> str | None:
        return self.identify(face, bar).label

    def identify(self, face: Face, bar: float | None = None) -> Identification:
        """Return the name of the nearest picture if its score passes `bar`, or else the deck's own bar."""
        if face.hidden_share > _MOST_HIDDEN or face.width_px < _LEAST_WIDTH_PX:
            return Identification()
        bar = self.bar if bar is None else bar
        nearest = self._nearest(InkMap.of(face), enough=bar)
        if nearest.score > bar:
            return nearest
        colour = plain_colour(face)
        return replace(nearest, label=None) if colour is None else Identification(self._by_colour(colour))

    @cached_property
    def bar(self) -> float:
        """The least score: a face must fit its picture better than this deck's cards fit their own look-alikes."""
        sample = () if self._whole else self.gallery.examples[:: len(self.gallery.examples) // _SAMPLED + 1]
        scores = [max(self._nearest(each.inks, without=each.label).score, _LOWEST_BAR) for each in sample]
        return min(float((np.quantile(scores or [_LOWEST_BAR], _REFUSED) - _SLACK).max()), BEYOND_DOUBT)

    @cached_property
    def mirrored(self) -> "Namer":
        """The namer of the same deck, seen in a mirror."""
        examples = [LabelledFace(each.label, each.face.mirrored()) for each in self.gallery.examples]
        namer = Namer(examples, self._matcher)
        namer.bar = self.bar
        return namer

    def _by_colour(self, colour: Colours) -> str | None:
        """Return the name of the one plain picture of this colour. A back's design may be too fine for the camera."""
        labels = {
            label
            for label, taught in self._plain
            if np.ptp(taught - colour) < _PLAIN_TINT and abs((taught - colour).mean()) < _PLAIN_LIGHT
        }
        return labels.pop() if len(labels) == 1 else None

    @cached_property
    def _plain(self) -> list[tuple[str, Colours]]:
        colours = ((each.label, plain_colour(each.face)) for each in self.gallery.examples)
        return [(label, colour) for label, colour in colours if colour is not None]

    def _nearest(self, face: InkMap, *, without: str | None = None, enough: float = inf) -> Identification:
        """Return the best fit. A score that is sure to be `enough` is not worked out further."""
        if not (fits := self.gallery.match(face, without)):
            return Identification()
        best = fits[0]
        ratios = _ratios(best, fits)
        if max(ratios.values(), default=0) > _RIVAL_WINS:  # where the two differ, a rival fits better
            best = max(ratios, key=ratios.__getitem__)
            ratios = _ratios(best, fits)
        if any(rival.cost - best.cost < _LEAST_LEAD and ratio > _RIVAL_TIES for rival, ratio in ratios.items()):
            return Identification(corners=best.corners)
        score = -best.cost - 0.4 * log(max(ratios.values(), default=0.1) + 0.05) - 1.1
        if score + _ODDS_WEIGHT * _ODDS[0] <= enough:
            odds = self._matcher.aligned_odds(face.restored(), best.laid.restored(under=face))
            score += _ODDS_WEIGHT * min(max(odds, _ODDS[0]), _ODDS[1])
        return Identification(best.label, score, best.corners)


def _ratios(best: FaceFit, fits: Sequence[FaceFit]) -> dict[FaceFit, float]:
    rivals = [fit for fit in fits if fit.label != best.label][:_RIVALS]
    return {rival: best.mismatch.against(rival.mismatch) for rival in rivals}
