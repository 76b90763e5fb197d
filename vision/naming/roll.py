"""Names the tracker's cards, and numbers them afresh each time that one is laid, even on its own twin."""

import math
from collections import OrderedDict, deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count

import numpy as np

from referee.hands import Sight
from referee.layout import Card, Doubt, Layout
from vision import quads
from vision.arms.follower import Glance
from vision.faces import LEAST_DESIGN, Face
from vision.frame import Frame
from vision.naming.inks import shrunk
from vision.naming.namer import Namer
from vision.naming.pinning import pinned
from vision.naming.portraits import portrait
from vision.reader import Sighting

_SAME_PLACE = 0.55  # overlap of two outlines
# A card has not moved if so much of its design correlates so well. Where a hand has been, a pixel's shift counts.
_UNMOVED_SHARE, _UNMOVED, _UNMOVED_BY_HAND = 0.5, 0.8, 0.95
_TOP_CARD = 0.2  # with more hidden, a card that newly shows is only an old one peeping out
_WHOLE = 0.05  # with more hidden, its picture is not worth remembering
_REACH_CARDS, _REACH_S = 1.6, 2.5  # how near a hand comes to a card that it lays, and how long before that is seen
_SCRAP = 0.65  # of a card's area
_BARE_LEVELS = 16
_RETRIES = 3  # looks at a card with no name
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
    table: np.ndarray
    """The colour round it."""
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
        self._shapes: deque[np.ndarray] = deque(maxlen=24)
        """The outlines of cards that were named."""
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
            if card.id not in obscured:
                entry: _Entry | None = self._look(frame, card, seen, old, glances, namer)
            else:
                entry = None if old and _is_bare(old, frame, glances) else old
            if entry:
                entry.track = card.id
                entries.append(entry)
                spare = [each for each in spare if each is not entry]
        # The finder may pass over a card in a heap, and find it again.
        self._lost = {each.id: each for each in spare if _still_there(each, frame, touched=False)}
        self._entries = entries
        cards = (Card(e.id, tuple((x, y) for x, y in e.quad.round(2).tolist()), e.label, e.doubt) for e in self._cards())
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

    def _cards(self) -> list[_Entry]:
        """Without the scraps of cards that show beside an arm or under another card."""
        least = _SCRAP * float(np.median([quads.area(shape) for shape in self._shapes] or [0]))
        named = [each.quad for each in self._entries if each.label]

        def is_scrap(quad: np.ndarray) -> bool:
            return quads.area(quad) < least or any(quads.shared_area(quad, n) > _SCRAP * quads.area(quad) for n in named)

        return [each for each in self._entries if each.label or not is_scrap(each.quad)]

    def _look(
        self, frame: Frame, card: Card, seen: Sighting, old: _Entry | None, glances: Sequence[Glance], namer: Namer
    ) -> _Entry:
        since_s = max(old.seen_s if old else 0, frame.time_s - _REACH_S)
        clock = _arm_at(card, glances, since_s)
        if old and _still_there(old, frame, touched=clock is not None):
            old.seen_s = frame.time_s
            if old.retries and not old.label:
                old.retries -= 1
                self._read(old, frame, seen, namer, ())
                self._keep_portrait(old, frame)
            return old
        new = _Entry(-1, card.id, seen.quad, seen.reading.face, None, None, clock, frame.time_s, _round(frame, seen.quad))
        self._read(new, frame, seen, namer, list(self._shapes))
        if old and clock is None and glances and (new.label == old.label or old.told):
            return replace(old, quad=new.quad, face=new.face, seen_s=frame.time_s)  # the light, or the camera, moved
        new.id = next(self._ids)
        self._keep_portrait(new, frame)
        return new

    def _read(self, entry: _Entry, frame: Frame, seen: Sighting, namer: Namer, shapes: Sequence[np.ndarray]) -> None:
        hidden = seen.reading.face.hidden
        face, quad = Face.cut(frame.image, seen.quad, hidden), seen.quad
        label, quad = pinned(frame.image, quad, face, namer, shapes)
        covered = quad is seen.quad and face.hidden_share > _TOP_CARD
        entry.quad, entry.label = quad, label
        entry.face = face if quad is seen.quad else Face.cut(frame.image, quad)
        entry.doubt = Doubt.COVERED if covered else None if label else seen.reading.doubt
        if label and not covered:
            self._shapes.append(quad)

    def _keep_portrait(self, entry: _Entry, frame: Frame) -> None:
        self._portraits[entry.id] = portrait(frame.image, entry.quad), entry.face.hidden_share < _WHOLE
        lying = {each.id for each in self._entries}
        for number in [number for number in self._portraits if number not in lying][:-_MOST_PORTRAITS]:
            del self._portraits[number]


def _still_there(entry: _Entry, frame: Frame, *, touched: bool) -> bool:
    """A card that lands on a part of it leaves the rest as it was. A twin that lands on it shifts all of it."""
    then, now = entry.face, Face.cut(frame.image, entry.quad, entry.face.hidden)
    one, other = then.relief[4:-4, 4:-4], now.relief[4:-4, 4:-4]
    both, ours, theirs = (shrunk(each, 8).sum(axis=2) for each in (one * other, one**2, other**2))
    design = np.maximum(ours, theirs) > 0.5
    if then.design < LEAST_DESIGN or not design.any():
        return now.design < 2 * LEAST_DESIGN and abs(then.logs.mean() - now.logs.mean()) < 0.3
    agreement = 2 * both[design] / (ours + theirs)[design]
    return bool((agreement > (_UNMOVED_BY_HAND if touched else _UNMOVED)).mean() > _UNMOVED_SHARE)


def _round(frame: Frame, quad: np.ndarray) -> np.ndarray:
    wider = quads.rectify(frame.image, quads.grown(quad, 1.5), 16)
    return np.asarray(np.median(np.r_[wider[0], wider[-1], wider[:, 0], wider[:, -1]], axis=0))


def _is_bare(entry: _Entry, frame: Frame, glances: Sequence[Glance]) -> bool:
    """The table shows where it lay. The tracker is slower to believe that when its neighbours have gone too."""
    if glances and glances[-1].cover(entry.quad) > 0:
        return False
    now = Face.cut(frame.image, entry.quad)

    def like_table(face: Face) -> float:
        return float((abs(shrunk(face.picture, 8) - entry.table).max(axis=2) < _BARE_LEVELS).mean())

    return like_table(now) > max(0.85, like_table(entry.face) + 0.15)


def _arm_at(card: Card, glances: Sequence[Glance], since_s: float) -> float | None:
    """The clock position of the hand that was nearest to a card."""
    hands = [hand for glance in glances if glance.time_s >= since_s for hand in glance.hands]

    def apart(hand_at: tuple[float, float]) -> float:
        return math.dist(hand_at, card.middle) / card.width_px

    nearest = min(hands, key=lambda hand: apart(hand.at), default=None)
    return nearest.clock if nearest and apart(nearest.at) < _REACH_CARDS else None
