"""One picture to its `Layout`."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from referee.observation.layout import Card, Layout
from vision.core import quads
from vision.core.frame import Size
from vision.detection.cover import hidden_part
from vision.detection.detector import CardDetector, Detection, Detections, is_camouflaged, reading_order
from vision.matching.faces import Face
from vision.matching.groups import group_faces
from vision.matching.legibility import Reading
from vision.matching.matcher import Matcher
from vision.recognition.namer import Namer
from vision.recognition.top_card import identify_top_card


@dataclass(frozen=True, eq=False)
class DetectedCard:
    quad: np.ndarray
    reading: Reading


@dataclass(frozen=True)
class TableReader:
    detector: CardDetector
    matcher: Matcher

    def read(self, image: np.ndarray, namer: Namer | None = None) -> Layout:
        """Cards are numbered from the top left, row by row."""
        survey = self.detector.detect(image)
        sightings = [self.read_card(image, card, survey) for card in reading_order(survey.cards)]
        layout = self.lay_out((image.shape[1], image.shape[0]), dict(enumerate(sightings)), len(survey.faint))
        if namer is None:
            return layout
        shapes = [seen.quad for seen in sightings] if len(sightings) > 2 else []
        labels = (identify_top_card(image, seen.quad, seen.reading.face, namer, shapes)[0] for seen in sightings)
        named = (replace(card, label=label) for card, label in zip(layout.cards, labels, strict=True))
        return replace(layout, cards=tuple(named))

    def read_card(self, image: np.ndarray, card: Detection, survey: Detections) -> DetectedCard:
        face = Face.cut(image, card.quad, hidden_part(card, survey.neighbours[card], image))
        return DetectedCard(card.quad, Reading(replace(face, corner_error=card.corner_error)))

    def lay_out(
        self, size: Size, sightings: Mapping[int, DetectedCard], faint: int = 0, *, grouping: bool = True
    ) -> Layout:
        """`faint` counts `Detections.faint`."""
        cards = tuple(
            Card(number, quads.as_points(seen.quad), unsure=seen.reading.doubt) for number, seen in sightings.items()
        )
        faces = {
            number: seen.reading.face for number, seen in sightings.items() if grouping and seen.reading.comparable
        }
        return Layout(*size, cards, *group_faces(faces, self.matcher.odds), is_camouflaged(len(cards), faint))
