"""Says which of a deck's pictures a face shows, or that it shows none of them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import inf

import numpy as np

from vision.core.arrays import Colours, Points
from vision.matching.faces import Face
from vision.recognition.face_index import FaceIndex, LabelledFace
from vision.recognition.ink_map import InkMap, plain_colour
from vision.recognition.scorer import HOPELESS_COST, NameScorer

BEYOND_DOUBT = 2.0
"""The score of two pictures of one card in one light. Lower groups and renames look-alikes while teaching."""
# The score that this share of a deck's own look-alikes stay under sets its bar. Higher bars name fewer untaught
# look-alikes, and fewer true cards in poor light.
_REFUSED = 0.85
_LOOK_ALIKE_SCORES = (-4.5, -3.3, -1, 1)
_BARS = (-1.4, -0.4, 1.3, 2.2)
_SAMPLED = 64  # pictures that set the bar
_RIVALS = 3
_PLAIN_TINT = 0.5  # in logs: how much one plain card may differ under two lamps
_PLAIN_LIGHT = 0.7  # the same, in brightness
_MOST_HIDDEN = 0.35  # higher names more covered cards, and more of them wrongly
_LEAST_WIDTH_PX = 24
_LEAST_LEAD = 0.8  # in score, over another name: with less, two names may have been given to one picture
_CLOSE_COST = 2.0  # a name that fits so nearly as well as the best is scored too; wider is slower


@dataclass(frozen=True, eq=False)
class Identification:
    """A face's name, if it has one, and how well it fitted."""

    label: str | None = None
    """None is "unsure"."""
    score: float = -inf
    """Roughly, half the log odds that it is that card and no look-alike."""
    corners: Points | None = None
    """How the nearest picture fitted: see `corrected_quad`."""


class Namer:
    """A recogniser of one deck's cards, for any thread. It aligns pictures with the face, and needs no training."""

    def __init__(self, examples: Sequence[LabelledFace], scorer: NameScorer, *, whole: bool = False) -> None:
        """A `whole` deck has no look-alikes left to teach, so its cards need not fit so well."""
        self.gallery = FaceIndex(examples)
        self._scorer = scorer
        self._whole = whole

    def label(self, face: Face, bar: float | None = None) -> str | None:
        return self.identify(face, bar).label

    def identify(self, face: Face, bar: float | None = None) -> Identification:
        """Return the name of the nearest picture if its score passes `bar`, or else the deck's own bar."""
        if face.hidden_share > _MOST_HIDDEN or face.width_px < _LEAST_WIDTH_PX:
            return Identification()
        bar = self.bar if bar is None else bar
        nearest = self._nearest(InkMap.of(face))
        if nearest.score > bar:
            return nearest
        colour = plain_colour(face)
        return replace(nearest, label=None) if colour is None else Identification(self._by_colour(colour))

    @cached_property
    def bar(self) -> float:
        """The least score: a face must fit its picture better than this deck's cards fit their own look-alikes."""
        sample = () if self._whole else self.gallery.examples[:: len(self.gallery.examples) // _SAMPLED + 1]
        scores = [self._look_alike_score(each) for each in sample] or [-inf]
        return float(np.interp(np.quantile(scores, _REFUSED, method="nearest"), _LOOK_ALIKE_SCORES, _BARS))

    @cached_property
    def mirrored(self) -> "Namer":
        """The namer of the same deck, seen in a mirror."""
        examples = [LabelledFace(each.label, each.face.mirrored()) for each in self.gallery.examples]
        namer = Namer(examples, self._scorer)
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
        """The colours of the names that are mostly plain. A faint design may look plain in one poor picture."""
        examples = self.gallery.examples
        plain = [(each.label, colour) for each in examples if (colour := plain_colour(each.face)) is not None]
        pictures, plain_ones = Counter(each.label for each in examples), Counter(label for label, _ in plain)
        return [(label, colour) for label, colour in plain if 2 * plain_ones[label] > pictures[label]]

    def _look_alike_score(self, example: LabelledFace) -> float:
        """Return how well a picture would pass for another name, had its own not been taught."""
        fits = self.gallery.match(example.inks, without=example.label)
        return self._scorer.score(example.inks, fits[0]) if fits and fits[0].cost < HOPELESS_COST else -inf

    def _nearest(self, face: InkMap) -> Identification:
        """Return the best of the names that fit about as well as any, if it is plainly the best."""
        if not (fits := self.gallery.match(face)):
            return Identification()
        most_cost = min(fits[0].cost + _CLOSE_COST, HOPELESS_COST)
        cheapest = {fit.label: fit for fit in reversed(fits)}
        close = [fit for fit in fits if cheapest[fit.label] is fit and fit.cost < most_cost][:_RIVALS]
        scored = [Identification(fit.label, self._scorer.score(face, fit), fit.corners) for fit in close]
        best = max(scored, key=lambda each: each.score, default=None)
        if not best or any(each.label != best.label and each.score > best.score - _LEAST_LEAD for each in scored):
            return Identification(corners=fits[0].corners)
        return best
