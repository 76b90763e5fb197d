"""Video files as phones and webcams make them: turned, mirrored, of varying rate, in slow motion, or damaged."""

import itertools
import re
from collections.abc import Iterator
from pathlib import Path

import cv2

from referee.core.messages import Message
from referee.observation.gaps import Gap
from vision.core.arrays import Picture
from vision.core.frame import Frame
from vision.sources import matroska, mp4
from vision.sources.captures import check_size, frame_of, is_motion_jpeg
from vision.sources.ffmpeg import missing_ffmpeg
from vision.sources.headers import VideoHeader
from vision.sources.source import SourceError

_ENOUGH_HZ = 59  # where every second frame or fewer gives so many, the others are passed over
_SLOW_MOTION_HZ = 100  # under this, a file that has fewer frames than it says was only filmed in poor light
_MOST_HZ = 1000  # a stated rate above this is nonsense
_USUAL_HZ = 30
_SWOLLEN = 1.5  # times the usual bytes, for a frame to hold lost ones; lower takes a busy picture for damage
_MOST_REFUSED = 10_000  # frames in a row that the decoder may refuse before the rest is given up
_NOT_A_VIDEO = Message("it is not a video that can be played")
_CUT_OFF = Message("the recording was cut off before its index was written, so it cannot be played")
_END_OF_JPEG = b"\xff\xd9"


class Recording:
    """A video file's frames, upright and timed, as fast as they are asked for. Raises `SourceError`.

    `slowed` is how many times slower than life it plays, where the file does not say. Errors call it `name`.
    """

    def __init__(
        self, path: Path, slowed: float | None = None, refusal: Message = _NOT_A_VIDEO, name: str = ""
    ) -> None:
        name = name or str(path)
        try:
            unfinished = mp4.lacks_index(path)
            filmed_hz = mp4.capture_rate_hz(path) or 0
            self._header = mp4.read_header(path) or matroska.read_header(path) or VideoHeader()
        except OSError as error:
            raise SourceError(Message("{source}: {cause}", source=name, cause=error.strerror)) from error
        for try_undecoded in (True, False):
            self._open(path, slowed, filmed_hz)
            check_size(name, *self._size)
            if frames := self._start(try_undecoded=try_undecoded):
                self._frames = frames
                return
            self.close()
        cause = _CUT_OFF if unfinished else missing_ffmpeg() or refusal
        raise SourceError(Message("{source}: {cause}", source=name, cause=cause))

    def __iter__(self) -> Iterator[Frame]:
        return self._frames

    def close(self) -> None:
        self._capture.release()

    def _open(self, path: Path, slowed: float | None, filmed_hz: float) -> None:
        self._capture = capture = cv2.VideoCapture(str(path.resolve()))
        self._size = capture.get(cv2.CAP_PROP_FRAME_WIDTH), capture.get(cv2.CAP_PROP_FRAME_HEIGHT)
        capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)
        self._turn_deg = capture.get(cv2.CAP_PROP_ORIENTATION_META)
        rate_hz = capture.get(cv2.CAP_PROP_FPS)
        self._rate_hz = rate_hz if 1 <= rate_hz <= _MOST_HZ else _USUAL_HZ
        self.slowed = slowed or (max(round(filmed_hz / self._rate_hz), 1) if filmed_hz >= _SLOW_MOTION_HZ else 1)
        self.is_timed = bool(slowed or filmed_hz) or self._rate_hz >= _SLOW_MOTION_HZ
        """Whether its times are known to be those of life. Any other may be slow motion that does not say so."""
        self.length = max(int(capture.get(cv2.CAP_PROP_FRAME_COUNT)), 0)
        """How many frames it says that it has."""
        self.position = 0
        """How many have been read or passed over."""
        self.unread: list[Gap] = []
        """Where frames are damaged or missing, so far. One at the file's end ends where the file should."""
        self.unread_frames = 0

    def _start(self, *, try_undecoded: bool) -> Iterator[Frame] | None:
        """Return the frames, if the first can be read. Upright Motion JPEG can be taken undecoded, which is quicker."""
        is_upright = not (self._turn_deg or self._header.mirrored)
        if undecoded := try_undecoded and is_upright and is_motion_jpeg(self._capture):
            self._capture.set(cv2.CAP_PROP_FORMAT, -1)
        frames = self._read()
        first = next(frames, None)
        if not first or (undecoded and first.size != self._size):  # an interlaced JPEG gives one field of two
            return None
        return itertools.chain([first], frames)

    def _read(self) -> Iterator[Frame]:
        """Yield the frames. Where the file's times do not advance, they go by its stated rate."""
        played_s = None
        taken_s = -1.0
        life_hz = self._rate_hz * self.slowed
        least_gap_s = (step - 0.5) / life_hz if (step := life_hz // _ENOUGH_HZ) > 1 else 0
        lost = 0
        last_bytes = 0
        while (refused := self._grab()) is not None:
            self.position += refused + 1
            lost += refused
            stamp_s = max(self._capture.get(cv2.CAP_PROP_POS_MSEC) / 1000, 0)  # OpenCV 4 gives -4e20 for none
            played_s = stamp_s if played_s is None or stamp_s > played_s else played_s + 1 / self._rate_hz
            time_s = played_s / self.slowed
            if time_s - taken_s <= least_gap_s:
                continue
            delivered = self._capture.retrieve()[1]
            if frame := frame_of(self._unmirrored(delivered), time_s):
                self._note_unread(lost, taken_s, time_s)
                lost = 0
                taken_s = time_s
                yield frame
            else:
                lost += 1
            if not self.length and delivered is not None and delivered.ndim < 3:
                swallowed = _frames_swallowed(delivered.tobytes(), last_bytes)
                last_bytes = last_bytes if swallowed else delivered.size
                lost += swallowed
                self.position += swallowed
                played_s += swallowed / self._rate_hz
        if played_s is not None:
            missing = self._missing_after(played_s)
            self._note_unread(lost + missing, taken_s, (played_s + (missing + 1) / self._rate_hz) / self.slowed)

    def _grab(self) -> int | None:
        """Go to the next frame. Return how many the decoder refused on the way, or None at the end."""
        tries = min(max(self.length - self.position, 1), _MOST_REFUSED)
        return next((refused for refused in range(tries) if self._capture.grab()), None)

    def _unmirrored(self, image: Picture | None) -> Picture | None:
        """OpenCV turns a picture so that its rows run the right way, which leaves a mirrored one's columns reversed."""
        if image is None or not self._header.mirrored:
            return image
        return cv2.flip(image, 1 if self._turn_deg % 180 else 0)

    def _missing_after(self, played_s: float) -> int:
        """Return how many frames the file should have had after its last."""
        stated_s = self._header.duration_s or self.length / self._rate_hz
        missing_s = stated_s - played_s - 1 / self._rate_hz
        if self.position >= self.length or missing_s < self._header.overrun_s:
            return 0
        return min(int(missing_s * self._rate_hz + 0.01), self.length - self.position)

    def _note_unread(self, frames: int, start_s: float, end_s: float) -> None:
        if frames:
            self.unread_frames += frames
            self.unread.append(Gap(max(start_s, 0), end_s))


def _frames_swallowed(packet: bytes, usual_bytes: int) -> int:
    """Return about how many frames are lost in this one. Bare MJPEG has no index, so damage joins the frame before."""
    if not usual_bytes or len(packet) < _SWOLLEN * usual_bytes:
        return 0
    zeroed = max(map(len, re.findall(rb"\0+", packet)), default=0)
    trailing = len(packet) - packet.rfind(_END_OF_JPEG)
    return round(min(max(zeroed, trailing), len(packet) - usual_bytes) / usual_bytes)
