"""Names the tracker's cards, and numbers them afresh each time that one is laid, even on its own twin."""

import math
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from referee.observation.layout import Card, Doubt, Layout
from referee.observation.table import TableState
from vision.core import quads
from vision.core.frame import Frame
from vision.hands.tracker import HandFrame
from vision.matching.faces import Face
from vision.reader import DetectedCard
from vision.recognition.mirroring import MirrorDetector
from vision.recognition.namer import Namer
from vision.recognition.portraits import portrait
from vision.recognition.top_card import FAIR_SCORE, identify_top_card, search_outlines
from vision.tracking.arrivals import ArrivalDetector
from vision.tracking.templates import CardTemplate, alike

_SAME_PLACE, _SAME_CARD = 0.55, 0.85  # overlaps of two outlines
_TOP_CARD = 0.2  # with more hidden, a card that newly shows is only an old one peeping out
_WHOLE = 0.05  # with more hidden, its picture is not worth remembering
_SCRAP = 0.65  # of a card's area
_REACH_CARDS, _REACH_S = 1.6, 2.5  # how near a hand comes to a card that it lays, and how long before that is seen
_CARDS_A_SECOND = 0.6  # the hand that took the last cards away came just as near, but earlier
_UNEXPLAINED = 0.4  # of a card, and of a patch
_RETRIES = 3  # looks at a card with no name
_MOST_PORTRAITS = 40


@dataclass(eq=False)
class _NamedTrack:
    template: CardTemplate
    label: str | None
    doubt: Doubt | None
    first_s: float
    seen_s: float
    id: int = -1
    outline_id: int = -1
    laid_from: float | None = None
    retries: int = _RETRIES

    def lies_at(self, quad: np.ndarray, *, loosely: bool = False) -> bool:
        return quads.overlap(self.template.quad, quad) > (_SAME_PLACE / 2 if loosely else _SAME_PLACE)


class NamedCardTracker:
    """Names the cards of one source by one game's deck. It keeps a picture of each in `portraits`."""

    def __init__(self, ids: Iterator[int], portraits: dict[int, tuple[np.ndarray, bool]]) -> None:
        self._ids = ids
        self._portraits = portraits
        self._tracks: list[_NamedTrack] = []
        self._arrivals = ArrivalDetector()
        self._mirror = MirrorDetector()
        self._namer: Namer | None = None
        self._shapes: deque[np.ndarray] = deque(maxlen=24)
        """The outlines of cards that were named."""

    def update(
        self,
        frame: Frame,
        layout: Layout,
        sightings: Mapping[int, DetectedCard],
        obscured: frozenset[int],
        hand_frames: Sequence[HandFrame],
        namer: Namer,
    ) -> TableState:
        """Cards that are `obscured` stay as they were, unless the table shows in their place."""
        in_view = ((card.id, sightings[card.id].reading.face) for card in layout.cards if card.id not in obscured)
        namer = self._mirror.update(namer, in_view)
        known = self._tracks
        for each in known if namer is not self._namer else ():
            each.retries = _RETRIES
        self._namer = namer
        tracks = list[_NamedTrack]()
        for card in layout.cards:
            seen = sightings[card.id]
            near = (each for each in known if each.lies_at(seen.quad, loosely=each.outline_id == card.id))
            old = max(near, key=lambda each: (each.outline_id == card.id, each.seen_s), default=None)
            track = (
                None
                if card.id in obscured
                else self._update_track(frame, seen, old, [*known, *tracks], hand_frames, namer)
            )
            if track is None and old and (_arm_on(old, hand_frames) or not old.template.is_bare_in(frame.image)):
                track = old
            if track and track not in tracks:
                track.outline_id = card.id
                tracks.append(track)
        self._tracks = tracks + [
            each for each in known if each not in tracks and _stays(each, tracks, frame, hand_frames)
        ]
        self._search(frame, hand_frames, namer)
        cards = self._cards()
        unseen = {e.id for e in self._tracks if e.seen_s < frame.time_s and not e.template.shows_in(frame.image)}
        return TableState(
            frame.time_s,
            Layout(layout.width, layout.height, cards, camouflaged=layout.camouflaged),
            busy=tuple(card.middle for card in cards if card.id in unseen),
            clear=not (hand_frames and hand_frames[-1].hands),
            laid_from={each.id: each.laid_from for each in self._tracks if each.laid_from is not None},
        )

    def rename(self, card_id: int, label: str) -> None:
        """Take a player's word for what a card is."""
        for track in self._tracks:
            if track.id == card_id:
                track.label = label
                track.doubt = None

    def _cards(self) -> tuple[Card, ...]:
        """Without the scraps of cards that show beside an arm or under another card."""
        least = _SCRAP * float(np.median([quads.area(shape) for shape in self._shapes] or [0]))
        named = [each.template.quad for each in self._tracks if each.label]

        def is_scrap(quad: np.ndarray) -> bool:
            area = quads.area(quad)
            return area < least or any(quads.shared_area(quad, other) > _SCRAP * area for other in named)

        return tuple(
            Card(each.id, quads.as_points(each.template.quad), each.label, each.doubt)
            for each in sorted(self._tracks, key=lambda each: each.id)
            if each.label or not is_scrap(each.template.quad)
        )

    def _update_track(
        self,
        frame: Frame,
        seen: DetectedCard,
        old: _NamedTrack | None,
        known: Sequence[_NamedTrack],
        hand_frames: Sequence[HandFrame],
        namer: Namer,
    ) -> _NamedTrack | None:
        """None when nothing can be said of its place yet."""
        if old and old.template.shows_in(frame.image) and not _is_relaid(old, frame, hand_frames):
            old.seen_s = frame.time_s
            if old.retries and not old.label:
                again = self._identify(frame, seen, namer, ())
                old.retries = old.retries - 1
                old.template = again.template
                old.label = again.label
                old.doubt = again.doubt
                self._keep_portrait(old, frame)
            return old
        new = self._identify(frame, seen, namer, list(self._shapes))
        if not (new.label or alike(seen.reading.face, Face.cut(frame.image, seen.quad, seen.reading.face.hidden))):
            return None  # the tracker has yet to look there again
        for each in known:
            alike_here = each.label == new.label and quads.overlap(each.template.quad, new.template.quad) > _SAME_CARD
            if alike_here and not _is_relaid(each, frame, hand_frames):
                each.template, each.seen_s = new.template, frame.time_s  # the light, the outline or the camera moved
                return each
        return self._admit(new, frame, hand_frames)

    def _admit(self, new: _NamedTrack, frame: Frame, hand_frames: Sequence[HandFrame]) -> _NamedTrack:
        new.id = next(self._ids)
        new.laid_from = _arm_at(new.template.quad, hand_frames, frame.time_s - _REACH_S)
        self._keep_portrait(new, frame)
        return new

    def _search(self, frame: Frame, hand_frames: Sequence[HandFrame], namer: Namer) -> None:
        """For a card that the detector has missed among others, where something has come that no card explains."""
        area_px = float(np.median([quads.area(shape) for shape in self._shapes] or [np.inf]))
        for patch in self._arrivals.update(frame, hand_frames[-1].arms if hand_frames else None, area_px):
            for each in self._tracks:
                if each.label and each.template.shows_in(frame.image) and each.first_s > frame.time_s - _REACH_S:
                    patch = patch[~_within(patch, quads.grown(each.template.quad, 1.1))]
            if len(patch) and np.prod(cv2.minAreaRect(patch.astype(np.float32))[1]) > _UNEXPLAINED * area_px:
                self._search_at(patch, frame, hand_frames, namer)

    def _search_at(self, patch: np.ndarray, frame: Frame, hand_frames: Sequence[HandFrame], namer: Namer) -> None:
        for quad in search_outlines(frame.image, patch.mean(axis=0), namer, list(self._shapes)):
            template = CardTemplate.of(frame.image, quad)
            explains = frame.on_table(quad) and _within(patch, quad).mean() > _UNEXPLAINED
            if explains and (label := namer.label(template.face, FAIR_SCORE)):
                there = [each for each in self._tracks if each.lies_at(quad)]
                if not any(each.label == label and each.template.shows_in(frame.image) for each in there):
                    new = self._admit(
                        _NamedTrack(template, label, None, frame.time_s, frame.time_s), frame, hand_frames
                    )
                    self._tracks = [*(each for each in self._tracks if each not in there), new]
                return

    def _identify(self, frame: Frame, seen: DetectedCard, namer: Namer, shapes: Sequence[np.ndarray]) -> _NamedTrack:
        template = CardTemplate.of(frame.image, seen.quad, seen.reading.face.hidden)
        label, quad = identify_top_card(frame.image, seen.quad, template.face, namer, shapes)
        template = template if quad is seen.quad else CardTemplate.of(frame.image, quad)
        covered = template.face.hidden_share > _TOP_CARD
        if label and not covered:
            self._shapes.append(quad)
        doubt = Doubt.COVERED if covered else None if label else seen.reading.doubt
        return _NamedTrack(template, label, doubt, frame.time_s, frame.time_s)

    def _keep_portrait(self, track: _NamedTrack, frame: Frame) -> None:
        self._portraits[track.id] = (
            portrait(frame.blanked(), track.template.quad),
            track.template.face.hidden_share < _WHOLE,
        )
        lying = {each.id for each in self._tracks}
        for number in [number for number in self._portraits if number not in lying][:-_MOST_PORTRAITS]:
            del self._portraits[number]


def _stays(track: _NamedTrack, found: Sequence[_NamedTrack], frame: Frame, hand_frames: Sequence[HandFrame]) -> bool:
    """The detector may lose a card in a heap, or never have found it."""
    replaced = any(each.label and each.lies_at(track.template.quad) for each in found)
    return bool(track.label) and not replaced and (_arm_on(track, hand_frames) or track.template.shows_in(frame.image))


def _within(points: np.ndarray, quad: np.ndarray) -> np.ndarray:
    places = cv2.perspectiveTransform(points[None], quads.to_square(quad, 1))[0] if len(points) else points
    return np.asarray((abs(places) < 0.5).all(axis=1))


def _is_relaid(track: _NamedTrack, frame: Frame, hand_frames: Sequence[HandFrame]) -> bool:
    """A hand has been there, and the face is not quite where it was."""
    touched = _arm_at(track.template.quad, hand_frames, track.seen_s) is not None
    return touched and track.template.has_shifted_in(frame.image)


def _arm_on(track: _NamedTrack, hand_frames: Sequence[HandFrame]) -> bool:
    return bool(hand_frames) and hand_frames[-1].cover(track.template.quad) > 0


def _arm_at(quad: np.ndarray, hand_frames: Sequence[HandFrame], since_s: float) -> float | None:
    """The clock position of the hand that was nearest to a card, and of two the later."""
    middle = quad.mean(axis=0)
    card_px = math.sqrt(quads.area(quad))
    near = []
    for hand_frame in (each for each in hand_frames if each.time_s >= since_s):
        apart = ((math.dist(hand.at, middle) / card_px, hand.clock) for hand in hand_frame.hands)
        near += [(cards - _CARDS_A_SECOND * hand_frame.time_s, clock) for cards, clock in apart if cards < _REACH_CARDS]
    return min(near)[1] if near else None
