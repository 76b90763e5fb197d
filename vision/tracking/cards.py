"""Follows cards from frame to frame, reading again only where the picture changed."""

import math
from dataclasses import replace
from itertools import count
from statistics import median

import cv2
import numpy as np

from referee.observation.layout import Layout
from vision.core import quads
from vision.core.arrays import Quad, largest
from vision.core.changes import ChangeDetector
from vision.core.frame import Frame
from vision.detection.detector import Detections, reading_order
from vision.detection.maps import level_for
from vision.detection.pyramid import Pyramid, Window, usual_shrink, wants_finer
from vision.hands.tracker import NO_HANDS, HandFrame
from vision.matching.faces import Face
from vision.matching.matcher import DIFFERENT, SAME
from vision.reader import DetectedCard, TableReader
from vision.tracking.track import CardTrack

_ENOUGH_PEERS = 5  # with fewer cards elsewhere, those that did not change must help to show a card's shape
_LARGER = 1.4  # an outline so much wider than every known card may be a piece of a sleeve
_SURE = 0.85  # unless it has this score
_REPLACED = DIFFERENT - 2  # a card in its own place is likelier to be itself than any two cards are to be twins
_SAME_PLACE = 0.6  # overlap of two outlines
_STATIONARY = 0.85  # overlap of a new card with itself one reading earlier; lower flags cards that are sliding
_MOVED_LEVELS = 20  # by which a pixel of a face may differ from a moment earlier
_MOVED_SHARE = 0.05  # of the face; higher flags cards that are sliding
_BESIDE = 1.2  # a card's outline, grown by this, is watched for arms and for change
_ARM_NEAR = 0.03  # share of that outline
_HIDING = 0.35  # of `CardTrack.disturbance`; lower keeps a taken card's flag for longer
_GONE_S = 0.4  # unseen this long on an open table, a card is gone
_HIDDEN_S = 8.0  # the same under something that was not taken for an arm: a sleeve, a head or the box
_FOLLOW_S = 3.0  # a card that left is known again anywhere for this long
_REMEMBER_S = 60.0  # and in its old place for this long
_STILL_SHOWS = SAME + 1  # log odds that keep a card which the detector missed; lower keeps one that has gone
_UNCOVERED = 0.01  # with less of it hidden, a face beside an arm is trusted
_LEAST_MARGIN_PX = 48  # round a change, at the detector's scale; less cuts new cards off


class CardTracker:
    """A tracker of the cards of one source, with their twins. Time comes from the frames alone."""

    def __init__(self, reader: TableReader, *, grouping: bool = True) -> None:
        self._reader = reader
        self._ids = count()
        self._grouping = grouping
        self._tracks: list[CardTrack] = []
        self._departed: list[CardTrack] = []
        self._candidates: list[Quad] = []
        self._faint: list[Quad] = []
        self._changes: ChangeDetector | None = None
        self._hand_frame = NO_HANDS
        self._layout = Layout(0, 0)

    @property
    def sightings(self) -> dict[int, DetectedCard]:
        """The best so far of each card."""
        return {track.id: track.seen for track in self._tracks}

    @property
    def obscured(self) -> frozenset[int]:
        """The cards that are only remembered, or have an arm beside them."""
        unseen = (t for t in self._tracks if t.under_arm or t.is_missing or self._arm_over(t.quad))
        return frozenset(track.id for track in unseen)

    def update(self, frame: Frame, earlier: Frame | None = None, hand_frame: HandFrame = NO_HANDS) -> Layout:
        """Return the layout. A frame from a moment `earlier` shows at once whether a new card is stationary.

        With a `hand_frame` at this frame's arms, what they hide is not read until they have gone.
        """
        self._hand_frame = hand_frame
        if self._changes is None or (self._layout.width, self._layout.height) != frame.size:
            self._changes = ChangeDetector(frame)
            self._start(frame)
        elif not self._follow(frame, earlier, self._changes):
            return self._layout
        ghosts = {track.may_be for track in self._tracks}  # a moved card must not pair with where it was
        shown = {track.id: track.seen for track in self._tracks if track not in ghosts or not self._grouping}
        self._layout = self._reader.lay_out(frame.size, shown, len(self._faint), grouping=self._grouping)
        return self._layout

    def settle(self, last: Frame) -> Layout:
        """Return the layout as it would be if the last frame of a recording lasted."""
        for wait_s in (0, _GONE_S, 2 * _HIDDEN_S):
            self.update(replace(last, time_s=last.time_s + wait_s))
        return self._layout

    def _start(self, frame: Frame) -> None:
        detections = self._reader.detector.detect(frame.image)
        self._tracks = []
        self._departed = []
        self._candidates = []
        self._faint = [each.quad for each in detections.faint if frame.on_table(each.quad)]
        for card in reading_order([card for card in detections.cards if frame.on_table(card.quad)]):
            self._add(CardTrack(next(self._ids), self._reader.read_card(frame.image, card, detections)), frame)

    def _add(self, track: CardTrack, frame: Frame) -> None:
        track.note_surroundings(frame.image)
        self._tracks.append(track)

    def _follow(self, frame: Frame, earlier: Frame | None, changes: ChangeDetector) -> bool:
        """Update the tracks wherever the picture changed. Return whether it did."""
        hidden = [track for track in self._tracks if self._arm_over(track.quad)]
        for track in hidden:
            track.under_arm = not track.is_missing
        unsettled = self._candidates + [track.quad for track in self._tracks if track.is_missing]
        plain = [track.quad for track in self._tracks if not track.is_missing and not track.under_arm]
        shift = changes.update(frame, plain, also=unsettled, arms=self._hand_frame.arms)
        for track in self._tracks if self._hand_frame is not NO_HANDS else ():
            track.under_arm &= track in hidden or changes.touches(quads.grown(track.quad, _BESIDE))
        for track in self._tracks + self._departed if shift.any() else ():
            track.seen = replace(track.seen, quad=track.quad + shift)
        waiting = [quad + shift for quad in self._candidates]
        self._candidates = []
        known = [track.quad for track in self._tracks]
        finest = usual_shrink(frame.size) if known else min(usual_shrink(frame.size), 2)
        while known and wants_finer(frame.size, finest, known):
            finest //= 2
        diagonal_px = median(math.dist(quad[0], quad[2]) for quad in known) if known else 0
        boxes = changes.boxes(max(diagonal_px * _BESIDE, _LEAST_MARGIN_PX * finest))
        for window in Pyramid(frame.image).windows(boxes) if boxes else ():
            for seen in self._detect_again(frame, window, finest, changes):
                if any(quads.overlap(seen.quad, quad) > _STATIONARY for quad in waiting) or _was_stationary(
                    seen, earlier
                ):
                    self._admit(seen, frame)
                else:
                    self._candidates.append(seen.quad)
        self._retire(frame)
        return bool(boxes)

    def _detect_again(self, frame: Frame, window: Window, finest: int, changes: ChangeDetector) -> list[DetectedCard]:
        """Update the tracks in a changed part of the picture, and return the other cards seen there."""
        left, top, right, bottom = window.box
        image = window.picture(1)
        origin = window.origin

        def changed(quad: Quad) -> bool:
            x, y = quad.mean(axis=0).clip(0, np.subtract(frame.size, 1))
            return left <= x < right and top <= y < bottom and changes.touches(quads.grown(quad, _BESIDE))

        touched = [track for track in self._tracks if changed(track.quad)]
        peers = [track.quad - origin for track in self._tracks if track not in touched]
        wanted = (lambda quad: changed(quad + origin)) if len(peers) >= _ENOUGH_PEERS else None
        detections = self._reader.detector.detect_in(window, finest, peers, wanted)
        found = [
            card for card in detections.cards if changed(card.quad + origin) and frame.on_table(card.quad + origin)
        ]
        found = [card for card in found if card.score > _SURE or not self._is_too_large(card.quad)]
        sightings = [
            replace(self._reader.read_card(image, card, detections), quad=card.quad + origin) for card in found
        ]
        faint = (each.quad + origin for each in detections.faint if not _arm_near(detections, each.quad))
        self._faint = [quad for quad in self._faint if not changed(quad)]
        self._faint += [quad for quad in faint if changed(quad) and frame.on_table(quad) and not self._arm_over(quad)]
        for track in touched:
            there = next((seen for seen in sightings if quads.overlap(seen.quad, track.quad) > _SAME_PLACE), None)
            # An arm changes the bare table round the card; a false alarm on the arm map does not.
            neighbours = [other.quad for other in touched if other is not track]
            arm_near = _arm_near(detections, track.quad - origin) and track.disturbance(frame.image, neighbours) > 0
            arm_near |= self._arm_over(track.quad)
            if self._update_track(track, there, frame, arm_near) and there:
                sightings.remove(there)
        return [seen for seen in sightings if not self._arm_over(quads.grown(seen.quad, 1 / _BESIDE))]

    def _is_too_large(self, quad: Quad) -> bool:
        """Return whether it is wider than this table's cards, even while an arm hides them all."""
        widths_px = [quads.width(track.quad) for track in self._tracks]
        return bool(widths_px) and quads.width(quad) > _LARGER * max(widths_px)

    def _arm_over(self, quad: Quad) -> bool:
        return self._hand_frame.cover(quads.grown(quad, _BESIDE)) > _ARM_NEAR

    def _update_track(self, track: CardTrack, there: DetectedCard | None, frame: Frame, arm_near: bool) -> bool:
        """Update a track by what is in its place. Return False if that may be another card."""
        old = track.seen.reading
        odds = self._reader.matcher.odds
        track.under_arm = False
        if there and (not old.comparable or odds(old.face, there.reading.face.lit_like(old.face)) > _REPLACED):
            track.refresh(there, arm_near=arm_near)
        elif odds(old.face, Face.cut(frame.image, track.quad, old.face.hidden)) > _STILL_SHOWS:
            pass  # the detector passed over it this time, but its face still shows
        elif there and track.is_out_of_focus(frame.image):
            pass
        elif arm_near and not (there and there.reading.comparable and there.reading.face.hidden_share < _UNCOVERED):
            track.under_arm = True
        elif there and there.reading.doubt and track.missing_s(frame.time_s) >= _GONE_S:
            track.seen = there  # it may have been turned over, and nothing can be read there now
        else:
            if not track.is_missing:
                track.missing_since_s = frame.time_s
            return bool(there and there.reading.doubt)
        track.missing_since_s = None
        if not arm_near:
            track.note_surroundings(frame.image)
        return True

    def _admit(self, seen: DetectedCard, frame: Frame) -> None:
        """Track a card that has stopped moving: one that was moved or hidden, or else a new one."""

        def in_its_place(track: CardTrack) -> bool:
            return quads.overlap(track.quad, seen.quad) > _SAME_PLACE

        def nearest_twin(tracks: list[CardTrack]) -> CardTrack | None:
            twins = [t for t in tracks if self._reader.matcher.odds(t.face, seen.reading.face) > SAME]
            return min(twins, key=lambda track: abs((track.quad - seen.quad).mean(axis=0)).sum(), default=None)

        was = nearest_twin(
            [track for track in self._missing() if in_its_place(track) or track.missing_s(frame.time_s) < _FOLLOW_S]
        )
        self._tracks = [track for track in self._tracks if track is not was and not in_its_place(track)]
        self._departed = [track for track in self._departed if track is not was]
        may_be = None if was else nearest_twin([track for track in self._tracks if track.under_arm])
        self._add(CardTrack(was.id if was else next(self._ids), seen, may_be=may_be), frame)

    def _missing(self) -> list[CardTrack]:
        return [track for track in self._tracks + self._departed if track.is_missing]

    def _retire(self, frame: Frame) -> None:
        """End the tracks of cards that have gone."""
        missing = self._missing()

        def is_gone(track: CardTrack) -> bool:
            missing_s = track.missing_s(frame.time_s)
            vacated = [
                other.quad for other in missing if other is not track and other.missing_s(frame.time_s) < _HIDDEN_S
            ]
            return missing_s >= _HIDDEN_S or (
                missing_s >= _GONE_S
                and track.disturbance(frame.image, vacated) < _HIDING
                and not track.is_out_of_focus(frame.image)
            )

        gone = [track for track in self._tracks if track in missing and is_gone(track)]
        self._tracks = [track for track in self._tracks if track not in gone]
        for track in self._tracks:
            if (former := track.may_be) and former in gone:
                track.id = former.id
                track.may_be = None
                gone.remove(former)
            elif former and not (former in self._tracks and (former.under_arm or former in missing)):
                track.may_be = None
        self._departed = [track for track in self._departed + gone if track.missing_s(frame.time_s) < _REMEMBER_S]


def _was_stationary(seen: DetectedCard, earlier: Frame | None) -> bool:
    face = seen.reading.face
    if earlier is None or not seen.reading.comparable:
        return False
    differs = largest(cv2.absdiff(Face.cut(earlier.image, seen.quad).picture, face.picture)) > _MOVED_LEVELS
    return bool(differs.mean() < _MOVED_SHARE)


def _arm_near(detections: Detections, quad: Quad) -> bool:
    level = level_for(quad, detections.levels)
    return bool((quads.rectify(level.arm, level.on_maps(quads.grown(quad, _BESIDE)), 24) > 0.5).mean() > _ARM_NEAR)
