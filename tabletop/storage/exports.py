"""A game as a file of JSON Lines: a header, then one entry a line."""

import hashlib
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import chain
from typing import Annotated, Literal, TypeVar

from msgspec import Meta, Struct, structs

from referee.core import limits
from referee.core.game import Illegal
from referee.core.messages import Message, message_of
from tabletop.storage.entries import Entry, Heading, Record, move_from
from tabletop.storage.history import BrokenRecord, History
from tabletop.storage.journal import Journal
from tabletop.storage.messages import decoding_hook, encode
from tabletop.storage.texts import TextError, as_text, from_json
from tabletop.storage.zips import ZipError, ZipReader

_Line = TypeVar("_Line")


class GameFileError(Exception):
    """A file cannot be imported. The message says why, to follow the file's name."""


class ImportedGame(Struct):
    """A game that a file held."""

    file: str
    id: str
    new: bool


class _Format(Struct):
    """What the header of every version begins with."""

    format: Literal["tableref-game"]
    version: int


class _Header(_Format, omit_defaults=True):
    """The first line."""

    game: Heading
    entries: int
    """How many lines follow, so that a file that was cut short is noticed."""
    play_ms: Annotated[int, Meta(ge=0, lt=2**31)] | None = None
    """See `Record.play_ms`."""


def file_name(heading: Heading) -> str:
    return f"{heading.setup.game}-{heading.started:%Y-%m-%d}-{heading.id}.jsonl"


def exported(record: Record) -> bytes:
    header = _Header("tableref-game", Journal.version, record.heading, len(record.entries), record.play_ms)
    return "".join(encode(line) + "\n" for line in (header, *record.entries)).encode()


def import_file(
    name: str, content: bytes, add: Callable[[bytes], tuple[str, bool]]
) -> tuple[list[ImportedGame], list[Message]]:
    """Import a game, or each in a ZIP, by `add`. Return those that are here now, and why any others are not."""
    imported = []
    refusals = []

    @contextmanager
    def refusing(file: str) -> Iterator[None]:
        try:
            yield
        except (GameFileError, ZipError) as error:
            refusals.append(Message("{file}: {cause}.", file=file, cause=error))

    with refusing(name):
        for file, game in _unzipped(name, content) if content.startswith(b"PK") else [(name, content)]:
            with refusing(file):
                imported.append(ImportedGame(file, *add(game)))
    return imported, refusals


def _unzipped(name: str, content: bytes) -> Iterator[tuple[str, bytes]]:
    _check_size(content)
    members = ZipReader(content, Message("ZIP file"), "", limits.ALL_GAMES_MB)
    if not (games := [each for each in members.names if each.endswith(".jsonl")]):
        raise GameFileError(Message("it holds no game that tableref exported"))
    return ((f"{name}/{each}", members.read(each)) for each in games)


def import_game(journal: Journal, content: bytes) -> tuple[str, bool]:
    """Return the game's id, and whether it is new. A game that differs from its namesake is added beside it."""
    record = read_game(content)
    while known := journal.record(record.heading.id):
        if known.heading == record.heading and known.entries[: len(record.entries)] == record.entries:
            return record.heading.id, False
        other_id = hashlib.sha256(exported(replace(record, play_ms=None))).hexdigest()[:12]
        record = replace(record, heading=structs.replace(record.heading, id=other_id))
    journal.add(record, current=False)
    return record.heading.id, True


def read_game(content: bytes) -> Record:
    """Return a file's game, once all of it has been checked. Raises `GameFileError`."""
    first, *rest = _numbered_lines(content)
    try:
        version = _decoded(first, _Format).version
    except GameFileError as error:
        raise GameFileError(Message("it is not a game that tableref exported ({cause})", cause=error)) from None
    if version > Journal.version:
        raise GameFileError(Message("it comes from a newer tableref (format {n}). Upgrade to read it", n=version))
    header = _decoded(first, _Header)
    entries = tuple(_decoded(line, Entry) for line in rest)
    if len(entries) != header.entries:
        raise GameFileError(Message("it should have {n} entries, but has {found}", n=header.entries, found=len(rest)))
    place = first[0]
    try:
        history = History(Record(header.game))
        for (place, _), entry in zip(rest, entries, strict=True):  # noqa: B007 (`place` is for the message)
            for move in chain(() if entry.move is None else [entry.move], *entry.restated.values()):
                move_from(move, history.book)
            history.apply(entry)
    except (BrokenRecord, Illegal) as error:
        raise GameFileError(Message("line {line}: {cause:clause}", line=place, cause=error)) from error
    return Record(header.game, entries, header.play_ms)


def _check_size(content: bytes) -> None:
    if len(content) > limits.EXPORT_MB * 1_000_000:
        raise GameFileError(Message("it is larger than {mb} MB", mb=limits.EXPORT_MB))


def _numbered_lines(content: bytes) -> list[tuple[int, str]]:
    """Return the lines that are not blank, in whichever encoding an editor saved them."""
    _check_size(content)
    try:
        lines = re.split("\r\n?|\n", as_text(content))
    except TextError as error:
        raise GameFileError(message_of(error)) from error
    return [(number, line) for number, line in enumerate(lines, 1) if line.strip()]


def _decoded(line: tuple[int, str], shape: type[_Line]) -> _Line:
    number, text = line
    try:
        return from_json(text, shape, decoding_hook(text))
    except TextError as error:
        raise GameFileError(Message("line {line} cannot be read: {cause}", line=number, cause=error)) from error
