"""Finds the cards and arms in a picture. `docs/architecture.md` describes the steps."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import cv2
import numpy as np

from vision import quads
from vision.corners import Edger, Pyramid
from vision.plane import fit_plane
from vision.network import Network, sigmoid
from vision.votes import count_votes

_SMALLEST_LEVEL_PX = 48  # the picture's short side at the coarsest level, where a card may fill it
_USUAL_LEVEL_PX = 1000  # the long side of the finest level that is always searched
_MOST_LEVEL_PIXELS = 3_200_000
_COMFORTABLE_PX = (30, 70)  # the card widths that the network reads best
_BARELY_READ_PX = 22
_LEAST_SCORE = 0.5  # lower finds more half-hidden cards, and invents more


@dataclass(frozen=True, eq=False)
class Level:
    """The network's maps for the picture at one scale; each is (h, w), from 0 to 1."""

    shrink: int
    """Picture pixels to one of the network's. The maps are coarser by another two."""
    logits: np.ndarray

    @cached_property
    def card(self) -> np.ndarray:
        return sigmoid(self.logits[0])

    @cached_property
    def edge(self) -> np.ndarray:
        return sigmoid(self.logits[1])

    @cached_property
    def arm(self) -> np.ndarray:
        return sigmoid(self.logits[2])

    def on_maps(self, points: np.ndarray) -> np.ndarray:
        return quads.rescaled(points, 0.5 / self.shrink)


@dataclass(frozen=True, eq=False)
class Found:
    quad: np.ndarray
    score: float
    level: Level
    chances: np.ndarray = None

    @cached_property
    def merit(self) -> float:
        """The score, less for a size at which the network is not at its best."""
        width_px = quads.width(self.quad) / self.level.shrink
        octaves_off = max(np.log2(_COMFORTABLE_PX[0] / width_px), np.log2(width_px / _COMFORTABLE_PX[1]), 0)
        return float(self.score * (1 - 0.3 * octaves_off))


@dataclass(frozen=True, eq=False)
class Survey:
    cards: list[Found]
    levels: list[Level]
    """From the finest."""

    def level_for(self, quad: np.ndarray) -> Level:
        """The scale at which the network best sees a card of this size, and the arms beside it."""
        return _level_for(quad, self.levels)


class Finder:
    def __init__(self, weights: Path, edger: Edger, threads: int = 0) -> None:
        self._network, self._edger = Network(weights, threads), edger

    def find(self, image: np.ndarray, finest: int | None = None, peers: Sequence[np.ndarray] = ()) -> Survey:
        """Search every scale down to the `finest` shrink, or else as far down as the cards found call for."""
        pyramid = _pyramid(image)
        shrink = min(finest or usual_shrink(image), max(pyramid))
        candidates: list[Found] = []
        levels = [self._search(pyramid[each], each, candidates) for each in pyramid if each >= shrink]
        cards = _winners(candidates)
        while finest is None and wants_finer(image, shrink, [card.quad for card in cards]):
            shrink //= 2
            levels.insert(0, self._search(pyramid[shrink], shrink, candidates))
            cards = _winners(candidates)
        return Survey(self._fitted(cards, levels, pyramid, peers), levels)

    def _fitted(
        self, cards: list[Found], levels: list[Level], pyramid: Pyramid, peers: Sequence[np.ndarray]
    ) -> list[Found]:
        fits = self._edger.fit(pyramid, [card.quad for card in cards])
        plane = fit_plane([*peers, *(fit.quad for fit in fits)])
        if plane:
            fits = [self._edger.mend(pyramid, fit, plane) for fit in fits]
        return [
            Found(
                fit.quad, card.score, _level_for(fit.quad, levels), (fit.support, plane.size(fit.quad) if plane else 0)
            )
            for card, fit in zip(cards, fits, strict=True)
        ]

    def _search(self, image: np.ndarray, shrink: int, candidates: list[Found]) -> Level:
        height, width = image.shape[:2]
        padded = cv2.copyMakeBorder(image, 0, -height % 32, 0, -width % 32, cv2.BORDER_REPLICATE)
        maps, votes = self._network(padded.transpose(2, 0, 1)[None])
        level = Level(shrink, maps[0, :, : (height + 1) // 2, : (width + 1) // 2])
        for quad, score in count_votes(votes[0, :, : (height + 7) // 8, : (width + 7) // 8]):
            if score > _LEAST_SCORE:
                candidates.append(Found(quads.rescaled(quad, shrink), score, level))
        return level


def usual_shrink(image: np.ndarray) -> int:
    return 1 << max(int(np.ceil(np.log2(max(image.shape) / _USUAL_LEVEL_PX))), 0)


def wants_finer(image: np.ndarray, shrink: int, found: list[np.ndarray]) -> bool:
    """Whether the next finer scale is worth its cost: this one shows no cards, or only just resolves them."""
    if shrink == 1 or image.shape[0] * image.shape[1] / (shrink // 2) ** 2 > _MOST_LEVEL_PIXELS:
        return False
    return not found or float(np.quantile([quads.width(quad) for quad in found], 0.2)) < _BARELY_READ_PX * shrink


def _pyramid(image: np.ndarray) -> dict[int, np.ndarray]:
    levels = {1: image}
    while min(image.shape[:2]) >= 2 * _SMALLEST_LEVEL_PX:
        height, width = (side // 2 for side in image.shape[:2])
        image = cv2.resize(image[: 2 * height, : 2 * width], (width, height), interpolation=cv2.INTER_AREA)
        levels[2 * max(levels)] = image
    return levels


def _winners(candidates: list[Found]) -> list[Found]:
    kept: list[Found] = []
    for card in sorted(candidates, key=lambda card: -card.merit):
        if all(
            quads.shared_area(card.quad, o.quad) < 0.7 * min(quads.area(card.quad), quads.area(o.quad)) for o in kept
        ):
            kept.append(card)
    return kept


def _level_for(quad: np.ndarray, levels: list[Level]) -> Level:
    return next((level for level in levels if quads.width(quad) / level.shrink < _COMFORTABLE_PX[1]), levels[-1])
