"""Names the tracker's cards, and numbers them afresh each time that one is laid, even on its own twin."""

import math
from collections import OrderedDict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count

import numpy as np

from referee.hands import Sight
from referee.layout import Card, Doubt, Layout
from vision import quads
from vision.arms.follower import Glance
from vision.faces import Face
from vision.frame import Frame
from vision.naming.inks import shrunk
from vision.naming.namer import Namer
from vision.naming.portraits import portrait
from vision.reader import Sighting

_SAME_PLACE = 0.55  # overlap of two outlines
_UNMOVED, _UNMOVED_SHARE = 0.8, 0.4  # a card has not moved if so much of its design correlates so well
_TOP_CARD = 0.2  # with more hidden, a card that newly shows is only an old one peeping out
_WHOLE = 0.05  # with more hidden, its picture is not worth remembering
_REACH_CARDS, _REACH_S = 1.6, 2.5  # how near a hand comes to a card that it lays, and how long before that is seen
_RETRIES = 6  # looks at a card with no name
_MOST_PORTRAITS = 40


@dataclass(eq=False)
class _Entry:
    id: int
    track: int
    quad: np.ndarray
    face: Face
    label: str | None
    doubt: Doubt | None
    laid_from: float | None
    seen_s: float
    retries: int = _RETRIES
    told: bool = False
    """A player gave its name."""


class Roll:
    """For the frames of one source. Any thread may call `tell` and `portrait`."""

    def __init__(self) -> None:
        self._entries: list[_Entry] = []
        self._ids = count()
        self._namer: Namer | None = None
        self._portraits: OrderedDict[int, tuple[np.ndarray, bool]] = OrderedDict()
        self._lost: dict[int, _Entry] = {}

    def call(
        self,
        frame: Frame,
        layout: Layout,
        sightings: Mapping[int, Sighting],
        obscured: frozenset[int],
        glances: Sequence[Glance],
        namer: Namer,
    ) -> Sight:
        """Cards that are `obscured` stay as they were."""
        if namer is not self._namer:
            self._namer = namer
            for each in self._entries:
                each.retries = _RETRIES
        spare, entries = [*self._entries, *self._lost.values()], []
        for card in sorted(layout.cards, key=lambda card: card.id not in obscured):
            seen = sightings[card.id]
            near = [each for each in spare if quads.overlap(each.quad, seen.quad) > _SAME_PLACE]
            old = max(near, key=lambda each: (each.track == card.id, each.seen_s), default=None)
            entry = old if card.id in obscured else self._look(frame, card, seen, old, glances, namer)
            if entry:
                entry.track = card.id
                entries.append(entry)
                spare = [each for each in spare if each is not entry]
        # The finder may pass over a card in a heap, and find it again.
        self._lost = {each.id: each for each in spare if _unmoved(each.face, Face.cut(frame.image, each.quad))}
        self._entries = entries
        cards = (Card(e.id, tuple((x, y) for x, y in e.quad.round(2).tolist()), e.label, e.doubt) for e in entries)
        return Sight(
            frame.time_s,
            Layout(layout.width, layout.height, tuple(sorted(cards, key=lambda card: card.id))),
            clear=not (glances and glances[-1].hands),
            laid_from={each.id: each.laid_from for each in entries if each.laid_from is not None},
        )

    def tell(self, card_id: int, label: str) -> None:
        for entry in self._entries:
            if entry.id == card_id:
                entry.label, entry.doubt, entry.told = label, None, True

    def portrait(self, card_id: int) -> tuple[np.ndarray, bool] | None:
        """Of a card that lies on the table or lately did, and whether all of it showed."""
        return self._portraits.get(card_id)

    def _look(
        self, frame: Frame, card: Card, seen: Sighting, old: _Entry | None, glances: Sequence[Glance], namer: Namer
    ) -> _Entry:
        if old and _unmoved(old.face, Face.cut(frame.image, old.quad)):
            old.seen_s = frame.time_s
            if old.told or (old.label and old.retries < _RETRIES) or not old.retries:
                return old
            old.retries -= 1
            return self._read(old, frame, seen, namer)
        clock = _arm_at(card, glances, max(old.seen_s if old else 0, frame.time_s - _REACH_S))
        new = self._read(
            _Entry(-1, card.id, seen.quad, seen.reading.face, None, None, clock, frame.time_s, _RETRIES - 1),
            *(frame, seen, namer),
        )
        untouched = clock is None and bool(glances)
        if old and (new.label == old.label or old.told or new.label is None) and untouched:
            return replace(old, quad=new.quad, face=new.face, seen_s=frame.time_s)  # the light, or the camera, moved
        new.id = next(self._ids)
        self._keep_portrait(new, frame)
        return new

    def _read(self, entry: _Entry, frame: Frame, seen: Sighting, namer: Namer) -> _Entry:
        hidden = seen.reading.face.hidden
        face = Face.cut(frame.image, seen.quad, hidden if hidden.any() else None)
        covered = face.hidden_share > _TOP_CARD
        label = namer.label(face)
        entry.quad, entry.face, entry.label = seen.quad, face, label or entry.label
        entry.doubt = Doubt.COVERED if covered else None if entry.label else seen.reading.doubt
        if entry.id >= 0:
            self._keep_portrait(entry, frame)
        return entry

    def _keep_portrait(self, entry: _Entry, frame: Frame) -> None:
        self._portraits[entry.id] = portrait(frame.image, entry.quad), entry.face.hidden_share < _WHOLE
        lying = {each.id for each in self._entries}
        for number in [number for number in self._portraits if number not in lying][:-_MOST_PORTRAITS]:
            del self._portraits[number]


def _unmoved(then: Face, now: Face) -> bool:
    """A card that lands on a part of it leaves the rest as it was. A twin that lands on it shifts all of it."""
    one, other = then.relief, now.relief
    both, ours, theirs = (shrunk(each, 8).sum(axis=2) for each in (one * other, one**2, other**2))
    design = np.maximum(ours, theirs) > 0.5
    agrees = 2 * both[design] > _UNMOVED * (ours + theirs)[design]
    return bool(agrees.mean() > _UNMOVED_SHARE) if design.any() else True


def _arm_at(card: Card, glances: Sequence[Glance], since_s: float) -> float | None:
    """The clock position of the hand that was nearest to a card."""
    hands = [hand for glance in glances if glance.time_s >= since_s for hand in glance.hands]

    def apart(hand_at: tuple[float, float]) -> float:
        return math.dist(hand_at, card.middle) / card.width_px

    nearest = min(hands, key=lambda hand: apart(hand.at), default=None)
    return nearest.clock if nearest and apart(nearest.at) < _REACH_CARDS else None
