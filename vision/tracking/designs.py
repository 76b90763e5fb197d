"""Lasting names for the faces that have had a twin. Unlike a card's id, a name outlives being carried off."""

import secrets
import threading
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from weakref import WeakKeyDictionary

from referee.observation.layout import Layout
from vision.matching.faces import Face
from vision.matching.groups import group_faces
from vision.matching.matcher import DIFFERENT, SAME, Matcher
from vision.tracking.not_twins import NotTwins

_MOST_DESIGNS = 80  # more are remembered for longer, and each is compared with every new face


@dataclass(eq=False)
class DesignMemory:
    """What is known of the designs. The engine hands it from each perception to the next, and it is never stored."""

    examples: dict[str, list[Face]] = field(default_factory=dict)
    """By each design's name. Only perception touches them."""
    not_twins: tuple[NotTwins, ...] = ()
    """Only the engine sets them."""


class DesignRegistry:
    """Names the designs of one source's faces, and keeps apart those that the players parted. For any thread."""

    def __init__(self, matcher: Matcher, memory: DesignMemory) -> None:
        self._matcher = matcher
        self._memory = memory
        self._lock = threading.Lock()
        self._judged: WeakKeyDictionary[Face, tuple[float, str]] = WeakKeyDictionary()
        """The best name for a face, until the memory changes."""
        self._judged_with = memory.not_twins
        self._told: dict[int, Face] = {}
        """The last face of each card that the players' word bears on."""

    def odds(self, first: Face, second: Face) -> float:
        """Return the matcher's log odds, as far as the players' word allows them."""
        odds = self._matcher.odds(first, second)
        if odds <= DIFFERENT:
            return odds
        return min([odds, *(each.most_odds(first, second, self._matcher) for each in self._memory.not_twins)])

    def corrected(self, layout: Layout, faces: Mapping[int, Face]) -> Layout:
        """Return a layout in which the `faces` that the players spoke of, and their twins, are grouped anew."""
        for card in self._told.keys() & faces.keys():
            for each in self._memory.not_twins:
                each.follow(self._told[card], faces[card], self._matcher)
        told = {
            card
            for each in self._memory.not_twins
            for card, face in faces.items()
            if each.lean(face, self._matcher) is not None
        }
        self._told |= {card: faces[card] for card in told}
        if not told:
            return layout
        told.update(*[group for group in layout.groups if not told.isdisjoint(group)])
        groups, maybe = group_faces({card: faces[card] for card in sorted(told)}, self.odds)
        groups += tuple(group for group in layout.groups if told.isdisjoint(group))
        maybe += tuple(pair for pair in layout.maybe if not told.issuperset(pair))
        return replace(layout, groups=tuple(sorted(groups)), maybe=tuple(sorted(maybe)))

    def name(self, faces: Mapping[int, Face], groups: Iterable[Sequence[int]]) -> dict[int, str]:
        """Return the name of each card that has one. All of a group share theirs, and a new group gets one."""
        examples = self._memory.examples
        with self._lock:
            if self._judged_with != self._memory.not_twins:
                self._judged_with = self._memory.not_twins
                self._judged.clear()
            best = {card: self._best(face) for card, face in faces.items()}
            names = {card: name for card, (odds, name) in best.items() if odds > SAME}
            for group in groups:
                odds, name = max(best[card] for card in group)
                if odds <= SAME:
                    name = secrets.token_hex(3)  # a resumed game holds names from before
                    examples[name] = [faces[card] for card in group[:2]]
                    self._judged.clear()
                names |= dict.fromkeys(group, name)
            for name in [name for name in examples if name not in names.values()]:
                if len(examples) > _MOST_DESIGNS:
                    del examples[name]
                    self._judged.clear()
            return names

    def _best(self, face: Face) -> tuple[float, str]:
        if face not in self._judged:
            designs = self._memory.examples.items()
            odds = ((self.odds(each, face), name) for name, faces in designs for each in self._without_strangers(faces))
            self._judged[face] = max(odds, default=(SAME, ""))
        return self._judged[face]

    def _without_strangers(self, examples: Sequence[Face]) -> Sequence[Face]:
        """Return a design's examples, less one that has since been parted from the other."""
        not_twins = self._memory.not_twins
        kept = [face for face in examples if not any(each.is_stranger(face, self._matcher) for each in not_twins)]
        return kept or examples
