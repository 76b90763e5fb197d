"""The live table: keeps a source open, and tells any thread what is on it."""

import io
import queue
import secrets
import threading
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

import cv2

from referee.layout import Layout
from samples.twin_it.film import demo_frames
from tabletop.annotate import to_jpeg
from tabletop.feed import Analysis, Feed
from tabletop.report import as_json
from vision import sources
from vision.frame import Frame
from vision.photos import PhotoError, decode_photo
from vision.reader import Reader
from vision.sources import Source, SourceError
from vision.tracker import Tracker

__all__ = ["LiveTable", "PhotoError", "SourceError"]

_RETRY_S = 2.0
_PHOTO_PX, _MOVING_PX = 1920, 1280  # the longest side sent to a browser; encoding more would slow the analysis


@dataclass(frozen=True)
class _Wish:
    kind: sources.Kind
    open: Callable[[], Source]


@dataclass(frozen=True)
class _Showing:
    wish: _Wish
    feed: Feed | None = None
    problem: str | None = None
    token: str = ""
    """New for every feed, since card ids start again."""

    @property
    def trouble(self) -> str | None:
        """With opening the source, or since."""
        return self.problem or (self.feed.problem if self.feed else None)


class LiveTable:
    """`run` belongs on the main thread, which alone may open cameras on macOS. Any thread may call the rest."""

    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self._wishes: queue.SimpleQueue[_Wish] = queue.SimpleQueue()
        self._camera = _camera_wish(None)
        self._showing = _Showing(self._camera)

    def show_source(self, wanted: str | None) -> None:
        """See `open_source`. A file is opened at once, and raises `SourceError` if it cannot be."""
        if sources.is_live(wanted):
            self._camera = _camera_wish(wanted)
            self.show_camera()
        else:
            self._show_opened(sources.open_source(wanted))

    def show_camera(self) -> None:
        """The camera or stream last named, or else the first camera that works."""
        self._wishes.put(self._camera)

    def show_demo(self) -> None:
        self._wishes.put(_Wish("demo", lambda: Source("demo", "Demo", sources.paced(demo_frames()))))

    def show_photo(self, name: str, content: bytes) -> None:
        """Raises `PhotoError`, and leaves the table as it was, if the photo cannot be read."""
        self._show_opened(sources.still(name, decode_photo(io.BytesIO(content))))

    def run(self, stop: threading.Event) -> None:
        """Open what is asked for, and reopen a camera that is missing or lost, until stopped."""
        idle_s = 0.0
        try:
            while not stop.is_set():
                try:
                    wish = self._wishes.get(timeout=0.1)
                except queue.Empty:
                    idle_s += 0.1
                    if idle_s >= _RETRY_S and self._showing.wish.kind == "camera" and self._showing.trouble:
                        idle_s = 0
                        self._open(replace(self._showing, problem=self._showing.trouble))
                else:
                    if self._wishes.empty():  # of several clicks during a slow open, the last counts
                        self._open(_Showing(wish))
        finally:
            if feed := self._showing.feed:
                feed.stop()

    def state(self) -> dict[str, Any]:
        """The table's part of `/api/state`."""
        showing = self._showing
        feed, problem = showing.feed, showing.trouble
        finished = feed is not None and feed.finished  # before the analysis, so that "ended" comes with the last one
        analysis = feed.analysis if feed else None
        if feed and feed.stalled:
            problem = problem or f"{feed.source.name} stopped sending pictures. Waiting for it to come back."
        status = "problem" if problem else "opening" if analysis is None else "ended" if finished else "live"
        analysis = analysis or Analysis(Layout(0, 0))
        return {
            **as_json(analysis.layout),
            "marks": [{"colour": mark.colour, "symbol": mark.symbol} for mark in analysis.marks],
            "source": {
                "kind": feed.source.kind if feed else showing.wish.kind,
                "name": feed.source.name if feed else None,
                "status": status,
                "problem": problem,
                "fps": round(feed.rate_hz) if feed and status == "live" else None,
                "token": showing.token,
            },
        }

    @property
    def frame(self) -> Frame | None:
        feed = self._showing.feed
        return feed.frame if feed else None

    def picture(self) -> bytes | None:
        """The newest frame as JPEG, encoded once however many viewers ask."""
        feed = self._showing.feed
        if feed is None or feed.frame is None:
            return None
        return _encoded(feed.frame, _PHOTO_PX if feed.source.kind == "photo" else _MOVING_PX)

    def face(self, card_id: int) -> bytes | None:
        feed = self._showing.feed
        face = feed.analysis.faces.get(card_id) if feed and feed.analysis else None
        return None if face is None else to_jpeg(face)

    def _show_opened(self, source: Source) -> None:
        self._wishes.put(_Wish(source.kind, lambda: source))

    def _open(self, meanwhile: _Showing) -> None:
        previous, self._showing = self._showing.feed, meanwhile
        if previous:
            previous.stop()
        try:
            feed = Feed(meanwhile.wish.open(), Tracker(self._reader))
            # A camera that is lost is waited for: the laptop's own must not take its place.
            wish = _camera_wish(feed.source.address) if feed.source.address else meanwhile.wish
            self._showing = _Showing(wish, feed, token=secrets.token_hex(4))
        except SourceError as error:
            self._showing = replace(meanwhile, problem=str(error))


def _camera_wish(wanted: str | None) -> _Wish:
    return _Wish("camera", lambda: sources.open_source(wanted))


@lru_cache(maxsize=1)
def _encoded(frame: Frame, longest_px: int) -> bytes:
    image, scale = frame.image, longest_px / max(frame.image.shape)
    if scale < 1:
        size = max(round(image.shape[1] * scale), 1), max(round(image.shape[0] * scale), 1)
        image = cv2.resize(image, size, interpolation=cv2.INTER_LINEAR if scale > 0.5 else cv2.INTER_AREA)
    return to_jpeg(image, 80)
