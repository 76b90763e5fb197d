"""Twin It!'s cards as printed: only designs that stay themselves when a cut goes astray."""

from collections.abc import Sequence
from functools import cache, partial

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from samples.art.printing.decks import Bitmap, PrintedDeck, Side
from samples.art.printing.layout import BLEED_MM
from samples.art.twin_it.deck import CARD_MM, make_deck
from samples.art.twin_it.designs import Design, tell_apart

_PX_PER_MM = 10
_SLIP_MM = 2
_FULL_MM = CARD_MM + 2 * BLEED_MM
_LEAST_STEADINESS = 0.55  # lower admits finer patterns, whose twins are missed when cut differently
_LEAST_LEVELS = 100  # lower admits look-alikes that a slipped cut turns into each other
_MOST_REPEATS = 5  # beyond this, one repeat more looks like the same pattern on a card cut larger
_STRANGERS_LEVELS = 25  # faces whose mean colours differ by more are not compared


def pattern(design: Design) -> np.ndarray:
    """Return a design drawn over card and bleed alike, since a seam would pass for a changed detail."""
    return np.asarray(cv2.imdecode(_png(design), cv2.IMREAD_COLOR))


@cache
def _png(design: Design) -> np.ndarray:
    """Return a design as a PNG, which is kept: drawing is slow, and the whole deck unpacked would hold 110 MB."""
    return cv2.imencode(".png", design.draw(round(_FULL_MM * _PX_PER_MM)))[1]


def survives_cutting(design: Design, face: np.ndarray, others: Sequence[np.ndarray]) -> bool:
    """Whether a design is still like itself, and unlike all the others, when each card slips its own way."""
    small = _thumbnail(face)
    if design.repeats > _MOST_REPEATS or _steadiness(small) < _LEAST_STEADINESS:
        return False
    # Two cards may slip opposite ways, so slide the part that every cut keeps by two slips each way.
    kept = cv2.GaussianBlur(small, (0, 0), 0.8)[3:-3, 3:-3]
    turns = np.stack([np.rot90(kept, turn) for turn in range(4)])
    colour = np.array(cv2.mean(face))
    for other in others:
        if abs(colour - cv2.mean(other)).max() < _STRANGERS_LEVELS:
            slid = sliding_window_view(cv2.GaussianBlur(_thumbnail(other), (0, 0), 0.8)[1:-1, 1:-1], kept.shape)
            if abs(slid - turns).max(axis=(3, 4, 5)).min() < _LEAST_LEVELS:
                return False
    # A changed detail is found by flooding, which can leak at one fineness and not at another.
    return design.detail_seed is None or not tell_apart(pattern(design), [face])


def _thumbnail(face: np.ndarray) -> np.ndarray:
    """Return the face with one pixel for each slip."""
    side = round(_FULL_MM / _SLIP_MM)
    return cv2.resize(face, (side, side), interpolation=cv2.INTER_AREA).astype(np.float32)


def _steadiness(small: np.ndarray) -> float:
    """How well the pattern correlates with itself one slip across or down, whichever is worse."""
    detail = small - cv2.GaussianBlur(small, (0, 0), 4)
    change = max(np.square(np.diff(detail, axis=axis)).mean() for axis in (0, 1))
    return float(1 - change / (2 * np.square(detail).mean() + 1e-6))


def printed_deck() -> PrintedDeck:
    def bitmap(design: Design) -> Bitmap:
        return Bitmap(pattern(design), BLEED_MM)

    deck = make_deck(admits=survives_cutting)
    sides = [Side(f"design {number}", partial(bitmap, design)) for number, design in enumerate(deck.designs)]
    return PrintedDeck("Twin It!", (CARD_MM, CARD_MM), tuple((sides[front], sides[back]) for front, back in deck.cards))
