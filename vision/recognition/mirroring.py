"""Learns from the cards whether a source shows them mirrored, as a selfie camera does."""

from collections.abc import Iterable

from vision.matching.faces import Face
from vision.recognition.namer import Namer

_PLAINLY_BETTER = 3.0  # in `Identification.score`; lower lets a nearly symmetrical card vote
_DECIDED = 3  # a lead of so many cards; higher names more of the first cards twice


class MirrorDetector:
    """A vote of new cards on the way round in which they fit the deck, until one way leads clearly."""

    def __init__(self) -> None:
        self._lead = 0
        self._voted: set[int] = set()

    def update(self, namer: Namer, faces: Iterable[tuple[int, Face]]) -> Namer:
        """Return the namer or its mirror image, whichever suits this source. `faces` are by card id."""
        for card_id, face in faces:
            if abs(self._lead) < _DECIDED and card_id not in self._voted:
                self._voted.add(card_id)
                straight, mirrored = (each.identify(face) for each in (namer, namer.mirrored))
                self._lead += bool(straight.label) and straight.score > mirrored.score + _PLAINLY_BETTER
                self._lead -= bool(mirrored.label) and mirrored.score > straight.score + _PLAINLY_BETTER
        return namer.mirrored if self._lead < 0 else namer
