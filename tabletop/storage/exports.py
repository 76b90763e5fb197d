"""A game as a file of JSON Lines: a header, then one entry a line."""

import hashlib
import io
import re
import zipfile
from collections.abc import Iterable
from typing import Literal, TypeVar

import msgspec
from msgspec import Struct

from referee.core import limits
from referee.core.game import Illegal
from tabletop.storage.entries import Entry, Heading, Record, least_version, move_from
from tabletop.storage.history import BrokenRecord, History
from tabletop.storage.journal import Journal
from tabletop.storage.texts import TextError, as_text, from_json

VERSION = 2
_Line = TypeVar("_Line")


class GameFileError(Exception):
    """A file cannot be imported. The message says why, to follow the file's name."""


class _Format(Struct):
    format: Literal["tableref-game"]
    version: int


class _Header(_Format):
    game: Heading
    entries: int
    """How many lines follow, so that a file that was cut short is noticed."""


def file_name(heading: Heading) -> str:
    return f"{heading.setup.game}-{heading.started:%Y-%m-%d}-{heading.id}.jsonl"


def exported(record: Record) -> bytes:
    header = _Header("tableref-game", least_version(record.entries), record.heading, len(record.entries))
    return msgspec.json.Encoder(enc_hook=str).encode_lines([header, *record.entries])


def exported_together(records: Iterable[Record]) -> bytes:
    """A ZIP file with one export for each."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for record in records:
            archive.writestr(file_name(record.heading), exported(record))
    return content.getvalue()


def import_game(journal: Journal, content: bytes) -> tuple[str, bool]:
    """The game's id, and whether it is new. A game that differs from its namesake is added beside it."""
    record = read_game(content)
    while known := journal.record(record.heading.id):
        if known.heading == record.heading and known.entries[: len(record.entries)] == record.entries:
            return record.heading.id, False
        other_id = hashlib.sha256(exported(record)).hexdigest()[:12]
        record = Record(msgspec.structs.replace(record.heading, id=other_id), record.entries)
    journal.add(record, current=False)
    return record.heading.id, True


def read_game(content: bytes) -> Record:
    first, *rest = _numbered_lines(content)
    try:
        version = _decoded(first, _Format).version
    except GameFileError as error:
        raise GameFileError(f"it is not a game that tableref exported ({error})") from None
    if version > VERSION:
        raise GameFileError(f"it comes from a newer tableref (format {version}). Upgrade to read it")
    header, entries = _decoded(first, _Header), tuple(_decoded(line, Entry) for line in rest)
    if len(entries) != header.entries:
        raise GameFileError(f"it should have {header.entries} entries, but has {len(entries)}")
    record, place = Record(header.game, entries), first[0]
    try:
        history = History(Record(header.game))
        for (place, _), entry in zip(rest, entries, strict=True):  # noqa: B007 (`place` is for the message)
            if entry.move is not None:
                move_from(entry.move, history.book)
            history.apply(entry)
    except (BrokenRecord, Illegal) as error:
        raise GameFileError(f"line {place}: {str(error).removesuffix('.')}") from error
    return record


def _numbered_lines(content: bytes) -> list[tuple[int, str]]:
    """Without the blank ones, in whichever encoding an editor saved them."""
    if len(content) > limits.EXPORT_MB * 1_000_000:
        raise GameFileError(f"it is larger than {limits.EXPORT_MB} MB")
    try:
        lines = re.split("\r\n?|\n", as_text(content))
    except TextError as error:
        raise GameFileError(str(error)) from error
    return [(number, line) for number, line in enumerate(lines, 1) if line.strip()]


def _decoded(line: tuple[int, str], shape: type[_Line]) -> _Line:
    try:
        return from_json(line[1], shape)
    except TextError as error:
        raise GameFileError(f"line {line[0]} cannot be read: {error}") from error
