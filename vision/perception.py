"""The one entry to vision for a moving source: frames in, observations out."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import count

from referee.observation.gaps import Gap
from referee.observation.hands import SLAP_SPEED, HandPosition, HandsState
from referee.observation.layout import Layout
from referee.observation.observation import CameraMotion, Need, Observation
from referee.observation.table import TableState
from vision.core.frame import Frame
from vision.hands.detector import HandDetector
from vision.hands.tracker import NO_HANDS, HandFrame, HandTracker
from vision.link import PerceptionLink, Task
from vision.reader import TableReader
from vision.tracking.cards import CardTracker
from vision.tracking.colour_cards import ColourCardTracker
from vision.tracking.designs import DesignRegistry
from vision.tracking.named_cards import NamedCardTracker
from vision.tracking.slaps import SlapDetector, TrackedCards
from vision.view.camera_motion import CameraMotionDetector
from vision.view.gaps import GapDetector

_RECORDED_EVERY_S = 0.06  # in a game without slaps, where the frames serve only reports


class Perception:
    """Follows the hands and the cards of one source, as its `link` asks.

    `record`, `track_hands` and `read_cards` may each have a thread of their own, and go at their own pace.
    A slap is timed in `vision/hands/contacts.py`, and its hands are gathered in `vision/tracking/slaps.py`.
    """

    def __init__(self, reader: TableReader, hand_detector: HandDetector, link: PerceptionLink) -> None:
        self.link = link
        self.hand_frame = NO_HANDS
        """Of the frame that was last tracked."""
        self._evidence = link.evidence
        self._hand_detector = hand_detector
        self._hands: HandTracker | None = None
        self._gaps = GapDetector()
        self._motion = CameraMotionDetector()
        self._designs = DesignRegistry(reader.matcher, link.designs)
        self._slaps = SlapDetector(reader, self._designs, link.evidence)
        self._twins = CardTracker(reader)
        self._colours = ColourCardTracker(reader.detector)
        self._outlines = CardTracker(reader, grouping=False)
        self._name_ids = count()
        self._names: dict[str, NamedCardTracker] = {}
        """For the game whose cards were last named."""
        self._cards: TrackedCards | None = None

    def record(self, frame: Frame) -> None:
        """Keep a frame for replays and reports. It never waits."""
        if Need.SLAPS in self.link.task.needs or frame.time_s - self._evidence.frames.latest_s > _RECORDED_EVERY_S:
            self._evidence.frames.record(frame)

    def track_hands(self, frame: Frame) -> Observation:
        """Return the hands, and a slap that has just settled. A frame that shows nothing counts as lost."""
        last = self._evidence.hand_frames[-1] if self._hands else NO_HANDS
        hands_fly = any(hand.speed > SLAP_SPEED for hand in last.hands)
        if self._gaps.update(frame, hands_fly=hands_fly):
            if self._hands is None or self._hands.size != frame.size:
                self._hands = HandTracker(self._hand_detector, frame)
            cards = self._cards.table.layout.cards if self._cards else ()
            self.hand_frame = self._hands.update(frame, [card.middle for card in cards])
            self._evidence.hand_frames.append(self.hand_frame)
        else:
            self.hand_frame = replace(last, time_s=frame.time_s, hands=(), stirring=False, blind=True)
        return self._observe_hands(self._gaps.gap)

    def read_cards(self, frame: Frame, earlier: Frame | None = None, hand_frame: HandFrame = NO_HANDS) -> Observation:
        """Return the cards, and how the camera has moved. What the arms of `hand_frame` hide is left as it was."""
        task = self.link.task
        self._apply_corrections()
        motion = None if hand_frame.hands or hand_frame.stirring else self._motion.update(frame)
        if (self.hand_frame if hand_frame is NO_HANDS else hand_frame).blind:
            return Observation(frame.time_s, task.generation, motion=motion)
        if Need.COLOURS in task.needs:
            cards = TrackedCards(self._measured(frame, hand_frame))
        elif Need.NAMES in task.needs:
            cards = TrackedCards(self._named(frame, earlier, hand_frame, task.game))
        else:
            layout = self._twins.update(frame, earlier, hand_frame)
            cards = self._matched(layout, frame.time_s, clear=not hand_frame.hands)
        return self._observe_cards(cards, task, motion)

    def finish(self, frame: Frame) -> Iterator[Observation]:
        """Yield what is left to say once the source has ended on this frame."""
        blind = self.hand_frame.blind
        yield self._observe_hands(Gap(self._gaps.seen_s, frame.time_s) if blind else None, last=True)
        if Need.SLAPS not in (task := self.link.task).needs:
            yield self.read_cards(frame)
        elif not blind:
            yield self._observe_cards(self._matched(self._twins.settle(frame), frame.time_s, clear=True), task)

    def _observe_hands(self, gap: Gap | None, *, last: bool = False) -> Observation:
        now = self.hand_frame
        assert self._hands
        task = self.link.task
        contacts = self._hands.contacts()
        frame_s = self._hands.frame_s
        slap = None
        if Need.SLAPS in task.needs and self._cards:
            slap = self._slaps.update(contacts, self._cards, frame_s, last=last)
        blind_since_s = self._gaps.seen_s if now.blind else None
        hands = HandsState(now.time_s, now.hands, tuple(contacts.values()), now.stirring, frame_s, blind_since_s)
        return Observation(now.time_s, task.generation, None if last else hands, slap, gap)

    def _observe_cards(self, cards: TrackedCards, task: Task, motion: CameraMotion | None = None) -> Observation:
        self._cards = cards
        self._evidence.faces = cards.faces
        return Observation(cards.table.time_s, task.generation, table=cards.table, motion=motion)

    def _matched(self, layout: Layout, time_s: float, *, clear: bool) -> TrackedCards:
        sightings = self._twins.sightings
        faces = {card.id: sightings[card.id].reading.face for card in layout.cards if card.unsure is None}
        layout = self._designs.corrected(layout, faces)
        return TrackedCards(TableState(time_s, layout, self._designs.name(faces, layout.groups), clear), sightings)

    def _measured(self, frame: Frame, hand_frame: HandFrame) -> TableState:
        last_s = self._cards.table.time_s if self._cards else -math.inf
        since = (each for each in self._hand_frames_until(frame) if each.time_s > last_s)
        reaches = tuple(HandPosition(hand.at, hand.clock) for each in since for hand in each.hands)
        return replace(self._colours.update(frame, hand_frame), reaches=reaches)

    def _named(self, frame: Frame, earlier: Frame | None, hand_frame: HandFrame, game: str) -> TableState:
        namer = self.link.namer_of(game)
        if game not in self._names:
            self._names = {game: NamedCardTracker(self._name_ids, self._evidence.portraits, namer)}
        hand_frames = self._hand_frames_until(frame)
        outlines = self._outlines
        layout = outlines.update(frame, earlier, hand_frame)
        return self._names[game].update(frame, layout, outlines.sightings, outlines.obscured, hand_frames, namer)

    def _hand_frames_until(self, frame: Frame) -> list[HandFrame]:
        return [each for each in tuple(self._evidence.hand_frames) if each.time_s <= frame.time_s]

    def _apply_corrections(self) -> None:
        while self.link.corrections:
            name = self.link.corrections.popleft()
            for tracker in self._names.values():
                tracker.rename(name.card_id, name.label)
