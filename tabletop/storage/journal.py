"""The journal: every game's entries and notes, in one SQLite file. `docs/dev/journal.md` gives the format."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

import msgspec

from referee.core.messages import Message
from tabletop.storage.database import Database, StoreError
from tabletop.storage.entries import Entry, Heading, Record
from tabletop.storage.messages import Stored, decode, encode

FILE_NAME = "journal.sqlite3"
_NOTES = "CREATE TABLE notes (game TEXT REFERENCES games ON DELETE CASCADE, name TEXT, note TEXT, UNIQUE (game, name))"
_CLOCK_NOTE = "clock"

RawNote = tuple[str, str]
"""Its name, and its JSON as it is stored."""


class _ClockNote(msgspec.Struct, frozen=True):
    """How long the countdown had run when it was last seen, which holds until the next entry."""

    after: int
    """The last entry before it."""
    play_ms: int


class Journal(Database):
    """The stored games. A game's entries are only appended to. Its notes are no moves, and are overwritten by name."""

    noun = Message("journal")
    unit = Message("move")
    version = 2
    application = b"tref"
    schema = (
        "CREATE TABLE games (id TEXT PRIMARY KEY, heading TEXT NOT NULL)",
        "CREATE TABLE entries (game TEXT NOT NULL REFERENCES games, number INTEGER NOT NULL, entry TEXT NOT NULL,"
        " PRIMARY KEY (game, number)) WITHOUT ROWID",
        "CREATE TABLE current (game TEXT REFERENCES games)",
        "INSERT INTO current VALUES (NULL)",
        _NOTES,
    )
    json_columns = (("games", "heading"), ("entries", "entry"))

    def __init__(self, folder: Path) -> None:
        super().__init__(folder / FILE_NAME)
        self._data_version: int | None = None

    def changed_elsewhere(self) -> bool:
        """Return whether another program has written since this was last asked. True the first time."""
        known = self._data_version
        self._data_version = self._value("PRAGMA data_version")
        return bool(known != self._data_version)

    def current(self) -> Record | None:
        """Return the game that is on the table."""
        return self.record(self._value("SELECT game FROM current"))

    def record(self, game_id: str) -> Record | None:
        if (heading := self._decoded(Heading, "SELECT heading FROM games WHERE id = ?", game_id)) is None:
            return None
        with self._explained():
            rows = self._db.execute("SELECT entry FROM entries WHERE game = ? ORDER BY number", (game_id,)).fetchall()
            entries = tuple(decode(entry, Entry) for (entry,) in rows)
        with suppress(StoreError):  # the last entry has the time too
            if (clock := self.note(game_id, _CLOCK_NOTE, _ClockNote)) and clock.after == len(entries):
                return Record(heading, entries, clock.play_ms)
        return Record(heading, entries)

    def games(self) -> list[tuple[Heading, Entry | None]]:
        """Return each game with its last entry, newest first."""
        last = "SELECT entry FROM entries WHERE game = id ORDER BY number DESC LIMIT 1"
        with self._explained():
            rows = self._db.execute(f"SELECT heading, ({last}) FROM games ORDER BY rowid DESC").fetchall()
            games = [(decode(heading, Heading), entry and decode(entry, Entry)) for heading, entry in rows]
        return sorted(games, key=lambda game: game[0].started, reverse=True)

    def note(self, game_id: str, name: str, shape: type[Stored]) -> Stored | None:
        if self._is_version_1:
            return None
        return self._decoded(shape, "SELECT note FROM notes WHERE game = ? AND name = ?", game_id, name)

    def set_note(self, game_id: str, name: str, note: msgspec.Struct) -> None:
        self.set_notes(name, {game_id: note})

    def set_notes(self, name: str, by_game: Mapping[str, msgspec.Struct]) -> None:
        """Store a note for each of several games, or else none."""
        rows = [(game_id, name, encode(note)) for game_id, note in by_game.items()]
        with self._writing():
            self._db.executemany("REPLACE INTO notes VALUES (?, ?, ?)", rows)

    def set_clock(self, game_id: str, length: int, play_ms: int) -> None:
        """Store the `Record.play_ms` of a game that has so many entries."""
        self.set_note(game_id, _CLOCK_NOTE, _ClockNote(length, play_ms))

    def notes(self, game_id: str) -> list[RawNote]:
        if self._is_version_1:
            return []
        with self._explained():
            return self._db.execute("SELECT name, note FROM notes WHERE game = ?", (game_id,)).fetchall()

    def add(self, record: Record, notes: Sequence[RawNote] = (), *, current: bool) -> None:
        if record.play_ms is not None:
            notes = [*notes, (_CLOCK_NOTE, encode(_ClockNote(len(record.entries), record.play_ms)))]
        with self._writing():
            self._db.execute("INSERT INTO games VALUES (?, ?)", (record.heading.id, encode(record.heading)))
            self._insert(record.heading.id, record.entries)
            self._db.executemany("REPLACE INTO notes VALUES (?, ?, ?)", ((record.heading.id, *each) for each in notes))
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

    @property
    def _is_version_1(self) -> bool:
        return bool(self._value("PRAGMA user_version") == 1)

    @contextmanager
    def _writing(self) -> Iterator[None]:
        """Migrate a file of version 1 along with its first write, so that reading leaves it as it is."""
        with super()._writing():
            if self._is_version_1:
                self._db.execute(_NOTES)
                self._db.execute("PRAGMA user_version = 2")
            yield

    def _insert(self, game_id: str, entries: Sequence[Entry]) -> None:
        rows = ((game_id, entry.number, encode(entry)) for entry in entries)
        self._db.executemany("INSERT INTO entries VALUES (?, ?, ?)", rows)
