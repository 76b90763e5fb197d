"""Video files as phones and webcams make them: turned, of varying rate, in slow motion, or cut short."""

import itertools
from collections.abc import Iterator
from pathlib import Path

import cv2

from vision.frame import Frame
from vision.sources import movies
from vision.sources.captures import check_size, frame_of, is_motion_jpeg
from vision.sources.source import SourceError

_ENOUGH_HZ = 59  # where every second frame or fewer gives so many, the others are passed over
_SLOW_MOTION_HZ = 100  # under this, a file that has fewer frames than it says was only filmed in poor light


class Recording:
    """Its frames, upright and each with its own time, as fast as they are asked for. Raises `SourceError`.

    `slowed` is how many times slower than life it plays, where the file does not say.
    """

    def __init__(
        self, path: Path, slowed: float | None = None, refusal: str = "it is not a video that can be played"
    ) -> None:
        try:
            unfinished, filmed_hz = movies.lacks_index(path), movies.capture_rate_hz(path) or 0
        except OSError as error:
            raise SourceError(f"{path}: {error.strerror}") from error
        for undecoded in (True, False):
            self._capture = capture = cv2.VideoCapture(str(path.resolve()))
            stated = capture.get(cv2.CAP_PROP_FRAME_WIDTH), capture.get(cv2.CAP_PROP_FRAME_HEIGHT)
            check_size(path, *stated)
            capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)
            rate_hz = capture.get(cv2.CAP_PROP_FPS)
            self._rate_hz = rate_hz if 1 <= rate_hz <= 1000 else 30
            self.slowed = slowed or (max(round(filmed_hz / self._rate_hz), 1) if filmed_hz >= _SLOW_MOTION_HZ else 1)
            self.length, self.position = max(int(capture.get(cv2.CAP_PROP_FRAME_COUNT)), 0), 0
            """How many frames it says that it has, and how many have been read or passed over."""
            if undecoded := undecoded and is_motion_jpeg(capture) and not capture.get(cv2.CAP_PROP_ORIENTATION_META):
                capture.set(cv2.CAP_PROP_FORMAT, -1)
            frames = self._read()
            if (first := next(frames, None)) and (not undecoded or first.size == stated):  # not one field of two
                self._frames = itertools.chain([first], frames)
                return
            self.close()
        cut_off = "the recording was cut off before its index was written, so it cannot be played"
        raise SourceError(f"{path}: {cut_off if unfinished else refusal}")

    def __iter__(self) -> Iterator[Frame]:
        return self._frames

    def close(self) -> None:
        self._capture.release()

    def _read(self) -> Iterator[Frame]:
        """Where the file's times do not advance, they go by its stated rate."""
        played_s, taken_s = None, -1.0
        life_hz = self._rate_hz * self.slowed
        least_gap_s = (step - 0.5) / life_hz if (step := life_hz // _ENOUGH_HZ) > 1 else 0
        while self._capture.grab():
            self.position += 1
            stamp_s = self._capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
            played_s = stamp_s if played_s is None or stamp_s > played_s else played_s + 1 / self._rate_hz
            time_s = played_s / self.slowed
            if time_s - taken_s > least_gap_s and (frame := frame_of(self._capture.retrieve()[1], time_s)):
                taken_s = time_s
                yield frame
