"""Runs the card detector on a whole frame, or just round some places in it."""

from collections.abc import Sequence
from functools import partial
from statistics import median

import numpy as np

from vision.core import quads
from vision.core.arrays import Quad
from vision.core.frame import Frame, Size
from vision.core.quads import Box
from vision.detection.detector import CardDetector, Detections, reading_order
from vision.detection.pyramid import Pyramid
from vision.detection.top_view import trusted_view
from vision.reader import TableReader
from vision.tracking.track import CardTrack

_ENOUGH_PEERS = 5  # with fewer cards elsewhere, all in a window must help to show a card's shape
_LARGER = 1.4  # an outline so much wider than every known card may be a piece of a sleeve
_SURE = 0.85  # unless it has this score
_LEAST_MARGIN_PX = 40  # round a place, at the detector's scale; less cuts new cards off
_AT_A_PLACE = 0.2  # of the smaller of the two; lower reads more neighbours again


class CardSearch:
    """The searches of one source. It counts what they found too faint to be a card."""

    def __init__(self, reader: TableReader) -> None:
        self._reader = reader
        self.faint: list[Quad] = []
        self.is_steep = False
        """Whether enough cards have shown that the camera is steep."""

    def everywhere(self, frame: Frame) -> Detections:
        detections = self._reader.detector.detect(frame.image)
        self.faint = [each.quad for each in detections.faint if frame.on_table(each.quad)]
        return detections

    def all_cards(self, frame: Frame) -> list[CardTrack]:
        """Return a sighting of each card, in reading order."""
        detections = self.everywhere(frame)
        cards = (self._reader.read_card(frame.image, card, detections) for card in reading_order(detections.cards))
        return [CardTrack(card.quad, card.reading) for card in cards]

    def cards_at(self, frame: Frame, places: Sequence[Quad], known: Sequence[Quad]) -> list[CardTrack]:
        """Return a sighting of each card at some places. Outlines that are `known` show a card's size and shape."""
        wanted = partial(_is_at, places=places)
        self.faint = [quad for quad in self.faint if not wanted(quad)]
        picture = Pyramid(frame.image)
        if view := trusted_view(picture, known):
            self.is_steep |= view.from_above
            searches = detect_at(self._reader.detector, view, places, known, view.finest_for(known))
        else:  # only the whole frame can tell whether a doubtful top view is right
            searches = [self._reader.detector.detect(frame.image)]
        width_of = (view or picture).width_of
        widest_px = _LARGER * max(map(width_of, known), default=np.inf)
        sightings = []
        for found in searches:
            self.faint += [each.quad for each in found.faint if wanted(each.quad)]
            for card in found.cards:
                if wanted(card.quad) and (card.score > _SURE or width_of(card.quad) < widest_px):
                    sightings.append(CardTrack(card.quad, self._reader.read_card(frame.image, card, found).reading))
        return sightings


def detect_at(
    detector: CardDetector, view: Pyramid, places: Sequence[Quad], known: Sequence[Quad], finest: int
) -> list[Detections]:
    """Search a window round each place of the frame, down to the `finest` shrink."""
    margin_px = max(median([view.width_of(quad) for quad in known] or [0]), _LEAST_MARGIN_PX * finest)
    peers = [quad for quad in known if not _is_at(quad, places)]
    wanted = partial(_is_at, places=places) if peers[_ENOUGH_PEERS:] else None
    boxes = _boxes([view.locate(place) for place in places], margin_px, view.size)
    return [detector.detect_in(view.window(box), finest, peers, wanted) for box in boxes]


def _is_at(quad: Quad, places: Sequence[Quad]) -> bool:
    return any(quads.shared_area(quad, each) > _AT_A_PLACE * min(quads.area(quad), quads.area(each)) for each in places)


def _boxes(places: Sequence[Quad], margin_px: float, size: Size) -> list[Box]:
    """Return rectangles that hold the places with a margin, and do not overlap."""
    boxes: list[np.ndarray] = []
    for place in places:
        box = np.array([place.min(axis=0) - margin_px, place.max(axis=0) + margin_px]).clip(0, size).astype(int)
        while met := [each for each in boxes if (each[0] < box[1]).all() and (box[0] < each[1]).all()]:
            boxes = [each for each in boxes if not any(each is other for other in met)]
            box = np.array([np.min([box, *met], axis=(0, 1)), np.max([box, *met], axis=(0, 1))])
        boxes.append(box)
    return [tuple(box.ravel().tolist()) for box in boxes if (box[1] - box[0]).min() > margin_px / 2]
