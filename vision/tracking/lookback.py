"""Reads the cards under a resting hand from the frames just before it covered them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from vision.core import quads
from vision.core.frame_buffer import FrameBuffer
from vision.detection.pyramid import COMFORTABLE_PX, Pyramid, Window
from vision.hands.tracker import HandFrame
from vision.matching.faces import FACE_PX
from vision.matching.legibility import Reading
from vision.reader import DetectedCard, TableReader

_LOOK_BACK_S = 1.2
_CLEAR, _GLIMPSED = 0.05, 0.6  # shares of a card's place under arms
_SLAP_S = 0.3  # a hand that slaps hides its card for less before it lands


@dataclass(frozen=True)
class LookbackReader:
    reader: TableReader
    frame_buffer: FrameBuffer
    hand_frames: Sequence[HandFrame]
    known: Sequence[np.ndarray]
    """Outlines of the table's cards, which show a card's size and shape."""

    def was_hidden(self, at: np.ndarray, hand_px: float, landed_s: float) -> bool:
        """Whether a card could have been laid there unseen."""
        return not any(
            each.cover(self._place(at, hand_px)) < _CLEAR
            for each in self.hand_frames
            if landed_s - _SLAP_S < each.time_s <= landed_s
        )

    def cards_at(self, at: np.ndarray, hand_px: float, landed_s: float) -> list[DetectedCard]:
        """Those round a place, in the last frame that showed it well."""
        place = self._place(at, hand_px)
        covers = [
            (each.cover(place), each) for each in self.hand_frames if landed_s - _LOOK_BACK_S < each.time_s <= landed_s
        ]
        best: tuple[float, HandFrame] | None = None
        for cover, hand_frame in reversed(covers):
            if best and (best[0] < _CLEAR or cover > best[0] + 0.15):
                break
            if cover < (best[0] if best else _GLIMPSED):
                best = cover, hand_frame
        if best is None or not (stored_frames := self.frame_buffer.between(best[1].time_s, best[1].time_s)):
            return []
        return self._read(stored_frames[0].image, best[1], at, hand_px)

    def _card_px(self, hand_px: float) -> float:
        return float(np.median([quads.width(quad) for quad in self.known])) if self.known else 0.7 * hand_px

    def _place(self, at: np.ndarray, hand_px: float) -> np.ndarray:
        return np.asarray(at + quads.SQUARE * self._card_px(hand_px) * 0.6)

    def _read(self, image: np.ndarray, hand_frame: HandFrame, at: np.ndarray, hand_px: float) -> list[DetectedCard]:
        card_px = self._card_px(hand_px)
        corners = at + np.array([[-1], [1]]) * (hand_px + 1.6 * card_px)
        window = Window(Pyramid(image), tuple(corners.clip(0).astype(int).ravel().tolist()))
        if min(window.size) < card_px:
            return []
        picture = window.picture(1)
        origin = window.origin
        finest = 1 << max(int(np.ceil(np.log2(card_px / COMFORTABLE_PX[1]))), 0)
        detections = self.reader.detector.detect_in(window, finest, [quad - origin for quad in self.known])
        sightings = []
        for card in detections.cards:
            arms = cv2.dilate(hand_frame.mask(card.quad + origin, FACE_PX), np.ones((3, 3), np.uint8))
            face = self.reader.read_card(picture, card, detections).reading.face
            sightings.append(
                DetectedCard(card.quad + origin, Reading(replace(face, hidden=np.maximum(face.hidden, arms))))
            )
        return sightings
