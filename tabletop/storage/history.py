"""What a game's entries add up to: the moves that stand, and the state that they lead to.

An entry is applied once it is stored. Resuming applies the same entries in the same way, so it cannot differ from live
play. The rules play the moves that stand only when the position is read, so a game opens in one pass, however often it
was corrected.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import timedelta
from itertools import takewhile

from referee.core.game import Game, Illegal
from referee.core.messages import Message
from referee.games.registry import rulebook
from tabletop.storage.entries import Entry, Record, move_from
from tabletop.storage.position import Played, Position, Score


class BrokenRecord(Exception):
    """The entries contradict each other."""


@dataclass(frozen=True, eq=False, repr=False, slots=True)
class _Step:
    """A move or an overrule, and the step that it follows. Undo and redo go from one to another."""

    entry: Entry
    previous: "_Step | None"


class History:
    """One game, replayed from its entries. Raises `BrokenRecord`, or `Illegal` for a set-up that cannot be dealt."""

    def __init__(self, record: Record) -> None:
        self.heading = record.heading
        self.book = rulebook(record.heading.setup.game)
        self.last: Entry | None = None
        self.length = 0
        self.past: list[_Step | None] = []
        """What undo leads back to. None is the deal."""
        self.future: list[_Step | None] = []
        """What redo leads on to."""
        self.entered: dict[int, Played] = {}
        """Every move by its number, as it was before any correction."""
        self._step: _Step | None = None
        self._position = Position(self.book.deal(record.heading.setup))
        self._position_step: _Step | None = None
        """The step that `_position` belongs to."""
        for entry in record.entries:
            self.apply(entry)
        self._seen_ms = record.play_ms or 0

    @property
    def position(self) -> Position:
        """The same object until another entry is applied."""
        if self._position_step is not self._step:
            self._position = self.position_at(self._step)
            self._position_step = self._step
        return self._position

    @property
    def play_ms(self) -> int:
        """How long the countdown had run when it was last stored."""
        return max(self._entered_ms, self._seen_ms)

    @property
    def _entered_ms(self) -> int:
        """The same at the last entry. Version 1 has only the time of day to tell that by."""
        if self.last is None:
            return 0
        if self.last.play_ms is not None:
            return self.last.play_ms
        timed = [each.played.time for each in self.position.lineage() if each.played and each.game.countdown]
        return max((self.last.time - timed[-1]) // timedelta(milliseconds=1), 0) if timed else 0

    def steps(self) -> Iterator[Entry]:
        """Yield the moves and overrules that have not been undone, newest first."""
        return _entries_to(self._step)

    def split_at(self, number: int) -> tuple[Game, list[tuple[Played, Game]]]:
        """Return the state before a move and its lead-in, and the moves from that one on, each with `played_on`."""
        position = self.position
        later = []
        while position.played and position.played_on and position.before:
            later.append((position.played, position.played_on))
            if position.played.number == number:
                return position.before.game, later[::-1]
            position = position.before
        raise Illegal(Message("Entry {number} is not a move that stands in this game.", number=number))

    def apply(self, entry: Entry) -> None:
        """Take in the next entry. Raises `BrokenRecord`."""
        number = entry.number
        if number != self.length + 1:
            raise BrokenRecord(Message("entry {number} is missing", number=self.length + 1))
        match entry.action:
            case "undo" if self.past:
                self.future.append(self._step)
                if entry.play_ms is None and self._has_just_rung:  # in version 1, the move before it went too
                    self.past.pop()
                self._step = self.past.pop()
            case "redo" if self.future:
                self.past.append(self._step)
                self._step = self.future.pop()
            case "move" if entry.move and entry.ruling:
                self.entered[number] = Played(number, entry.time, entry.source, entry.move, entry.ruling, number)
                self._advance(entry)
            case "overrule" if struck := self.entered.get(entry.target or 0):
                if entry.move and entry.ruling:
                    self.entered[number] = Played(
                        number, struck.time, entry.source, entry.move, entry.ruling, struck.first
                    )
                self._advance(entry)
            case action:
                raise BrokenRecord(Message("entry {number} has nothing to {act}", number=number, act=action))
        self.last = entry
        self.length = number
        self._seen_ms = 0

    @property
    def _has_just_rung(self) -> bool:
        """Whether the last step is the bell alone, and there is one before it."""
        step = self._step
        return bool(step and step.entry.source == "clock" and self.past[1:] and self.past[-1] is step.previous)

    def _advance(self, entry: Entry) -> None:
        self.past.append(self._step)
        self._step = _Step(entry, self._step)
        if entry.source != "clock":
            self.future.clear()
        elif self.future and (undone := self.future[-1]) and _is_same_bell(undone, self._step):
            self.future.pop()

    def position_at(self, step: _Step | None) -> Position:
        """Return where a step leads. The rules play only the moves that the last position does not share with it."""
        position = self._position
        if step and step.entry.action == "move" and step.previous is self._position_step:
            moves = [self.entered[step.entry.number]]
        else:
            position, *later = reversed([*position.lineage()])
            moves = self._standing_at(step)
            shared = [*takewhile(lambda pair: pair[0].played == pair[1], zip(later, moves, strict=False))]
            position = shared[-1][0] if shared else position
            moves = moves[len(shared) :]
        for played in moves:
            position = self._after(position, played)
        result = Score(step.entry.scores, step.entry.outcome) if step and step.entry.outcome else None
        return position if position.result == result else replace(position, result=result)

    def _standing_at(self, step: _Step | None) -> list[Played]:
        """Return the moves that stand after a step, oldest first, as its overrules have left them."""
        standing: dict[int, Played] = {}  # by `first`

        def stands(number: int | None) -> Played | None:
            played = self.entered.get(number or 0)
            return played and standing.get(played.first)

        for entry in reversed([*_entries_to(step)]):
            made = self.entered.get(entry.number)
            if made and entry.action == "move":
                standing[made.first] = made
            elif struck := stands(entry.target):
                if made:
                    standing[struck.first] = replace(made, lead_in=struck.lead_in)
                else:
                    del standing[struck.first]
            for dropped in entry.dropped:
                if played := stands(dropped.number):
                    del standing[played.first]
            for number, ruling in entry.reruled.items():
                if played := stands(number):
                    standing[played.first] = replace(played, ruling=ruling)
            for number, moves in entry.restated.items():
                if played := stands(number):
                    standing[played.first] = replace(played, lead_in=moves[:-1], move=moves[-1])
        return list(standing.values())

    def _after(self, position: Position, played: Played) -> Position:
        played_on = position.game
        try:
            for move in played.lead_in:
                played_on = played_on.after(move_from(move, self.book))
            game, _ = played_on.play(move_from(played.move, self.book))
        except Illegal:
            return Position(position.game, played, position, position.game, position.lapsed + 1)
        return Position(game, played, position, played_on, position.lapsed)


def _is_same_bell(undone: _Step, bell: _Step) -> bool:
    """Return whether a bell has only rung again, so that Redo has nothing to bring back."""
    return undone.entry.source == "clock" and undone.previous is bell.previous


def _entries_to(step: _Step | None) -> Iterator[Entry]:
    while step:
        yield step.entry
        step = step.previous
