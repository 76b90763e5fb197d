"""Finds the cards and arms in a picture. `docs/architecture.md` describes the steps."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress
from pathlib import Path

import cv2
import numpy as np

from referee import limits
from vision import quads
from vision.corners import FULL_SUPPORT, Edger
from vision.levels import COMFORTABLE_PX, Level, Pyramid, build_pyramid, level_for, usual_shrink, wants_finer
from vision.network import Network
from vision.photos import PhotoError
from vision.plane import FITS, fit_plane
from vision.votes import count_votes

_WORTH_FITTING = 0.4
_LEAST_SCORE = 0.55  # lower finds more half-hidden cards, and invents more
_FULL_FILL = 0.75  # of an outline, on the card map: with less, it may be a gap between cards or a floor tile
_OFF_SCALE_COST = 0.3  # in score, for each octave outside the comfortable widths
_WEAK_EDGE_COST = 0.015  # for each unit of `Fit.support` under full
_ODD_SIZE, _ODD_SIZE_COST = 1.25, 0.15  # for being so many times larger or smaller than the table's other cards
_DECK_SHAPE_BONUS = 0.12  # for four plain sides in just the shape of the table's other cards
_QUORUM = 3  # cards that can vouch for the deck's shape; with fewer, the smallest plain one is a mere guide
_MOST_SHARED = 0.7  # two outlines that share more of the smaller are one card, or a card and its artwork


class TooManyCards(PhotoError):
    def __init__(self) -> None:
        super().__init__(f"more than {limits.CARDS_IN_VIEW:,} cards, or squares like them, are in view")


@dataclass(frozen=True, eq=False)
class Found:
    quad: np.ndarray
    score: float
    level: Level


@dataclass(frozen=True, eq=False)
class Survey:
    cards: list[Found]
    levels: list[Level]
    """From the finest."""


class Finder:
    def __init__(self, weights: Path, edger: Edger, threads: int = 0) -> None:
        self._network, self.edger = Network(weights, threads), edger

    def find(self, image: np.ndarray, finest: int | None = None, peers: Sequence[np.ndarray] = ()) -> Survey:
        """Search every scale down to the `finest` shrink, or else as far down as the cards found call for.

        `peers` are outlines of the table's other cards, in or out of this picture, which show a card's shape.
        Raises `TooManyCards`.
        """
        pyramid, size = build_pyramid(image), (image.shape[1], image.shape[0])
        shrink = min(finest or usual_shrink(size), max(pyramid))
        searched = [self._search(pyramid[each], each) for each in pyramid if each >= shrink]
        while True:
            levels = [level for level, _ in searched]
            cards = self._fitted([card for _, cards in searched for card in cards], levels, pyramid, peers)
            if finest or not wants_finer(size, shrink, [card.quad for card in cards]):
                return Survey(cards, levels)
            shrink //= 2
            searched.insert(0, self._search(pyramid[shrink], shrink))

    def _search(self, image: np.ndarray, shrink: int) -> tuple[Level, list[Found]]:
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
                cards.append(Found(quads.rescaled(quad, shrink), float(score), level))
        if sum(card.score > _LEAST_SCORE for card in cards) > limits.CARDS_IN_VIEW:
            raise TooManyCards
        return level, cards

    def _fitted(
        self, candidates: list[Found], levels: list[Level], pyramid: Pyramid, peers: Sequence[np.ndarray]
    ) -> list[Found]:
        rough = _winners(candidates)
        voters = len(rough)
        # What lies inside a larger outline is artwork, or else a card on a box: the deck's size will tell.
        rough += _enclosed(candidates, rough)
        fits = self.edger.fit(pyramid, [card.quad for card in rough])
        plain = [fit.quad for fit in fits[:voters] if fit.support > FULL_SUPPORT]
        apart = [quad for quad in plain if _lies_apart(quad, [fit.quad for fit in fits[:voters]])]
        witnesses = [*peers, *(apart if len(peers) + len(apart) >= _QUORUM else plain)]
        plane = fit_plane(witnesses) if rough and len(witnesses) >= _QUORUM else None
        guide = plane or (fit_plane([min(plain, key=quads.area)]) if plain and len(fits) > 1 else None)
        cards = []
        for card, first_fit in zip(rough, fits, strict=True):
            for fit in self.edger.mend(pyramid, first_fit, guide, trusted=bool(plane)) if guide else [first_fit]:
                odd = plane is not None and not 1 / _ODD_SIZE < plane.size(fit.quad) < _ODD_SIZE
                score = card.score - _ODD_SIZE_COST * odd - _WEAK_EDGE_COST * max(FULL_SUPPORT - fit.support, 0)
                if plane and fit.support > FULL_SUPPORT and plane.misfit(fit.quad) < FITS:
                    score += _DECK_SHAPE_BONUS
                if score > _LEAST_SCORE:
                    cards.append(Found(fit.quad, score, level_for(fit.quad, levels)))
        return _winners(cards)


def _enclosed(candidates: list[Found], outers: list[Found]) -> list[Found]:
    """The best of the much smaller candidates that lie within each outer one."""
    outlines, enclosed = np.array([card.quad for card in candidates]), []
    for outer in outers:
        close = compress(candidates, quads.near(outer.quad, outlines))
        small = [card for card in close if quads.area(card.quad) < quads.area(outer.quad) / 3]
        enclosed += _winners(
            [c for c in small if quads.shared_area(c.quad, outer.quad) > _MOST_SHARED * quads.area(c.quad)]
        )
    return enclosed


def _lies_apart(quad: np.ndarray, outlines: list[np.ndarray]) -> bool:
    close = compress(outlines, quads.near(quad, np.array(outlines)))
    return all(other is quad or quads.overlap(quad, other) < 0.05 for other in close)


def _winners(candidates: list[Found]) -> list[Found]:
    """The best candidates that are not parts of, or wrapped round, better ones."""
    candidates = sorted(candidates, key=lambda card: -card.score)
    outlines = np.array([card.quad for card in candidates])
    kept = np.zeros(len(candidates), bool)
    for index, quad in enumerate(outlines):
        others = outlines[kept & quads.near(quad, outlines)]
        shared = np.array([quads.shared_area(quad, other) for other in others])
        swallows = (shared > _MOST_SHARED * np.array([quads.area(other) for other in others])).any()
        kept[index] = shared.sum() < _MOST_SHARED * quads.area(quad) and not swallows
    return [card for card, keep in zip(candidates, kept, strict=True) if keep]
