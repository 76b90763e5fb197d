"""The pictures behind a source's observations."""

from collections import deque
from collections.abc import Mapping

from vision.colours.pictures import MeasuredPictures
from vision.core.arrays import Picture
from vision.core.frame_buffer import FrameBuffer
from vision.hands.tracker import HandFrame
from vision.matching.faces import Face

_HAND_FRAMES = 480  # as many as the frame buffer holds at 60 a second


class Evidence:
    """A store of pixels by time and by card id. Perception writes it, and any thread may read it."""

    def __init__(self, measured: MeasuredPictures | None = None) -> None:
        self.measured = measured or MeasuredPictures()
        """It may be handed on from an earlier source, whose row is still to be challenged."""
        self.frames = FrameBuffer()
        self.hand_frames: deque[HandFrame] = deque(maxlen=_HAND_FRAMES)
        self.faces: Mapping[int, Face] = {}
        """Of the cards that were last read for twins."""
        self.slapped_faces: deque[tuple[float, Mapping[int, Face]]] = deque(maxlen=4)
        """By the time of each `SlapEvent`'s table, whose cards may have been read afresh."""
        self.portraits: dict[int, tuple[Picture, bool]] = {}
        """Of each named card that lies there or lately did, and whether all of it showed."""

    def hands_between(self, start_s: float, end_s: float) -> list[HandFrame]:
        """Return the hands of the frames after one time, up to another."""
        return [each for each in self.hand_frames.copy() if start_s < each.time_s <= end_s]

    def picture(self, card_id: int) -> Picture | None:
        if face := self.faces.get(card_id):
            return face.picture
        return self.portraits.get(card_id, [None])[0]
