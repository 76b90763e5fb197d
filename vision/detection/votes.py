"""The detector's votes: each cell on a card names that whole card, and cells that agree make one outline."""

import numpy as np

from vision.core import quads
from vision.core.network import sigmoid

CELL_PX = 8
UNIT_PX = 16
_LEAST_VOTE = 0.2  # lower counts more cells, which costs time
_AGREEMENT = 0.25  # votes are for one card when their centres lie within this share of its width
_VOTING_SHARE = 0.22  # of a card's cells: fewer votes than this lower its score; more would punish covered cards


def decode_quads(numbers: np.ndarray, cells_px: np.ndarray) -> np.ndarray:
    """Return (n, 4, 2) parallelograms for (n, 7) network outputs at (n, 2) places.

    The numbers are the offset to the centre, the logarithm of a symmetric stretch (three), and the cosine and sine of
    four times a turn. Unlike corners, they change smoothly as a square turns full circle, which a network can learn.
    """
    size, squash, shear = numbers[:, 2:5].clip(-3, 3).T
    length = np.hypot(squash, shear) + 1e-6
    even = np.cosh(length)
    odd = np.sinh(length) / length
    stretch = np.array([[even + odd * squash, odd * shear], [odd * shear, even - odd * squash]]) * np.exp(size)
    angle = np.arctan2(numbers[:, 6], numbers[:, 5]) / 4
    turn = np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])
    corners: np.ndarray = np.einsum("ijn,jkn,ck->nci", stretch, turn, quads.SQUARE) + numbers[:, None, :2]
    return np.asarray(corners * UNIT_PX + cells_px[:, None])


def count_votes(votes: np.ndarray, least_score: float) -> tuple[np.ndarray, np.ndarray]:
    """Return the (n, 4, 2) outlines of an (8, h, w) network output, and their scores from `least_score` to 1."""
    chances = sigmoid(votes[0])
    cells = np.argwhere(chances > _LEAST_VOTE)
    rows, columns = cells[np.argsort(-chances[*cells.T])].T
    scores = chances[rows, columns]
    named = decode_quads(votes[1:, rows, columns].T, np.c_[columns, rows] * CELL_PX + (CELL_PX - 1) / 2)
    leaders = _leaders(named)
    order = np.argsort(leaders, kind="stable")  # by outline, and within each from the best vote
    _, starts, outline = np.unique(leaders[order], return_index=True, return_inverse=True)
    scores = scores[order]
    weights = scores[:, None, None] ** 3
    turned = quads.turned_like(named[order], named[leaders[order]])
    outlines = np.add.reduceat(weights * turned, starts) / np.add.reduceat(weights, starts)
    quorums = np.maximum(np.round(_VOTING_SHARE * quads.areas(outlines) / CELL_PX**2), 2)
    counted = np.arange(len(scores)) - starts[outline] < quorums[outline]
    totals = np.add.reduceat(scores * counted, starts) / quorums
    return outlines[totals > least_score], totals[totals > least_score]


def _leaders(named: np.ndarray) -> np.ndarray:
    """Return for each vote the index of the best that it agrees with. They come from the best."""
    centres = named.mean(axis=1) @ (1, 1j)
    reaches_px = _AGREEMENT * quads.widths(named)
    leaders = np.empty(len(named), int)
    free = np.arange(len(named))
    while len(free):
        agree = abs(centres[free] - centres[free[0]]) <= reaches_px[free[0]]
        leaders[free[agree]] = free[0]
        free = free[~agree]
    return leaders
