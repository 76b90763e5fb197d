"""All that is seen of one moving source: its tape, its hands, its cards, and which hands rest on which."""

from collections import deque
from collections.abc import Collection, Mapping
from dataclasses import replace
from itertools import combinations

import numpy as np

from referee.observation.hands import SLAP_SPEED, Contact, HandPosition, SlapEvent, TableState
from referee.observation.layout import Layout
from vision.core import quads
from vision.core.frame import Frame
from vision.core.frame_buffer import FrameBuffer
from vision.hands.contacts import IN_PLAIN_VIEW, ContactTrack
from vision.hands.detector import HandDetector
from vision.hands.track import HandTrack
from vision.hands.tracker import HandFrame, HandTracker
from vision.matching.faces import Face
from vision.reader import TableReader
from vision.recognition.namer import Namer
from vision.tracking.cards import CardTracker
from vision.tracking.colour_cards import ColourCardTracker
from vision.tracking.designs import DesignRegistry
from vision.tracking.named_cards import NamedCardTracker
from vision.tracking.slaps import Cards, SlapDetector, holding
from vision.view.gaps import GapDetector

_HAND_FRAMES, _EARLIER = 480, 120
_SETTLED_S, _LONGEST_WAIT_S = 0.25, 0.5  # after the last landing, and while another hand is still on its way
_TOGETHER_S = 2.5  # hands that land further apart are not one scramble
_PLAINLY_OVER = 0.25  # see `ContactTrack.covers`


class Perception:
    """`frame_buffer.record`, `follow` and `read` may each have a thread of their own, and go at their own pace."""

    def __init__(self, reader: TableReader, hand_finder: HandDetector) -> None:
        self._reader, self._hand_finder = reader, hand_finder
        self._tracker, self._designs = CardTracker(reader), DesignRegistry(reader.matcher)
        self._studio, self._named, self.roll = (
            ColourCardTracker(reader.detector),
            CardTracker(reader, grouping=False),
            NamedCardTracker(),
        )
        self._follower: HandTracker | None = None
        self._offered: set[ContactTrack] = set()
        self._earlier: deque[Contact] = deque(maxlen=_EARLIER)
        self.frame_buffer = FrameBuffer()
        self.gap_detector = GapDetector()
        self.blind = False
        """Whether the newest frame shows nothing of the table."""
        self.hand_frames: deque[HandFrame] = deque(maxlen=_HAND_FRAMES)
        self.cards: Cards | None = None
        self._huddles = SlapDetector(reader, self._designs, self.frame_buffer, self.hand_frames)

    def follow(self, frame: Frame) -> HandFrame:
        """A frame that shows nothing is passed over, as if it had been lost."""
        hands_fly = bool(self.hand_frames) and any(hand.speed > SLAP_SPEED for hand in self.hand_frames[-1].hands)
        self.blind = not self.gap_detector.update(frame, hands_fly=hands_fly)
        if self.blind:
            return replace(self.hand_frames[-1], time_s=frame.time_s, hands=(), stirring=False, blind=True)
        if self._follower is None or self._follower.size != frame.size:
            self._follower = HandTracker(self._hand_finder, frame)
        cards = self.cards.table.layout.cards if self.cards else ()
        self.hand_frames.append(self._follower.follow(frame, [card.middle for card in cards]))
        return self.hand_frames[-1]

    def read(self, frame: Frame, earlier: Frame | None = None, hand_frame: HandFrame | None = None) -> Cards:
        """With the `hand_frame` of the same frame, what arms hide is left as it was."""
        layout = self._tracker.update(frame, earlier, hand_frame)
        return self._keep(layout, frame, clear=not (hand_frame and hand_frame.hands))

    def measure(self, frame: Frame, hand_frame: HandFrame | None = None) -> Cards:
        """In place of `read`: the cards' colours, and no twins."""
        last_s = self.cards.table.time_s if self.cards else -np.inf
        hands = (
            hand for each in tuple(self.hand_frames) if last_s < each.time_s <= frame.time_s for hand in each.hands
        )
        table = replace(
            self._studio.look(frame, hand_frame), reaches=tuple(HandPosition(hand.at, hand.clock) for hand in hands)
        )
        self.cards = Cards(self._with_gaps(table))
        return self.cards

    def name(self, frame: Frame, earlier: Frame | None, hand_frame: HandFrame | None, namer: Namer) -> Cards:
        """In place of `read`: the cards' names, and no twins."""
        tracker, hand_frames = self._named, [each for each in tuple(self.hand_frames) if each.time_s <= frame.time_s]
        layout = tracker.update(frame, earlier, hand_frame)
        table = self.roll.call(frame, layout, tracker.sightings, tracker.obscured, hand_frames, namer)
        self.cards = Cards(self._with_gaps(table))
        return self.cards

    def read_last(self, frame: Frame) -> Cards:
        return self._keep(self._tracker.settle(frame), frame, clear=True)

    def part(self, card_ids: Collection[int]) -> bool:
        """A player says that these are not all twins. The least alike leaves its group, for as long as it is seen."""
        cards, matcher = self.cards, self._reader.matcher
        groups = cards.table.layout.groups if cards and len(set(card_ids)) > 1 else ()
        if not (cards and (group := next((each for each in groups if set(card_ids) <= set(each)), None))):
            return False
        faces = {card: cards.faces[card] for card in group}
        stranger = min(card_ids, key=lambda card: sum(matcher.odds(faces[card], faces[n]) for n in group if n != card))
        self._designs.disown(faces[stranger])
        for card in faces.keys() - {stranger}:
            matcher.part(faces[card], faces[stranger])
        self._tracker.pin(group)
        return True

    def _keep(self, layout: Layout, frame: Frame, *, clear: bool) -> Cards:
        sightings = self._tracker.sightings
        faces = {card.id: sightings[card.id].reading.face for card in layout.cards if card.unsure is None}
        table = TableState(frame.time_s, layout, self._designs.name(faces, layout.groups), clear)
        self.cards = Cards(self._with_gaps(table), sightings)
        return self.cards

    def _with_gaps(self, table: TableState) -> TableState:
        return replace(table, gaps=tuple(gap for gap in self.gap_detector.gaps if gap.end_s <= table.time_s))

    @property
    def frame_s(self) -> float:
        return self._follower.frame_s if self._follower else 0

    def contacts(self, start_s: float, end_s: float) -> list[Contact]:
        return [self._contact(rest, trail) for rest, trail in self._rests.items() if start_s <= rest.landed_s <= end_s]

    @property
    def _rests(self) -> dict[ContactTrack, HandTrack]:
        return self._follower.rests if self._follower else {}

    def slap(self, *, last: bool = False) -> tuple[SlapEvent, Mapping[int, Face]] | None:
        """Hands that have just settled together, if there are any, and the faces of its cards. Ask after `follow`."""
        if self._follower is None or (cards := self.cards) is None:
            return None
        rests, hand_frame = self._follower.rests, self.hand_frames[-1]
        if not (fresh := [rest for rest in rests if rest not in self._offered]):
            return None
        first_s, latest_s = min(rest.landed_s for rest in fresh), max(rest.landed_s for rest in fresh)
        coming = any(hand.speed > SLAP_SPEED and hand.outward for hand in hand_frame.hands)
        waited = hand_frame.time_s - latest_s > (_LONGEST_WAIT_S if coming else _SETTLED_S)
        if not (waited or last or hand_frame.time_s - first_s > 2 * _LONGEST_WAIT_S):
            return None
        self._offered = set(rests)
        together = [r for r in rests if r.landed_s > first_s - _TOGETHER_S and (r.ended_s or np.inf) > first_s]
        contacts = [self._contact(rest, rests[rest]) for rest in together]
        fingers = self._huddles.fingers(contacts, cards)
        met = fingers or any(_overlap(one, other) for one, other in combinations(together, 2))
        earlier = tuple(self._earlier)
        self._earlier += (self._contact(rest, rests[rest]) for rest in fresh)
        if not met:
            return None
        slap, faces = self._huddles.of([*contacts, *fingers], cards, self.frame_s)
        return replace(slap, table=self._with_gaps(slap.table), earlier=earlier), faces

    def past_slap(self, start_s: float, end_s: float) -> SlapEvent:
        """All that landed in a span, on the cards as they lie now."""
        cards = self.cards or Cards(TableState(end_s, Layout(0, 0)))
        return SlapEvent(cards.table, holding(self.contacts(start_s, end_s), cards.shown), self.frame_s)

    def _contact(self, rest: ContactTrack, trail: HandTrack) -> Contact:
        assert self._follower
        shrink = self._follower.shrink
        x, y = quads.rescaled(rest.at, shrink).tolist()
        return Contact(
            *(trail.number, (x, y), rest.hand.width * shrink, trail.clock),
            *(rest.landed_s, rest.error_s, rest.speed, rest.outward),
            axis=(rest.hand.axis[0], rest.hand.axis[1]),
            look=trail.look,
            lifted_s=rest.lifted_s,
            hidden=rest.hand.bare < IN_PLAIN_VIEW,
            under=frozenset(hand for hand, covers in rest.covers.copy().items() if np.mean(covers) > _PLAINLY_OVER),
        )


def _overlap(one: ContactTrack, other: ContactTrack) -> bool:
    return min(one.ended_s or np.inf, other.ended_s or np.inf) > max(one.landed_s, other.landed_s)
