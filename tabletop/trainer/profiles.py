"""Children and their answers, in one SQLite file. `docs/dev/formats.md` gives the format."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from referee.core.messages import Message
from referee.drills.hints import HINT_STEPS
from tabletop.errors import NotFound
from tabletop.storage.database import Database
from tabletop.storage.entries import Time
from tabletop.storage.messages import encode

FILE_NAME = "profiles.sqlite3"
VERSION = 2
MOST_COUNT = 10**9
DrillPlace = Literal["screen", "table"]
_Word = Annotated[str, Meta(max_length=100)]
_Count = Annotated[int, Meta(ge=0, le=MOST_COUNT)]


class Child(Struct, frozen=True):
    """Whose a profile is."""

    id: Annotated[str, Meta(pattern=r"\A[0-9a-f]{12}\Z")]
    name: _Word
    picture: _Word
    ground: _Count
    """The colour behind the picture, which tells apart children who chose the same one."""
    joined: Time
    colour_blind: bool = False
    """Whether drills show colours by stripes and pictures too."""


class _DrillRecord(Struct, frozen=True, tag_field="kind"):
    """Something that a child did in a drill."""

    time: Time
    drill: _Word
    place: DrillPlace


class AnswerRecord(_DrillRecord, frozen=True, kw_only=True, tag="answer"):
    """One question's outcome."""

    right: bool
    """Whether it earned a star."""
    hints: _Count
    ms: _Count | None
    """None where the child did not answer."""
    topic: _Word
    mixed_up: tuple[_Word, _Word] | None = None
    """The design that was right, and the one that was picked."""
    level: Annotated[float, Meta(ge=0, le=1)]
    misses: _Count
    """With `level`, the rating after it."""

    @property
    def given_away(self) -> bool:
        """Whether a hint showed the answer. Release 0.1.0 gave such an answer a star, which the child keeps."""
        return self.hints >= HINT_STEPS


class RoundRecord(_DrillRecord, frozen=True, tag="round"):
    """A round that was played to its end."""

    score: _Count


ProfileRecord = AnswerRecord | RoundRecord
_RECORDS: msgspec.json.Decoder[ProfileRecord] = msgspec.json.Decoder(ProfileRecord)


class ProfileDatabase(Database):
    """The file of profiles."""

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
        """Return each child with their stars, in the order in which they joined."""
        stars = "SELECT count(*) FROM records WHERE records.child = id AND json_extract(record, '$.right')"
        with self._explained():
            rows = self._db.execute(f"SELECT child, ({stars}) FROM children ORDER BY rowid")
            return [(msgspec.json.decode(child, type=Child), count) for child, count in rows]

    def child(self, child_id: str) -> Child:
        """Return a child. Raises `NotFound`."""
        if child := self._decoded(Child, "SELECT child FROM children WHERE id = ?", child_id):
            return child
        raise NotFound(Message("That profile is no longer here."))

    def records(self, child_id: str) -> list[ProfileRecord]:
        """Return all that a child has done, oldest first."""
        with self._explained():
            rows = self._db.execute("SELECT record FROM records WHERE child = ? ORDER BY rowid", (child_id,))
            return [_RECORDS.decode(record) for (record,) in rows]

    def store(self, child: Child, records: Iterable[ProfileRecord] = (), *, instead: bool = False) -> None:
        """Add or change the child, and append the records, or store them `instead` of those that are there."""
        upsert = "INSERT INTO children VALUES (?, ?) ON CONFLICT (id) DO UPDATE SET child = excluded.child"
        with self._writing():
            self._db.execute(f"PRAGMA user_version = {VERSION}")  # version 1 lacks only `colour_blind`
            self._db.execute(upsert, (child.id, encode(child)))
            if instead:
                self._db.execute("DELETE FROM records WHERE child = ?", (child.id,))
            self._db.executemany("INSERT INTO records VALUES (?, ?)", ((child.id, encode(each)) for each in records))

    def delete(self, child_id: str) -> None:
        with self._writing():
            self._db.execute("DELETE FROM records WHERE child = ?", (child_id,))
            self._db.execute("DELETE FROM children WHERE id = ?", (child_id,))
