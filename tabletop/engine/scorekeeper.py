"""The only way in which a game changes: by the rules, and into the journal."""

import secrets
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any, Literal

from msgspec import Struct

from referee.core.game import Game, Illegal, Move, Setup
from referee.core.messages import Message, message_of
from referee.games.registry import is_known, rulebook
from tabletop.engine import scoresheet
from tabletop.engine.clock import SteadyClock
from tabletop.engine.drafts import draft_move, draft_overrule, draft_redo, draft_undo
from tabletop.engine.game_clock import GameClock, GameTime
from tabletop.engine.standings import Standings
from tabletop.engine.taps import Sender, Stale, Tap
from tabletop.errors import NotFound
from tabletop.storage import exports
from tabletop.storage.database import StoreError
from tabletop.storage.entries import Action, Entry, Heading, MoveData, Record, move_from
from tabletop.storage.files import Stamp, stamp_of
from tabletop.storage.history import BrokenRecord, History
from tabletop.storage.journal import FILE_NAME, Journal, RawNote
from tabletop.storage.messages import Stored
from tabletop.storage.position import Played, Position

_ANYONE = Sender()
_ASLEEP_S = 3.0  # without a tick, for which tableref was not running; lower stops the countdown on a busy computer

Handicap = Literal["same", "winners", "none"]
"""Who has the game's handicap in a rematch."""


class Scorekeeper:
    """Keeps the game on the table and the journal in step. While tableref serves, it belongs to the engine.

    A method that returns has stored its change. One that has changed nothing raises `Illegal`, `Stale`, `NotFound`
    or `StoreError`.
    """

    def __init__(self, folder: Path, now: Callable[[], datetime] | None = None) -> None:
        self._folder = folder
        self._journal: Journal | None = None
        self._stamp: Stamp = None
        """Of the journal's file at the last tick."""
        self._last_tap: Tap | None = None
        self._picks: dict[str, str] = {}
        self._history: History | None = None
        self._scoresheet: dict[str, Any] | None = None
        self._noted_ms = 0
        """The countdown as it is stored."""
        self.now = now or SteadyClock(lambda: self._clock.countdown is not None, _ASLEEP_S)
        self.problem: Message | None = None
        """Why the journal cannot be opened. Each request tries it again."""
        self._clock = GameClock(None, GameTime(datetime.now(UTC), 0))
        with suppress(StoreError):
            self.journal()

    def state(self) -> dict[str, Any] | None:
        """Return the scoresheet of the game on the table."""
        left_s = self._clock.seconds_left(self.now())
        return self._scoresheet and {**self._scoresheet, "seconds_left": left_s, "picks": self._picks}

    @property
    def game_id(self) -> str | None:
        return self._history.heading.id if self._history else None

    @property
    def position(self) -> Position | None:
        """The same object until the game changes."""
        return self._history.position if self._history else None

    @property
    def game(self) -> Game | None:
        return self.position.game if self.position else None

    @property
    def standing(self) -> Iterable[Played]:
        """The moves that stand, newest first."""
        return self.position.moves() if self.position else ()

    @property
    def length(self) -> int:
        """How many entries the game on the table has."""
        return self._history.length if self._history else 0

    @property
    def last_action(self) -> Action | None:
        return self._history.last.action if self._history and self._history.last else None

    @property
    def steps(self) -> int:
        """How many times Undo can step back."""
        return len(self._history.past) if self._history else 0

    def close(self) -> None:
        if self._journal:
            self._journal.close()
        self._journal = None

    def journal(self) -> Journal:
        """Return the journal, with the game on the table brought up to date with it."""
        try:
            if self._journal and self._journal.outdated:
                self.close()
                self._last_tap = None
            journal = self._journal = self._journal or Journal(self._folder)
            if journal.changed_elsewhere():
                record = journal.current()
                self._put_on_table(_replayed(journal, record) if record and is_known(record.heading.setup) else None)
        except StoreError as error:
            self.problem = message_of(error)
            self.close()
            raise
        self.problem = None
        return journal

    def tick(self) -> None:
        """Keep the countdown, and ring its bell. Otherwise the journal is read only if its file has changed."""
        self._note_clock()
        stamp = stamp_of(self._folder / FILE_NAME)
        worth_reading = stamp != self._stamp and not self.problem  # a damaged file is slow to check
        if not (self._clock.bell(self.now()) or worth_reading):
            return
        self.journal()
        self._stamp = stamp
        if (bell := self._clock.bell(self.now())) and (countdown := self._clock.countdown):
            self._append(draft_move(self._playing, bell, countdown.then, "clock"))

    def note(self, game_id: str, name: str, shape: type[Stored]) -> Stored | None:
        """Return a note on a game. One that cannot be read is none, since the game can go on without it."""
        with suppress(StoreError):
            return self.journal().note(game_id, name, shape)
        return None

    def set_note(self, game_id: str, name: str, note: Struct) -> None:
        """Store a note if that can be done. Its next change writes all of it again."""
        with suppress(StoreError):
            self.journal().set_note(game_id, name, note)

    # The game on the table

    def start(self, setup: Setup, sender: Sender = _ANYONE) -> None:
        self._once(("start", setup), sender, lambda: self._deal(setup))

    def rematch(self, sender: Sender = _ANYONE, handicap: Handicap = "same") -> None:
        def deal() -> None:
            position = self._playing.position
            if not (outcome := position.score.outcome):
                raise Illegal(Message("Finish this game before a rematch."))
            setup = position.game.setup
            if handicap != "same":
                winners = outcome.winners if handicap == "winners" else ()
                setup = self._playing.book.rematch(setup, replace(outcome, winners=winners))
            self._deal(position.game.with_next_starter(setup))

        self._once(("rematch", handicap), sender, deal)

    def resume(self, game_id: str | None, sender: Sender = _ANYONE) -> None:
        """Put a stored game on the table. None clears the table, and the game on it stays in the journal."""

        def swap() -> None:
            journal = self.journal()
            self._note_clock()
            history = None if game_id is None else _replayed(journal, self.record(game_id))
            journal.set_current(game_id)
            self._put_on_table(history)

        self._once(("resume", game_id), sender, swap)

    def play(self, move: Move | MoveData, sender: Sender = _ANYONE) -> int:
        """Play a move, and return its entry's number."""
        return self._enter(move, sender, lambda history, now: draft_move(history, now, self._read(move), sender.source))

    def pick(self, player: str, value: str, sender: Sender = _ANYONE) -> None:
        """Show every screen one player's part of the next move. It is not stored, and goes when the game changes."""

        def hold() -> None:
            self._playing.position.game.seat_of(player)
            self._picks = {**self._picks, player: value}

        self._once(("pick", player, value), sender, hold)

    def undo(self, sender: Sender = _ANYONE) -> None:
        self._enter("undo", sender, draft_undo)

    def redo(self, sender: Sender = _ANYONE) -> None:
        self._enter("redo", sender, draft_redo)

    def overrule(self, target: int, instead: Move | MoveData | None, sender: Sender = _ANYONE) -> int:
        """Strike a move out or put another in its place, and return the new entry's number."""

        def draft(history: History, now: GameTime) -> Entry:
            return draft_overrule(history, now, target, None if instead is None else self._read(instead))

        return self._enter((target, instead), sender, draft)

    def overrule_last(self, kinds: Sequence[type[Move]], instead: Move | None) -> None:
        """Overrule the last move that stands and is of one of these kinds."""
        names = {each.kind for each in kinds}
        if not (last := next((played for played in self.standing if played.move["kind"] in names), None)):
            raise Illegal(Message("There is no such move to change."))
        self.overrule(last.number, instead)

    def moves(self) -> list[dict[str, Any]]:
        """Return the moves that stand, newest first."""
        self.journal()
        return scoresheet.moves(self._playing.position)

    def before(self, number: int) -> dict[str, Any]:
        """Return the game as it was before a move, for choosing another in its place."""
        self.journal()
        _, ((_, played_on), *_) = self._playing.split_at(number)
        return scoresheet.at(self._playing, Position(played_on))

    # Any stored game

    def games(self) -> list[dict[str, Any]]:
        return [scoresheet.summary(*game) for game in self.journal().games()]

    def standings(self) -> Standings:
        return Standings(self.journal())

    def record(self, game_id: str) -> Record:
        if (record := self.journal().record(game_id)) is None:
            raise NotFound(Message('There is no game "{id}" in the journal.', id=game_id))
        return record

    def story(self, game_id: str) -> dict[str, Any]:
        """Return a stored game with all its moves. It stays off the table."""
        record = self.record(game_id)
        if not is_known(record.heading.setup):
            return {**scoresheet.summary(record.heading, record.entries[-1] if record.entries else None), "moves": []}
        history = _replayed(self.journal(), record)
        return {**scoresheet.at(history, history.position), "moves": scoresheet.moves(history.position)}

    def delete(self, game_id: str) -> tuple[Record, list[RawNote]]:
        """Delete a game, and return it with its notes."""
        deleted = self.record(game_id), self.journal().notes(game_id)
        self.journal().delete(game_id)
        self._last_tap = None
        if game_id == self.game_id:
            self._put_on_table(None)
        return deleted

    def put_back(self, record: Record, notes: Sequence[RawNote] = (), *, on_table: bool) -> None:
        """Undo `delete`. It takes no other game's place, on the table or in the journal."""
        journal = self.journal()
        if journal.record(record.heading.id) is None:
            journal.add(record, notes, current=(current := on_table and self._history is None))
            if current:
                self._put_on_table(_replayed(journal, record))

    def import_game(self, content: bytes) -> tuple[str, bool]:
        """Return the game's id, and whether it is new. Also raises `GameFileError`."""
        return exports.import_game(self.journal(), content)

    @property
    def _playing(self) -> History:
        if self._history is None:
            raise Illegal(Message("No game is on the table. Start one first."))
        return self._history

    def _note_clock(self) -> None:
        """Store each second that the countdown runs, so that it goes on from there however tableref ends."""
        play_ms = self._clock.at(self.now()).play_ms
        if self._journal and play_ms // 1000 > self._noted_ms // 1000:
            self._noted_ms = play_ms
            with suppress(StoreError):  # the next second tries again
                self._journal.set_clock(self._playing.heading.id, self.length, play_ms)

    def _read(self, move: Move | MoveData) -> Move:
        return move if isinstance(move, Move) else move_from(move, self._playing.book)

    def _enter(self, command: object, sender: Sender, draft: Callable[[History, GameTime], Entry]) -> int:
        self._once(command, sender, lambda: self._append(draft(self._playing, self._clock.at(self.now()))))
        return self.length

    def _once(self, command: object, sender: Sender, act: Callable[[], None]) -> None:
        """Act, unless the command only repeats the last one, or rests on a game that has changed."""
        self.journal()
        stale = sender.seen not in (None, scoresheet.revision(self._history))
        if self._last_tap and Tap(command, sender, self.now()).repeats(self._last_tap, stale=stale):
            return
        if stale:
            raise Stale(Message("The game had just moved on, so that tap was not counted. Look, and tap again."))
        act()
        self._last_tap = Tap(command, sender, self.now())

    def _deal(self, setup: Setup) -> None:
        journal = self.journal()
        started = self.now()
        taken = {heading.started for heading, _ in journal.games()}
        while started in taken:  # it is what tells copies of one game from another game
            started += timedelta(microseconds=1)
        record = Record(Heading(secrets.token_hex(6), started, rulebook(setup.game).new_setup(setup)))
        history = History(record)
        self._note_clock()
        journal.add(record, current=True)
        self._put_on_table(history)

    def _append(self, entry: Entry) -> None:
        assert self._journal
        self._journal.append(self._playing.heading.id, entry)
        self._playing.apply(entry)
        self._put_on_table(self._playing, entry.time)

    def _put_on_table(self, history: History | None, since: datetime | None = None) -> None:
        """Show a game as it stands, and let its countdown run on from where it was left."""
        self._noted_ms = history.play_ms if history else 0
        countdown = history.position.countdown if history else None
        self._clock = GameClock(countdown, GameTime(since or self.now(), self._noted_ms))
        self._history = history
        self._picks = {}
        self._scoresheet = scoresheet.on_table(history) if history else None


def _replayed(journal: Journal, record: Record) -> History:
    if not is_known(record.heading.setup):
        raise Illegal(Message("This tableref does not know that game. It stays in the journal, and can be exported."))
    try:
        return History(record)
    except (BrokenRecord, Illegal) as error:
        raise journal.damaged(Message("game {id}: {cause}", id=record.heading.id, cause=error)) from error
