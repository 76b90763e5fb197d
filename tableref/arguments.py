"""Reads the seats and the game that a command or a program asks for. Each function raises `SetupError`."""

import re
from collections import Counter
from collections.abc import Mapping

from referee.core.game import Illegal, Setting, Setup
from referee.core.seats import Seat, crowded
from referee.games.registry import rulebook

Seats = Mapping[str, float] | str
"""Clock positions by the players' names, or the text of `--seats`."""

_AFTER_A_SEAT = re.compile(r"(@\s*[\d.:]+)[\s;]+(?=[^\s;,])")


class SetupError(ValueError):
    """A call is wrong, as in its game, mode, options or seats. The message says why."""


def read_setup(game: str, seats: Seats, mode: str | None, options: Mapping[str, Setting]) -> tuple[Setup, list[Seat]]:
    """Return a set-up that can be dealt, and its seats under the names that the game gives its players."""
    seated = read_seats(seats)
    try:
        book = rulebook(game)
        setup = Setup(game, mode or book.usual_mode, tuple(seat.name for seat in seated), dict(options))
        players = book.deal(book.new_setup(setup)).players
    except Illegal as error:
        raise SetupError(str(error)) from error
    return setup, [Seat(name, seat.clock) for name, seat in zip(players, seated, strict=True)]


def read_seats(given: Seats) -> tuple[Seat, ...]:
    """Return the seats of a mapping, or of `A@6,B@12:30` or `A@6 B@12:30`, clockwise from the first."""
    if isinstance(given, str):
        parts = _AFTER_A_SEAT.sub(r"\1,", given.strip().rstrip(",;")).split(",")
    else:
        parts = [f"{name}@{clock}" for name, clock in given.items()]
    seats = [_seat(part) for part in parts]
    if twice := [name for name, count in Counter(seat.name for seat in seats).items() if count > 1]:
        raise SetupError(f"Two players are called {twice[0]}.")
    if problem := crowded(seats):
        raise SetupError(str(problem))
    return tuple(sorted(seats, key=lambda seat: (seat.clock - seats[0].clock) % 12))


def _seat(text: str) -> Seat:
    name, _, position = text.rpartition("@")
    hours, _, minutes = position.partition(":")
    try:
        clock = float(hours) + float(minutes or 0) / 60
    except ValueError:
        clock = -1
    if not name.strip() or re.search(r"@\s*\d", name) or not 0 <= clock < 13:
        raise SetupError(f'"{text}" is not a name and a clock position in the picture, such as Fox@6.')
    return Seat(name.strip(), clock % 12)
