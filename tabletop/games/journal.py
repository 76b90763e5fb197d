"""The journal: every game's entries, appended to one SQLite file.

It uses a rollback journal, not WAL, so that between moves the one file is the whole of it and can simply be copied.
"""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import msgspec

from tabletop.games.entries import Entry, Heading, Record

FILE_NAME = "journal.sqlite3"
VERSION = 1
_APPLICATION_ID = int.from_bytes(b"tref")
_SCHEMA = (
    "CREATE TABLE games (id TEXT PRIMARY KEY, heading TEXT NOT NULL)",
    "CREATE TABLE entries (game TEXT NOT NULL REFERENCES games, number INTEGER NOT NULL, entry TEXT NOT NULL,"
    " PRIMARY KEY (game, number)) WITHOUT ROWID",
    "CREATE TABLE current (game TEXT REFERENCES games)",
    "INSERT INTO current VALUES (NULL)",
    f"PRAGMA application_id = {_APPLICATION_ID}",
    f"PRAGMA user_version = {VERSION}",
)
_ENTRIES, _HEADINGS = msgspec.json.Decoder(Entry), msgspec.json.Decoder(Heading)


class JournalError(Exception):
    """The journal cannot be read or written. The message says why, and what to do."""


class Journal:
    """A write is on the disk when its method returns. For one thread at a time."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        self._data_version: int | None = None
        with self._explained():
            self._check_header()
            folder.mkdir(parents=True, exist_ok=True)
            self._db = sqlite3.connect(self.path, isolation_level=None, check_same_thread=False)
            try:
                self._prepare()
            except BaseException:
                self._db.close()
                raise

    def close(self) -> None:
        self._db.close()

    def damaged(self, cause: object) -> JournalError:
        return JournalError(
            f"The journal {self.path} is damaged ({cause}). It was left as it is. "
            "Put a copy back in its place, or move it away to start a new one."
        )

    def changed_elsewhere(self) -> bool:
        """Whether another program has written since this was last asked. True the first time."""
        with self._explained():
            known, self._data_version = self._data_version, self._value("PRAGMA data_version")
        return bool(known != self._data_version)

    def current(self) -> Record | None:
        """The game that is on the table."""
        with self._explained():
            game_id = self._value("SELECT game FROM current")
        return self.record(game_id) if game_id else None

    def record(self, game_id: str) -> Record | None:
        with self._explained():
            if (heading := self._value("SELECT heading FROM games WHERE id = ?", game_id)) is None:
                return None
            rows = self._db.execute("SELECT entry FROM entries WHERE game = ? ORDER BY number", (game_id,)).fetchall()
            return Record(_HEADINGS.decode(heading), tuple(_ENTRIES.decode(entry) for (entry,) in rows))

    def games(self) -> list[tuple[Heading, Entry | None]]:
        """Each game with its last entry, newest first."""
        last = "SELECT entry FROM entries WHERE game = id ORDER BY number DESC LIMIT 1"
        with self._explained():
            rows = self._db.execute(f"SELECT heading, ({last}) FROM games ORDER BY rowid DESC").fetchall()
            games = [(_HEADINGS.decode(heading), entry and _ENTRIES.decode(entry)) for heading, entry in rows]
        return sorted(games, key=lambda game: game[0].started, reverse=True)

    def add(self, record: Record, *, current: bool) -> None:
        with self._writing():
            self._db.execute("INSERT INTO games VALUES (?, ?)", (record.heading.id, _text(record.heading)))
            self._insert(record.heading.id, record.entries)
            if current:
                self._db.execute("UPDATE current SET game = ?", (record.heading.id,))

    def append(self, game_id: str, entry: Entry) -> None:
        with self._writing():
            self._insert(game_id, [entry])

    def delete(self, game_id: str) -> None:
        with self._writing():
            self._db.execute("UPDATE current SET game = NULL WHERE game = ?", (game_id,))
            self._db.execute("DELETE FROM entries WHERE game = ?", (game_id,))
            self._db.execute("DELETE FROM games WHERE id = ?", (game_id,))

    def set_current(self, game_id: str | None) -> None:
        with self._writing():
            self._db.execute("UPDATE current SET game = ?", (game_id,))

    def _insert(self, game_id: str, entries: Sequence[Entry]) -> None:
        rows = ((game_id, entry.number, _text(entry)) for entry in entries)
        self._db.executemany("INSERT INTO entries VALUES (?, ?, ?)", rows)

    def _value(self, query: str, *arguments: str) -> Any:
        rows = self._db.execute(query, arguments).fetchall()
        return rows[0][0] if rows else None

    def _check_header(self) -> None:
        """Read before SQLite has the file, since opening can write: it finishes what another version left undone."""
        if not self.path.exists():
            return
        with self.path.open("rb") as file:
            header = file.read(100)
        if header and (len(header) < 100 or not header.startswith(b"SQLite format 3\0")):
            raise self.damaged("it does not begin like a database")
        self._check_version(int.from_bytes(header[60:64]))

    def _check_version(self, version: int) -> None:
        if version > VERSION:
            raise JournalError(
                f"The journal {self.path} was written by a newer tableref (format {version}; this one reads up to "
                f"{VERSION}). It was left as it is. Upgrade tableref, or choose another folder with --data."
            )

    def _prepare(self) -> None:
        # EXTRA also syncs the folder, without which a power cut can undo the last commit. fullfsync is for macOS.
        for setting in ("synchronous = EXTRA", "fullfsync = ON", "foreign_keys = ON", "secure_delete = ON"):
            self._db.execute(f"PRAGMA {setting}")
        if not self._value("PRAGMA schema_version"):
            with self._writing():
                if not self._value("PRAGMA schema_version"):  # another copy may have been quicker
                    for statement in _SCHEMA:
                        self._db.execute(statement)
        self._check_version(self._value("PRAGMA user_version"))
        if self._value("PRAGMA application_id") != _APPLICATION_ID:
            raise self.damaged("it is some other program's database")
        if (fault := self._value("PRAGMA quick_check(1)")) != "ok":
            raise self.damaged(fault.splitlines()[-1])
        for table, column in (("games", "heading"), ("entries", "entry")):
            if self._value(f"SELECT 1 FROM {table} WHERE NOT json_valid({column}) LIMIT 1"):
                raise self.damaged(f"one of its {table} is garbled")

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
            raise JournalError(f"Cannot use the journal {self.path}: {error.strerror}.") from error
        except (msgspec.DecodeError, UnicodeError) as error:
            raise self.damaged(error) from error
        except sqlite3.Error as error:
            match getattr(error, "sqlite_errorcode", 0) & 0xFF:
                case sqlite3.SQLITE_FULL:
                    cause = "the disk is full. Free some space, and try again"
                case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_CONSTRAINT:
                    cause = "another program is writing to it. Try again"
                case sqlite3.SQLITE_IOERR | sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN:
                    cause = f"{error}. Check that the disk has room and can be written, and try again"
                case _:
                    raise self.damaged(error) from error
            raise JournalError(f"Cannot save to {self.path}: {cause}. Every earlier move is safe.") from error


def _text(stored: Heading | Entry) -> str:
    return msgspec.json.encode(stored).decode()
