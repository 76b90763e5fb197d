"""Whole drawn decks, and their cards as a camera meets them, for the name scorer and for its benchmark."""

import itertools
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.random import Generator

from samples.art.rainbow_rummy import deck
from samples.simulator import other_cards
from samples.simulator.rainbow_rummy import boxes
from samples.simulator.table.spreads import spread
from vision.matching.faces import Face

BATCH = 14
"""Cards that are laid out at once."""
EDITIONS = (10_000, 1 << 31)
"""Those that may be trained on. The benchmark's are lower."""


def decks(rng: Generator, edition: int) -> dict[str, list[np.ndarray]]:
    symbols = itertools.product(*map(range, other_cards.SYMBOL_TRAITS))
    return {
        "banded": [boxes.face(label, edition) for label in dict.fromkeys(deck.CARDS)],
        "symbols": [other_cards.symbol_face(edition, *traits) for traits in symbols],
        "playing cards": [other_cards.playing_face(edition, rank, suit) for rank in range(13) for suit in range(4)],
        "pictures": [other_cards.picture_card(edition, rng) for _ in range(28)],
    }


def photographed(rng: Generator, pictures: Sequence[np.ndarray], harshness: float) -> Iterator[Face]:
    """Yield the faces, each batch in its own room, and cut out a little off, as the detector would."""
    for start in range(0, len(pictures), BATCH):
        shot = spread(rng, pictures[start : start + BATCH], card_px := rng.uniform(70, 120), harshness)
        for card in shot.cards:
            corners = card.corners + rng.standard_t(3, (4, 2)).clip(-6, 6) * 0.008 * card_px
            yield Face.cut(shot.image, np.roll(corners, rng.integers(4), axis=0))
