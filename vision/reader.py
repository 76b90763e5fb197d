"""One picture to its `Layout`."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

import numpy as np

from referee.observation.layout import Card, Layout
from vision.colours.meter import ColourMeter
from vision.core import quads
from vision.core.arrays import size_of
from vision.core.frame import Size
from vision.detection.cover import hidden_part
from vision.detection.detector import CardDetector, Detection, Detections, is_camouflaged, reading_order
from vision.matching.faces import Face
from vision.matching.groups import group_faces
from vision.matching.legibility import Reading
from vision.matching.matcher import Matcher
from vision.recognition.namer import Namer
from vision.recognition.top_card import identify_top_card

_WORTH_SEARCHING = 0.05  # a faint outline's chance; lower searches round more clutter for a card, which costs time


@dataclass(frozen=True, eq=False)
class DetectedCard:
    """A card's outline, and its face as read there."""

    quad: np.ndarray
    reading: Reading


@dataclass(frozen=True)
class TableReader:
    """Finds the cards of a picture, groups the twins, and names those that a deck knows."""

    detector: CardDetector
    matcher: Matcher
    meter: ColourMeter

    def read(self, image: np.ndarray, namer: Namer | None = None) -> Layout:
        """Return the picture's layout. Cards are numbered from the top left, row by row."""
        detections = self.detector.detect(image)
        known = dict(_known_by_face(image, detections, namer)) if namer else {}
        detections = replace(detections, cards=reading_order([*detections.cards, *known]))
        read_cards = [self.read_card(image, card, detections) for card in detections.cards]
        layout = self.lay_out(size_of(image), dict(enumerate(read_cards)), len(detections.faint))
        if namer is None:
            return layout
        shapes = [each.quad for each in read_cards] if len(read_cards) > 2 else []
        labels = (
            known.get(card) or identify_top_card(image, card.quad, each.reading.face, namer, shapes)[0]
            for card, each in zip(detections.cards, read_cards, strict=True)
        )
        named = (replace(card, label=label) for card, label in zip(layout.cards, labels, strict=True))
        return replace(layout, cards=tuple(named))

    def read_card(self, image: np.ndarray, card: Detection, detections: Detections) -> DetectedCard:
        face = Face.cut(image, card.quad, hidden_part(card, detections.neighbours[card], image))
        return DetectedCard(card.quad, Reading(replace(face, corner_error=card.corner_error)))

    def lay_out(self, size: Size, read_cards: Mapping[int, DetectedCard], faint: int = 0) -> Layout:
        """Return the layout of cards that have been read. `faint` counts `Detections.faint`."""
        cards = tuple(
            Card(number, quads.as_points(each.quad), unsure=each.reading.doubt) for number, each in read_cards.items()
        )
        faces = {number: each.reading.face for number, each in read_cards.items() if each.reading.comparable}
        return Layout(*size, cards, *group_faces(faces, self.matcher.odds), is_camouflaged(len(cards), faint))


def _known_by_face(image: np.ndarray, detections: Detections, namer: Namer) -> Iterator[tuple[Detection, str | None]]:
    """Yield the refused outlines that are cards after all, since the deck has their faces, and their names."""
    shapes = [card.quad for card in detections.cards]
    for each in detections.refused:
        label = None
        quad = each.quad
        if each.score > _WORTH_SEARCHING:
            label, quad = identify_top_card(image, quad, Face.cut(image, quad), namer, shapes)
        if namer.identify(Face.cut(image, quad)).score > namer.bar:  # a plain colour alone proves nothing
            yield replace(each, quad=quad), label
