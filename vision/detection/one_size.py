"""Finds cards that are all of one size and lie in a row, for a measurement that is only as good as their outlines."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import product

import numpy as np

from vision.core import quads
from vision.detection.cover import hidden_part
from vision.detection.detector import CardDetector, Detection, reading_order
from vision.detection.edges import FULL_SUPPORT, EdgeFit
from vision.detection.mending import fit_in_shape
from vision.detection.plane import FITS, Plane, fit_plane
from vision.detection.pyramid import Pyramid
from vision.matching.faces import FACE_PX

_QUORUM = 3
_TRUSTED = (1, 0.85, 0.7, 0.5)  # shares of the outlines, the likest first, that a plane is tried on
_CLOSELY = 0.02  # in misfit; higher lets the odd ones choose between those planes
_STEPS = (1.06, 1.2)  # card widths to the middle of a neighbour
_END_ON_GAP = 0.2  # card widths before an arrow that lies along the row
_MOST_BEYOND = 0.88  # of a guess, out of the picture; higher notices a thinner sliver of a last card
_PIECE = 0.85  # of a card's size: a smaller outline is a piece of one, and two may be of the same card
_SAME_CARD = 0.6  # of a piece, within another's outline; lower loses a card that is partly covered
_TAKEN = 0.2  # of a place, by cards already found
_MISFIT_COST = 150  # in `EdgeFit.support`, for each share by which the shape is off
_CROWDING_COST = 40  # the same, for each share that lies on other cards
_PLAIN = 13.5  # an outline with so much merit is not searched round
_BEST_SUPPORT = 16
_SIDELESS = 0.04  # the slack of an outline that shows no side
_SHAPELESS = 0.06  # of one among cards that agree on no shape
_UNSEEN = 0.2  # of a mere guess


@dataclass(frozen=True, eq=False)
class Outline:
    """A card's outline, with how far it can be trusted."""

    quad: np.ndarray
    hidden: np.ndarray
    slack: float
    """By what share of the card a side may be out."""
    guess: bool = False
    """It only lies where a neighbour would. It is a card if it is printed like one."""


def find_one_size(
    detector: CardDetector,
    image: np.ndarray,
    detected: list[Detection],
    settled: Sequence[np.ndarray] = (),
    wanted: Callable[[np.ndarray], bool] = lambda quad: True,
) -> list[Outline]:
    """Return the `detected` cards in reading order, and then the guesses, as far as their places are `wanted`.

    A guess may also lie beside an outline that is already `settled`. Two may overlap, and the earlier is the likelier.
    """
    cards = reading_order(detected)
    sought = [card for card in cards if wanted(card.quad)]
    others = [card for card in cards if card not in sought]
    if (plane := _common_plane([card.quad for card in cards])) is None:
        slack = _SHAPELESS if len(cards) >= _QUORUM else 0
        return _outlines(dict.fromkeys(sought, slack), others, image)
    pyramid = Pyramid(image)
    slacks = _all_reshaped(detector, pyramid, plane, sought, cards)
    outlines = _outlines(slacks, others, image)
    end_on = []
    for beside, side in product([*(card.quad for card in slacks), *settled], (1, -1)):
        known = [*(outline.quad for outline in outlines), *settled]
        places = [place for step in _STEPS if wanted(place := plane.beside(beside, side * step))]
        if guess := _neighbour(detector, pyramid, plane, places, known):
            quad, slack = guess
            outlines.append(Outline(quad, _beyond(quad, pyramid), slack, guess=True))
            if slack == _UNSEEN:
                end_on.append(_end_on(plane, beside, side))
    return outlines + [Outline(quad, _beyond(quad, pyramid), _UNSEEN, guess=True) for quad in end_on]


def _common_plane(outlines: list[np.ndarray]) -> Plane | None:
    """Return the plane that most outlines fit closely. Among few cards, the deck or a part of a card bends it."""
    if len(outlines) < _QUORUM:
        return None
    shapes = np.log([(quads.width(quad), quads.area(quad) / quads.width(quad) ** 2) for quad in outlines])
    oddness = abs(shapes - np.quantile(shapes, 0.5, axis=0, method="higher")).sum(axis=1)
    ranked = np.array(outlines)[oddness.argsort()]
    counts = {max(round(share * len(ranked)), _QUORUM) for share in _TRUSTED}
    planes = [plane for count in sorted(counts) if (plane := fit_plane(list(ranked[:count])))]
    return min(planes, key=lambda plane: plane.misfits(ranked).clip(0, _CLOSELY).sum(), default=None)


def _outlines(slacks: dict[Detection, float], others: list[Detection], image: np.ndarray) -> list[Outline]:
    """Return the cards' outlines. A thing that lies on one is left to the meter, which notices what is no ink."""
    cards = [*slacks, *others]
    return [Outline(card.quad, hidden_part(card, cards, image, by_things=False), slacks[card]) for card in slacks]


def _all_reshaped(
    detector: CardDetector, pyramid: Pyramid, plane: Plane, sought: list[Detection], cards: list[Detection]
) -> dict[Detection, float]:
    """Return the slack of each card in the others' shape. A piece that turns out to be a part of another is dropped."""
    whole = [card for card in cards if plane.size(card.quad) > _PIECE]
    reshaped = {
        card: _reshaped(detector, pyramid, plane, card, [each.quad for each in whole if each is not card])
        for card in sought
    }
    for piece in sorted((card for card in sought if card not in whole), key=lambda card: -reshaped[card][1]):
        rest = [new.quad for old, (new, _) in reshaped.items() if old is not piece]
        if quads.covered_share(piece.quad, rest) > _SAME_CARD:
            del reshaped[piece]
    return dict(reshaped.values())


def _reshaped(
    detector: CardDetector, pyramid: Pyramid, plane: Plane, card: Detection, others: list[np.ndarray]
) -> tuple[Detection, float]:
    """Return the card in the others' shape, and its slack. A pile is larger all round, and is left alone."""

    def merit(fit: EdgeFit) -> float:
        crowding = quads.covered_share(fit.quad, others)
        return fit.support - _MISFIT_COST * plane.misfit(fit.quad) - _CROWDING_COST * crowding

    misfit = plane.misfit(card.quad)
    size = plane.size(card.quad)
    if misfit < 1.5 * (size - 1) < 0.15:
        return card, misfit
    best = replace(detector.refiner.try_out(pyramid, [card.quad])[0], quad=card.quad)
    if merit(best) < _PLAIN:
        (rigid,) = fit_in_shape(detector.refiner, pyramid, plane, [[card.quad]])
        shaped = [*plane.guesses(card.quad), rigid.quad]
        best = max([best, *detector.refiner.try_out(pyramid, shaped)], key=merit)
        closer = [guess for guess in plane.guesses(best.quad) if quads.overlap(guess, best.quad) > 0.8]
        best = max([best, *detector.refiner.try_out(pyramid, closer)], key=merit)
    return replace(card, quad=best.quad), _slack(best, plane)


def _neighbour(
    detector: CardDetector, pyramid: Pyramid, plane: Plane, places: list[np.ndarray], known: list[np.ndarray]
) -> tuple[np.ndarray, float] | None:
    """Return where a card that the detector passed over would lie, of some likely places, and that outline's slack."""
    places = [place for place in places if _is_free(place, known, pyramid)]
    fits = detector.refiner.fit(pyramid, places, doubtful=True) if places else []
    fits = [fit for fit in fits if fit.support > FULL_SUPPORT / 2 and plane.misfit(fit.quad) < FITS]
    if fits and _is_free((best := max(fits, key=lambda fit: fit.support)).quad, known, pyramid):
        return best.quad, _slack(best, plane)
    return (places[0], _UNSEEN) if places else None


def _end_on(plane: Plane, beside: np.ndarray, side: int) -> np.ndarray:
    """Return the place of a neighbour that is turned to lie along the row, as some makers' arrows do."""
    flat = quads.mapped(plane.beside(beside, side * (0.5 + _END_ON_GAP + plane.aspect / 2)), plane.to_table)
    middle = flat.mean(axis=0)
    return quads.mapped(middle + (flat - middle)[:, ::-1] * (-1, 1), np.linalg.inv(plane.to_table))


def _slack(fit: EdgeFit, plane: Plane) -> float:
    return max(plane.misfit(fit.quad), _SIDELESS * (1 - fit.support / _BEST_SUPPORT))


def _beyond(quad: np.ndarray, pyramid: Pyramid) -> np.ndarray:
    """Return the part that is out of the picture, as `Face.hidden`."""
    shrink = pyramid.coarsest
    inside = np.ones(pyramid.picture(shrink).shape[:2], np.float32)
    return np.asarray(1 - quads.rectify(inside, quads.rescaled(quad, 1 / shrink), FACE_PX, outside=0))


def _is_free(quad: np.ndarray, known: list[np.ndarray], pyramid: Pyramid) -> bool:
    return quads.covered_share(quad, known) < _TAKEN and float(_beyond(quad, pyramid).mean()) < _MOST_BEYOND
