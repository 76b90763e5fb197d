"""The one belief about the cards on a table. `docs/dev/vision.md` describes the steps."""

import math
from collections.abc import Iterator, Sequence
from itertools import count
from statistics import median

import cv2
import numpy as np

from referee.core.vocabulary import BACK
from referee.observation.hands import TrackedHand
from referee.observation.layout import Card, Layout, Point
from referee.observation.observation import Need
from referee.observation.table import TableState
from vision.colours.pictures import MeasuredPictures
from vision.core import quads
from vision.core.arrays import Mask, Quad, dilated
from vision.core.frame import Frame
from vision.core.poses import move_between
from vision.detection.detector import is_camouflaged
from vision.hands.tracker import NO_HANDS, HandFrame
from vision.matching.backs import BackFinder
from vision.matching.faces import FACE_PX, Face
from vision.reader import DetectedCard, TableReader
from vision.tracking.association import BROUGHT, BURIED, COVERED, TrackTable
from vision.tracking.bare_table import BareTable, SurfaceMasks
from vision.tracking.measuring import average_colours, is_relit, is_rough, measured_cards
from vision.tracking.naming import TrackNamer
from vision.tracking.schedule import STILL_EVERY_S
from vision.tracking.search import CardSearch
from vision.tracking.settling import ChangeDetector, Changes, Patience
from vision.tracking.track import READ_AFTER, CardTrack
from vision.tracking.twins import TwinGrouper

_PROMPT = Patience(margin_px=1, wait_s=0.15, shadows=False)
_THOROUGH = Patience(margin_px=30, wait_s=1.5, shadows=True)  # colours take long to measure, and a shadow alters them
_BARE = 0.3  # of a card's place; lower loses a card under a sleeve of the table's colour
_SLIVER = 0.2  # of a card's area; a smaller change is not searched, and higher misses a pale card
_MISSING_S = 8.0  # under something that is no arm, such as the box; longer keeps a card that has gone unseen
_WARMING_S = 0.9  # a source's first frames are often dark, blurred or coarse, so it is searched again after this
_STOPPED_SPEED = 4.0  # hand widths a second; higher suspects more cards that a hand only passed over
_CELL_PX = 8  # of the thumbnail: how closely a change is placed


class CardTracker:
    """A tracker of the cards of one source or photo, each with one id, whatever `needs` are to be read of them."""

    _change_detector: ChangeDetector
    _bare_table: BareTable
    _changes: Changes
    """In the frame that is being read. The first frame makes all three."""

    def __init__(
        self,
        reader: TableReader,
        needs: Need,
        namer: TrackNamer | None = None,
        ids: Iterator[int] | None = None,
        pictures: MeasuredPictures | None = None,
    ) -> None:
        self._reader = reader
        self._needs = needs
        self._namer = namer
        self._tracks = TrackTable(reader.matcher, namer, ids or count())
        self._pictures = pictures or MeasuredPictures()
        self._search = CardSearch(reader)
        self._twins = TwinGrouper(reader.matcher)
        self._backs = BackFinder() if Need.BACKS in needs else None
        self._frame: Frame | None = None
        self._hand_frame = NO_HANDS
        self._second_look_s = math.inf
        self._regular_s = 0.0
        """When the cards that need no change for it were last looked at."""

    @property
    def sightings(self) -> dict[int, DetectedCard]:
        """Each card's outline, with its best reading so far."""
        return {track.id: track.seen for track in self._tracks.lying}

    def rename(self, card_id: int, label: str | None) -> None:
        """Take a player's word for what a card is."""
        for track in self._tracks.known:
            if self._namer and track.id == card_id:
                self._namer.rename(track, label)

    def update(self, frame: Frame, hand_frame: HandFrame = NO_HANDS) -> TableState:
        """Return the cards. What the arms hide, or what has moved since the last frame, is left as it was."""
        last = self._frame
        pose = self._hand_frame.pose
        self._frame = frame
        self._hand_frame = hand_frame
        if last is None or last.size != frame.size:
            self._start(frame)
            return self._table(frame)
        if pose is not hand_frame.pose:
            for track in self._tracks.known:
                track.quad = quads.mapped(track.quad, move_between(pose, hand_frame.pose))
        is_mid_move = hand_frame.stirring and not all(_rests_at_the_edge(hand, frame) for hand in hand_frame.hands)
        hold = is_mid_move and Need.COLOURS in self._needs  # the row will be measured when the hand has done
        self._changes = self._change_detector.update(frame, hand_frame, hold=hold)
        self._note_cover(frame)
        is_regular = frame.time_s - self._regular_s > STILL_EVERY_S - 1e-3
        shares = self._changes.shares(dilated(self._changes.due, _CELL_PX), self._outlines)
        touched = [
            track
            for track, share in zip(self._tracks.lying, shares, strict=True)
            if share or (is_regular and track.disturbed and not track.covered)
        ]
        if touched or self._changes.due.any() or self._relit(frame):
            was_steep = self._search.is_steep
            self._read(frame, touched)
            if self._search.is_steep and not was_steep:  # far cards that were missed at first show from above
                self._second_look_s = frame.time_s
        if is_regular:
            self._regular_s = frame.time_s
            is_new = frame.pixels is not last.pixels
            self._gather_evidence(frame, is_new=is_new)
            if is_new and frame.time_s > self._second_look_s:
                self._second_look_s = math.inf
                self._read_all(frame)
        return self._table(frame)

    @property
    def _outlines(self) -> list[Quad]:
        return [track.quad for track in self._tracks.lying]

    def _relit(self, frame: Frame) -> list[CardTrack]:
        """Return the cards whose colours are to be measured again, now that a shadow has come or gone."""
        relit = [track for track in self._tracks.lying if is_relit(track, frame.time_s) and not track.is_hidden]
        return [track for track in relit if not self._changes.share(self._changes.pending, track.quad)]

    def _start(self, frame: Frame) -> None:
        hand_frame = self._hand_frame
        self._tracks.clear()
        self._regular_s = frame.time_s
        self._change_detector = ChangeDetector(frame, hand_frame, _THOROUGH if Need.COLOURS in self._needs else _PROMPT)
        self._changes = self._change_detector.update(frame, hand_frame)
        self._change_detector.revisit(self._changes.busy)
        self._second_look_s = frame.time_s + _WARMING_S
        self._read_all(frame)

    def _read_all(self, frame: Frame) -> None:
        """Search the whole frame, and take all that is no card for the surface."""
        self._bare_table = BareTable(frame, self._hand_frame.pose)
        surface = self._bare_table.compare(frame.thumbnail, self._hand_frame.pose)
        self._associate(frame, self._all_cards(frame, [], surface), [], surface)
        self._learn_surface(frame, surface)

    def _note_cover(self, frame: Frame) -> None:
        """Note which cards are covered, and suspect one that stays so when a hand that stopped on it has moved on."""
        hands = self._hand_frame.hands
        for track, share in zip(
            self._tracks.lying, self._changes.shares(self._changes.busy, self._outlines), strict=True
        ):
            track.covered = share > COVERED
            if track.covered:
                track.disturbed |= self._hand_frame.cover(track.quad) > COVERED
                track.touched_at = track.touched_at or next((each.at for each in hands if _stops_on(each, track)), None)
                if at := track.touched_at:
                    track.disturbed = True
                    track.suspect |= all(math.dist(hand.at, at) > hand.width_px / 2 for hand in hands)
            is_overdue = track.missing_since_s is not None and frame.time_s - track.missing_since_s > _MISSING_S
            if (is_overdue and not track.covered) or not _is_in_view(track.quad, frame):
                self._tracks.retire(track, frame.time_s)
                self._change_detector.revisit(self._changes.filled([track.quad]))

    def _read(self, frame: Frame, touched: Sequence[CardTrack]) -> None:
        """Check the cards that something has happened to, and search wherever they do not explain the picture."""
        changes = self._changes
        surface = self._bare_table.compare(frame.thumbnail, self._hand_frame.pose)
        doubted = [track for track in touched if self._is_in_doubt(frame, track, surface)]
        known = [track.quad for track in self._tracks.known]
        card_area_px = median(map(quads.area, known)) if known else 0
        brought = changes.due & surface.brought
        settled = changes.filled(
            [track.quad for track in self._tracks.lying if track not in doubted and not track.is_hidden]
        )
        places = changes.patches(brought & ~settled, _SLIVER * card_area_px, (1 - BURIED) * card_area_px) + [
            track.quad for track in doubted
        ]
        self._search.faint = [quad for quad in self._search.faint if not changes.share(changes.due, quad)]
        before = set(self._tracks.lying)
        relit = self._relit(frame)
        if Need.COLOURS in self._needs and (places or relit):
            again = [*doubted, *relit, *filter(is_rough, self._tracks.lying)]
            doubted = [track for track in self._tracks.lying if track in again and not track.covered]
            for colours in (track.colours for track in doubted if track.colours):
                colours.relit_s = None
            kept = [track for track in self._tracks.lying if track not in doubted and not track.is_hidden]
            sighted = self._associate(frame, self._all_cards(frame, kept, surface), doubted, surface)
        else:
            sightings = self._search.cards_at(frame, places, known) if places else []
            sighted = self._associate(frame, sightings, doubted, surface)
        if self._namer and places:
            named = changes.filled([track.quad for track in sighted if track.label and track not in before])
            unexplained = changes.patches(brought & ~settled & ~named, _SLIVER * card_area_px, math.inf)
            sighted += self._associate(frame, list(self._namer.search(frame, unexplained)), self._tracks.lying, surface)
        for track in [track for track in doubted if track in self._tracks.lying and track not in sighted]:
            track.disturbed = False
            upper = [each.quad for each in sighted if track.is_missing or is_rough(track) or each not in before]
            if quads.covered_share(track.quad, upper) > BURIED:
                self._tracks.retire(track, frame.time_s)
        self._learn_surface(frame, surface)

    def _is_in_doubt(self, frame: Frame, track: CardTrack, surface: SurfaceMasks) -> bool:
        """Confirm a card that lies just as it did, and retire one whose place is bare. Return whether it is neither."""
        changes = self._changes
        now = changes.cut(frame, track.quad)
        if not track.shows_in(now):
            if changes.share(surface.bare & ~changes.busy, track.quad) > _BARE:
                self._tracks.retire(track, frame.time_s)
                self._change_detector.revisit(changes.filled([track.quad]))  # in case it only has the table's colour
                return False
            if track.covered:
                track.suspect |= track.disturbed and now.hidden_share < 1 - _BARE
            elif not track.is_missing:
                track.missing_since_s = frame.time_s
                track.suspect |= track.disturbed
        elif not track.covered:
            track.missing_since_s = None
            track.suspect = False
            if track.is_unchanged(now):
                track.confirm()
                if track.colours:
                    track.colours.relit_s = None if track.is_unchanged(now, shadows=True) else frame.time_s
                return False
        return not track.covered

    def _all_cards(self, frame: Frame, kept: Sequence[CardTrack], surface: SurfaceMasks) -> list[CardTrack]:
        """Return a sighting of each card. Colours are dear, so none is measured that is `kept` or would be refused."""
        if Need.COLOURS not in self._needs:
            return self._search.all_cards(frame)
        changes = self._changes
        settled = [track.quad for track in kept]

        def wanted(quad: Quad) -> bool:
            cover = max(changes.share(changes.busy, quad), quads.covered_share(quad, settled))
            is_there = (
                changes.share(surface.brought, quad) > BROUGHT or quads.covered_share(quad, self._outlines) > BURIED
            )
            return frame.on_table(quad) and cover <= BURIED and is_there

        detections = self._search.everywhere(frame)
        return measured_cards(self._reader, frame, detections, kept, wanted, self._pictures)

    def _associate(
        self, frame: Frame, sightings: Sequence[CardTrack], doubted: Sequence[CardTrack], surface: SurfaceMasks
    ) -> list[CardTrack]:
        sightings = [each.under(self._hand_frame.mask(each.quad, FACE_PX)) for each in sightings]
        hidden = {track: track.quad for track in self._tracks.lying if track.is_hidden}
        sighted = self._tracks.associate(frame, sightings, doubted, self._changes, surface.brought)
        if left := [hidden[track] for track in sighted if track in hidden]:
            self._change_detector.revisit(self._changes.filled(left))  # in case it is a twin that has come elsewhere
        return sighted

    def _gather_evidence(self, frame: Frame, *, is_new: bool) -> None:
        """Average the faces that have come lately, unless this is the last picture over again."""
        changes = self._changes
        unsettled = changes.shares(changes.busy | changes.pending, self._outlines)
        averaged = [
            track
            for track, share in zip(self._tracks.lying, unsettled, strict=True)
            if is_new and track.frames < READ_AFTER[-1] and not (share or track.is_missing)
        ]
        for track in averaged:
            track.average(Face.cut(frame.image, track.quad))
        if averaged:
            average_colours(self._reader.meter, frame.image, averaged, self._tracks.lying, self._pictures)
        if self._namer:
            self._namer.follow_deck(())
            self._namer.retry(frame, self._tracks.lying)

    def _learn_surface(self, frame: Frame, surface: SurfaceMasks) -> None:
        changes = self._changes
        clear = ~(changes.busy | changes.pending | self._change_detector.awaited | changes.filled(self._outlines))
        self._bare_table.learn(frame.thumbnail, self._hand_frame.pose, clear & surface.learnable)

    def _unnamed_card(self, track: CardTrack, *, is_back: bool) -> Card:
        doubt = track.reading.doubt if Need.TWINS in self._needs and not is_back else None
        return Card(track.id, quads.as_points(track.quad), BACK if is_back else None, doubt)

    def _table(self, frame: Frame) -> TableState:
        tracks = self._tracks.lying
        faces = {each.id: each.reading.face for each in tracks}
        backs = self._backs.face_down(faces, frame.time_s) if self._backs else set()
        if self._namer:
            self._namer.keep_portraits(frame, tracks)
            cards = self._namer.cards(tracks)
        else:
            cards = [self._unnamed_card(each, is_back=each.id in backs) for each in tracks]
        shown = {card.id for card in cards}
        tracks = [each for each in tracks if each.id in shown]
        fronts = [each for each in tracks if each.id not in backs]
        groups, maybe = self._twins.update(fronts) if Need.TWINS in self._needs else ((), ())
        hidden = frozenset(each.id for each in tracks if each.is_hidden)
        busy = [card.middle for card in cards if self._namer and card.id in hidden]
        if Need.COLOURS in self._needs:
            busy += _cell_middles(self._changes.busy | self._changes.pending, self._changes.shrink)
        return TableState(
            frame.time_s,
            Layout(*frame.size, tuple(cards), groups, maybe, is_camouflaged(len(cards), len(self._search.faint))),
            clear=all(not hidden and _rests_at_the_edge(hand, frame) for hand in self._hand_frame.hands),
            measures={each.id: each.colours.measure for each in tracks if each.colours},
            busy=tuple(busy),
            laid_from={each.id: each.laid_from for each in tracks if each.laid_from is not None},
            hidden=hidden,
        )


def _stops_on(hand: TrackedHand, track: CardTrack) -> bool:
    fingers = np.subtract(hand.at, np.multiply(hand.axis, hand.width_px / 2))
    return hand.speed < _STOPPED_SPEED and math.dist(fingers, track.quad.mean(axis=0)) < hand.width_px


def _rests_at_the_edge(hand: TrackedHand, frame: Frame) -> bool:
    return hand.speed < _STOPPED_SPEED and min(*hand.at, *np.subtract(frame.size, hand.at)) < hand.width_px


def _is_in_view(quad: Quad, frame: Frame) -> bool:
    return bool((quad.max(axis=0) > 0).all() and (quad.min(axis=0) < frame.size).all())


def _cell_middles(mask: Mask, shrink: int) -> list[Point]:
    """Return the middles, in the frame, of the cells that a mask fills by a quarter."""
    middles = np.s_[_CELL_PX // 2 :: _CELL_PX]
    filled = cv2.blur(mask.astype(np.float32), (_CELL_PX, _CELL_PX))[middles, middles]
    return [(x, y) for y, x in ((np.argwhere(filled > 0.25) + 0.5) * _CELL_PX * shrink).tolist()]
