"""How far a share may be out, and what is most to blame.

Each sign of trouble has a weight, and a higher one finds more rows too close to call. The first six were fitted to
simulated rows by maximum likelihood, as 2.4 scales of a Student's t. The others guard against rare, gross errors.
"""

import cv2
import numpy as np

from referee.observation.layout import Doubt
from vision.colours.segmentation import CLIPPED, INKS, KINDS, OTHER, PAPER, Segmentation, eroded, only_inks
from vision.colours.unmixing import InkCoverage
from vision.core import quads
from vision.core.arrays import Planes, largest

_DISAGREEMENT = 0.79  # between the network and the unmixing, from place to place
_NET_DISAGREEMENT = 0.93  # the same, over the whole face
_EXPECTED = 0.25  # the error that the network expects of itself
_RIM_PX = 0.53  # by which a well seen side may be out
_MISFIT = 0.42
_FOREIGN = 1.4
_SLACK = 3.8
_HIDDEN = 1.0
_SPLIT = 6
_GLARE = 1.5
_BURNT = 0.8
# For what real cameras and printers do, and the simulator does not:
_FLOOR = 0.08  # points, on each card by itself
_SHARED = 0.1  # points, on all cards alike
_SHARED_OF_THE_SHARE = 0.008
_USUAL_SLACK = 0.008  # so much costs nothing
_GLARING = 0.2  # of the paper's light: glare that varies less across a card costs nothing, and less is not blamed
_SHADED = 0.65  # of a card's brightest light; higher blames a shadow for blur
_WORTH_SAYING = 1.0  # points
_FEW_PX = 70  # on a narrower card, fine lines pass for glare or shadow
_AMPLE_PX = 120  # with a wider card, unsure edges mean blur


def shared_errors(percents: np.ndarray) -> np.ndarray:
    """Return the points by which a camera may be out on every card alike, which cancel when two are compared."""
    return np.asarray(_SHARED + _SHARED_OF_THE_SHARE * percents)


def errors(parts: Segmentation, coverage: InkCoverage, slack: float) -> tuple[np.ndarray, Doubt | None]:
    """Return each ink's whole error in points, and its main cause. `slack` is by what share the outline may be out."""
    face = parts.face
    cover = only_inks(coverage.cover)
    percents = 100 * face.mean(cover)
    disagreement = 100 * (cover - only_inks(coverage.guess))
    misfit = 100 * coverage.misfit.ravel() @ cv2.blur(cover, (5, 5)).reshape(-1, 4) / coverage.misfit.size
    veil = coverage.light.veil[::4, ::4]
    unclear = _in_quadrature(
        _DISAGREEMENT * face.mean(abs(cv2.GaussianBlur(disagreement, (0, 0), 2))),
        _NET_DISAGREEMENT * face.mean(disagreement),
        _EXPECTED * 100 * parts.errors,
        _RIM_PX * _per_rim_px(cover, percents),
        _MISFIT * misfit,
        _BURNT * _burnt_share(parts) * 100 * face.mean(cover * (1 - cover)),
        _SPLIT * _split_percents(parts),
        _GLARE * 100 * (abs(veil - np.median(veil)) - _GLARING).clip(0).mean(),
    )
    foreign = (face.seen & (parts.labels == OTHER)).mean()
    covered = 100 * (_HIDDEN * (1 - face.seen.mean()) + _FOREIGN * foreign)
    edges = _SLACK * max(slack - _USUAL_SLACK, 0) * np.sqrt(100 * percents + 200)
    total = _in_quadrature(_FLOOR, shared_errors(percents), unclear, covered, edges).clip(0, 100)
    causes = {_why_unclear(coverage, quads.width(face.quad)): unclear.max(), Doubt.COVERED: covered}
    worst, points = max((*causes.items(), (Doubt.EDGES, edges.max())), key=lambda cause: cause[1])
    return total, worst if points > _WORTH_SAYING else None


def _why_unclear(coverage: InkCoverage, width_px: float) -> Doubt:
    if width_px < _FEW_PX:
        return Doubt.SMALL
    if np.quantile(coverage.light.veil[::4, ::4], 0.9) > _GLARING:
        return Doubt.GLARE
    dim, bright = np.quantile(coverage.light.gain[::4, ::4, 1], (0.05, 0.95))
    if dim < _SHADED * bright:
        return Doubt.SHADOW
    return Doubt.SMALL if width_px < _AMPLE_PX else Doubt.BLURRED


def _burnt_share(parts: Segmentation) -> float:
    """Return how much of the paper is overexposed. One clipped channel is enough to shift every edge beside it."""
    paper = parts.labels == PAPER
    return float((paper & (largest(parts.face.light) > CLIPPED)).sum() / (paper.sum() + 1))


def _split_percents(parts: Segmentation) -> np.ndarray:
    """Return how much of each ink is in doubt since it ends where the picture shows no edge, as glare can make it."""
    count, regions = cv2.connectedComponents(eroded(parts.face.flat).astype(np.uint8), connectivity=4)
    areas = np.bincount((regions * KINDS + parts.labels).ravel(), minlength=count * KINDS).reshape(-1, KINDS)[1:]
    rest = areas.sum(axis=1, keepdims=True) - areas
    return np.asarray(100 * np.minimum(areas, rest).sum(axis=0)[INKS] / regions.size)


def _per_rim_px(cover: Planes, percents: np.ndarray) -> np.ndarray:
    """Return by how many points each share changes when each side of the outline moves by a pixel."""
    height, width = cover.shape[:2]
    sides = (cover[0], height), (cover[-1], height), (cover[:, 0], width), (cover[:, -1], width)
    return _in_quadrature(*((100 * side.mean(axis=0) - percents) / across_px for side, across_px in sides))


def _in_quadrature(*terms: float | np.ndarray) -> np.ndarray:
    return np.asarray(np.sqrt(sum(term**2 for term in terms)))
