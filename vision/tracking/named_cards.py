"""Names the tracker's cards, and numbers them afresh each time that one is laid, even on its own twin."""

import math
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from statistics import median

import cv2
import numpy as np

from referee.observation.layout import Card, Doubt, Layout
from referee.observation.table import TableState
from vision.core import quads
from vision.core.arrays import Picture, Points, Quad
from vision.core.frame import Frame
from vision.hands.tracker import NO_HANDS, HandFrame
from vision.matching.faces import Face
from vision.reader import DetectedCard
from vision.recognition.mirroring import MirrorDetector
from vision.recognition.namer import Namer
from vision.recognition.portraits import portrait
from vision.recognition.teachable import teachable_outlines
from vision.recognition.top_card import FAIR_SCORE, identify_top_card, search_outlines
from vision.tracking.arrivals import ArrivalDetector
from vision.tracking.templates import CardTemplate, alike

_SAME_PLACE = 0.55  # overlap of two outlines; lower takes a neighbour's place for its own
_SAME_CARD = 0.85  # the same, from which a card of one name was not laid again
_TOP_CARD = 0.2  # with more hidden, a card that newly shows is only an old one peeping out
_WHOLE = 0.05  # with more hidden, its picture is not worth remembering
_SCRAP = 0.65  # of a card's area
_REACH_CARDS = 1.6  # how near a hand comes to a card that it lays
_REACH_S = 2.5  # and how long before that is seen; longer credits an earlier hand
_CARDS_A_SECOND = 0.6  # the hand that took the last cards away came just as near, but earlier
_UNEXPLAINED = 0.4  # of a card, and of a patch
_RETRIES = 3  # readings of a card with no name
_MOST_PORTRAITS = 40
_ROUND_A_CARD = 1.1  # times its outline, within which it explains a change


@dataclass(eq=False)
class _NamedTrack:
    """One card from when it was laid."""

    template: CardTemplate
    label: str | None
    doubt: Doubt | None
    first_s: float
    seen_s: float
    id: int
    outline_id: int = -1
    """Its id in the `CardTracker`, which a twin that lands on it takes over."""
    laid_from: float | None = None
    retries: int = _RETRIES

    @property
    def quad(self) -> Quad:
        return self.template.quad

    def lies_at(self, quad: Quad, *, loosely: bool = False) -> bool:
        return quads.overlap(self.quad, quad) > (_SAME_PLACE / 2 if loosely else _SAME_PLACE)

    def shows_in(self, frame: Frame) -> bool:
        return self.template.shows_in(frame.image)


class NamedCardTracker:
    """A tracker that names the cards of one source by one game's deck. It keeps a picture of each in `portraits`."""

    def __init__(self, ids: Iterator[int], portraits: dict[int, tuple[Picture, bool]], namer: Namer) -> None:
        self._ids = ids
        self._portraits = portraits
        self._tracks: list[_NamedTrack] = []
        self._arrivals = ArrivalDetector()
        self._mirror = MirrorDetector()
        self._namer = namer
        """As last given, or its mirror image."""
        self._hand_frames: Sequence[HandFrame] = ()
        """Up to the frame that is being read."""
        self._shapes: deque[Quad] = deque(maxlen=24)
        """The outlines of cards that were named."""
        self._detected: Sequence[Quad] = ()
        """The detector's outlines in the frame that is being read."""

    def update(
        self,
        frame: Frame,
        layout: Layout,
        sightings: Mapping[int, DetectedCard],
        obscured: frozenset[int],
        hand_frames: Sequence[HandFrame],
        namer: Namer,
    ) -> TableState:
        """Return the named cards. Those that are `obscured` stay as they were, unless the table shows there."""
        in_view = ((number, seen.reading.face) for number, seen in sightings.items() if number not in obscured)
        namer = self._mirror.update(namer, in_view)
        known = self._tracks
        for each in known if namer is not self._namer else ():
            each.retries = _RETRIES
        self._namer = namer
        self._hand_frames = hand_frames or [NO_HANDS]
        self._detected = [seen.quad for seen in sightings.values()]
        tracks: list[_NamedTrack] = []
        for number, seen in sightings.items():
            near = (each for each in known if each.lies_at(seen.quad, loosely=each.outline_id == number))
            old = max(near, key=lambda each: (each.outline_id == number, each.seen_s), default=None)
            track = None if number in obscured else self._update_track(frame, seen, old, known + tracks)
            if track is None and old and (self._arm_on(old) or not old.template.is_bare_in(frame.image)):
                track = old
            if track and track not in tracks:
                track.outline_id = number
                tracks.append(track)
        self._tracks = tracks + [each for each in known if each not in tracks and self._stays(each, tracks, frame)]
        self._search(frame)
        cards = self._cards()
        unseen = {each.id for each in self._tracks if each.seen_s < frame.time_s and not each.shows_in(frame)}
        return TableState(
            frame.time_s,
            Layout(layout.width, layout.height, cards, camouflaged=layout.camouflaged),
            busy=tuple(card.middle for card in cards if card.id in unseen),
            clear=not self._hand_frames[-1].hands,
            laid_from={each.id: each.laid_from for each in self._tracks if each.laid_from is not None},
        )

    def rename(self, card_id: int, label: str | None) -> None:
        """Take a player's word for what a card is."""
        for track in self._tracks:
            if track.id == card_id:
                track.label = label
                track.doubt = None

    def _card_area_px(self) -> float:
        """Return 0 until a card has been named."""
        return median(map(quads.area, self._shapes)) if self._shapes else 0

    def _cards(self) -> tuple[Card, ...]:
        """Return the cards, without the scraps that show beside an arm or under another card."""
        least = _SCRAP * self._card_area_px()
        named = [each.quad for each in self._tracks if each.label]

        def is_scrap(quad: Quad) -> bool:
            area = quads.area(quad)
            return area < least or any(quads.shared_area(quad, other) > _SCRAP * area for other in named)

        return tuple(
            Card(each.id, quads.as_points(each.quad), each.label, each.doubt)
            for each in sorted(self._tracks, key=lambda each: each.id)
            if each.label or not is_scrap(each.quad)
        )

    def _update_track(
        self, frame: Frame, seen: DetectedCard, old: _NamedTrack | None, known: Sequence[_NamedTrack]
    ) -> _NamedTrack | None:
        """Return the track of the card that is seen, or None when nothing can be said of its place yet."""
        if old and old.shows_in(frame) and not self._is_relaid(old, frame):
            old.seen_s = frame.time_s
            if old.retries and not old.label:
                old.retries -= 1
                old.template, old.label, old.doubt = self._identify(frame, seen, ())
                self._keep_portrait(old, frame)
            return old
        template, label, doubt = self._identify(frame, seen, self._shapes)
        face = seen.reading.face
        if not (label or alike(face, Face.cut(frame.image, seen.quad, face.hidden))):
            return None  # the outline's tracker has yet to read that place again
        for each in known:
            alike_here = each.label == label and quads.overlap(each.quad, template.quad) > _SAME_CARD
            if alike_here and not self._is_relaid(each, frame):  # the light, the outline or the camera moved
                each.template = template
                each.seen_s = frame.time_s
                return each
        return self._admit(frame, template, label, doubt)

    def _admit(self, frame: Frame, template: CardTemplate, label: str | None, doubt: Doubt | None) -> _NamedTrack:
        new = _NamedTrack(template, label, doubt, frame.time_s, frame.time_s, next(self._ids))
        new.laid_from = self._arm_at(new.quad, frame.time_s - _REACH_S)
        self._keep_portrait(new, frame)
        return new

    def _search(self, frame: Frame) -> None:
        """Find a card that the detector has missed among others, where something has come that no card explains."""
        area_px = self._card_area_px() or math.inf
        for patch in self._arrivals.update(frame, self._hand_frames[-1].arms, area_px):
            for each in self._tracks:
                if each.label and each.shows_in(frame) and each.first_s > frame.time_s - _REACH_S:
                    patch = patch[~_within(patch, quads.grown(each.quad, _ROUND_A_CARD))]
            if len(patch) and np.prod(cv2.minAreaRect(patch.astype(np.float32))[1]) > _UNEXPLAINED * area_px:
                self._search_at(patch, frame)

    def _search_at(self, patch: Points, frame: Frame) -> None:
        for quad in search_outlines(frame.image, patch.mean(axis=0), self._namer, self._shapes):
            template = CardTemplate.of(frame.image, quad)
            explains = frame.on_table(quad) and _within(patch, quad).mean() > _UNEXPLAINED
            if explains and (label := self._namer.label(template.face, FAIR_SCORE)):
                there = [each for each in self._tracks if each.lies_at(quad)]
                if not any(each.label == label and each.shows_in(frame) for each in there):
                    new = self._admit(frame, template, label, None)
                    self._tracks = [each for each in self._tracks if each not in there] + [new]
                return

    def _identify(
        self, frame: Frame, seen: DetectedCard, shapes: Sequence[Quad]
    ) -> tuple[CardTemplate, str | None, Doubt | None]:
        template = CardTemplate.of(frame.image, seen.quad, seen.reading.face.hidden)
        label, quad = identify_top_card(frame.image, seen.quad, template.face, self._namer, shapes)
        if quad is not seen.quad:
            template = CardTemplate.of(frame.image, quad)
        if template.face.hidden_share > _TOP_CARD:
            return template, label, Doubt.COVERED
        if label:
            self._shapes.append(quad)
        return template, label, None if label else seen.reading.doubt

    def _teachable_outline(self, track: _NamedTrack, frame: Frame) -> Quad | None:
        """Return None if the card's picture may hold a strip of table, since no known picture has confirmed it."""
        overlaps = [quads.overlap(track.quad, quad) for quad in self._detected]
        return teachable_outlines(frame.image, self._detected)[int(np.argmax(overlaps))]

    def _keep_portrait(self, track: _NamedTrack, frame: Frame) -> None:
        outline = track.quad if track.label else self._teachable_outline(track, frame)
        is_whole = outline is not None and track.template.face.hidden_share < _WHOLE
        self._portraits[track.id] = portrait(frame.blanked(), track.quad if outline is None else outline), is_whole
        lying = {each.id for each in self._tracks}
        for number in [number for number in self._portraits if number not in lying][:-_MOST_PORTRAITS]:
            del self._portraits[number]

    def _stays(self, track: _NamedTrack, found: Sequence[_NamedTrack], frame: Frame) -> bool:
        """Return whether a card with no outline is there yet. The detector may lose one in a heap."""
        replaced = any(each.label and each.lies_at(track.quad) for each in found)
        return bool(track.label) and not replaced and (self._arm_on(track) or track.shows_in(frame))

    def _is_relaid(self, track: _NamedTrack, frame: Frame) -> bool:
        """Return whether a hand has been there, and the face is not quite where it was."""
        return self._arm_at(track.quad, track.seen_s) is not None and track.template.has_shifted_in(frame.image)

    def _arm_on(self, track: _NamedTrack) -> bool:
        return self._hand_frames[-1].cover(track.quad) > 0

    def _arm_at(self, quad: Quad, since_s: float) -> float | None:
        """Return the clock position of the hand that was nearest to a card, and of two the later."""
        middle = quad.mean(axis=0)
        card_px = math.sqrt(quads.area(quad))
        near = [
            (cards - _CARDS_A_SECOND * each.time_s, hand.clock)
            for each in self._hand_frames
            for hand in each.hands
            if each.time_s >= since_s and (cards := math.dist(hand.at, middle) / card_px) < _REACH_CARDS
        ]
        return min(near)[1] if near else None


def _within(points: Points, quad: Quad) -> np.ndarray:
    places = quads.mapped(points, quads.to_square(quad, 1)) if len(points) else points
    return np.asarray((abs(places) < 0.5).all(axis=1))
