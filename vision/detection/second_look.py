"""A second look, close up, at the cards that the verifier doubted and at places where it may have missed one.

A card that is small, has the table's colour or is made of a few large motifs often shows plainly at another scale or
angle, and shows in them all, as a patch of cloth or of a keyboard does not. The table's other cards give its shape.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

import cv2
import numpy as np

from vision.core import quads
from vision.detection.edges import EdgeFit, EdgeRefiner
from vision.detection.maps import Level
from vision.detection.mending import fit_in_shape
from vision.detection.plane import FITS, Plane
from vision.detection.proposals import Proposal, ProposalNetwork
from vision.detection.pyramid import Pyramid
from vision.detection.surface import LIKE_THE_SURFACE

ScoredFit = tuple[EdgeFit, float]
"""An outline, and the chance that it is a card's."""
FOUND_AGAIN = 0.5
"""The chance that is given to a card which only this look found."""
_GLANCE = ((44, 0.0),)  # a view is a card's width in it, and an angle in radians
_VIEWS = ((40, 2.4), (52, 3.9), (44, 5.1), (34, 0.5))
_SURE = 0.95  # the verifier's chance; higher looks again at more cards, which costs time
_FAINT = 0.05  # the card map's mean over a place; lower finds fainter cards, and spends time on clutter
_RARITY_WEIGHT = 1 / 600  # on that map, of a level of the surface map; higher looks at clutter sooner
_MOST_ARM = 0.25  # on the arm map; higher spends time on sleeves
_PATIENCE = 2  # places with no card that end a search; each card that is found, or was doubted, earns more
_MOST_PLACES = 24
_SIZES = (0.7, 1.35)  # of a card's, that an outline of one may have
_NEAR = 0.7  # in card widths, from the place; higher finds its neighbours
_AGREEING = 0.62  # in overlap, of two views' outlines
_FOR_IT = (0.55, 0.8)  # in overlap with a fit: from votes for something else, to votes for it
_HOPEFUL = 0.2  # of the votes; lower looks on at more clutter, which costs time
_FIRMNESS = (6, 26)  # below which no votes make a card, and from which its sides are so plain that it needs none
_VOTES_WEIGHT = 30  # in firmness, of full votes in every view
_CARD = 32  # firmness and votes together; lower finds more cards, and invents more
_MOST_SHARED_AT_FIRST = 0.3  # before it is fitted; higher spends time on pieces of known cards
_MOST_SHARED = 0.05  # with other cards; higher also judges one that is overlapped, and so may lack a side


@dataclass(frozen=True)
class SecondLook:
    """The close-ups of one picture."""

    network: ProposalNetwork
    refiner: EdgeRefiner
    pyramid: Pyramid
    plane: Plane
    peers: Sequence[np.ndarray]
    """The table's cards that are known from elsewhere."""
    wanted: Callable[[np.ndarray], bool] | None
    """Whether a place is worth a look."""

    def cards(self, accepted: Sequence[ScoredFit], refused: Sequence[np.ndarray], level: Level) -> list[ScoredFit]:
        """Return the `accepted` cards that stand, and those that lie at `refused` outlines or at the map's peaks."""
        cards = self._confirmed(accepted)
        patience = _PATIENCE + sum(chance < _SURE for _, chance in accepted)
        refused = [quad for quad in refused if _SIZES[0] < self.plane.size(quad) < _SIZES[1]]
        cards += self._search(refused, cards, patience, outlined=True)
        looked_at = [*self._outlines(cards), *refused[:_PATIENCE]]
        return cards + self._search(self._peaks(level, looked_at), cards, patience, outlined=False)

    def _outlines(self, cards: Iterable[ScoredFit]) -> list[np.ndarray]:
        return [*self.peers, *(fit.quad for fit, _ in cards)]

    def _confirmed(self, cards: Sequence[ScoredFit]) -> list[ScoredFit]:
        """Return the cards without the doubtful ones that fail. Only one that lies clear must show all its sides."""
        kept = []
        for fit, chance in cards:
            is_doubtful = chance < _SURE and fit.firmness < _FIRMNESS[1] and self.plane.misfit(fit.quad) < FITS
            others = (each for each in cards if each[0] is not fit)
            if not is_doubtful or quads.covered_share(fit.quad, self._outlines(others)) > _MOST_SHARED:
                kept.append((fit, chance))
                continue
            quad, votes = self._voted(fit.quad, _VIEWS)
            best = max(fit, self._fitted(quad), key=lambda each: each.firmness)
            if _is_card(best, votes):
                kept.append((replace(best, corner_error=fit.corner_error), chance))
        return kept

    def _search(
        self, places: Iterable[np.ndarray], cards: list[ScoredFit], patience: int, *, outlined: bool
    ) -> list[ScoredFit]:
        """Return the new cards at the first of some places. One that is `outlined` is fitted even with no votes."""
        found: list[ScoredFit] = []
        known = self._outlines(cards)
        free = (place for place in filter(self.wanted or _anywhere, places) if not _is_taken(place, known))
        for place in islice(free, _MOST_PLACES):
            quad, votes = self._voted(place, _GLANCE)
            is_worth = (outlined or votes > _HOPEFUL) and not _is_taken(quad, known)
            if is_worth and (fit := self._if_card(self._fitted(quad, far=votes > _HOPEFUL), known)):
                found.append((fit, FOUND_AGAIN))
                known.append(fit.quad)
                patience += _PATIENCE
            elif not (patience := patience - 1):
                break
        return found

    def _if_card(self, fit: EdgeFit, known: Sequence[np.ndarray]) -> EdgeFit | None:
        """Return a fit that is a card's and lies clear. The picture's edge or a neighbour's can close any shape."""
        if not self.pyramid.shows(fit.quad) or quads.covered_share(fit.quad, known) > _MOST_SHARED:
            return None
        quad, votes = self._voted(fit.quad, _VIEWS) if _FIRMNESS[0] < fit.firmness < _FIRMNESS[1] else (fit.quad, 0)
        return fit if _is_card(fit, votes * np.interp(quads.overlap(quad, fit.quad), _FOR_IT, (0, 1))) else None

    def _fitted(self, rough: np.ndarray, *, far: bool = True) -> EdgeFit:
        return fit_in_shape(self.refiner, self.pyramid, self.plane, [[rough]], far=far)[0]

    def _voted(self, place: np.ndarray, views: Sequence[tuple[int, float]]) -> tuple[np.ndarray, float]:
        """Return the outline near a place that the views agree on most, and their mean score for it."""
        proposals = self._proposals(place, views)
        if not proposals:
            return place, 0
        outlines = np.array([each.quad for each in proposals])
        overlaps = np.array([[quads.overlap(one, other) for other in outlines] for one in outlines])
        scores = (overlaps > _AGREEING) * [each.score for each in proposals]
        best = (scores * overlaps).sum(axis=1).argmax()
        mean = np.average(quads.turned_like(outlines, outlines[best]), axis=0, weights=scores[best] ** 2)
        return mean, min(scores[best].sum() / len(views), 1)

    def _proposals(self, place: np.ndarray, views: Sequence[tuple[int, float]]) -> list[Proposal]:
        centre = place.mean(axis=0)
        return [
            each
            for card_px, turn in views
            for each in self.network.close_up(self.pyramid, self.plane, centre, card_px, turn)
            if np.linalg.norm(each.quad.mean(axis=0) - centre) < _NEAR * quads.width(place)
            and _SIZES[0] < self.plane.size(each.quad) < _SIZES[1]
        ]

    def _peaks(self, level: Level, known: Sequence[np.ndarray]) -> Iterator[np.ndarray]:
        """Yield a card's outline round each peak of the maps that nothing accounts for, from the highest."""
        surface = cv2.resize(self.pyramid.surface(level.shrink)[..., 1], level.card.shape[::-1]).astype(np.float32)
        left = (level.card + _RARITY_WEIGHT * (surface - LIKE_THE_SURFACE)) * (level.arm < _MOST_ARM)
        for quad in known:
            cv2.fillConvexPoly(left, level.on_maps(quads.grown(quad, 1.15)).round().astype(np.int32), (0,))
        middle = self.plane.card_at(np.array(self.pyramid.size) / 2)
        side_px = round(np.clip(quads.width(level.on_maps(middle)), 2, len(left)))
        means = cv2.blur(left, (side_px, side_px), borderType=cv2.BORDER_CONSTANT)
        while True:
            _, strength, _, peak = cv2.minMaxLoc(means)
            if strength < _FAINT:
                return
            cv2.circle(means, peak, side_px, (0,), cv2.FILLED)
            yield self.plane.card_at(quads.rescaled(np.array(peak, float), 2 * level.shrink))


def _is_card(fit: EdgeFit, votes: float) -> bool:
    faint, plain = _FIRMNESS
    return fit.firmness >= plain or (fit.firmness > faint and fit.firmness + _VOTES_WEIGHT * votes > _CARD)


def _is_taken(place: np.ndarray, known: Sequence[np.ndarray]) -> bool:
    return quads.covered_share(place, known) > _MOST_SHARED_AT_FIRST


def _anywhere(_: np.ndarray) -> bool:
    return True
