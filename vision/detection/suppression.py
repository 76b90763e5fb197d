"""Non-maximum suppression of outlines."""

from collections.abc import Sequence

import numpy as np

from vision.core import quads

_SAME_CARD = 0.65  # overlap of two outlines; neighbours in a tight fan have a little less
_SAME_OUTLINE = 0.8
_LARGER = 1.5  # in area: an outline so much larger may be the card, and those within it its pattern
INSIDE = 0.8  # share of an outline that lies within another


def shared_areas(outlines: Sequence[np.ndarray]) -> np.ndarray:
    """Return the area that each two outlines share, (n, n), with each one's own area on the diagonal."""
    shared = np.diag([quads.area(quad) for quad in outlines])
    for one, other in np.argwhere(np.triu(quads.near(outlines, outlines), 1)).tolist():
        shared[one, other] = shared[other, one] = quads.shared_area(outlines[one], outlines[other])
    return shared


def distinct(outlines: Sequence[np.ndarray], scores: Sequence[float]) -> list[int]:
    """Return the indices, from the best, of those that would not be fitted to the same edges as a better one."""
    shared = shared_areas(outlines)
    return _unbeaten(_overlaps(shared) > _SAME_OUTLINE, scores)


def suppress(outlines: Sequence[np.ndarray], scores: Sequence[float], for_the_whole: float) -> list[int]:
    """Return the indices, from the best, of those that neither repeat a better one, lie within it nor enclose it.

    One card is a simpler story than its two panels, so twice the area earns `for_the_whole` in score. More earns no
    more, or a whole spread would pass for one card.
    """
    if not scores:
        return []
    shared = shared_areas(outlines)
    areas = np.diag(shared) + 1
    ranks = scores + for_the_whole * np.log2(areas / areas[np.argmax(scores)]).clip(-1, 1)
    nested = shared > INSIDE * np.minimum.outer(areas, areas)
    return _unbeaten(nested | (_overlaps(shared) > _SAME_CARD), ranks)


def explained_shares(
    outlines: Sequence[np.ndarray], cards: Sequence[np.ndarray], *, where: np.ndarray | bool = True
) -> np.ndarray:
    """Return how much of each outline is a part or a repeat of the cards. One that is far larger may be their whole.

    `where` says which cards count for each outline, (outlines, cards).
    """
    own, theirs = (quads.areas(np.reshape(each, (-1, 4, 2))) for each in (outlines, cards))
    shared = quads.shared_areas(outlines, cards) * (theirs * _LARGER > own[:, None])
    return np.asarray(shared.sum(axis=1, where=where) / (own + 1e-9))


def _overlaps(shared: np.ndarray) -> np.ndarray:
    return np.asarray(shared / (np.add.outer(np.diag(shared), np.diag(shared)) - shared + 1e-9))


def _unbeaten(rivals: np.ndarray, scores: Sequence[float]) -> list[int]:
    kept = []
    beaten = np.zeros(len(scores), bool)
    for index in np.argsort(scores)[::-1].tolist():
        if not beaten[index]:
            kept.append(index)
            beaten |= rivals[index]
    return kept
