"""The detector's votes: each cell on a card names that whole card, and cells that agree make one outline."""

import numpy as np

from vision.core import quads
from vision.core.network import sigmoid

CELL_PX = 8
UNIT_PX = 16
_LEAST_VOTE = 0.2
_AGREEMENT = 0.25  # votes are for one card when their centres lie within this share of its width
_VOTING_SHARE = 0.22  # of a card's cells: fewer votes than this lower its score; more would punish covered cards


def decode_quads(numbers: np.ndarray, cells_px: np.ndarray) -> np.ndarray:
    """Return (n, 4, 2) parallelograms for (n, 7) network outputs at (n, 2) places.

    The numbers are the offset to the centre, the logarithm of a symmetric stretch (three), and the cosine and sine of
    four times a turn. Unlike corners, they change smoothly as a square turns full circle, which a network can learn.
    """
    size, squash, shear = numbers[:, 2:5].clip(-3, 3).T
    length = np.hypot(squash, shear) + 1e-6
    even, odd = np.cosh(length), np.sinh(length) / length
    stretch = np.array([[even + odd * squash, odd * shear], [odd * shear, even - odd * squash]]) * np.exp(size)
    angle = np.arctan2(numbers[:, 6], numbers[:, 5]) / 4
    turn = np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])
    corners: np.ndarray = np.einsum("ijn,jkn,ck->nci", stretch, turn, quads.SQUARE) + numbers[:, None, :2]
    return np.asarray(corners * UNIT_PX + cells_px[:, None])


def count_votes(votes: np.ndarray, least_score: float) -> list[tuple[np.ndarray, float]]:
    """Return the outlines of an (8, h, w) network output, each with a score from `least_score` to 1."""
    chances = sigmoid(votes[0])
    rows, columns = np.nonzero(chances > _LEAST_VOTE)
    scores = chances[rows, columns]
    named = decode_quads(votes[1:, rows, columns].T, np.c_[columns, rows] * CELL_PX + (CELL_PX - 1) / 2)
    centres = named.mean(axis=1) @ (1, 1j)
    free = np.ones(len(scores), bool)
    outlines = []
    for leader in np.argsort(-scores)[: (scores > least_score).sum()]:
        if not free[leader]:
            continue
        voters = free & (abs(centres - centres[leader]) < _AGREEMENT * quads.width(named[leader]))
        free &= ~voters
        weights = scores[voters] ** 3
        quad = (weights @ quads.turned_like(named[voters], named[leader]).reshape(-1, 8)).reshape(4, 2) / weights.sum()
        quorum = max(round(_VOTING_SHARE * quads.area(quad) / CELL_PX**2), 2)
        outlines.append((quad, float(np.sort(scores[voters])[-quorum:].sum() / quorum)))
    return [(quad, score) for quad, score in outlines if score > least_score]
