"""What is stored of a game, in the journal and in exported files alike. `docs/dev/journal.md` gives the format."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import MAXYEAR, MINYEAR, datetime
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from referee.core.game import Illegal, Move, Outcome, Ruling, Setup
from referee.core.rulebook import Rulebook

Source = Literal["person", "camera", "clock"]
Action = Literal["move", "undo", "redo", "overrule"]
Time = Annotated[datetime, Meta(tz=True)]
MoveData = dict[str, Any]
"""A move as JSON. It is stored undecoded, so that an entry stays readable whatever becomes of the rules."""
_KINDS_OF_VERSION_2 = ("reverse", "take-arrow", "resume")


class Heading(Struct, frozen=True):
    id: Annotated[str, Meta(pattern=r"\A[0-9a-f]{12}\Z")]
    started: Time
    setup: Setup

    def __post_init__(self) -> None:
        _check_year(self.started)


class Dropped(Struct, frozen=True):
    number: int
    event: str
    reason: str


class Entry(Struct, frozen=True, omit_defaults=True, kw_only=True):
    number: int
    """From 1, with no gaps."""
    time: Time
    source: Source
    action: Action
    target: int | None = None
    """The entry whose move is overruled."""
    move: MoveData | None = None
    ruling: Ruling | None = None
    dropped: tuple[Dropped, ...] = ()
    reruled: dict[int, Ruling] = {}
    """The later moves that an overrule kept, where their ruling changed."""
    scores: dict[str, int]
    outcome: Outcome | None = None

    def __post_init__(self) -> None:
        _check_year(self.time)


@dataclass(frozen=True)
class Record:
    """One whole game."""

    heading: Heading
    entries: tuple[Entry, ...] = ()


def least_version(entries: Iterable[Entry]) -> int:
    """Return the oldest version of the journal and of exports that has all their kinds of move."""
    return 2 if any(entry.move and entry.move.get("kind") in _KINDS_OF_VERSION_2 for entry in entries) else 1


def move_as_data(move: Move) -> MoveData:
    data: MoveData = msgspec.json.decode(msgspec.json.encode(move))
    return {"kind": move.kind, **data}


def move_from(data: MoveData, book: Rulebook) -> Move:
    """Raises `Illegal`, naming what is wrong with it."""
    if not isinstance(kind := data.get("kind"), str):
        raise Illegal('A move needs a "kind".')
    shape = book.move(kind)
    if unknown := data.keys() - shape.__dataclass_fields__.keys():
        raise Illegal(f'The move "{kind}" has no field "{min(unknown)}".')
    try:
        return msgspec.convert(data, shape)
    except msgspec.ValidationError as error:
        raise Illegal(f'The move "{kind}" cannot be read: {error}.') from error


def _check_year(time: datetime) -> None:
    """At the calendar's very ends, adding a minute or changing the time zone overflows."""
    if not MINYEAR < time.year < MAXYEAR:
        raise ValueError(f"The year {time.year} is out of range")
