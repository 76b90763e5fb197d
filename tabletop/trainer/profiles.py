"""Children and their answers, in one SQLite file. `docs/dev/formats.md` gives the format."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from referee.core.messages import Message
from tabletop.storage.database import Database
from tabletop.storage.entries import Time
from tabletop.storage.messages import encode

FILE_NAME = "profiles.sqlite3"
VERSION = 1
Place = Literal["screen", "table"]
_Word = Annotated[str, Meta(max_length=100)]
_Count = Annotated[int, Meta(ge=0, le=10**9)]


class Child(Struct, frozen=True):
    id: Annotated[str, Meta(pattern=r"\A[0-9a-f]{12}\Z")]
    name: _Word
    picture: _Word
    ground: _Count
    joined: Time


class AnswerRecord(Struct, frozen=True, kw_only=True, tag="answer", tag_field="kind"):
    time: Time
    drill: _Word
    place: Place
    right: bool
    hints: _Count
    ms: _Count | None
    """None where the child did not answer."""
    topic: _Word
    mixed_up: tuple[_Word, _Word] | None = None
    """The design that was right, and the one that was picked."""
    level: Annotated[float, Meta(ge=0, le=1)]
    misses: _Count
    """With `level`, the rating after it."""


class RoundRecord(Struct, frozen=True, kw_only=True, tag="round", tag_field="kind"):
    time: Time
    drill: _Word
    place: Place
    score: _Count


ProfileRecord = AnswerRecord | RoundRecord
_RECORDS: msgspec.json.Decoder[ProfileRecord] = msgspec.json.Decoder(ProfileRecord)


class ProfileDatabase(Database):
    noun = Message("file of profiles")
    unit = Message("answer")
    version = VERSION
    application = b"trkd"
    schema = (
        "CREATE TABLE children (id TEXT PRIMARY KEY, child TEXT NOT NULL)",
        "CREATE TABLE records (child TEXT NOT NULL REFERENCES children, record TEXT NOT NULL)",
        "CREATE INDEX records_of_child ON records (child)",
    )
    json_columns = (("children", "child"), ("records", "record"))

    def __init__(self, folder: Path) -> None:
        super().__init__(folder / FILE_NAME)

    def children(self) -> list[tuple[Child, int]]:
        """Each with their stars, in the order in which they joined."""
        stars = "SELECT count(*) FROM records WHERE records.child = id AND json_extract(record, '$.right')"
        with self._explained():
            rows = self._db.execute(f"SELECT child, ({stars}) FROM children ORDER BY rowid").fetchall()
            return [(msgspec.json.decode(child, type=Child), count) for child, count in rows]

    def child(self, child_id: str) -> Child | None:
        with self._explained():
            text = self._value("SELECT child FROM children WHERE id = ?", child_id)
            return msgspec.json.decode(text, type=Child) if text else None

    def records(self, child_id: str) -> list[ProfileRecord]:
        """Oldest first."""
        with self._explained():
            rows = self._db.execute("SELECT record FROM records WHERE child = ? ORDER BY rowid", (child_id,)).fetchall()
            return [_RECORDS.decode(record) for (record,) in rows]

    def store(self, child: Child, records: Sequence[ProfileRecord] = (), *, instead: bool = False) -> None:
        """Adds or changes the child, and appends the records, or stores them `instead` of those that are there."""
        upsert = "INSERT INTO children VALUES (?, ?) ON CONFLICT (id) DO UPDATE SET child = excluded.child"
        with self._writing():
            self._db.execute(upsert, (child.id, encode(child)))
            if instead:
                self._db.execute("DELETE FROM records WHERE child = ?", (child.id,))
            self._db.executemany("INSERT INTO records VALUES (?, ?)", ((child.id, encode(r)) for r in records))

    def delete(self, child_id: str) -> None:
        with self._writing():
            self._db.execute("DELETE FROM records WHERE child = ?", (child_id,))
            self._db.execute("DELETE FROM children WHERE id = ?", (child_id,))
