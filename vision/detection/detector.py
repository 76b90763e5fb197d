"""Finds the cards and arms in a picture. `docs/dev/vision.md` describes the steps."""

import contextlib
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress
from pathlib import Path

import numpy as np

from referee.core import limits
from vision.core import quads
from vision.core.photos import PhotoError
from vision.detection.edges import CLEAR_SUPPORT, FULL_SUPPORT, EdgeFit, EdgeRefiner
from vision.detection.maps import Level, level_for
from vision.detection.mending import mend
from vision.detection.plane import FITS, Plane, fit_plane
from vision.detection.proposals import Proposal, ProposalNetwork
from vision.detection.pyramid import COMFORTABLE_PX, Pyramid, usual_shrink, wants_finer
from vision.detection.second_look import FOUND_AGAIN, SecondLook
from vision.detection.suppression import INSIDE, distinct, explained_shares, suppress
from vision.detection.top_view import likeliest_view, view_from_a_stand
from vision.detection.verifier import Verifier, gather_evidence

_CARD = 0.5  # the verifier's chance; lower finds more half-hidden cards, and invents more
_FAINT = 0.01  # the same; lower counts more of a mottled table's blotches as cards that it hides
_FAINT_CLUTTER = 6  # faint outlines; lower warns of a cloth sooner, and more often of mere clutter
_FAINT_SHARE = 0.1  # the same, as a share of the cards
_CLEAR = 0.2  # share of a faint outline that cards may cover; higher counts pieces of cards as faint ones
_CONFIDENT_SCORE = 0.5  # of a proposal that may vouch for the cards' size and shape
_ODD_SIZE = 1.45  # times larger or smaller than the cards; higher fits more weak proposals, which costs time
_FOR_THE_WHOLE = 0.07  # in score; lower takes a card's panels for cards, higher joins two
_CARDS_ACROSS = 10  # fewer than fit so make a close-up; lower searches more photos twice
_QUORUM = 3  # cards that can show the deck's shape; fewer let one bad outline set it
_MAY_GROW = 1.1  # times, as a proposal is fitted; lower drops one that only then reaches a wanted place
_RIVAL = 0.05  # overlap with a wanted proposal; lower fits more of its neighbours, which costs time


class TooManyCards(PhotoError):
    """A picture holds more cards than can be read in good time."""

    def __init__(self) -> None:
        super().__init__(f"more than {limits.CARDS_IN_VIEW:,} cards, or squares like them, are in view")


@dataclass(frozen=True, eq=False)
class Detection:
    """A card's outline in a picture."""

    quad: np.ndarray
    score: float
    """The chance that it is a card."""
    corner_error: float
    """See `EdgeFit`."""
    levels: Sequence[Level]
    """The picture's maps, from the finest."""


@dataclass(frozen=True, eq=False)
class Detections:
    """All that one search of a picture found."""

    cards: list[Detection]
    levels: list[Level]
    """From the finest."""
    refused: list[Detection]
    """The outlines that lie clear of the cards, and were not taken for one."""
    faint: list[Detection]
    """Those of them that may be cards, but do not stand out enough to be counted."""

    @cached_property
    def neighbours(self) -> dict[Detection, list[Detection]]:
        """For each card, the others that may touch it."""
        outlines = [card.quad for card in self.cards]
        near = zip(self.cards, quads.near(outlines, outlines), strict=True)
        return {card: [self.cards[n] for n in np.flatnonzero(row) if self.cards[n] is not card] for card, row in near}

    def in_frame(self, warp: np.ndarray) -> "Detections":
        """Return them in the camera's frame, given its homography to the picture that they were found in."""
        back = np.linalg.inv(warp)
        levels = [replace(level, warp=warp) for level in self.levels]
        cards, refused, faint = (
            [replace(each, quad=quads.mapped(each.quad, back), levels=levels) for each in part]
            for part in (self.cards, self.refused, self.faint)
        )
        return Detections(cards, levels, refused, faint)


@dataclass(frozen=True, eq=False)
class Candidates:
    """Fitted outlines that the verifier has yet to judge."""

    fits: list[EdgeFit]
    evidence: np.ndarray
    levels: list[Level]
    pyramid: Pyramid
    plane: Plane | None
    proposals: list[Proposal]
    """All, whether fitted or not."""


@dataclass(eq=False)
class CardDetector:
    """Proposes rough outlines at every scale, fits them to edges, and keeps those that the verifier takes for cards."""

    network: ProposalNetwork
    refiner: EdgeRefiner
    verifier: Verifier

    @classmethod
    def load(cls, models: Path) -> "CardDetector":
        """Load the networks from their folder."""
        refiner = EdgeRefiner(models / "edge_refiner.onnx", models / "pile_refiner.onnx")
        return cls(ProposalNetwork(models / "detector.onnx"), refiner, Verifier(models / "verifier.onnx"))

    def detect(self, image: np.ndarray) -> Detections:
        """Return the cards of a whole picture. Raises `TooManyCards`.

        Small cards that a cloth half hides, that took a second look, or that too few others vouch for, are sought
        again at the next finer scale, which takes three times as long. A steep picture is then read from above.
        """
        first = self.candidates(image)
        found = self._verified(first)
        pyramid = first.pyramid
        shrink = found.levels[0].shrink
        outlines = [card.quad for card in found.cards]
        if is_camouflaged(len(outlines), len(found.faint)) or any(card.score <= FOUND_AGAIN for card in found.cards):
            if wants_finer(pyramid.size, shrink, outlines, COMFORTABLE_PX[0]):  # it may only show more of the cloth
                found = min(found, self._finer(first) or found, key=_doubtfulness)
        elif _is_sparse(found, pyramid) and wants_finer(pyramid.size, shrink, ()):
            found = max(found, self._finer(first) or found, key=_total_score)
        if _is_sparse(found, pyramid) and (likely := _likeliest(found)):
            view = view_from_a_stand(pyramid, likely)
        else:
            view = likeliest_view(pyramid, [each.quad for each in found.cards])
        if view.from_above:
            with contextlib.suppress(TooManyCards):  # a cloth's own squares
                return max(self.detect_in(view, view.finest_for(()), ()), found, key=_total_score)
        return found

    def _finer(self, first: Candidates) -> Detections | None:
        """Return the cards with one more scale searched, unless that shows a cloth's own squares."""
        level, finer = self.network.search(first.pyramid, first.levels[0].shrink // 2)
        try:
            proposals = first.proposals + _within_limit(finer)
        except TooManyCards:
            return None
        return self._verified(self._fitted(first.pyramid, [level, *first.levels], proposals, ()))

    def detect_in(
        self,
        window: Pyramid,
        finest: int,
        peers: Sequence[np.ndarray],
        wanted: Callable[[np.ndarray], bool] | None = None,
    ) -> Detections:
        """Return the cards in part of a frame, searched down to the `finest` shrink. Raises `TooManyCards`.

        `peers` are outlines of the table's other cards, in or out of the window, which show a card's shape.
        Outlines that are not `wanted`, and lie apart from those that are, may be left out. All are in the frame.
        """
        back = np.linalg.inv(window.warp)
        peers = [quads.mapped(quad, window.warp) for quad in peers]
        is_wanted = (lambda quad: wanted(quads.mapped(quad, back))) if wanted else None
        levels, proposals = _joined([self.network.search(window, shrink) for shrink in window.shrinks_from(finest)])
        proposals = _narrowed(proposals, is_wanted) if is_wanted else proposals
        return self._verified(self._fitted(window, levels, proposals, peers), peers, is_wanted).in_frame(window.warp)

    def candidates(self, image: np.ndarray) -> Candidates:
        """Search every scale, as far down as the cards found call for."""
        pyramid = Pyramid(image)
        levels, proposals = self._search_on_two_threads(pyramid, usual_shrink(pyramid.size))
        while wants_finer(pyramid.size, levels[0].shrink, [each.quad for each in _winners(proposals)]):
            level, finer = self.network.search(pyramid, levels[0].shrink // 2)
            levels.insert(0, level)
            proposals += _within_limit(finer)
        return self._fitted(pyramid, levels, proposals, ())

    def _search_on_two_threads(self, pyramid: Pyramid, finest: int) -> tuple[list[Level], list[Proposal]]:
        """Search every scale. The finest is mostly one long call of the network, so the rest is done beside it."""
        finest, *coarser = pyramid.shrinks_from(finest)
        pyramid.picture(2 * finest)  # which both would make
        with ThreadPoolExecutor(1, "search") as helper:
            longest = helper.submit(self.network.search, pyramid, finest)
            others = [self.network.search(pyramid, shrink) for shrink in coarser]
            if finest > 1:
                pyramid.surface(finest // 2)  # for the edge refiner
        return _joined([longest.result(), *others])

    def _fitted(
        self, pyramid: Pyramid, levels: list[Level], proposals: list[Proposal], peers: Sequence[np.ndarray]
    ) -> Candidates:
        """Return the proposals fitted to edges: first the winners, which show the deck's shape, and then the rest."""
        if not proposals:
            return Candidates([], np.empty(0), levels, pyramid, None, [])
        kept = distinct([each.quad for each in proposals], [each.score for each in proposals])
        proposals = [proposals[index] for index in kept]
        winners = _winners(proposals)
        fits = self.refiner.fit(pyramid, [each.quad for each in winners])
        fits = [self.refiner.outermost(pyramid, fit) for fit in fits]
        witnesses = [*peers, *(fit.quad for fit in fits if fit.support > FULL_SUPPORT)]
        plane = fit_plane(witnesses) if len(witnesses) >= _QUORUM else None
        others = [each for each in proposals if each not in winners]
        doubtful = _worth_fitting(others, fits, plane) if plane else others
        if not (winners or doubtful):
            return Candidates([], np.empty(0), levels, pyramid, None, proposals)
        fits += self.refiner.fit(pyramid, [each.quad for each in doubtful], doubtful=True)
        if plane:
            # A weak outline may lack a side that a card hides. One that lies clear is left to the second look.
            covered = quads.covered_shares([each.quad for each in doubtful], [fit.quad for fit in fits[: len(winners)]])
            worth = np.r_[np.ones(len(winners), bool), _are_confident(doubtful) | (covered > _CLEAR)]
            rough = [each.quad for each in compress(winners + doubtful, worth)]
            mended = iter(mend(self.refiner, pyramid, plane, list(compress(fits, worth)), rough))
            fits = [next(mended) if is_worth else fit for fit, is_worth in zip(fits, worth, strict=True)]
        evidence = gather_evidence(pyramid, levels, winners + doubtful, fits, plane)
        return Candidates(fits, evidence, levels, pyramid, plane, proposals)

    def _verified(
        self,
        candidates: Candidates,
        peers: Sequence[np.ndarray] = (),
        wanted: Callable[[np.ndarray], bool] | None = None,
    ) -> Detections:
        """Return the candidates that the verifier takes for cards, and the cards that a second look finds."""
        fits = candidates.fits
        levels = candidates.levels
        pyramid = candidates.pyramid
        chances = self.verifier.choose(np.array([fit.quad for fit in fits]), candidates.evidence) if fits else {}
        chosen = [(fits[index], chance) for index, chance in chances.items()]
        found = [(fit, chance) for fit, chance in chosen if chance > _CARD]
        found = list(compress(found, _can_show([fit for fit, _ in found])))
        unlikely = _detections([(fit, chance) for fit, chance in chosen if chance <= _CARD], levels)
        if plane := candidates.plane:
            level = level_for(plane.card_at(np.array(pyramid.size) / 2), levels)
            likeliest = [each.quad for each in sorted(unlikely, key=lambda each: -each.score)]
            found = SecondLook(self.network, self.refiner, pyramid, plane, peers, wanted).cards(found, likeliest, level)
        outlines = [fit.quad for fit, _ in found]
        refused = [each for each in unlikely if quads.covered_share(each.quad, outlines) < _CLEAR]
        outvoted = len(refused) > len(found) + len(peers)  # by a cloth, which then misleads the verifier
        faint = [each for each in refused if outvoted or each.score > _FAINT]
        return Detections(_detections(found, levels), levels, refused, faint)


def is_camouflaged(cards: int, faint: int) -> bool:
    """Return whether so many faint outlines, beside so many cards, are more than clutter would give."""
    return faint >= max(_FAINT_CLUTTER, _FAINT_SHARE * cards)


def _is_sparse(found: Detections, pyramid: Pyramid) -> bool:
    """Return whether a whole table shows a few cards and may hold more, as the far piles of a new game."""
    widest_px = max(pyramid.size) / _CARDS_ACROSS
    is_close_up = any(quads.width(each.quad) > widest_px for each in found.cards or found.faint)
    return bool(found.refused) and len(found.cards) <= _QUORUM and not is_close_up


def _likeliest(found: Detections) -> list[np.ndarray]:
    """Return the outlines that may be cards, from the surest."""
    ranked = sorted(found.cards + found.refused, key=lambda each: -each.score)
    return [each.quad for each in ranked if each.score > _FAINT]


def _doubtfulness(found: Detections) -> float:
    return len(found.faint) - _total_score(found)


def _total_score(found: Detections) -> float:
    return sum(card.score for card in found.cards)


def reading_order(cards: list[Detection]) -> list[Detection]:
    """Return the cards row by row, from the top left."""
    rows: list[list[Detection]] = []
    for card in sorted(cards, key=lambda card: card.quad[:, 1].mean()):
        if rows and (card.quad - rows[-1][0].quad)[:, 1].mean() < quads.width(card.quad) / 2:
            rows[-1].append(card)
        else:
            rows.append([card])
    return [card for row in rows for card in sorted(row, key=lambda card: card.quad[:, 0].mean())]


def _detections(fits: list[tuple[EdgeFit, float]], levels: list[Level]) -> list[Detection]:
    return [Detection(fit.quad, chance, fit.corner_error, levels) for fit, chance in fits]


def _joined(searched: list[tuple[Level, list[Proposal]]]) -> tuple[list[Level], list[Proposal]]:
    return [level for level, _ in searched], [each for _, found in searched for each in _within_limit(found)]


def _within_limit(proposals: list[Proposal]) -> list[Proposal]:
    if sum(each.score > _CONFIDENT_SCORE for each in proposals) > limits.CARDS_IN_VIEW:
        raise TooManyCards
    return sorted(proposals, key=lambda each: -each.score)[: 2 * limits.CARDS_IN_VIEW]


def _winners(proposals: list[Proposal]) -> list[Proposal]:
    """Return the confident ones that non-maximum suppression leaves."""
    kept = suppress([each.quad for each in proposals], [each.score for each in proposals], _FOR_THE_WHOLE)
    return [proposals[index] for index in kept if proposals[index].score > _CONFIDENT_SCORE]


def _worth_fitting(proposals: list[Proposal], fits: list[EdgeFit], plane: Plane) -> list[Proposal]:
    """Return those that sure `fits` do not explain. A weak one must also be of a card's size."""
    if not proposals:
        return []
    outlines = [each.quad for each in proposals]
    held = [fit.quad for fit in fits if fit.support > CLEAR_SUPPORT]
    explained = explained_shares(outlines, list(compress(held, plane.misfits(np.array(held)) < FITS)) if held else [])
    card_sized = abs(np.log(plane.sizes(np.array(outlines)))) < np.log(_ODD_SIZE)
    return list(compress(proposals, (explained <= INSIDE) & (card_sized | _are_confident(proposals))))


def _can_show(fits: list[EdgeFit]) -> np.ndarray:
    """Return which can be seen. One that straddles two cards cannot: their sides show better, so it would lie beneath.

    Rows of a pattern can pass for its own two sides across them.
    """
    is_clear = np.array([fit.support > CLEAR_SUPPORT for fit in fits], bool)
    ranks = is_clear * [fit.firmness for fit in fits]
    outlines = [fit.quad for fit in fits]
    return np.asarray(explained_shares(outlines, outlines, where=ranks > ranks[:, None]) <= INSIDE)


def _are_confident(proposals: list[Proposal]) -> np.ndarray:
    return np.array([each.score > _CONFIDENT_SCORE for each in proposals], bool)


def _narrowed(proposals: list[Proposal], wanted: Callable[[np.ndarray], bool]) -> list[Proposal]:
    """Return those that are wanted, and those that could suppress them."""
    outlines = [each.quad for each in proposals]
    chosen = [quad for quad in outlines if wanted(quads.grown(quad, _MAY_GROW))]
    return [
        each
        for each, close in zip(proposals, quads.near(outlines, chosen), strict=True)
        if any(quads.overlap(each.quad, chosen[index]) > _RIVAL for index in np.flatnonzero(close))
    ]
