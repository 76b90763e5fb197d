"""Non-maximum suppression of outlines."""

from collections.abc import Sequence

import numpy as np

from vision.core import quads

_SAME_CARD = 0.65  # overlap of two outlines; neighbours in a tight fan have a little less
_SAME_OUTLINE = 0.8
INSIDE = 0.8  # share of an outline that lies within another


def shared_areas(outlines: Sequence[np.ndarray]) -> np.ndarray:
    """(n, n), with each outline's own area on the diagonal."""
    shared = np.diag([quads.area(quad) for quad in outlines])
    for one, other in np.argwhere(np.triu(quads.near(outlines, outlines), 1)).tolist():
        shared[one, other] = shared[other, one] = quads.shared_area(outlines[one], outlines[other])
    return shared


def distinct(outlines: Sequence[np.ndarray], scores: Sequence[float]) -> list[int]:
    """From the best, those that would not be fitted to the same edges as a better one."""
    shared = shared_areas(outlines)
    return _unbeaten(_overlaps(shared) > _SAME_OUTLINE, scores)


def suppress(outlines: Sequence[np.ndarray], scores: Sequence[float]) -> list[int]:
    """From the best, those that neither repeat a better one, lie within it nor enclose it."""
    shared = shared_areas(outlines)
    nested = shared > INSIDE * np.minimum.outer(np.diag(shared), np.diag(shared))
    return _unbeaten(nested | (_overlaps(shared) > _SAME_CARD), scores)


def _overlaps(shared: np.ndarray) -> np.ndarray:
    return np.asarray(shared / (np.add.outer(np.diag(shared), np.diag(shared)) - shared + 1e-9))


def _unbeaten(rivals: np.ndarray, scores: Sequence[float]) -> list[int]:
    kept, beaten = [], np.zeros(len(scores), bool)
    for index in np.argsort(scores)[::-1].tolist():
        if not beaten[index]:
            kept.append(index)
            beaten |= rivals[index]
    return kept
