"""One SQLite file in the data folder: opening it with care, and saying in plain words what went wrong.

It uses a rollback journal, not WAL, so that between writes the one file is the whole of it and can simply be copied.
"""

import os
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, ClassVar

import msgspec

from referee.core.messages import Message
from tabletop.storage.messages import Stored, decode


class StoreError(Exception):
    """A database cannot be read or written. The message says why, and what to do."""


class Database:
    """An open file, for one thread at a time. A write is on the disk when its method returns."""

    noun: ClassVar[Message]
    unit: ClassVar[Message]
    """What it keeps, such as "move"."""
    version: ClassVar[int]
    application: ClassVar[bytes]
    schema: ClassVar[Sequence[str]]
    json_columns: ClassVar[Sequence[tuple[str, str]]]
    """Each a table and a column."""

    def __init__(self, path: Path) -> None:
        self.path = path
        with self._explained():
            self._check_header()
            path.parent.mkdir(parents=True, exist_ok=True)
            self._db = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
            self._opened_as = self._identity()
            try:
                self._prepare()
            except BaseException:
                self.close()
                raise

    @property
    def outdated(self) -> bool:
        """Whether it must be opened anew: another file has taken its name, or it has become writable or read-only."""
        return self._identity() != self._opened_as

    def _identity(self) -> tuple[int, int, bool] | None:
        try:
            stat = self.path.stat()
        except OSError:
            return None
        return stat.st_dev, stat.st_ino, os.access(self.path, os.W_OK)

    def close(self) -> None:
        self._db.close()

    def damaged(self, cause: object) -> StoreError:
        said = Message(
            "The {noun} {path} is damaged ({cause}). It was left as it is. "
            "Put a copy back in its place, or move it away to start a new one.",
            noun=self.noun,
            path=self.path,
            cause=cause,
        )
        return StoreError(said)

    def _value(self, query: str, *arguments: str) -> Any:
        with self._explained():
            rows = self._db.execute(query, arguments).fetchall()
        return rows[0][0] if rows else None

    def _decoded(self, shape: type[Stored], query: str, *arguments: str) -> Stored | None:
        """Return the JSON that a query selects, if there is any."""
        with self._explained():
            text = self._value(query, *arguments)
            return None if text is None else decode(text, shape)

    def _check_header(self) -> None:
        """Check it before SQLite has the file, since opening can write: it finishes what another version left undone.

        Closing a file drops all of this process's locks on it, so a process must hold one `Database` for a file.
        """
        if not self.path.exists():
            return
        with self.path.open("rb") as file:
            header = file.read(100)
        if header and (len(header) < 100 or not header.startswith(b"SQLite format 3\0")):
            raise self.damaged(Message("it does not begin like a database"))
        self._check_version(int.from_bytes(header[60:64]))

    def _check_version(self, version: int) -> None:
        if version > self.version:
            said = Message(
                "The {noun} {path} was written by a newer tableref (format {version}; this one reads up to {most}). "
                "It was left as it is. Upgrade tableref, or choose another folder with --data.",
                noun=self.noun,
                path=self.path,
                version=version,
                most=self.version,
            )
            raise StoreError(said)

    def _prepare(self) -> None:
        application_id = int.from_bytes(self.application)
        # EXTRA also syncs the folder, without which a power cut can undo the last commit. fullfsync is for macOS.
        for setting in ("synchronous = EXTRA", "fullfsync = ON", "foreign_keys = ON", "secure_delete = ON"):
            self._db.execute(f"PRAGMA {setting}")
        if not self._value("PRAGMA schema_version"):
            marks = f"PRAGMA application_id = {application_id}", f"PRAGMA user_version = {self.version}"
            with self._writing():
                if not self._value("PRAGMA schema_version"):  # another copy may have been quicker
                    for statement in (*self.schema, *marks):
                        self._db.execute(statement)
        self._check_version(self._value("PRAGMA user_version"))
        if self._value("PRAGMA application_id") != application_id:
            raise self.damaged(Message("it is some other program's database"))
        if (fault := self._value("PRAGMA quick_check(1)")) != "ok":
            raise self.damaged(fault.splitlines()[-1])
        for table, column in self.json_columns:
            if self._value(f"SELECT 1 FROM {table} WHERE NOT json_valid({column}) LIMIT 1"):
                raise self.damaged(Message("one of its {table} is garbled", table=table))

    @contextmanager
    def _writing(self) -> Iterator[None]:
        with self._explained(), self._db:  # commits, or else rolls back
            self._db.execute("BEGIN IMMEDIATE")
            yield

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            said = Message("Cannot use the {noun} {path}: {why}.", noun=self.noun, path=self.path, why=error.strerror)
            raise StoreError(said) from error
        except (msgspec.DecodeError, UnicodeError) as error:
            raise self.damaged(error) from error
        except sqlite3.Error as error:
            match getattr(error, "sqlite_errorcode", 0) & 0xFF:
                case sqlite3.SQLITE_FULL:
                    cause = Message("the disk is full. Free some space, and try again")
                case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_CONSTRAINT:
                    cause = Message("another program is writing to it. Try again")
                case sqlite3.SQLITE_IOERR | sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN:
                    cause = Message("{why}. Check that the disk has room and can be written, and try again", why=error)
                case _:
                    raise self.damaged(error) from error
            said = Message(
                "Cannot save to {path}: {cause}. Every earlier {unit} is safe.",
                path=self.path,
                cause=cause,
                unit=self.unit,
            )
            raise StoreError(said) from error
