"""The one entry to vision for a moving source: frames in, observations out."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import count

from referee.core.vocabulary import BACK
from referee.observation.gaps import Gap
from referee.observation.hands import SLAP_SPEED, HandPosition, HandsState
from referee.observation.layout import Layout, Point
from referee.observation.observation import CameraMotion, Need, Observation
from referee.observation.table import TableState
from vision.core.frame import Frame
from vision.hands.detector import HandDetector
from vision.hands.landings import Landing, LandingDetector
from vision.hands.tracker import NO_HANDS, HandFrame, HandTracker
from vision.link import PerceptionLink, Task
from vision.reader import TableReader
from vision.tracking.cards import CardTracker
from vision.tracking.designs import DesignRegistry
from vision.tracking.naming import TrackNamer
from vision.tracking.schedule import STILL_EVERY_S, ReadingSchedule
from vision.tracking.slaps import SlapReader, TrackedCards
from vision.view.camera_motion import CameraTracker
from vision.view.gaps import GapDetector

_RECORDED_EVERY_S = 0.06  # in a game without slaps, where the frames serve only reports
_READ_BY_S = 1.0  # by when the cards of a live frame have been read
_KEPT_READINGS = 45  # more than are made while a slap settles


@dataclass(frozen=True, eq=False)
class TrackedFrame:
    """What following the hands made of one frame, before any card is read."""

    hand_frame: HandFrame
    hands: HandsState | None
    landing: Landing | None
    gap: Gap | None
    motion: CameraMotion | None = None
    cards_due: bool = False
    """Whether it is one for `Perception.read_cards`."""


class Perception:
    """Follows the hands and the cards of one source, as its `link` asks.

    Each frame goes through three stages, which may each have a thread: `record`, then `track_hands`, and then
    `observe_hands` and `read_cards`. Only the last can take long, and it may lag behind the others.
    """

    def __init__(self, reader: TableReader, hand_detector: HandDetector, link: PerceptionLink) -> None:
        self.link = link
        self.hand_frame = NO_HANDS
        """Of the frame that was last tracked."""
        self._reader = reader
        self._evidence = link.evidence
        self._hand_detector = hand_detector
        self._hands: HandTracker | None = None
        self._gaps = GapDetector()
        self._camera: CameraTracker | None = None
        self._schedule = ReadingSchedule()
        self._designs = DesignRegistry(reader.matcher, link.designs)
        self._landings = LandingDetector()
        self._slaps = SlapReader(reader, self._designs, link.evidence)
        self._card_ids = count()
        self._trackers: dict[tuple[Need, str], CardTracker] = {}
        """For the needs and the deck that were last asked for."""
        self._readings: tuple[TrackedCards, ...] = ()
        """Of the table, oldest first. It is replaced, and never changed in place."""
        self._reported: tuple[float, object] = -math.inf, None
        """When the cards last went out in an observation, and the gist of it."""

    def record(self, frame: Frame) -> None:
        """Keep a frame for replays and reports. It never waits."""
        if Need.SLAPS in self.link.task.needs or frame.time_s - self._evidence.frames.latest_s > _RECORDED_EVERY_S:
            self._evidence.frames.record(frame)

    def track_hands(self, frame: Frame) -> TrackedFrame:
        """Follow the camera and the hands to this frame. A frame that shows nothing counts as lost."""
        last = self._evidence.hand_frames[-1] if self._hands else NO_HANDS
        hands_fly = any(hand.speed > SLAP_SPEED for hand in last.hands)
        motion = None
        if self._gaps.update(frame, hands_fly=hands_fly):
            if self._camera is None or self._hands is None or self._hands.size != frame.size:
                self._camera = CameraTracker(frame)
                self._hands = HandTracker(self._hand_detector, frame)
            motion = self._camera.update(frame, last.arms)
            self.hand_frame = self._hands.update(frame, self._card_places(frame.time_s), self._camera.pose)
            self._evidence.hand_frames.append(self.hand_frame)
        else:
            self.hand_frame = replace(last, time_s=frame.time_s, hands=(), stirring=False, blind=True)
        cards_due = self._schedule.is_due(self.hand_frame)
        return replace(self._tracked(self._gaps.gap), motion=motion, cards_due=cards_due)

    def observe_hands(self, tracked: TrackedFrame) -> Observation:
        """Return the hands, a knock, and a slap that has just settled, with its cards."""
        task = self.link.task
        landing = tracked.landing if Need.SLAPS in task.needs and self._readings else None
        slap = self._slaps.read(landing, self._readings) if landing else None
        time_s = tracked.hand_frame.time_s
        return Observation(time_s, task.generation, tracked.hands, slap, tracked.gap, motion=tracked.motion)

    def read_cards(self, frame: Frame, hand_frame: HandFrame | None = None) -> Observation:
        """Return the cards, if there is news of them or they were not reported lately.

        What the arms of `hand_frame` hide is left as it was. With none, the last frame lasts, without its arms.
        """
        task = self.link.task
        hand_frame = hand_frame or replace(NO_HANDS, pose=self.hand_frame.pose, blind=self.hand_frame.blind)
        if hand_frame.blind:
            return Observation(frame.time_s, task.generation)
        if task.needs == Need.SLAPS:
            self._trackers = {}
            self._readings = (TrackedCards(empty := TableState(frame.time_s, Layout(*frame.size))),)
            return Observation(frame.time_s, task.generation, table=self._news(empty, task))
        tracker = self._tracker(task)
        while self.link.corrections:
            name = self.link.corrections.popleft()
            tracker.rename(name.card_id, name.label)
        cards = TrackedCards(tracker.update(frame, hand_frame), tracker.sightings)
        if Need.TWINS in task.needs:
            cards = self._with_designs(cards)
            self._evidence.faces = cards.faces
        self._readings = (*self._readings[-_KEPT_READINGS:], cards)
        return Observation(frame.time_s, task.generation, table=self._news(cards.table, task))

    def finish(self, frame: Frame) -> Iterator[Observation]:
        """Yield what is left to say once the source has ended on this frame."""
        gap = Gap(self._gaps.seen_s, frame.time_s) if self.hand_frame.blind else None
        yield self.observe_hands(self._tracked(gap, last=True))
        for _ in range(2):  # the second reading finds it all at rest
            yield self.read_cards(frame)

    def _card_places(self, time_s: float) -> list[Point]:
        """Return where cards lay a moment ago. Live, the newest readings may be unfinished, and `review` must agree."""
        readings = self._readings
        earlier = [each for each in readings if each.table.time_s < time_s - _READ_BY_S] or readings[:1]
        return [card.middle for card in earlier[-1].table.cards] if earlier else []

    def _tracked(self, gap: Gap | None, *, last: bool = False) -> TrackedFrame:
        now = self.hand_frame
        assert self._hands
        contacts = self._hands.contacts()
        frame_s = self._hands.frame_s
        blind_since_s = self._gaps.seen_s if now.blind else None
        hands = HandsState(now.time_s, now.hands, tuple(contacts.values()), now.stirring, frame_s, blind_since_s)
        landing = self._landings.update(contacts, now, frame_s, last=last)
        return TrackedFrame(now, None if last else hands, landing, gap)

    def _tracker(self, task: Task) -> CardTracker:
        """Return the tracker of the cards, which begins afresh when something else is to be read of them."""
        is_named = Need.NAMES in task.needs
        key = task.needs & ~Need.SLAPS, task.game if is_named else ""
        if key not in self._trackers:
            namer = TrackNamer(partial(self.link.namer_of, task.game), self._evidence) if is_named else None
            self._trackers = {
                key: CardTracker(self._reader, task.needs, namer, self._card_ids, self._evidence.measured)
            }
            self._evidence.faces = {}
        return self._trackers[key]

    def _with_designs(self, cards: TrackedCards) -> TrackedCards:
        table = cards.table
        every = cards.faces
        faces = {card.id: every[card.id] for card in table.cards if card.unsure is None and card.label != BACK}
        layout = self._designs.corrected(table.layout, faces)
        return replace(cards, table=replace(table, layout=layout, designs=self._designs.name(faces, layout.groups)))

    def _news(self, table: TableState, task: Task) -> TableState | None:
        """Return the table, unless it says what one did a moment ago."""
        layout = table.layout
        cards = [(card.id, card.label, card.unsure) for card in layout.cards]
        gist = task, cards, layout.groups, layout.maybe, table.clear
        last_s, last_gist = self._reported
        if gist == last_gist and 0 <= table.time_s - last_s < STILL_EVERY_S - 1e-3:
            return None
        self._reported = table.time_s, gist
        since = self._evidence.hands_between(last_s, table.time_s) if Need.COLOURS in task.needs else ()
        return replace(table, reaches=tuple(HandPosition(hand.at, hand.clock) for each in since for hand in each.hands))
