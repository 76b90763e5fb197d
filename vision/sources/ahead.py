"""Decodes a recording on one core while it is refereed on another."""

from collections import deque
from collections.abc import Generator, Iterable
from concurrent.futures import ThreadPoolExecutor

from vision.core.frame import Frame

_MOST_FRAMES = 12  # more keeps decoding through a slower reading of the cards, and takes memory


def read_ahead(frames: Iterable[Frame]) -> Generator[Frame, None, None]:
    """Yield the same frames, with their thumbnails made. Close it before their source."""
    coming = iter(frames)

    def prepared() -> Frame | None:
        if frame := next(coming, None):
            frame.shrunk(frame.thumbnail_shrink)
        return frame

    with ThreadPoolExecutor(1, "decode") as decoder:
        due = deque([decoder.submit(prepared)])
        while frame := due.popleft().result():
            due += [decoder.submit(prepared) for _ in range(frame.room_for(_MOST_FRAMES) - len(due))]
            yield frame
