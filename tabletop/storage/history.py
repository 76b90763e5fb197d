"""What a game's entries add up to: the moves that stand, and the state that they lead to.

An entry is first drafted, which changes nothing, and applied once it is stored. Resuming applies the same entries in
the same way, so it cannot differ from live play.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from referee.core.game import Game, Illegal, Move, Outcome, Ruling
from referee.core.messages import Message, message_of
from referee.games.registry import rulebook
from tabletop.storage.entries import Dropped, Entry, MoveData, Record, Source, move_as_data, move_from

MILLISECOND = timedelta(milliseconds=1)


class BrokenRecord(Exception):
    """The entries contradict each other."""


class Moment(NamedTuple):
    """A time of day, and what the game's own clock read then."""

    time: datetime
    play_ms: int

    def run_until(self, time: datetime) -> "Moment":
        """Return the moment that the game's clock reaches by running on. It never runs back."""
        return Moment(time, self.play_ms + max((time - self.time) // MILLISECOND, 0))


class Standing(NamedTuple):
    """The scores, and the outcome once there is one."""

    scores: dict[str, int]
    outcome: Outcome | None


@dataclass(frozen=True, slots=True)
class Played:
    """A move that stands."""

    number: int
    moment: Moment
    source: Source
    move: MoveData
    ruling: Ruling
    """As it was given at the time."""
    first: int
    """The entry that it overruled, through any number of overrules, or else its own."""


@dataclass(frozen=True, eq=False, repr=False, slots=True)
class Position:
    """A state and how it came about. Positions share their past, so undo keeps whole ones at no cost."""

    game: Game
    played: Played | None = None
    before: "Position | None" = None
    lapsed: int = 0
    """How many of the moves today's rules refuse."""
    timed_from_ms: int = 0
    """When the countdown began on the game's clock, if one is running."""
    result: Standing | None = None
    """As it was stored, if the game ended here. It outranks what today's rules make of the moves."""

    @property
    def standing(self) -> Standing:
        return self.result or Standing(self.game.scores, self.game.outcome)

    @property
    def bell_ms(self) -> int | None:
        """When the running countdown ends, on the game's clock."""
        countdown = None if self.result else self.game.countdown
        return self.timed_from_ms + countdown.seconds * 1000 if countdown else None

    def moves(self) -> Iterator[Played]:
        """Yield the moves that stand, newest first."""
        position = self
        while position.played and position.before:
            yield position.played
            position = position.before


class History:
    """One game, replayed from its entries. Raises `BrokenRecord`, or `Illegal` for a set-up that cannot be dealt."""

    def __init__(self, record: Record) -> None:
        self.heading = record.heading
        self.book = rulebook(record.heading.setup.game)
        self.position = Position(self.book.deal(record.heading.setup))
        self.last: Entry | None = None
        self.length = 0
        self.moment = Moment(record.heading.started, 0)
        """Of the last entry, or of the deal."""
        self.past: list[Position] = []
        """What undo leads back to."""
        self.future: list[Position] = []
        """What redo leads on to."""
        for entry in record.entries:
            self.apply(entry)

    def split_at(self, number: int) -> tuple[Position, list[Played]]:
        """Return the position before a move, and the moves from that one on."""
        position = self.position
        later = []
        while position.played and position.before:
            later.append(position.played)
            position = position.before
            if later[-1].number == number:
                return position, later[::-1]
        raise Illegal(Message("Entry {number} is not a move that stands in this game.", number=number))

    def draft_move(self, move: Move, source: Source, moment: Moment) -> Entry:
        if self.position.result:
            raise Illegal(Message("The game is over."))
        game, ruling = self.position.game.play(move)
        return self._draft(Position(game), moment, source, action="move", move=move_as_data(move), ruling=ruling)

    def draft_undo(self, moment: Moment) -> Entry:
        if not self.past:
            raise Illegal(Message("There is nothing to undo."))
        return self._draft(self.past[-1], moment, action="undo")

    def draft_redo(self, moment: Moment) -> Entry:
        if not self.future:
            raise Illegal(Message("There is nothing to redo."))
        return self._draft(self.future[-1], moment, action="redo")

    def draft_overrule(self, target: int, instead: Move | None, moment: Moment) -> Entry:
        """Strike a move out, or put another in its place. Later moves stay if they are still legal."""
        position, (struck, *later) = self.split_at(target)
        if struck.source == "clock":
            raise Illegal(Message("The clock cannot be overruled. Use undo."))
        game, ruling = position.game.play(instead) if instead else (position.game, None)
        dropped = []
        reruled = {}
        for played in later:
            try:
                game, again = game.play(move_from(played.move, self.book))
            except Illegal as refusal:
                dropped.append(Dropped(played.number, played.ruling.event, message_of(refusal)))
            else:
                if again != played.ruling:
                    reruled[played.number] = again
        return self._draft(
            Position(game),
            moment,
            action="overrule",
            target=target,
            move=instead and move_as_data(instead),
            ruling=ruling,
            dropped=tuple(dropped),
            reruled=reruled,
        )

    def _draft(self, after: Position, moment: Moment, source: Source = "person", **fields: Any) -> Entry:
        return Entry(number=self.length + 1, source=source, **moment._asdict(), **after.standing._asdict(), **fields)

    def apply(self, entry: Entry) -> None:
        if entry.number != self.length + 1:
            raise BrokenRecord(Message("entry {number} is missing", number=self.length + 1))
        before = self.position
        self.moment = self.moment.run_until(entry.time) if entry.play_ms is None else Moment(entry.time, entry.play_ms)
        match entry.action:
            case "undo" if self.past:
                self.future.append(before)
                self.position = self.past.pop()
            case "redo" if self.future:
                self.past.append(before)
                self.position = self.future.pop()
            case "move" if entry.move and entry.ruling:
                played = Played(entry.number, self.moment, entry.source, entry.move, entry.ruling, entry.number)
                self._advance(entry, self._after(before, played))
            case "overrule" if entry.target and any(played.number == entry.target for played in before.moves()):
                self._advance(entry, self._overruled(entry, *self.split_at(entry.target)))
            case action:
                raise BrokenRecord(Message("entry {number} has nothing to {act}", number=entry.number, act=action))
        self.last = entry
        self.length = entry.number

    def _advance(self, entry: Entry, position: Position) -> None:
        # The clock's move is no step of its own: undoing only that would let the clock make it again at once.
        if entry.source != "clock":
            self.past.append(self.position)
            self.future.clear()
        self.position = replace(position, result=Standing(entry.scores, entry.outcome)) if entry.outcome else position

    def _after(self, position: Position, played: Played) -> Position:
        game = position.game
        lapsed = position.lapsed
        timed_from_ms = position.timed_from_ms if game.countdown else played.moment.play_ms
        try:
            game, _ = game.play(move_from(played.move, self.book))
        except Illegal:
            lapsed += 1
        return Position(game, played, position, lapsed, timed_from_ms)

    def _overruled(self, entry: Entry, position: Position, moves: list[Played]) -> Position:
        struck, *later = moves
        if entry.move and entry.ruling:
            instead = Played(entry.number, struck.moment, entry.source, entry.move, entry.ruling, struck.first)
            position = self._after(position, instead)
        dropped = {each.number for each in entry.dropped}
        for played in later:
            if played.number not in dropped:
                ruling = entry.reruled.get(played.number, played.ruling)
                position = self._after(position, replace(played, ruling=ruling))
        return position
