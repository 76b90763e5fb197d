"""Plays what screens and the camera ask for, and journals it."""

import math
import secrets
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

from referee.core.game import Game, Illegal, Move, Setup
from referee.games.registry import is_known, rulebook
from tabletop.engine import scoresheet as sheet
from tabletop.engine.clock import SteadyClock
from tabletop.engine.wins import Tally, tallies
from tabletop.storage import exports
from tabletop.storage.entries import Entry, Heading, MoveData, Record, Source, move_from
from tabletop.storage.history import BrokenRecord, History, Played, Position
from tabletop.storage.journal import Journal, JournalError

# Two people who tap the same thing this close together saw one event. Longer would swallow real repeats.
_AT_ONCE = timedelta(seconds=0.7)


class Stale(Exception):
    """The game has moved on since the screen that asks last saw it."""


class NoSuchGame(Exception):
    def __init__(self, game_id: str) -> None:
        super().__init__(f'There is no game "{game_id}" in the journal.')


@dataclass(frozen=True)
class Sender:
    source: Source = "person"
    screen: str | None = None
    """Any name that tells one screen from another."""
    seen: str | None = None
    """The revision that it shows: empty with no game, and None to act on whatever stands."""


@dataclass(frozen=True)
class _Done:
    wish: tuple[object, ...]
    sender: Sender
    time: datetime


_ANYONE = Sender()


class Scorekeeper:
    """Keeps the game on the table and the journal in step. While tableref serves, it belongs to the engine.

    A method that returns has stored its change. One that has changed nothing raises `Illegal`, `Stale`, `NoSuchGame` or `JournalError`.
    """

    def __init__(self, folder: Path, now: Callable[[], datetime] | None = None) -> None:
        self._folder = folder
        self._clock = now or SteadyClock(is_timing=lambda: self._shown[1] is not None)
        self._set_back = timedelta(0)
        """How far the clock has gone back since the running countdown's last entry, which was in an earlier run."""
        self._journal: Journal | None = None
        self._history: History | None = None
        self._done: _Done | None = None
        self._shown: tuple[dict[str, Any] | None, datetime | None] = None, None
        self.problem: str | None = None
        """Why the journal cannot be opened. Each request tries it again."""
        with suppress(JournalError):
            self._open()

    def now(self) -> datetime:
        """The time of day. Within a countdown, it is never before that game's last entry."""
        return self._clock() + self._set_back

    def state(self) -> dict[str, Any] | None:
        """Return the game on the table, as JSON."""
        shown, deadline = self._shown
        left_s = max(math.ceil((deadline - self.now()).total_seconds()), 0) if deadline else None
        return shown and {**shown, "seconds_left": left_s}

    @property
    def game_id(self) -> str | None:
        return self._history.heading.id if self._history else None

    @property
    def game(self) -> Game | None:
        return self._history.position.game if self._history else None

    @property
    def standing(self) -> list[Played]:
        """The moves that stand, newest first."""
        return list(self._history.position.moves()) if self._history else []

    @property
    def position(self) -> Position | None:
        """The same object until the game changes."""
        return self._history.position if self._history else None

    @property
    def length(self) -> int:
        """How many entries the game on the table has."""
        return self._history.length if self._history else 0

    def close(self) -> None:
        if self._journal:
            self._journal.close()
        self._journal = None

    def tick(self) -> None:
        if self.problem and not self._shown[1]:  # checking a damaged file over and over would take a whole core
            return
        journal = self._open()
        if (history := self._history) and (deadline := history.deadline) and self.now() >= deadline:
            assert history.position.game.countdown
            self._store(journal, history.draft_move(history.position.game.countdown.then, "clock", deadline))

    def start(self, setup: Setup, sender: Sender = _ANYONE) -> None:
        self._once(("start", setup), sender, lambda journal: self._deal(journal, setup))

    def rematch(self, sender: Sender = _ANYONE) -> None:
        def deal(journal: Journal) -> None:
            history = self._playing
            if not (outcome := history.position.standing.outcome):
                raise Illegal("Finish this game before a rematch.")
            self._deal(journal, history.book.rematch(history.position.game.setup, outcome))

        self._once(("rematch",), sender, deal)

    def resume(self, game_id: str | None, sender: Sender = _ANYONE) -> None:
        """Put a stored game on the table. None clears the table, and the game on it stays in the journal."""

        def swap(journal: Journal) -> None:
            history = None if game_id is None else self._replayed(journal, self._record(journal, game_id))
            journal.set_current(game_id)
            self._show(history)

        self._once(("resume", game_id), sender, swap)

    def play(self, move: Move | MoveData, sender: Sender = _ANYONE) -> int:
        """Returns its entry's number, as `overrule` does."""
        return self._enter(("move", move), sender, lambda h: h.draft_move(self._read(move), sender.source, self.now()))

    def undo(self, sender: Sender = _ANYONE) -> None:
        self._enter(("undo",), sender, lambda history: history.draft_undo(self.now()))

    def redo(self, sender: Sender = _ANYONE) -> None:
        self._enter(("redo",), sender, lambda history: history.draft_redo(self.now()))

    def overrule(self, target: int, instead: Move | MoveData | None, sender: Sender = _ANYONE) -> int:
        def draft(history: History) -> Entry:
            return history.draft_overrule(target, None if instead is None else self._read(instead), self.now())

        return self._enter(("overrule", target, instead), sender, draft)

    def overrule_last(self, kinds: Sequence[type[Move]], instead: Move | None) -> None:
        names = {each.kind for each in kinds}
        self.overrule(next(played.number for played in self.standing if played.move["kind"] in names), instead)

    def moves(self) -> list[dict[str, Any]]:
        """All that stand, newest first."""
        self._open()
        return sheet.moves(self._playing.position.moves())

    def before(self, number: int) -> dict[str, Any]:
        """The game as it was before a move, for choosing another in its place."""
        self._open()
        return sheet.at(self._playing, self._playing.split_at(number)[0])

    def games(self) -> list[dict[str, Any]]:
        journal = self._open()
        return [sheet.summary(*game) for game in journal.games()]

    def wins(self) -> list[Tally]:
        journal = self._open()
        return tallies(journal.games())

    def story(self, game_id: str) -> dict[str, Any]:
        """A stored game with all its moves. It stays off the table."""
        journal = self._open()
        record = self._record(journal, game_id)
        if not is_known(record.heading.setup):
            return {**sheet.summary(record.heading, record.entries[-1] if record.entries else None), "moves": []}
        history = self._replayed(journal, record)
        return {**sheet.at(history, history.position), "moves": sheet.moves(history.position.moves())}

    def delete(self, game_id: str) -> None:
        journal = self._open()
        self._record(journal, game_id)
        journal.delete(game_id)
        self._done = None
        if self._history and self._history.heading.id == game_id:
            self._show(None)

    def put_back(self, record: Record, *, on_table: bool) -> None:
        """After `delete`. It takes no other game's place, on the table or in the journal."""
        journal = self._open()
        if journal.record(record.heading.id) is None:
            journal.add(record, current=(current := on_table and self._history is None))
            if current:
                self._show(self._replayed(journal, record))

    def record(self, game_id: str) -> Record:
        journal = self._open()
        return self._record(journal, game_id)

    def import_game(self, content: bytes) -> tuple[str, bool]:
        """See `exports.import_game`. Also raises `GameFileError`."""
        journal = self._open()
        return exports.import_game(journal, content)

    @property
    def _playing(self) -> History:
        if self._history is None:
            raise Illegal("No game is on the table. Start one first.")
        return self._history

    def _read(self, move: Move | MoveData) -> Move:
        return move if isinstance(move, Move) else move_from(move, self._playing.book)

    def _enter(self, wish: tuple[object, ...], sender: Sender, draft: Callable[[History], Entry]) -> int:
        return self._once(wish, sender, lambda journal: self._store(journal, draft(self._playing)))

    def _once(self, wish: tuple[object, ...], sender: Sender, grant: Callable[[Journal], None]) -> int:
        """Grant a wish, unless it only repeats the last one, or rests on a game that has changed.

        Returns the number of the game's last entry.
        """
        journal = self._open()
        stale = sender.seen not in (None, sheet.revision(self._history))
        if (done := self._done) and done.wish == wish:
            elsewhere = None not in (sender.screen, done.sender.screen) and sender.screen != done.sender.screen
            just_now = timedelta(0) <= self.now() - done.time < _AT_ONCE
            if (stale and sender.seen == done.sender.seen) or (elsewhere and just_now):
                return self.length
        if stale:
            raise Stale("The game had just moved on, so that tap was not counted. Look, and tap again.")
        grant(journal)
        self._done = _Done(wish, sender, self.now())
        return self.length

    def _deal(self, journal: Journal, setup: Setup) -> None:
        started, taken = self.now(), {heading.started for heading, _ in journal.games()}
        while started in taken:  # it is what tells copies of one game from another game
            started += timedelta(microseconds=1)
        record = Record(Heading(secrets.token_hex(6), started, rulebook(setup.game).complete(setup)))
        history = History(record)
        journal.add(record, current=True)
        self._show(history)

    def _store(self, journal: Journal, entry: Entry) -> None:
        journal.append(self._playing.heading.id, entry)
        self._playing.apply(entry)
        self._show(self._playing)

    def _show(self, history: History | None) -> None:
        self._history = history
        if history and history.deadline:
            last = history.last.time if history.last else history.heading.started
            self._set_back = max(self._set_back, last - self._clock())
        else:
            self._set_back = timedelta(0)
        self._shown = (sheet.sheet(history), history.deadline) if history else (None, None)

    @staticmethod
    def _record(journal: Journal, game_id: str) -> Record:
        if (record := journal.record(game_id)) is None:
            raise NoSuchGame(game_id)
        return record

    @staticmethod
    def _replayed(journal: Journal, record: Record) -> History:
        if not is_known(record.heading.setup):
            raise Illegal("This tableref does not know that game. It stays in the journal, and can be exported.")
        try:
            return History(record)
        except (BrokenRecord, Illegal) as error:
            raise journal.damaged(f"game {record.heading.id}: {error}") from error

    def _open(self) -> Journal:
        """Return the journal, with the game on the table brought up to date with it."""
        try:
            if self._journal and self._journal.outdated:
                self.close()
                self._done = None
            journal = self._journal = self._journal or Journal(self._folder)
            if journal.changed_elsewhere():
                record = journal.current()
                self._show(self._replayed(journal, record) if record and is_known(record.heading.setup) else None)
        except JournalError as error:
            self.problem = str(error)
            self.close()
            raise
        self.problem = None
        return journal
