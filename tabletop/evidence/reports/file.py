"""A report as one ZIP file. `docs/dev/formats.md` gives the format."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from referee.core import limits
from referee.core.messages import Message, message_of
from tabletop.decks import file as deck_file
from tabletop.decks.deck import Deck, DeckError
from tabletop.storage import exports
from tabletop.storage.entries import Record, Time
from tabletop.storage.files import read_at_most
from tabletop.storage.table_settings import TableSettings
from tabletop.storage.texts import TextError, from_json
from tabletop.storage.zips import ZipError, ZipReader, zipped
from vision.core.frame import Frame, is_too_large
from vision.core.frame_buffer import StoredFrame
from vision.core.jpeg import jpeg_size
from vision.view.framing import Framing

VERSION = 1
_INFO = "report.json"
_GAME = "game.jsonl"
_DECK = "taught.deck"
_Milliseconds = Annotated[float, Meta(ge=0, le=3_600_000)]


class ReportError(Exception):
    """A report cannot be made or read. The message says why."""


class ReportInfo(Struct, frozen=True, kw_only=True):
    """The content of `report.json`."""

    format: Literal["tableref-report"]
    version: int
    tableref: str
    taken: Time
    """At the last frame."""
    ruling: str | None
    note: str
    source: str
    framing: Framing
    """As the frames have been cut already."""
    settings: TableSettings
    times_ms: Annotated[tuple[_Milliseconds, ...], Meta(min_length=1)]
    entries_before: Annotated[int, Meta(ge=0)]
    entries_ms: tuple[_Milliseconds, ...]
    """When each of the next entries was made."""

    def __post_init__(self) -> None:
        if any(earlier >= later for earlier, later in pairwise(self.times_ms)):
            raise ValueError("its times must rise")
        if not 1000 < self.taken.year < 9000:
            raise ValueError("its year is out of range")


@dataclass(frozen=True, eq=False)
class Report:
    """All that a ruling rested on."""

    info: ReportInfo
    stored_frames: Sequence[StoredFrame]
    game: Record | None
    deck: Deck | None

    @property
    def file_name(self) -> str:
        return f"tableref-report-{self.info.taken.astimezone():%Y-%m-%d-%H%M%S}.zip"

    def frames(self) -> Iterator[Frame]:
        """Yield each frame decoded. Raises `ReportError`."""
        for index, (stored, time_ms) in enumerate(zip(self.stored_frames, self.info.times_ms, strict=True)):
            if (frame := Frame.of_jpeg(stored.jpeg, time_ms / 1000)) is None:
                raise ReportError(f"its frame {index} is damaged")
            yield frame


def encode(report: Report) -> bytes:
    members = {
        _INFO: msgspec.json.format(msgspec.json.encode(report.info)),
        _GAME: exports.exported(report.game) if report.game else None,
        _DECK: deck_file.encode(report.deck) if report.deck else None,
    }
    return zipped(members | {f"{index}.jpg": frame.jpeg for index, frame in enumerate(report.stored_frames)})


def is_report(path: Path) -> bool:
    """Return whether it begins as a ZIP file does, even one that is cut off, and so is no video."""
    with suppress(OSError), path.open("rb") as file:
        return file.read(4) == b"PK\3\4"
    return False


def read_report(path: Path) -> Report:
    """Return the report in a file. Raises `ReportError`, without the file's name."""
    try:
        return decode(read_at_most(path, limits.REPORT_MB))
    except OSError as error:
        raise ReportError(f"it cannot be opened ({error.strerror})") from error


def decode(content: bytes) -> Report:
    try:
        members = ZipReader(content, Message("report"), _INFO, limits.REPORT_MB)
        info = from_json(members.index(VERSION), ReportInfo)
        frames = [StoredFrame(ms / 1000, _read_jpeg(members, f"{index}.jpg")) for index, ms in enumerate(info.times_ms)]
        game = exports.read_game(members.read(_GAME)) if members.find(_GAME) else None
        return Report(info, frames, game, deck_file.decode(members.read(_DECK)) if members.find(_DECK) else None)
    except ZipError as error:
        raise ReportError(message_of(error)) from error
    except (TextError, exports.GameFileError, DeckError) as error:
        member = _INFO if isinstance(error, TextError) else _DECK if isinstance(error, DeckError) else _GAME
        raise ReportError(Message("its {name} cannot be read: {cause}", name=member, cause=error)) from error


def _read_jpeg(members: ZipReader, name: str) -> bytes:
    size = jpeg_size(jpeg := members.read(name))
    if size is None or is_too_large(*size):
        raise ReportError(f"its {name} is not a JPEG picture of at most {limits.VIDEO_MEGAPIXELS} million pixels")
    return jpeg
