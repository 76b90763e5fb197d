"""The live table: keeps a source open, and tells any thread what is on it."""

import io
import itertools
import queue
import secrets
import threading
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

import cv2

from referee.game import Setup
from referee.layout import Layout
from referee.registry import rulebook
from samples.demos import DEMOS
from tabletop.feed import Feed
from tabletop.refereeing.desk import Desk, scratch_desk
from tabletop.refereeing.umpire import Umpire
from vision import sources
from vision.frame import Frame
from vision.lookout import Lookout
from vision.photos import PhotoError, decode_photo, to_jpeg
from vision.sources import Source, SourceError

__all__ = ["DEMOS", "LiveTable", "PhotoError", "SourceError"]

_RETRY_S = 2.0
_DEMO_ANSWERS_S = 4.0  # a viewer may answer the demo's questions first
_PHOTO_PX, _MOVING_PX = 1920, 1280  # the longest side sent to a browser; encoding more would slow the analysis


@dataclass(frozen=True)
class _Wish:
    kind: sources.Kind
    open: Callable[[ExitStack], tuple[Source, Desk | None]]
    """With the desk that referees it, if that is not the family's. The stack is closed with the source."""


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

    def __init__(self, new_lookout: Callable[[], Lookout], desk: Desk) -> None:
        self._new_lookout, self._desk = new_lookout, desk
        self._opened, self._demos = ExitStack(), itertools.count()
        # A SimpleQueue waits for ever if its time-out passes while Ctrl-C is being handled.
        self._wishes: queue.Queue[_Wish] = queue.Queue()
        self._camera, self._demo = _camera_wish(None), next(iter(DEMOS))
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

    def show_demo(self, game: str | None = None) -> None:
        """Of one of `DEMOS`, or else of the game that it last showed."""
        self._demo = game or self._demo
        self._wishes.put(_Wish("demo", self._next_demo))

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
                    elif (
                        (feed := self._showing.feed)
                        and feed.source.kind == "demo"
                        and feed.finished
                        and not feed.problem
                    ):
                        self._open(_Showing(self._showing.wish))
                else:
                    if self._wishes.empty():  # of several clicks during a slow open, the last counts
                        self._open(_Showing(wish))
        finally:
            if feed := self._showing.feed:
                feed.stop()
            self._opened.close()

    def state(self) -> tuple[Layout, Umpire | None, dict[str, Any]]:
        """The cards, who referees them, and the `source` of `/api/state`."""
        showing = self._showing
        feed, problem = showing.feed, showing.trouble
        finished = feed is not None and feed.finished  # before the cards, so that "ended" comes with the last ones
        cards = feed.umpire.lookout.cards if feed else None
        if feed and feed.stalled:
            problem = problem or f"{feed.source.name} stopped sending pictures. Waiting for it to come back."
        status = "problem" if problem else "opening" if cards is None else "ended" if finished else "live"
        source = {
            "kind": feed.source.kind if feed else showing.wish.kind,
            "name": feed.source.name if feed else None,
            "status": status,
            "problem": problem,
            "fps": round(feed.rate_hz) if feed and status == "live" else None,
            "token": showing.token,
        }
        return cards.sight.layout if cards else Layout(0, 0), _umpire_of(feed), source

    @property
    def umpire(self) -> Umpire | None:
        return _umpire_of(self._showing.feed)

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
        cards = feed.umpire.lookout.cards if feed else None
        face = cards.faces.get(card_id) if cards else None
        if face is None and feed and (portrait := feed.umpire.lookout.roll.portrait(card_id)):
            return to_jpeg(portrait[0])
        return None if face is None else to_jpeg(face.picture)

    def _next_demo(self, opened: ExitStack) -> tuple[Source, Desk]:
        demo = DEMOS[self._demo]
        seats, frames = demo.film(next(self._demos))
        setup = Setup(self._demo, rulebook(self._demo).usual_mode, tuple(seat.name for seat in seats), {**demo.options})
        return Source("demo", "Demo", sources.paced(frames)), opened.enter_context(
            scratch_desk(setup, seats, _DEMO_ANSWERS_S)
        )

    def _show_opened(self, source: Source) -> None:
        self._wishes.put(_Wish(source.kind, lambda _: (source, None)))

    def _open(self, meanwhile: _Showing) -> None:
        previous, self._showing = self._showing.feed, meanwhile
        if previous:
            previous.stop()
        self._opened.close()
        try:
            source, desk = meanwhile.wish.open(self._opened)
            feed = Feed(source, Umpire(self._new_lookout(), desk or self._desk))
            # A camera that is lost is waited for: the laptop's own must not take its place.
            wish = _camera_wish(feed.source.address) if feed.source.address else meanwhile.wish
            self._showing = _Showing(wish, feed, token=secrets.token_hex(4))
        except SourceError as error:
            self._showing = replace(meanwhile, problem=str(error))


def _umpire_of(feed: Feed | None) -> Umpire | None:
    return feed.umpire if feed and (feed.source.kind != "photo" or not feed.umpire.settles_slaps) else None


def _camera_wish(wanted: str | None) -> _Wish:
    return _Wish("camera", lambda _: (sources.open_source(wanted), None))


@lru_cache(maxsize=1)
def _encoded(frame: Frame, longest_px: int) -> bytes:
    image, scale = frame.image, longest_px / max(frame.image.shape)
    if scale < 1:
        size = max(round(image.shape[1] * scale), 1), max(round(image.shape[0] * scale), 1)
        image = cv2.resize(image, size, interpolation=cv2.INTER_LINEAR if scale > 0.5 else cv2.INTER_AREA)
    return to_jpeg(image, 80)
