"""Lasting names for the faces that have had a twin. Unlike a card's id, a name outlives being carried off."""

import secrets
import threading
from collections.abc import Iterable, Mapping, Sequence
from weakref import WeakKeyDictionary

from vision.matching.faces import Face
from vision.matching.matcher import SAME, Matcher

_MOST_DESIGNS = 80  # more are remembered for longer, and each is compared with every new face


class DesignRegistry:
    """The example faces of each design that has been named, for any thread."""

    def __init__(self, matcher: Matcher) -> None:
        self._matcher = matcher
        self._lock = threading.Lock()
        self._examples: dict[str, list[Face]] = {}
        self._judged: WeakKeyDictionary[Face, tuple[float, str]] = WeakKeyDictionary()
        """The best name for a face, until the examples change."""

    def name(self, faces: Mapping[int, Face], groups: Iterable[Sequence[int]]) -> dict[int, str]:
        """Return the name of each card that has one. All of a group share theirs, and a new group gets one."""
        with self._lock:
            best = {card: self._best(face) for card, face in faces.items()}
            names = {card: name for card, (odds, name) in best.items() if odds > SAME}
            for group in groups:
                odds, name = max(best[card] for card in group)
                if odds <= SAME:
                    name = secrets.token_hex(3)  # a resumed game holds names from before
                    self._examples[name] = [faces[card] for card in group[:2]]
                    self._judged.clear()
                names |= dict.fromkeys(group, name)
            for name in [name for name in self._examples if name not in names.values()]:
                if len(self._examples) > _MOST_DESIGNS:
                    del self._examples[name]
                    self._judged.clear()
            return names

    def disown(self, face: Face) -> None:
        """Note that a face is not of the design that it was taken for."""
        with self._lock:
            name = self._best(face)[1]
            if name in self._examples:
                self._examples[name] = [each for each in self._examples[name] if each is not face]
                for example in self._examples[name]:
                    self._matcher.part(example, face)
                self._judged.clear()

    def _best(self, face: Face) -> tuple[float, str]:
        if face not in self._judged:
            odds = ((self._matcher.odds(each, face), name) for name, faces in self._examples.items() for each in faces)
            self._judged[face] = max(odds, default=(SAME, ""))
        return self._judged[face]
