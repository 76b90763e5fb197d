"""The outline by which a card is taught. The table between two cards can pass for a part of either."""

from collections.abc import Sequence

from vision.core import quads
from vision.core.arrays import Picture, Quad
from vision.detection.plane import fit_plane
from vision.recognition.bands import with_bands

QUORUM = 3
"""So many cards show what shape they have."""
MOST_MISFIT = 0.06
"""An outline more unlike the others' has lost a part of its card, or holds a strip of table."""
_REACH = 1.06  # times an outline, within which another abuts it; higher doubts more cards that only lie close
_HEAPED = 0.15  # of a card: two that share more lie on each other, with no table between them


def teachable_outlines(image: Picture, detected: Sequence[Quad]) -> list[Quad | None]:
    """Return each outline with its bands, or None where it may hold a strip of table.

    One that runs right up to another card must have the others' shape, with its bands or without.
    """
    banded = [with_bands(image, quad) for quad in detected]
    abutting = [any(_abuts(wide, other) for other in banded) for wide in banded]
    cards = list(zip(detected, banded, abutting, strict=True))
    witnesses = [wide for quad, wide, abuts in cards if wide is quad or not abuts]
    plane = fit_plane(witnesses) if any(abutting) and len(witnesses) >= QUORUM else None

    def confirmed(*outlines: Quad) -> Quad | None:
        return next((each for each in outlines if plane and plane.misfit(each) < MOST_MISFIT), None)

    return [confirmed(wide, quad) if abuts else wide for quad, wide, abuts in cards]


def _abuts(quad: Quad, other: Quad) -> bool:
    is_heaped = quads.shared_area(quad, other) > _HEAPED * quads.area(quad)
    return not is_heaped and quads.shared_area(quads.grown(quad, _REACH), other) > 0
