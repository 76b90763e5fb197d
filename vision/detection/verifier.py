"""Weighs all that is known of a fitted outline into the chance that it is a card.

The detector's network sees one window at one scale. Only here do the scales, the edges and the table's other cards
meet, which tells a card from a piece of its own artwork, a patch of the cloth, or two cards side by side.
"""

import math
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from vision.core import quads
from vision.core.network import Network, sigmoid
from vision.detection.edges import EdgeFit
from vision.detection.maps import Level
from vision.detection.plane import Plane
from vision.detection.proposals import Proposal
from vision.detection.pyramid import Pyramid
from vision.detection.suppression import INSIDE, shared_areas, suppress

EVIDENCE = 40
# The votes, which are the first evidence, count once more than the network says: real edges are less plain than the
# drawn ones that it learnt from. Lower finds more cards, and invents more.
_USUAL_VOTES = 3.5
_FOR_FIRMNESS = 2  # in log odds, between rivals of one shape: votes say that a card is near, and edges where
_FOR_THE_WHOLE = 0.7  # in log odds; lower takes a card's panels for cards, higher joins two that touch
_STEPS = np.linspace(-1, 1, 6)
_RIM = np.linspace(quads.SQUARE, quads.SQUARE[[1, 2, 3, 0]], 10)[1:].reshape(-1, 2)
_PLACES = np.r_[np.dstack(np.meshgrid(_STEPS, _STEPS)).reshape(-1, 2) * 0.75, _RIM, _RIM * 1.3]
_PULLS = (1 + _PLACES[:, None] * quads.SQUARE).prod(axis=2) / 4
"""How far each of 36 places within an outline, 36 on it and 36 round it follows each corner."""
_WITHIN, _ON, _ROUND = range(3)
_SURFACE_WITHIN = slice(12, 14)  # among `_of_maps`
_FIRMNESS = 6  # among all the evidence, as are the next
_HAS_PLANE = 9
_RIVALS = slice(31, 37)


class Verifier:
    """A small network from an outline's evidence to the chance that it is a card."""

    def __init__(self, weights: Path) -> None:
        self._network = Network(weights, threads=1)

    def choose(self, outlines: np.ndarray, evidence: np.ndarray) -> dict[int, float]:
        """Return the chance that each is a card, by index, for the outlines that no likelier one rules out."""
        ranks = self._odds(evidence) + _FOR_FIRMNESS * evidence[:, _FIRMNESS] * evidence[:, _HAS_PLANE]
        kept = suppress(list(outlines), ranks.tolist(), _FOR_THE_WHOLE)
        evidence = evidence[kept]
        evidence[:, _RIVALS] = _of_rivals(outlines[kept], evidence)  # a beaten rival no longer counts
        return dict(zip(kept, sigmoid(self._odds(evidence)).tolist(), strict=True))

    def _odds(self, evidence: np.ndarray) -> np.ndarray:
        return np.asarray(self._network(evidence)[0][:, 0] + evidence[:, 0] - _USUAL_VOTES)


def gather_evidence(
    pyramid: Pyramid,
    levels: Sequence[Level],
    proposals: Sequence[Proposal],
    fits: Sequence[EdgeFit],
    plane: Plane | None,
) -> np.ndarray:
    """Return (n, EVIDENCE) features, each of about unit size."""
    outlines = np.array([fit.quad for fit in fits])
    shrinks, scores = np.array([(each.shrink, each.score) for each in proposals]).T
    maps = _of_maps(pyramid, levels, outlines, shrinks)
    # Where some cards stand out from the surface, those that do not are likely to be its print.
    unlike = maps[:, _SURFACE_WITHIN]
    boldest = np.quantile(unlike[scores >= 0.7 * scores.max()], 0.9, axis=0)
    crowd = np.full(len(fits), np.log(scores.sum()) / 2)
    own = np.array([_of_fit(proposal, fit) for proposal, fit in zip(proposals, fits, strict=True)])
    columns = own, _of_shapes(outlines, plane), maps, _of_rivals(outlines, own), unlike - boldest, crowd
    return np.column_stack(columns).astype(np.float32)


def _of_fit(proposal: Proposal, fit: EdgeFit) -> list[float]:
    """Return what the votes and the edges say."""
    return [
        *(4 * proposal.score, math.log2(quads.width(proposal.quad) / proposal.shrink / 45)),
        *(fit.support / 8, fit.weakest / 4, 30 * fit.corner_error, 5 * (1 - quads.overlap(proposal.quad, fit.quad))),
        fit.firmness / 14,
    ]


def _of_shapes(outlines: np.ndarray, plane: Plane | None) -> np.ndarray:
    """Return how oblong and how skewed each is, and how like the other cards."""
    sides = np.log(quads.side_lengths(outlines) + 1)
    evidence = np.zeros((6, len(outlines)))
    evidence[:2] = 2 * abs(sides @ (1, -1, 1, -1)), 5 * abs(sides[:, :2] - sides[:, 2:]).max(axis=1)
    if plane:
        sizes = np.log(plane.sizes(outlines) + 0.01)
        evidence[2] = 1
        evidence[3:] = np.tanh([2 * sizes, 4 * abs(sizes), 8 * plane.misfits(outlines)])
    return evidence.T


def _of_maps(pyramid: Pyramid, levels: Sequence[Level], outlines: np.ndarray, shrinks: np.ndarray) -> np.ndarray:
    """Return the maps within, on and round each outline: at its own scale, and at the finer and the coarser one."""
    evidence = np.zeros((len(outlines), 18))
    for index, level in enumerate(levels):
        if not (these := shrinks == level.shrink).any():
            continue
        places = _PULLS @ outlines[these]
        columns = []
        for each in (level, levels[max(index - 1, 0)], levels[min(index + 1, len(levels) - 1)]):
            card, edge = (_means(layer, each.on_maps(places)) for layer in (each.card, each.edge))
            columns += [card[:, _WITHIN], card[:, _ROUND], 4 * edge[:, _WITHIN], 2 * edge[:, _ON]]
        surface = _means(pyramid.surface(level.shrink), level.on_maps(places)) / 64
        beyond = ((places < 0) | (places > pyramid.size)).any(axis=2).mean(axis=1)
        arm = _means(level.arm, level.on_maps(places))[:, _WITHIN]
        evidence[these] = np.column_stack([*columns, surface[:, _WITHIN], surface[:, _ROUND], 3 * beyond, arm])
    return evidence


def _means(layer: np.ndarray, places: np.ndarray) -> np.ndarray:
    values = quads.sampled(layer, places.astype(np.float32))
    return np.asarray(values.reshape(len(places), 3, -1, *layer.shape[2:]).mean(axis=2))


def _of_rivals(outlines: np.ndarray, own: np.ndarray) -> np.ndarray:
    """Return the best scores of those round it and within it, how these and others fill it, and the best of all.

    Last comes how far its sides show although a firmer outline lies on it, as they cannot. `own` begins as `_of_fit`.
    """
    scores = own[:, 0] / 4
    firmness = own[:, _FIRMNESS]
    shared = shared_areas(list(outlines))
    areas = np.diag(shared) + 1e-6
    shares = (shared - np.diag(areas)) / areas[:, None]
    within = (shares > INSIDE) & (areas > areas[:, None])
    columns = (
        (within * scores).max(axis=1),
        (within.T * scores).max(axis=1),
        np.tanh((within.T * shares) @ scores),
        np.tanh((~within * ~within.T * shares) @ scores),
        np.full_like(scores, scores.max()),
        (shares * (firmness >= firmness[:, None])).max(axis=1) * firmness,
    )
    return np.asarray(2 * np.column_stack(columns))
