"""Says which of a deck's pictures a face shows, or that it shows none of them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import inf

import numpy as np

from vision.core.arrays import Colours, Points
from vision.matching.faces import Face
from vision.matching.matcher import Matcher
from vision.recognition.face_index import FaceFit, FaceIndex, LabelledFace
from vision.recognition.fine_difference import FineDifference
from vision.recognition.ink_map import InkMap, plain_colour

# The bar that a score must pass lies between these two. True cards in the light that they were taught in pass both.
_LOWEST_BAR = -4.2
BEYOND_DOUBT = 2.25
# The score that this share of a deck's own look-alikes stay under sets its bar. Higher bars name fewer untaught
# look-alikes, and fewer true cards in poor light.
_REFUSED = 0.85
_LOOK_ALIKE_SCORES = (-5, -3.5, 1)
_BARS = (_LOWEST_BAR, -0.5, BEYOND_DOUBT)
_SAMPLED = 64  # pictures that set the bar
_RIVALS = 3
_PLAIN_TINT = 0.5  # in logs: how much one plain card may differ under two lamps
_PLAIN_LIGHT = 0.7  # the same, in brightness
_MOST_HIDDEN = 0.35  # higher names more covered cards, and more of them wrongly
_LEAST_WIDTH_PX = 24
_LEAST_LEAD = 0.4  # in score, over another name: with less, two names may have been given to one picture
_UPSET_LEAD = 0.8  # the same, for a name that did not fit best: only the fit sees the hue of a pale ink
_CLOSE_COST = 2.0  # a name that fits so nearly as well as the best is scored too; wider is slower
_HOPELESS_COST = 6.0  # no such fit is scored; higher is slower
_COST_WEIGHT = 0.25
_ODDS = (-10, 4)  # the matcher's are held within these, since it dislikes thumbs and glare
_ODDS_WEIGHT = 0.4  # higher trusts its eye for fine differences of shape more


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
        nearest = self._nearest(InkMap.of(face))
        if nearest.score > bar:
            return nearest
        colour = plain_colour(face)
        return replace(nearest, label=None) if colour is None else Identification(self._by_colour(colour))

    @cached_property
    def bar(self) -> float:
        """The least score: a face must fit its picture better than this deck's cards fit their own look-alikes."""
        sample = () if self._whole else self.gallery.examples[:: len(self.gallery.examples) // _SAMPLED + 1]
        scores = [max(self._look_alike_score(each), 2 * _LOWEST_BAR) for each in sample] or [2 * _LOWEST_BAR]
        return float(np.interp(np.quantile(scores, _REFUSED), _LOOK_ALIKE_SCORES, _BARS))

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

    def _look_alike_score(self, example: LabelledFace) -> float:
        """Return how well a picture would pass for another name, had its own not been taught."""
        fits = self.gallery.match(example.inks, without=example.label)
        return self._score(example.inks, fits[0]) if fits and fits[0].cost < _HOPELESS_COST else -inf

    def _nearest(self, face: InkMap) -> Identification:
        """Return the best of the names that fit about as well as any, if it is plainly the best."""
        if not (fits := self.gallery.match(face)):
            return Identification()
        cheapest = {fit.label: fit for fit in reversed(fits)}
        most_cost = min(fits[0].cost + _CLOSE_COST, _HOPELESS_COST)
        close = [fit for fit in fits if cheapest[fit.label] is fit and fit.cost < most_cost][:_RIVALS]
        scored = [Identification(fit.label, self._score(face, fit), fit.corners) for fit in close]
        scored.sort(key=lambda each: -each.score)
        lead = _LEAST_LEAD if scored and scored[0].label == fits[0].label else _UPSET_LEAD
        if not scored or any(each.score > scored[0].score - lead for each in scored[1:]):
            return Identification(corners=fits[0].corners)
        return scored[0]

    def _score(self, face: InkMap, fit: FaceFit) -> float:
        odds = float(np.clip(self._matcher.aligned_odds(face.restored(), fit.laid.restored(under=face)), *_ODDS))
        return _ODDS_WEIGHT * odds - _COST_WEIGHT * fit.cost - FineDifference.between(face, fit.laid).cost
