"""What a game's entries add up to: the moves that stand, and the state that they lead to.

An entry is first drafted, which changes nothing, and applied once it is stored. Resuming applies the same entries in
the same way, so it cannot differ from live play. The rules play the moves that stand only when the position is read,
so a game opens in one pass, however often it was corrected.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from itertools import takewhile
from typing import Any, NamedTuple

from referee.core.game import Countdown, Game, Illegal, Move, Outcome, Ruling
from referee.core.messages import Message, message_of
from referee.games.registry import rulebook
from tabletop.storage.entries import Dropped, Entry, MoveData, MoveSource, Record, move_as_data, move_from

MILLISECOND = timedelta(milliseconds=1)
_REOPENED_MS = 30_000  # put back on a clock that had run out; less rings the bell again before anyone can act


class BrokenRecord(Exception):
    """The entries contradict each other."""


class GameTime(NamedTuple):
    """A time of day, and how long the game's countdown had run by then."""

    time: datetime
    play_ms: int

    def run_until(self, time: datetime) -> "GameTime":
        """Return the moment that the countdown reaches by running on."""
        return GameTime(time, self.play_ms + max((time - self.time) // MILLISECOND, 0))


class Score(NamedTuple):
    """The scores, and the outcome once there is one."""

    scores: dict[str, int]
    outcome: Outcome | None


@dataclass(frozen=True, slots=True)
class Played:
    """A move that stands."""

    number: int
    time: datetime
    source: MoveSource
    move: MoveData
    ruling: Ruling
    """As it was given at the time."""
    first: int
    """The entry that it overruled, through any number of overrules, or else its own."""
    lead_in: tuple[MoveData, ...] = ()
    """Played just before it, so that it still fits after a correction. See `Game.restated`."""


@dataclass(frozen=True, eq=False, repr=False, slots=True)
class Position:
    """A state and how it came about. Positions share their past."""

    game: Game
    played: Played | None = None
    before: "Position | None" = None
    played_on: Game | None = None
    """The state in which the move was made: the one before, after any lead-in."""
    lapsed: int = 0
    """How many of the moves today's rules refuse."""
    result: Score | None = None
    """As it was stored, if the game ended here. It outranks what today's rules make of the moves."""

    @property
    def score(self) -> Score:
        return self.result or Score(self.game.scores, self.game.outcome)

    @property
    def countdown(self) -> Countdown | None:
        """The one that is running."""
        return None if self.result else self.game.countdown

    def lineage(self) -> Iterator["Position"]:
        """Yield this position and each before it, back to the deal."""
        position: Position | None = self
        while position:
            yield position
            position = position.before

    def moves(self) -> Iterator[Played]:
        """Yield the moves that stand, newest first."""
        return (position.played for position in self.lineage() if position.played)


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
            self._position = self._position_at(self._step)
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
        return GameTime(timed[-1], 0).run_until(self.last.time).play_ms if timed else 0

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

    def draft_move(self, move: Move, source: MoveSource, moment: GameTime) -> Entry:
        if self.position.result:
            raise Illegal(Message("The game is over."))
        game, ruling = self.position.game.play(move)
        if game.countdown and not self.position.countdown:
            moment = GameTime(moment.time, 0)
        return self._draft(Position(game), moment, source, action="move", move=move_as_data(move), ruling=ruling)

    def draft_undo(self, moment: GameTime) -> Entry:
        if not self.past:
            raise Illegal(Message("There is nothing to undo."))
        return self._draft(self._position_at(self.past[-1]), moment, action="undo")

    def draft_redo(self, moment: GameTime) -> Entry:
        if not self.future:
            raise Illegal(Message("There is nothing to redo."))
        return self._draft(self._position_at(self.future[-1]), moment, action="redo")

    def draft_overrule(self, target: int, instead: Move | None, moment: GameTime) -> Entry:
        """Strike a move out, or put another in its place. Later moves stay, unless the rules cannot make them fit."""
        before, ((struck, struck_on), *later) = self.split_at(target)
        if struck.source == "clock":
            raise Illegal(Message("The clock cannot be overruled. Use undo."))
        game, ruling = struck_on.play(instead) if instead else (before, None)
        dropped = []
        reruled = {}
        restated = {}
        for played, played_on in later:
            try:
                stored = move_from(played.move, self.book)
                *lead_in, move = moves = game.restated(stored, played_on)
                game, again = game.after(*lead_in).play(move)
            except Illegal as refusal:
                dropped.append(Dropped(played.number, played.ruling.event, message_of(refusal)))
                continue
            if again != played.ruling:
                reruled[played.number] = again
            if move != stored or tuple(map(move_as_data, lead_in)) != played.lead_in:
                restated[played.number] = tuple(map(move_as_data, moves))
        return self._draft(
            Position(game),
            moment,
            action="overrule",
            target=target,
            move=instead and move_as_data(instead),
            ruling=ruling,
            dropped=tuple(dropped),
            reruled=reruled,
            restated=restated,
        )

    def _draft(self, after: Position, moment: GameTime, source: MoveSource = "person", **fields: Any) -> Entry:
        if after.countdown and not self.position.countdown and moment.play_ms >= after.countdown.duration_ms:
            moment = GameTime(moment.time, after.countdown.duration_ms - _REOPENED_MS)
        return Entry(number=self.length + 1, source=source, **moment._asdict(), **after.score._asdict(), **fields)

    def apply(self, entry: Entry) -> None:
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

    def _position_at(self, step: _Step | None) -> Position:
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
