"""Decides which card each sighting is: the one that lay there, one that was moved, or a new one."""

import math
from collections import deque
from collections.abc import Iterator, Sequence

from vision.core import quads
from vision.core.arrays import Mask, Quad
from vision.core.frame import Frame
from vision.matching.faces import Face
from vision.matching.matcher import DIFFERENT, SAME, Matcher
from vision.tracking.naming import TrackNamer
from vision.tracking.settling import Changes
from vision.tracking.track import CardTrack

# Shares of a card's outline:
COVERED = 0.15  # under arms, beyond which it is not read; higher reads fingers
BROUGHT = 0.1  # that is not as the surface was; lower takes the cloth's print for a card, higher misses a pale one
BURIED = 0.4  # under other cards or a resting hand; higher keeps more of a heap
_SAME_PLACE = 0.55  # overlap of two outlines
_UNMOVED = 0.85  # the same, from which a named card was not laid again
_REPLACED = DIFFERENT - 2  # log odds: an undisturbed card is likelier to be itself than any two are to be twins
_CARRIED_S = 6.0  # a card that left is known again anywhere for this long, and later only in its place
_MOST_DEPARTED = 60
_LID = 3  # times a card's area; lower takes a card for a lid, where only a part of it was known


class TrackTable:
    """The cards that lie on the table, and those that have lately left it."""

    def __init__(self, matcher: Matcher, namer: TrackNamer | None, ids: Iterator[int]) -> None:
        self.lying: list[CardTrack] = []
        """By id. It is replaced, and never changed in place."""
        self._departed: deque[CardTrack] = deque(maxlen=_MOST_DEPARTED)
        self._matcher = matcher
        self._namer = namer
        self._ids = ids

    @property
    def known(self) -> list[CardTrack]:
        return [*self.lying, *self._departed]

    def clear(self) -> None:
        self.lying = []
        self._departed.clear()

    def retire(self, track: CardTrack, time_s: float) -> None:
        track.missing_since_s = time_s
        self.lying = [each for each in self.lying if each is not track]
        self._departed.append(track)

    def associate(
        self,
        frame: Frame,
        sightings: Sequence[CardTrack],
        doubted: Sequence[CardTrack],
        changes: Changes,
        brought: Mask,
    ) -> list[CardTrack]:
        """Give each sighting to the doubted card in its place, or admit it. Return the cards that were sighted."""
        sure = [track.quad for track in self.lying if track not in doubted and not track.is_hidden]
        sighted: list[CardTrack] = []
        arrivals = []
        if self._namer:
            self._namer.follow_deck(sightings)
        for sighting in sightings:
            quad = sighting.quad
            cover = changes.share(changes.busy, quad)
            if not frame.on_table(quad) or max(cover, quads.covered_share(quad, sure)) > BURIED or self._is_lid(quad):
                continue
            if cover > COVERED and not any(self._may_be(frame, track, sighting) for track in self._departed):
                continue  # under a resting hand, only a card that is already known can be told
            old = self._track_at(quad)
            if old and (old in sighted or self._takes_in(frame, old, sighting, changes.cut(frame, old.quad))):
                sighted += [] if old.is_missing else [old]
            elif changes.share(brought, quad) > BROUGHT:
                arrivals.append(sighting)
        for sighting in arrivals:
            sighted.append(self._admit(frame, sighting, sighted))
        return list(dict.fromkeys(sighted))

    def _is_lid(self, quad: Quad) -> bool:
        """Return whether an outline is of something far larger than any card, such as the box, put down on one."""
        is_larger = all(quads.area(quad) > _LID * quads.area(track.quad) for track in self.lying)
        return is_larger and any(quads.covered_share(track.quad, [quad]) > BURIED for track in self.lying)

    def _takes_in(self, frame: Frame, track: CardTrack, sighting: CardTrack, now: Face) -> bool:
        """Return whether a sighting in a card's place is of that card. `now` is what shows at its old outline."""
        shows = track.shows_in(now)
        if self._namer:
            return shows and self._namer.takes_in(frame, track, sighting)
        face = track.reading.face
        odds = self._matcher.odds(face, sighting.template.lit_like(face))
        if odds > (SAME if track.disturbed or track.suspect else _REPLACED) or (shows and not track.reading.comparable):
            track.refresh(sighting, moved=not shows)
            return True
        return not sighting.colours and track.is_obscured_in(sighting, shows=shows)

    def _admit(self, frame: Frame, sighting: CardTrack, sighted: Sequence[CardTrack]) -> CardTrack:
        """Return the track of a card that has come to rest: one that was moved or out of sight, or else a new one."""
        if self._namer and not sighting.label:
            sighting = self._namer.named(frame, sighting)
        quad = sighting.quad
        if there := self._track_at(quad):
            if there in sighted and not sighting.label:
                return there
            self.retire(there, frame.time_s)
        lost = (track for track in self.known if track.is_missing or track.suspect)
        former = (track for track in lost if self._may_be(frame, track, sighting))
        track = min(former, key=lambda each: math.dist(each.quad.mean(axis=0), quad.mean(axis=0)), default=sighting)
        if track is sighting:
            track.id = next(self._ids)
            track.laid_from = self._namer.arm_at(quad, frame.time_s) if self._namer else None
        for each in list(self._departed):  # a named card that is laid in this place after this one is another
            if each is track or (self._namer and quads.overlap(each.quad, quad) > _SAME_PLACE):
                self._departed.remove(each)
        track.refresh(sighting, moved=True)
        self.lying = sorted({*self.lying, track}, key=lambda each: each.id)
        return track

    def _may_be(self, frame: Frame, lost: CardTrack, sighting: CardTrack) -> bool:
        """Return whether a card that has come is one that was lost. A named card is another whenever it is laid."""
        overlap = quads.overlap(lost.quad, sighting.quad)
        if self._namer:
            return lost.label == sighting.label and overlap > _UNMOVED and not self._namer.is_relaid(frame, lost)
        is_recent = lost.missing_since_s is None or frame.time_s - lost.missing_since_s < _CARRIED_S
        odds = self._matcher.odds
        return (is_recent or overlap > _SAME_PLACE) and odds(lost.reading.face, sighting.template) > SAME

    def _track_at(self, quad: Quad) -> CardTrack | None:
        nearest = max(self.lying, key=lambda track: quads.overlap(track.quad, quad), default=None)
        return nearest if nearest and quads.overlap(nearest.quad, quad) > _SAME_PLACE else None
