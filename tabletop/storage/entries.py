"""What is stored of a game, in the journal and in exported files alike. `docs/dev/journal.md` gives the format."""

from dataclasses import dataclass
from datetime import MAXYEAR, MINYEAR, datetime
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from referee.core.game import Illegal, Move, Outcome, Ruling, Setup
from referee.core.messages import Message
from referee.core.rulebook import Rulebook

MoveSource = Literal["person", "camera", "clock"]
Action = Literal["move", "undo", "redo", "overrule"]
Time = Annotated[datetime, Meta(tz=True)]
MoveData = dict[str, Any]
"""A move as JSON. It is stored undecoded, so that an entry stays readable whatever becomes of the rules."""


class Heading(Struct, frozen=True):
    """What is known of a game when it is dealt."""

    id: Annotated[str, Meta(pattern=r"\A[0-9a-f]{12}\Z")]
    started: Time
    setup: Setup

    def __post_init__(self) -> None:
        _check_year(self.started)


class Dropped(Struct, frozen=True):
    """A later move that could not be kept after an overrule."""

    number: int
    event: Message
    reason: Message


class Entry(Struct, frozen=True, omit_defaults=True, kw_only=True):
    """One step in a game, with the scores after it."""

    number: int
    """From 1, with no gaps."""
    time: Time
    play_ms: int | None = None
    """How long the game's countdown has run. Version 1 lacks it."""
    source: MoveSource
    action: Action
    target: int | None = None
    """The entry whose move is overruled."""
    move: MoveData | None = None
    ruling: Ruling | None = None
    dropped: tuple[Dropped, ...] = ()
    reruled: dict[int, Ruling] = {}
    """The later moves that an overrule kept, where their ruling changed."""
    restated: dict[int, Annotated[tuple[MoveData, ...], Meta(min_length=1)]] = {}
    """The later moves that an overrule kept, where they needed `Game.restated` to fit."""
    scores: dict[str, int]
    outcome: Outcome | None = None

    def __post_init__(self) -> None:
        _check_year(self.time)


@dataclass(frozen=True)
class Record:
    """One whole game."""

    heading: Heading
    entries: tuple[Entry, ...] = ()
    play_ms: int | None = None
    """How long its countdown had run when it was last seen, if that was after the last entry."""


def move_as_data(move: Move) -> MoveData:
    return {"kind": move.kind, **msgspec.json.decode(msgspec.json.encode(move))}


def move_from(data: MoveData, book: Rulebook) -> Move:
    """Return the move that the JSON stands for. Raises `Illegal`, naming what is wrong with it."""
    if not isinstance(kind := data.get("kind"), str):
        raise Illegal(Message('A move needs a "kind".'))
    shape = book.move(kind)
    if unknown := data.keys() - shape.__dataclass_fields__.keys():
        raise Illegal(Message('The move "{kind}" has no field "{field}".', kind=kind, field=min(unknown)))
    try:
        return msgspec.convert(data, shape)
    except msgspec.ValidationError as error:
        raise Illegal(Message('The move "{kind}" cannot be read: {cause}.', kind=kind, cause=error)) from error


def _check_year(time: datetime) -> None:
    """Refuse the calendar's very ends, where adding a minute or changing the time zone overflows."""
    if not MINYEAR < time.year < MAXYEAR:
        raise ValueError(f"The year {time.year} is out of range")
