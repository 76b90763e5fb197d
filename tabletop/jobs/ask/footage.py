"""Reads what somebody has sent: a photo or a film, told apart by content."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass, field, replace
from pathlib import Path

import cv2
import numpy as np

from referee.core import limits
from referee.core.calls import Call
from referee.core.messages import Message
from referee.observation.layout import Layout
from referee.observation.table import TableState
from tabletop.errors import NotFound
from tabletop.evidence.replays.replay import Replay
from tabletop.jobs.races import FoundRace, RaceFilm, RaceFinder
from tabletop.weights import shipped_colour_tracker, shipped_reader
from vision.colours.pictures import MeasuredPictures
from vision.core.arrays import Picture, fitted, size_of
from vision.core.frame import Frame
from vision.core.frame_buffer import StoredFrame
from vision.core.jpeg import to_jpeg
from vision.core.photos import NotAPhotoError, PhotoError, read_photo
from vision.detection.detector import TooManyCards, reading_order
from vision.matching.faces import Face
from vision.sources import SourceError

# The longest side. More reads smaller cards, and takes more time and memory.
_PHOTO_PX = 4096
_FILM_PX = 1920
_REPLAY_PX = 960

_REPLAY_QUALITY = 80  # of JPEG; more is sharper, and takes memory
_RIM_PX = 9  # by which a card of the live table is widened; less darkens the edge of its enlarged face
_STEADY_S = 0.4  # into a film, where its cards are read: sooner has the tap's shake, and later may have the hands
_FIRST_BOXES = (b"ftyp", b"moov", b"mdat", b"wide", b"free", b"skip")  # of MP4 and QuickTime
_MATROSKA = b"\x1a\x45\xdf\xa3"


class FootageError(Exception):
    """A file cannot be read. The message names it, and says why."""


@dataclass(frozen=True, eq=False)
class Footage:
    """What was read from a photo, a film or the live table. It is held in memory alone."""

    image: Picture
    """The photo, or one frame."""
    layout: Layout
    faces: Mapping[int, Face]
    colours: TableState = field(default_factory=lambda: TableState(0, Layout(0, 0)))
    """The same picture, read as colour cards. They have ids of their own."""
    measured: MeasuredPictures = field(default_factory=MeasuredPictures)
    races: tuple[tuple[Call, Replay], ...] | None = None
    """None unless it is a film."""
    has_gaps: bool = False
    """Some of the film's frames were damaged, lost or dark."""


def read_footage(path: Path, name: str, report: Callable[[float | None], None]) -> Footage:
    """Return all that can be read. `report` is given the share of a film that is done. Raises `FootageError`."""
    try:
        return _read_film(path, name, report) if _is_film(path) else _read_picture(fitted(read_photo(path), _PHOTO_PX))
    except NotAPhotoError as error:
        raise FootageError(Message("{file} is neither a photo nor a film.", file=name)) from error
    except PhotoError as error:
        raise FootageError(Message("{file}: {cause}.", file=name, cause=error)) from error
    except SourceError as error:
        raise FootageError(Message("{problem:clause}.", problem=error)) from error


def two_on_table(frame: Frame, layout: Layout, faces: Mapping[int, Face], card_ids: tuple[int, int]) -> Footage:
    """Return two cards of the live table, with the faces by which they are followed. Raises `NotFound`.

    The rest is blanked, since the answer outlasts a new outline and the camera's switch.
    """
    cards = tuple(card for card in layout.cards if card.id in card_ids and card.id in faces)
    if len(cards) < 2:
        raise NotFound(Message("One of those cards has gone. Tap two that lie on the table."))
    groups = (card_ids,) if layout.group_of(card_ids) else ()
    mask = np.zeros(frame.size[::-1], np.uint8)
    for card in cards:
        cv2.fillConvexPoly(mask, np.array(card.corners).round().astype(np.int32), (255,))
    image = Frame(frame.blanked(), frame.time_s, cv2.dilate(mask, np.ones((_RIM_PX, _RIM_PX), np.uint8))).blanked()
    return Footage(image, Layout(*frame.size, cards, groups), {card: faces[card] for card in card_ids})


def _is_film(path: Path) -> bool:
    """Return whether it begins as a film does. FFmpeg is given nothing else, since it would follow a playlist."""
    with path.open("rb") as file:
        start = file.read(64)
    if start[4:8] in _FIRST_BOXES:  # HEIC and AVIF photos are made of such boxes too
        brands = start[8 : int.from_bytes(start[:4])] if start[4:8] == b"ftyp" else b""
        return not any(brand in brands for brand in (b"mif1", b"msf1", b"heic", b"avif"))
    return start.startswith(_MATROSKA) or (start.startswith(b"RIFF") and start[8:12] == b"AVI ")


def _read_picture(image: Picture) -> Footage:
    reader = shipped_reader()
    detections = reader.detector.detect(image)
    cards = dict(enumerate(reader.read_card(image, card, detections) for card in reading_order(detections.cards)))
    layout = reader.lay_out(size_of(image), cards, len(detections.faint))
    faces = {number: card.reading.face for number, card in cards.items()}
    measured = MeasuredPictures()
    return Footage(image, layout, faces, shipped_colour_tracker(measured).update(Frame(image, 0)), measured)


def _read_film(path: Path, name: str, report: Callable[[float | None], None]) -> Footage:
    still: Frame | None = None

    def frames() -> Iterator[Frame]:
        nonlocal still
        for frame in film.frames():
            if (shrink := round(max(frame.size) / _FILM_PX)) > 1:
                frame = Frame(frame.shrunk(shrink), frame.time_s)
            if still is None or frame.time_s <= _STEADY_S:
                still = frame
            yield frame

    def on_progress(done: int, length: int) -> None:
        report(min(done / length, 1) if length else None)

    races = []
    has_gaps = False
    with closing(RaceFilm(path, on_progress, name=name)) as film:
        for found in RaceFinder(film.measure_pace()).find(frames()):
            if isinstance(found, FoundRace):
                races.append((found.call, _shrunk(found.replay)))
            else:
                has_gaps = True
            if len(races) == limits.RACES_IN_FILM:
                break
    assert still  # a recording that opens has a frame
    try:
        footage = _read_picture(still.image)
    except TooManyCards:  # the races stand all the same
        footage = Footage(still.image, Layout(*still.size), {})
    return replace(footage, races=tuple(races), has_gaps=has_gaps or bool(film.recording.unread))


def _shrunk(replay: Replay) -> Replay:
    frames = (
        StoredFrame(frame.time_s, to_jpeg(fitted(frame.image, _REPLAY_PX), _REPLAY_QUALITY)) for frame in replay.frames
    )
    return replace(replay, frames=tuple(frames))
