"""Follows cards from frame to frame, reading again only where the picture changed."""

from dataclasses import dataclass, replace
from itertools import count

import cv2
import numpy as np

from referee.layout import Layout
from vision import quads
from vision.changes import Box, Changes
from vision.faces import Face
from vision.finder import Survey
from vision.frame import Frame
from vision.levels import level_for, usual_shrink, wants_finer
from vision.matcher import DIFFERENT, SAME
from vision.reader import Reader, Sighting, reading_order

_SAME_PLACE = 0.6  # overlap of two outlines
_AT_REST = 0.85  # overlap of a new card with itself one look earlier; lower flags cards that are still sliding
_JITTER = 0.012  # of a card's width: an outline that moved less stays as drawn
_BETTER_BY = 0.1  # in `Reading.flaw`; less re-judges pairs more often for no gain
_ARM_NEAR = 0.03  # share of a card's surroundings
_GONE_S = 0.4  # unseen this long on an open table, a card is gone
_HIDDEN_S = 8.0  # the same under something that was not taken for an arm: a sleeve, a head or the box
_DISTURBED = 0.35  # share of the table round a card; lower keeps a taken card's flag for longer
_FOLLOW_S = 3.0  # a card that left is known again anywhere for this long
_REMEMBER_S = 60.0  # and in its old place for this long


@dataclass(eq=False)
class _Track:
    id: int
    seen: Sighting
    surroundings: np.ndarray
    """The table round it, when it was last in plain view."""
    missing_since_s: float | None = None


class Tracker:
    """For the frames of one source. Time comes from the frames alone."""

    def __init__(self, reader: Reader) -> None:
        self._reader, self._ids = reader, count()
        self._tracks: list[_Track] = []
        self._departed: list[_Track] = []
        self._newcomers: list[np.ndarray] = []
        self._changes: Changes | None = None
        self._layout = Layout(0, 0)

    @property
    def faces(self) -> dict[int, np.ndarray]:
        """The best picture so far of each card."""
        return {track.id: track.seen.reading.face.picture for track in self._tracks}

    def update(self, frame: Frame) -> Layout:
        image = frame.image
        if self._changes is None or (self._layout.height, self._layout.width) != image.shape[:2]:
            self._changes = Changes(image)
            self._start(frame)
        elif not self._follow(frame, self._changes):
            return self._layout
        self._layout = self._reader.lay_out(image, {track.id: track.seen for track in self._tracks})
        return self._layout

    def settle(self, last: Frame) -> Layout:
        """The layout once the last frame of a recording has stood still for a while."""
        for wait_s in (0, _GONE_S + 0.1):
            self.update(replace(last, time_s=last.time_s + wait_s))
        return self._layout

    def _start(self, frame: Frame) -> None:
        survey = self._reader.finder.find(frame.image)
        self._tracks, self._departed, self._newcomers = [], [], []
        for card in reading_order(survey.cards):
            self._tracks.append(
                _Track(next(self._ids), self._reader.sight(frame.image, card, survey), _surroundings(frame, card.quad))
            )

    def _follow(self, frame: Frame, changes: Changes) -> bool:
        """Returns whether anything had to be looked at."""
        unsettled = self._newcomers + [track.seen.quad for track in self._tracks if track.missing_since_s is not None]
        shift = changes.look(frame.image, also=unsettled)
        for track in self._tracks + self._departed:
            track.seen = replace(track.seen, quad=track.seen.quad + shift)
        waiting, self._newcomers = [quad + shift for quad in self._newcomers], []
        known = [track.seen.quad for track in self._tracks]
        finest = usual_shrink(frame.image)
        while known and wants_finer(frame.image, finest, known):
            finest //= 2
        diagonal_px = float(np.median([np.linalg.norm(quad[0] - quad[2]) for quad in known])) if known else 0
        boxes = changes.boxes(max(diagonal_px * 1.2, 48 * finest))
        for box in boxes:
            self._revisit(frame, box, finest, waiting, changes)
        self._retire(frame)
        return bool(boxes)

    def _revisit(self, frame: Frame, box: Box, finest: int, waiting: list[np.ndarray], changes: Changes) -> None:
        left, top, right, bottom = box
        window, origin = frame.image[top:bottom, left:right], np.array([left, top])
        peers = [track.seen.quad - origin for track in self._tracks]
        survey = self._reader.finder.find(window, finest, peers)
        found = [card for card in survey.cards if changes.touches(card.quad + origin)]
        sightings = [replace(self._reader.sight(window, card, survey), quad=card.quad + origin) for card in found]
        for track in self._tracks:
            quad = track.seen.quad
            x, y = quad.mean(axis=0).clip(0, np.array(frame.image.shape[1::-1]) - 1)
            if not (left <= x < right and top <= y < bottom and changes.touches(quad)):
                continue
            there = [seen for seen in sightings if quads.overlap(seen.quad, quad) > _SAME_PLACE]
            under_arm = _arm_share(survey, quad - origin) > _ARM_NEAR
            if (there and self._recognise(track, there[0], under_arm)) or under_arm or self._unmoved(track, frame):
                track.missing_since_s = None
                if not under_arm:
                    track.surroundings = _surroundings(frame, track.seen.quad)
                sightings = [seen for seen in sightings if seen not in there]
            elif track.missing_since_s is None:
                track.missing_since_s = frame.time_s
        for seen in sightings:
            if any(quads.overlap(seen.quad, quad) > _AT_REST for quad in waiting):
                self._admit(seen, frame)
            else:
                self._newcomers.append(seen.quad)

    def _recognise(self, track: _Track, seen: Sighting, under_arm: bool) -> bool:
        """Whether what is in a card's place is that card. If so, keep the better of the two readings."""
        old, new = track.seen.reading, seen.reading
        if old.comparable and new.comparable and self._reader.matcher.odds(old.face, new.face) < DIFFERENT:
            return False
        if new.flaw < old.flaw - _BETTER_BY or (
            not under_arm and new.doubt is None and new.comparable != old.comparable
        ):
            track.seen = seen
        elif not under_arm:
            quad = quads.turned_like(seen.quad[None], track.seen.quad)[0]
            if np.linalg.norm(quad - track.seen.quad, axis=1).mean() > _JITTER * quads.width(quad):
                track.seen = replace(track.seen, quad=quad)
        return True

    def _unmoved(self, track: _Track, frame: Frame) -> bool:
        """Whether its face still shows in its place, though the finder passed over it this time."""
        face = track.seen.reading.face
        return self._reader.matcher.odds(face, Face.cut(frame.image, track.seen.quad, face.hidden)) > SAME + 1

    def _admit(self, seen: Sighting, frame: Frame) -> None:
        """A card came to rest: one that was moved or hidden, or else a new one."""

        def in_its_place(track: _Track) -> bool:
            return quads.overlap(track.seen.quad, seen.quad) > _SAME_PLACE

        lost = [
            track
            for track in self._tracks + self._departed
            if track.missing_since_s is not None
            and (in_its_place(track) or frame.time_s - track.missing_since_s < _FOLLOW_S)
            and self._reader.matcher.odds(track.seen.reading.face, seen.reading.face) > SAME
        ]
        nearest = min(lost, key=lambda track: abs((track.seen.quad - seen.quad).mean(axis=0)).sum(), default=None)
        self._tracks = [track for track in self._tracks if track is not nearest and not in_its_place(track)]
        self._departed = [track for track in self._departed if track is not nearest]
        self._tracks.append(_Track(nearest.id if nearest else next(self._ids), seen, _surroundings(frame, seen.quad)))

    def _retire(self, frame: Frame) -> None:
        def missing_s(track: _Track) -> float:
            return 0 if track.missing_since_s is None else frame.time_s - track.missing_since_s

        gone = [
            track
            for track in self._tracks
            if missing_s(track) >= _HIDDEN_S or (missing_s(track) >= _GONE_S and not _seems_hidden(track, frame))
        ]
        self._tracks = [track for track in self._tracks if track not in gone]
        self._departed = [track for track in self._departed + gone if missing_s(track) < _REMEMBER_S]


def _surroundings(frame: Frame, quad: np.ndarray) -> np.ndarray:
    """(n, 3): colours on a ring just outside the card."""
    patch = cv2.blur(quads.rectify(frame.image, quads.grown(quad, 1.5), 48), (5, 5)).astype(np.float32)
    return np.concatenate([patch[2], patch[-3], patch[:, 2], patch[:, -3]])


def _seems_hidden(track: _Track, frame: Frame) -> bool:
    """A card that was taken leaves the table round it as it was. Whatever hides a card hides some of that too."""
    now = _surroundings(frame, track.seen.quad)
    exposure = np.clip(np.median((now + 4) / (track.surroundings + 4)), 0.85, 1.15)
    return bool((abs(now - track.surroundings * exposure).max(axis=1) > 20).mean() > _DISTURBED)


def _arm_share(survey: Survey, quad: np.ndarray) -> float:
    level = level_for(quad, survey.levels)
    return float((quads.rectify(level.arm, level.on_maps(quads.grown(quad, 1.2)), 24) > 0.5).mean())
