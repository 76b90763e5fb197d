"""Names tracked cards by a deck. Named cards lie in heaps, so it also tells when one has landed on its twin."""

import math
from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence
from itertools import count
from statistics import median

import numpy as np

from referee.observation.layout import Card, Doubt
from vision.core import quads
from vision.core.arrays import Quad
from vision.core.frame import Frame
from vision.matching.alignment import UNMOVED, corrected_quad
from vision.matching.faces import Face
from vision.matching.legibility import Reading
from vision.recognition.ink_map import InkMap, plain_colour
from vision.recognition.mirroring import MirrorDetector
from vision.recognition.namer import Namer
from vision.recognition.portraits import portrait
from vision.recognition.teachable import teachable_outlines
from vision.recognition.top_card import FAIR_SCORE, identify_top_card, search_outlines
from vision.tracking.evidence import Evidence
from vision.tracking.track import CardTrack

_TOP_CARD = 0.2  # with more hidden, a card that newly shows is only an old one peeping out
_WHOLE = 0.05  # with more hidden, its picture is not worth remembering
_SCRAP = 0.65  # of a card's area
_REACH_CARDS = 1.6  # how near a hand comes to a card that it lays
_REACH_S = 2.5  # and how long before that is seen; longer credits an earlier hand
_CARDS_A_SECOND = 0.6  # the hand that took the last cards away came just as near, but earlier
_UNEXPLAINED = 0.4  # of a card, and of a patch; lower searches more shadows for cards
_EXACT = (0.975, 0.4)  # with such a correlation, in such a share of its design, a card has not shifted
_LEAST_SHIFT = 0.014  # of a card's width; lower takes a wobble for a twin that has landed on it
_RETRIES = 3  # readings of a card with no name
_MOST_PORTRAITS = 40


class TrackNamer:
    """A namer of the cards of one source. It keeps a picture of each in the `evidence`."""

    def __init__(self, namer_of: Callable[[], Namer], evidence: Evidence) -> None:
        self._namer_of = namer_of
        self._namer = namer_of()
        """As last given, or its mirror image."""
        self._evidence = evidence
        self._mirror = MirrorDetector()
        self._votes = count()
        self._shapes: deque[Quad] = deque(maxlen=24)
        """The outlines of cards that were named."""
        self._retries = Counter[int]()
        self._told: set[int] = set()

    def rename(self, track: CardTrack, label: str | None) -> None:
        """Take a player's word for what a card is."""
        track.label = label
        self._told.add(track.id)

    def follow_deck(self, sightings: Sequence[CardTrack]) -> None:
        """Take up the deck as it is now taught, the way round in which these cards fit it."""
        namer = self._mirror.update(self._namer_of(), ((next(self._votes), each.template) for each in sightings))
        if namer is not self._namer:
            self._retries.clear()
        self._namer = namer

    def named(self, frame: Frame, sighting: CardTrack, *, searching: bool = True) -> CardTrack:
        """Return a sighting with its label, or one of the top card of its heap."""
        shapes = self._shapes if searching else ()
        label, quad = identify_top_card(frame.image, sighting.quad, sighting.template, self._namer, shapes)
        if quad is not sighting.quad:
            sighting = CardTrack(quad, Reading(Face.cut(frame.image, quad)), colours=sighting.colours)
        sighting.label = label
        if label and sighting.template.hidden_share <= _TOP_CARD:
            self._shapes.append(quad)
        return sighting

    def retry(self, frame: Frame, tracks: Sequence[CardTrack]) -> None:
        """Try again to name those that have no name, by their averaged faces."""
        for track in tracks:
            if not (track.label or track.is_hidden) and self._retries[track.id] < _RETRIES:
                self._retries[track.id] += 1
                if (again := self.named(frame, track, searching=False)).label:
                    track.refresh(again, moved=again is not track)
                    track.label = again.label
                    self._evidence.portraits.pop(track.id, None)

    def search(self, frame: Frame, patches: Sequence[Quad]) -> Iterator[CardTrack]:
        """Yield the cards that the detector has missed among others, where something has come that none explains."""
        for patch in patches:
            if self._shapes and quads.area(patch) > _UNEXPLAINED * self._card_area_px:
                for quad in search_outlines(frame.image, patch.mean(axis=0), self._namer, self._shapes):
                    face = Face.cut(frame.image, quad)
                    explains = quads.shared_area(patch, quad) > _UNEXPLAINED * quads.area(patch)
                    if explains and (label := self._namer.label(face, FAIR_SCORE)):
                        yield CardTrack(quad, Reading(face), label=label)
                        break

    def takes_in(self, frame: Frame, track: CardTrack, sighting: CardTrack) -> bool:
        """Return whether a sighting is of a card that still shows in its place. A clearer one renews its outline."""
        if sighting.label not in (None, track.label) or self.is_relaid(frame, track):
            return False
        is_clearer = sighting.template.hidden_share < track.template.hidden_share - _WHOLE
        if is_clearer and track.label in (None, (sighting := self.named(frame, sighting)).label):
            track.refresh(sighting, moved=True)
            track.label = sighting.label
            self._evidence.portraits.pop(track.id, None)
        track.colours = sighting.colours
        track.confirm()
        return True

    def is_relaid(self, frame: Frame, track: CardTrack) -> bool:
        """Return whether a hand has been there and the face has shifted. A twin that lands on it shows no more."""
        was_away = track.missing_since_s not in (None, frame.time_s)
        if not (was_away or track.touched_at or self.arm_at(track.quad, frame.time_s) is not None):
            return False
        now = Face.cut(frame.image, track.quad)
        if plain_colour(track.template) is not None or track.shows_in(now, *_EXACT):
            return False
        corners = InkMap.of(track.template).aligner.align(InkMap.of(now).coarse, UNMOVED)
        inner = quads.grown(corrected_quad(track.quad, corners), 0.7) - quads.grown(track.quad, 0.7)
        return bool(np.median(np.linalg.norm(inner, axis=1)) > _LEAST_SHIFT * quads.width(track.quad))

    def keep_portraits(self, frame: Frame, tracks: Sequence[CardTrack]) -> None:
        """Keep a picture of each card that has none. An outline that may hold a strip of table is not to be taught."""
        portraits = self._evidence.portraits
        if not (new := [track for track in tracks if track.id not in portraits]):
            return
        outlines: list[Quad | None] = [track.quad for track in tracks]
        if not all(track.label for track in new):
            outlines = teachable_outlines(frame.image, [track.quad for track in tracks])
        image = frame.blanked()
        for track in new:
            outline = track.quad if track.label else outlines[tracks.index(track)]
            is_whole = outline is not None and track.template.hidden_share < _WHOLE
            portraits[track.id] = portrait(image, track.quad if outline is None else outline), is_whole
        lying = {track.id for track in tracks}
        for card_id in [card_id for card_id in portraits if card_id not in lying][:-_MOST_PORTRAITS]:
            del portraits[card_id]

    def cards(self, tracks: Sequence[CardTrack]) -> list[Card]:
        """Return the cards, without the scraps that show beside an arm or under another card."""
        named = [each.quad for each in tracks if each.label]

        def is_scrap(quad: Quad) -> bool:
            area = quads.area(quad)
            is_small = bool(self._shapes) and area < _SCRAP * self._card_area_px
            return is_small or any(quads.shared_area(quad, other) > _SCRAP * area for other in named)

        kept = (each for each in tracks if each.label or not is_scrap(each.quad))
        return [Card(each.id, quads.as_points(each.quad), each.label, self._doubt(each)) for each in kept]

    @property
    def _card_area_px(self) -> float:
        return median(map(quads.area, self._shapes))

    def _doubt(self, track: CardTrack) -> Doubt | None:
        if track.id in self._told:
            return None
        if track.template.hidden_share > _TOP_CARD:
            return Doubt.COVERED
        return None if track.label else track.reading.doubt

    def arm_at(self, quad: Quad, time_s: float) -> float | None:
        """Return the clock position of the hand that was lately nearest to a card, and of two the later."""
        middle = quad.mean(axis=0)
        card_px = math.sqrt(quads.area(quad))
        near = [
            (cards - _CARDS_A_SECOND * each.time_s, hand.clock)
            for each in self._evidence.hands_between(time_s - _REACH_S, time_s)
            for hand in each.hands
            if (cards := math.dist(hand.at, middle) / card_px) < _REACH_CARDS
        ]
        return min(near)[1] if near else None
