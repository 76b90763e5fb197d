"""What a game's entries add up to: the moves that stand, and the state that they lead to.

An entry is first drafted, which changes nothing, and applied once it is stored. Resuming applies the same entries in
the same way, so it cannot differ from live play.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import NamedTuple

import msgspec

from referee.core.game import Game, Illegal, Move, Outcome, Ruling
from referee.games.registry import rulebook
from tabletop.storage.entries import Action, Dropped, Entry, MoveData, Record, Source, move_as_data, move_from


class BrokenRecord(Exception):
    """The entries contradict each other."""


class Standing(NamedTuple):
    scores: dict[str, int]
    outcome: Outcome | None


@dataclass(frozen=True, slots=True)
class Played:
    number: int
    time: datetime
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
    result: Standing | None = None
    """As it was stored, if the game ended here. It outranks what today's rules make of the moves."""
    lapsed: int = 0
    """How many of the moves today's rules refuse."""

    @property
    def standing(self) -> Standing:
        return self.result or Standing(self.game.scores, self.game.outcome)

    def moves(self) -> Iterator[Played]:
        """Newest first."""
        position = self
        while position.played and position.before:
            yield position.played
            position = position.before


class History:
    def __init__(self, record: Record) -> None:
        """Raises `BrokenRecord`, or `Illegal` for a set-up that cannot be dealt."""
        self.heading = record.heading
        self.book = rulebook(record.heading.setup.game)
        self.position = Position(self.book.deal(record.heading.setup))
        self.last: Entry | None = None
        self._past: list[Position] = []
        self._future: list[Position] = []
        for entry in record.entries:
            self.apply(entry)

    @property
    def length(self) -> int:
        return self.last.number if self.last else 0

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def can_redo(self) -> bool:
        return bool(self._future)

    @property
    def deadline(self) -> datetime | None:
        """When the running countdown ends."""
        first = self.position
        if first.result or not (countdown := first.game.countdown):
            return None
        while first.before and first.before.game.countdown:
            first = first.before
        return (first.played.time if first.played else self.heading.started) + timedelta(seconds=countdown.seconds)

    def split_at(self, number: int) -> tuple[Position, list[Played]]:
        """The position before a move, and the moves from that one on."""
        position, later = self.position, []
        while position.played and position.before:
            later.append(position.played)
            position = position.before
            if later[-1].number == number:
                return position, later[::-1]
        raise Illegal(f"Entry {number} is not a move that stands in this game.")

    def draft_move(self, move: Move, source: Source, time: datetime) -> Entry:
        if self.position.result:
            raise Illegal("The game is over.")
        game, ruling = self.position.game.play(move)
        entry = self._draft("move", Position(game), source, time)
        return msgspec.structs.replace(entry, move=move_as_data(move), ruling=ruling)

    def draft_undo(self, time: datetime) -> Entry:
        if not self._past:
            raise Illegal("There is nothing to undo.")
        return self._draft("undo", self._past[-1], "person", time)

    def draft_redo(self, time: datetime) -> Entry:
        if not self._future:
            raise Illegal("There is nothing to redo.")
        return self._draft("redo", self._future[-1], "person", time)

    def draft_overrule(self, target: int, instead: Move | None, time: datetime) -> Entry:
        """Strike a move out, or put another in its place. Later moves stay if they are still legal."""
        position, (struck, *later) = self.split_at(target)
        if struck.source == "clock":
            raise Illegal("The clock cannot be overruled. Use undo.")
        game, ruling = position.game.play(instead) if instead else (position.game, None)
        dropped, reruled = [], {}
        for played in later:
            try:
                game, again = game.play(move_from(played.move, self.book))
            except Illegal as refusal:
                dropped.append(Dropped(played.number, str(played.ruling.event), str(refusal)))
            else:
                if again != played.ruling:
                    reruled[played.number] = again
        return msgspec.structs.replace(
            self._draft("overrule", Position(game), "person", time),
            target=target,
            move=move_as_data(instead) if instead else None,
            ruling=ruling,
            dropped=tuple(dropped),
            reruled=reruled,
        )

    def _draft(self, action: Action, after: Position, source: Source, time: datetime) -> Entry:
        scores, outcome = after.standing
        return Entry(number=self.length + 1, time=time, source=source, action=action, scores=scores, outcome=outcome)

    def apply(self, entry: Entry) -> None:
        if entry.number != self.length + 1:
            raise BrokenRecord(f"entry {self.length + 1} is missing")
        before = self.position
        match entry.action:
            case "undo" if self._past:
                self._future.append(before)
                self.position = self._past.pop()
            case "redo" if self._future:
                self._past.append(before)
                self.position = self._future.pop()
            case "move" if entry.move and entry.ruling:
                played = Played(entry.number, entry.time, entry.source, entry.move, entry.ruling, entry.number)
                self._advance(entry, self._after(before, played))
            case "overrule" if any(played.number == entry.target for played in before.moves()):
                self._advance(entry, self._overruled(entry))
            case _:
                raise BrokenRecord(f"entry {entry.number} has nothing to {entry.action}")
        self.last = entry

    def _advance(self, entry: Entry, position: Position) -> None:
        # The clock's move is no step of its own: undoing only that would let the clock make it again at once.
        if entry.source != "clock":
            self._past.append(self.position)
            self._future.clear()
        self.position = replace(position, result=Standing(entry.scores, entry.outcome)) if entry.outcome else position

    def _after(self, position: Position, played: Played) -> Position:
        try:
            game, _ = position.game.play(move_from(played.move, self.book))
        except Illegal:
            return Position(position.game, played, position, lapsed=position.lapsed + 1)
        return Position(game, played, position, lapsed=position.lapsed)

    def _overruled(self, entry: Entry) -> Position:
        assert entry.target
        position, (struck, *later) = self.split_at(entry.target)
        if entry.move and entry.ruling:
            instead = Played(entry.number, struck.time, entry.source, entry.move, entry.ruling, struck.first)
            position = self._after(position, instead)
        dropped = {each.number for each in entry.dropped}
        for played in later:
            if played.number not in dropped:
                position = self._after(
                    position, replace(played, ruling=entry.reruled.get(played.number, played.ruling))
                )
        return position
