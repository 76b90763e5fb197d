"""Finds the cards and arms in a picture. `docs/architecture.md` describes the steps."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TypeVar

import cv2
import numpy as np

from referee import limits
from vision import quads
from vision.detection.edges import FULL_SUPPORT, EdgeFit, EdgeRefiner
from vision.detection.plane import FITS, Plane, fit_plane
from vision.detection.pyramid import COMFORTABLE_PX, Level, Pyramid, build_pyramid, level_for, usual_shrink, wants_finer
from vision.detection.strays import find_strays
from vision.detection.votes import count_votes
from vision.network import Network
from vision.photos import PhotoError

_WORTH_FITTING = 0.4
_LEAST_SCORE = 0.55  # lower finds more half-hidden cards, and invents more
_PLAIN_SCORE, _CROWD = 0.7, 40
_FULL_FILL = 0.75  # of an outline, on the card map: with less, it may be a gap between cards or a floor tile
_OFF_SCALE_COST = 0.3  # in score, for each octave outside the comfortable widths
_WEAK_EDGE_COST = 0.015  # for each unit of `EdgeFit.support` under full
_ODD_SIZE, _ODD_SIZE_COST = 1.25, 0.15  # for being so many times larger or smaller than the table's other cards
_DECK_SHAPE_BONUS = 0.12  # for four plain sides in just the shape of the table's other cards
_QUORUM = 3  # cards that can vouch for the deck's shape; with fewer, the smallest plain one is a mere guide
_MOST_SHARED = 0.7  # two outlines that share more of the smaller are one card, or a card and its artwork


class TooManyCards(PhotoError):
    def __init__(self) -> None:
        super().__init__(f"more than {limits.CARDS_IN_VIEW:,} cards, or squares like them, are in view")


@dataclass(frozen=True, eq=False)
class Detection:
    quad: np.ndarray
    score: float
    level: Level
    shaky: bool = False
    """A side does not show, or it is not of the deck's shape."""
    stray: bool = False
    """The votes missed it, so the card map is no guide to what lies on it."""


_Outlined = TypeVar("_Outlined", Detection, EdgeFit)


@dataclass(frozen=True, eq=False)
class Detections:
    cards: list[Detection]
    levels: list[Level]
    """From the finest."""

    @cached_property
    def neighbours(self) -> dict[Detection, list[Detection]]:
        """For each card, the others that may touch it."""
        outlines = [card.quad for card in self.cards]
        near = zip(self.cards, quads.near(outlines, outlines), strict=True)
        return {card: [self.cards[n] for n in np.flatnonzero(row) if self.cards[n] is not card] for card, row in near}


class CardDetector:
    def __init__(self, weights: Path, refiner: EdgeRefiner) -> None:
        self._network, self.refiner = Network(weights), refiner

    def detect(
        self,
        image: np.ndarray,
        finest: int | None = None,
        peers: Sequence[np.ndarray] = (),
        wanted: Callable[[np.ndarray], bool] | None = None,
    ) -> Detections:
        """Search every scale down to the `finest` shrink, or else as far down as the cards found call for.

        `peers` are outlines of the table's other cards, in or out of this picture, which show a card's shape.
        Outlines that are not `wanted`, and lie apart from those that are, may be left out. Raises `TooManyCards`.
        """
        pyramid, size = build_pyramid(image), (image.shape[1], image.shape[0])
        shrink = min(finest or usual_shrink(size), max(pyramid))
        searched = [self._search(pyramid[each], each) for each in pyramid if each >= shrink]
        while True:
            levels = [level for level, _ in searched]
            candidates = [card for _, cards in searched for card in cards]
            plain = [card.quad for card in candidates if card.score > _PLAIN_SCORE and card.level is levels[0]]
            if finest or len(plain) < _CROWD or not wants_finer(size, shrink, plain):  # else fitting would be wasted
                chosen = _narrowed(candidates, wanted) if wanted else candidates
                cards, plane = self._fitted(chosen, levels, pyramid, peers)
                if finest or not wants_finer(size, shrink, [card.quad for card in cards]):
                    survey = Detections(cards, levels)
                    return self._with_strays(survey, pyramid, plane, peers, wanted) if plane else survey
            shrink //= 2
            searched.insert(0, self._search(pyramid[shrink], shrink))

    def _search(self, image: np.ndarray, shrink: int) -> tuple[Level, list[Detection]]:
        height, width = image.shape[:2]
        # In a tiny picture every card lies against the border, where the network sees least well.
        rim = 32 if min(height, width) < 128 else 0
        padded = cv2.copyMakeBorder(image, rim, rim + -height % 32, rim, rim + -width % 32, cv2.BORDER_REPLICATE)
        maps, votes = self._network(padded.transpose(2, 0, 1)[None])
        maps, votes = maps[..., rim // 2 :, rim // 2 :], votes[..., rim // 8 :, rim // 8 :]
        level, cards = Level(shrink, maps[0, :, : (height + 1) // 2, : (width + 1) // 2]), []
        for quad, score in count_votes(votes[0, :, : (height + 7) // 8, : (width + 7) // 8], _WORTH_FITTING):
            fill = quads.rectify(level.card, quads.rescaled(quads.grown(quad, 0.85), 0.5), 12).mean()
            octaves_off = abs(np.log2(quads.width(quad) / np.clip(quads.width(quad), *COMFORTABLE_PX)))
            score *= min(fill / _FULL_FILL, 1) * (1 - _OFF_SCALE_COST * octaves_off)
            if score > _WORTH_FITTING:
                cards.append(Detection(quads.rescaled(quad, shrink), float(score), level))
        if sum(card.score > _LEAST_SCORE for card in cards) > limits.CARDS_IN_VIEW:
            raise TooManyCards
        return level, cards

    def _fitted(
        self, candidates: list[Detection], levels: list[Level], pyramid: Pyramid, peers: Sequence[np.ndarray]
    ) -> tuple[list[Detection], Plane | None]:
        rough = _winners(candidates)
        voters = len(rough)
        # What lies inside a larger outline is artwork, or else a card on a box: the deck's size will tell.
        rough += _enclosed(candidates, rough)
        fits = self.refiner.fit(pyramid, [card.quad for card in rough])
        plain = [fit for fit in fits[:voters] if fit.support > FULL_SUPPORT]
        apart = _lying_apart(plain, fits[:voters])
        witnesses = [*peers, *(fit.quad for fit in (apart if len(peers) + len(apart) >= _QUORUM else plain))]
        plane = fit_plane(witnesses) if candidates and len(witnesses) >= _QUORUM else None
        smallest = min((fit.quad for fit in plain), key=quads.area, default=None)
        guide = plane or (fit_plane([smallest]) if smallest is not None and len(fits) > 1 else None)
        cards = []
        for card, first_fit in zip(rough, fits, strict=True):
            for fit in self.refiner.mend(pyramid, first_fit, guide, trusted=bool(plane)) if guide else [first_fit]:
                odd = plane is not None and not 1 / _ODD_SIZE < plane.size(fit.quad) < _ODD_SIZE
                score = card.score - _ODD_SIZE_COST * odd - _WEAK_EDGE_COST * max(FULL_SUPPORT - fit.support, 0)
                misfit = plane.misfit(fit.quad) if plane else 0
                if plane and fit.support > FULL_SUPPORT and misfit < FITS:
                    score += _DECK_SHAPE_BONUS
                if score > _LEAST_SCORE:
                    shaky = fit.support < FULL_SUPPORT or misfit > 2 * FITS
                    cards.append(Detection(fit.quad, score, level_for(fit.quad, levels), shaky))
        return _winners(cards), plane

    def _with_strays(
        self,
        survey: Detections,
        pyramid: Pyramid,
        plane: Plane,
        peers: Sequence[np.ndarray],
        wanted: Callable[[np.ndarray], bool] | None,
    ) -> Detections:
        """A stray takes the place of a shaky outline that lay alone."""
        shaky = _lying_apart([card for card in survey.cards if card.shaky], survey.cards)
        known = [*peers, *(card.quad for card in survey.cards if card not in shaky)]
        level = level_for(plane.card_at(np.array(pyramid[1].shape[1::-1]) / 2), survey.levels)
        outlines = find_strays(self.refiner, pyramid, level, plane, known, wanted)
        strays = [Detection(quad, _PLAIN_SCORE, level, stray=True) for quad in outlines]
        kept = _lying_apart(shaky, strays)
        return Detections([card for card in survey.cards if card not in shaky or card in kept] + strays, survey.levels)


def _narrowed(candidates: list[Detection], wanted: Callable[[np.ndarray], bool]) -> list[Detection]:
    chosen = [card for card in candidates if wanted(quads.grown(card.quad, 1.1))]
    apart = _lying_apart(candidates, chosen)
    return [card for card in candidates if card in chosen or card not in apart]


def _enclosed(candidates: list[Detection], outers: list[Detection]) -> list[Detection]:
    """The best of the much smaller candidates that lie within each outer one."""
    near, enclosed = quads.near([card.quad for card in outers], [card.quad for card in candidates]), []
    areas = np.array([quads.area(card.quad) for card in candidates])
    for outer, close in zip(outers, near, strict=True):
        small = (candidates[index] for index in np.flatnonzero(close & (areas < quads.area(outer.quad) / 3)))
        enclosed += _winners(
            [c for c in small if quads.shared_area(c.quad, outer.quad) > _MOST_SHARED * quads.area(c.quad)]
        )
    return enclosed


def _lying_apart(some: list[_Outlined], others: list[_Outlined]) -> list[_Outlined]:
    near = quads.near([each.quad for each in some], [each.quad for each in others])
    return [
        each
        for each, close in zip(some, near, strict=True)
        if all(others[n] is each or quads.overlap(each.quad, others[n].quad) < 0.05 for n in np.flatnonzero(close))
    ]


def _winners(candidates: list[Detection]) -> list[Detection]:
    """The best candidates that are not parts of, or wrapped round, better ones."""
    if len(candidates) < 2:
        return candidates
    candidates = sorted(candidates, key=lambda card: -card.score)
    outlines, kept = [card.quad for card in candidates], np.zeros(len(candidates), bool)
    areas = [quads.area(quad) for quad in outlines]
    for index, close in enumerate(quads.near(outlines, outlines)):
        shared = {other: quads.shared_area(outlines[index], outlines[other]) for other in np.flatnonzero(kept & close)}
        swallows = any(area > _MOST_SHARED * areas[other] for other, area in shared.items())
        kept[index] = sum(shared.values()) < _MOST_SHARED * areas[index] and not swallows
    return [card for card, keep in zip(candidates, kept, strict=True) if keep]
