"""Groups tracked cards into twins, steadily from one reading to the next."""

from collections.abc import Sequence
from itertools import combinations

from vision.matching.faces import Face
from vision.matching.groups import Groups, Pairs, group_faces
from vision.matching.matcher import Matcher
from vision.tracking.track import CardTrack

_MATCHED_BEFORE = 2.5  # log odds in favour of two cards that were twins; more keeps a false pair for longer
_MOST_PAIRS = 500  # that are remembered


class TwinGrouper:
    """A grouper of one source's cards. A pair that was matched stays so until its faces plainly differ."""

    def __init__(self, matcher: Matcher) -> None:
        self._matcher = matcher
        self._faces: dict[int, Face] = {}
        self._found: tuple[Groups, Pairs] = (), ()
        self._matched: list[set[int]] = []

    def update(self, tracks: Sequence[CardTrack]) -> tuple[Groups, Pairs]:
        """Return what `group_faces` does. A card that may have been taken pairs with none."""
        faces = {each.id: each.reading.face for each in tracks if each.reading.comparable and not each.suspect}
        ids = {face: card_id for card_id, face in faces.items()}

        def odds(one: Face, other: Face) -> float:
            return self._matcher.odds(one, other) + _MATCHED_BEFORE * ({ids[one], ids[other]} in self._matched)

        if faces != self._faces:
            self._faces = faces
            self._found = group_faces(faces, odds)
            absent = [pair for pair in self._matched if not pair <= faces.keys()]
            self._matched = absent[-_MOST_PAIRS:] + [{*two} for each in self._found[0] for two in combinations(each, 2)]
        return self._found
