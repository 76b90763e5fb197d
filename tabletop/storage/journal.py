"""The journal: every game's entries, appended to one SQLite file."""

from collections.abc import Sequence
from pathlib import Path

import msgspec

from tabletop.storage.database import Database, StoreError
from tabletop.storage.entries import Entry, Heading, Record, least_version
from tabletop.wording import from_sentence

FILE_NAME = "journal.sqlite3"
VERSION = 2
_ENTRIES = msgspec.json.Decoder(Entry, dec_hook=from_sentence)
_HEADINGS = msgspec.json.Decoder(Heading)


class JournalError(StoreError):
    """The journal cannot be read or written. The message says why, and what to do."""


class Journal(Database):
    noun, unit, error, version, application = "journal", "move", JournalError, VERSION, b"tref"
    schema = (
        "CREATE TABLE games (id TEXT PRIMARY KEY, heading TEXT NOT NULL)",
        "CREATE TABLE entries (game TEXT NOT NULL REFERENCES games, number INTEGER NOT NULL, entry TEXT NOT NULL,"
        " PRIMARY KEY (game, number)) WITHOUT ROWID",
        "CREATE TABLE current (game TEXT REFERENCES games)",
        "INSERT INTO current VALUES (NULL)",
    )
    json_columns = (("games", "heading"), ("entries", "entry"))

    def __init__(self, folder: Path) -> None:
        super().__init__(folder / FILE_NAME)
        self._data_version: int | None = None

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
            self._db.execute("INSERT INTO games VALUES (?, ?)", (record.heading.id, self._text(record.heading)))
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
        rows = ((game_id, entry.number, self._text(entry)) for entry in entries)
        self._db.executemany("INSERT INTO entries VALUES (?, ?, ?)", rows)
        if (needed := least_version(entries)) > self._value("PRAGMA user_version"):
            self._db.execute(f"PRAGMA user_version = {needed}")
