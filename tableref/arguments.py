"""Reads `--seats` and `--option`. Each raises `click.BadParameter`."""

import re

import click

from referee.core.seats import Seat, crowded

_AFTER_A_SEAT = re.compile(r"(@\s*[\d.:]+)[\s;]+(?=[^\s;,])")


def read_seats(text: str) -> tuple[Seat, ...]:
    """Return the seats of `A@6,B@12:30` or `A@6 B@12:30`, clockwise from the first."""
    parted = _AFTER_A_SEAT.sub(r"\1,", text.strip().rstrip(",;"))
    seats = [_seat(part) for part in parted.split(",")]
    if problem := crowded(seats):
        raise click.BadParameter(str(problem), param_hint="--seats")
    return tuple(sorted(seats, key=lambda seat: (seat.clock - seats[0].clock) % 12))


def _seat(text: str) -> Seat:
    name, _, position = text.rpartition("@")
    hours, _, minutes = position.partition(":")
    try:
        clock = float(hours) + float(minutes or 0) / 60
    except ValueError:
        clock = -1
    if not name.strip() or re.search(r"@\s*\d", name) or not 0 <= clock < 13:
        raise click.BadParameter(
            f'"{text}" is not a name and a clock position in the picture, such as Fox@6.', param_hint="--seats"
        )
    return Seat(name.strip(), clock % 12)


def read_option(text: str) -> tuple[str, int]:
    name, _, number = text.partition("=")
    try:
        return name.strip().lower(), int(number)
    except ValueError:
        raise click.BadParameter(f'"{text}" is not like cards=39.', param_hint="--option") from None
