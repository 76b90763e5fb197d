"""Reads the cards under a hand from the frames just before it covered them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import median

import cv2
import numpy as np

from referee.observation.hands import Contact
from vision.core import quads
from vision.core.arrays import Picture, Quad, kernel
from vision.detection.pyramid import COMFORTABLE_PX, Pyramid
from vision.detection.top_view import trusted_view
from vision.hands.tracker import HandFrame
from vision.matching.faces import FACE_PX
from vision.matching.legibility import Reading
from vision.reader import DetectedCard, TableReader
from vision.tracking.evidence import Evidence
from vision.tracking.search import detect_at

_LOOK_BACK_S = 1.2  # longer may read a card that had been taken
_CLEAR = 0.05  # share of a card's place under arms, with which it shows
_GLIMPSED = 0.6  # with more, it is not read; higher reads sleeves
_SLAP_S = 0.3  # a hand that slaps hides its card for less before it lands
_CLEARING = 0.15  # once it is so much more covered again, earlier frames may show another card
_CARD_WIDTHS = 0.7  # of a hand, while no card is known
_PLACE_CARDS = 0.6  # each way from a hand's middle, where its card lies; wider counts arms that only pass by
_REACH = np.array([[-1, -0.85], [1.7, -0.85], [1.7, 0.85], [-1, 0.85]])
"""Where a hand may hold a card, in its widths: ahead of its middle, and to the side. More costs time."""


@dataclass(frozen=True)
class LookbackReader:
    """A reader of cards from the frame buffer."""

    reader: TableReader
    evidence: Evidence
    known: Sequence[Quad]
    """Outlines of the table's cards, which show a card's size and shape."""

    def was_hidden(self, contact: Contact) -> bool:
        """Return whether a card could have been laid there unseen."""
        return all(cover >= _CLEAR for cover, _ in self._covers(contact, _SLAP_S))

    def cards_at(self, contact: Contact) -> list[DetectedCard]:
        """Return the cards round the hand, from the last frame that showed its place well."""
        least = _GLIMPSED
        best = None
        for cover, hand_frame in self._covers(contact, _LOOK_BACK_S):
            if best and (least < _CLEAR or cover > least + _CLEARING):
                break
            if cover < least:
                least = cover
                best = hand_frame
        stored = best and self.evidence.frames.between(best.time_s, best.time_s)
        return self._read(stored[0].image, best, contact) if best and stored else []

    def _card_px(self, contact: Contact) -> float:
        return median(map(quads.width, self.known)) if self.known else _CARD_WIDTHS * contact.width_px

    def _covers(self, contact: Contact, span_s: float) -> list[tuple[float, HandFrame]]:
        """Return the frames before its landing, latest first, each with how much of its place arms hid."""
        place = contact.at + quads.SQUARE * self._card_px(contact) * _PLACE_CARDS
        return [
            (each.cover(place), each)
            for each in reversed(self.evidence.hands_between(contact.landed_s - span_s, contact.landed_s))
        ]

    def _read(self, image: Picture, hand_frame: HandFrame, contact: Contact) -> list[DetectedCard]:
        view = trusted_view(Pyramid(image), self.known) or Pyramid(image)
        x, y = contact.axis  # up the arm
        place = contact.at + _REACH @ ((-x, -y), (y, -x)) * contact.width_px
        card_px = median([view.width_of(quad) for quad in self.known] or [self._card_px(contact)])
        finest = 1 << max(math.ceil(math.log2(card_px / COMFORTABLE_PX[1])), 0)
        sightings = []
        for detections in detect_at(self.reader.detector, view, [place], self.known, finest):
            for card in detections.cards:
                arms = cv2.dilate(hand_frame.mask(card.quad, FACE_PX), kernel(3))
                face = self.reader.read_card(image, card, detections).reading.face
                sightings.append(DetectedCard(card.quad, Reading(replace(face, hidden=np.maximum(face.hidden, arms)))))
        return sightings
