"""`tableref review`."""

import json
import sys
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

import click

from referee.calls import Call
from referee.game import Illegal, Setup
from referee.registry import rulebook
from referee.seats import Seat, crowded
from referee.words import counted, listed
from tabletop.decks.deck import Deck
from tabletop.refereeing.desk import scratch_desk
from tabletop.refereeing.review import review
from tabletop.refereeing.sitting import Booked, Event, Match
from vision.frame import Frame
from vision.sources import SourceError, open_recording

_REPORTS = 10  # lines of progress, where no bar can be drawn


def read_seats(text: str) -> tuple[Seat, ...]:
    """From `A@6,B@12:30`, clockwise from the first. Raises `click.BadParameter`."""
    seats: list[Seat] = []
    for part in text.split(","):
        name, _, position = part.rpartition("@")
        hours, _, minutes = position.partition(":")
        try:
            clock = float(hours) + float(minutes or 0) / 60
        except ValueError:
            clock = -1
        if not name.strip() or not 0 <= clock < 13:
            raise click.BadParameter(
                f'"{part}" is not a name and a clock position in the picture, such as Fox@6.', param_hint="--seats"
            )
        seats.append(Seat(name.strip(), clock % 12))
    if problem := crowded(seats):
        raise click.BadParameter(problem, param_hint="--seats")
    return tuple(sorted(seats, key=lambda seat: (seat.clock - seats[0].clock) % 12))


def read_option(text: str) -> tuple[str, int]:
    name, _, number = text.partition("=")
    try:
        return name, int(number)
    except ValueError:
        raise click.BadParameter(f'"{text}" is not like cards=39.', param_hint="--option") from None


def review_video(path: Path, setup: Setup, seats: Sequence[Seat], deck: Deck | None, *, json_lines: bool) -> None:
    """Print each event as it comes, and then the result."""
    try:
        players = rulebook(setup.game).deal(setup).players
    except Illegal as error:
        raise click.UsageError(str(error)) from error
    try:
        frames, count = open_recording(path)
    except SourceError as error:
        raise click.ClickException(str(error)) from error
    times_s: list[float] = []

    def say(line: dict[str, Any], words: str) -> None:
        if sys.stderr.isatty():
            click.echo("\r\033[K", nl=False, err=True)  # wipe the bar, which is drawn again below
        click.echo(json.dumps(line) if json_lines else f"{line['t'] // 60:.0f}:{line['t'] % 60:04.1f}  {words}")

    seats = [Seat(name, seat.clock) for name, seat in zip(players, seats, strict=True)]
    began = datetime.now(UTC)
    with scratch_desk(setup, seats, 0, deck, lambda: began + timedelta(seconds=max(times_s[-1:], default=0))) as desk:
        for known_s, event in review(_with_progress(frames, count, times_s), desk):
            say(*_described(event, known_s))
        game = desk.keeper.state()
    assert game
    if len(times_s) < 0.9 * count:
        click.echo(f"{path}: only {len(times_s)} of its {count} frames could be read.", err=True)
    result = {"event": "result", "t": round(times_s[-1], 3), "scores": game["scores"]}
    words = ", ".join(f"{name} has {counted(score, game['scored_in'])}" for name, score in game["scores"].items())
    say({**result, "winners": game["outcome"]["winners"] if game["outcome"] else []}, f"At the end, {words}.")


def _with_progress(frames: Iterable[Frame], count: int, times_s: list[float]) -> Iterator[Frame]:
    terminal = sys.stderr.isatty()
    with click.progressbar(frames, count or None, "Reviewing", file=sys.stderr, hidden=not terminal) as bar:
        for frame in bar:
            times_s.append(frame.time_s)
            if not terminal and len(times_s) % max(count // _REPORTS, 100) == 0:
                click.echo(f"Reviewed {len(times_s)}/{count or '?'} frames", err=True)
            yield frame


def _described(event: Event, known_s: float) -> tuple[dict[str, Any], str]:
    if isinstance(event, Match):
        line = {"event": "match", "t": round(event.time_s, 3), "size": len(event.cards), "cards": event.cards}
        return line, f"{len(event.cards)} cards match."
    if isinstance(event, Booked):
        words = f"{event.ruling.event} {event.ruling.reason}"
        return {"event": "move", "t": round(known_s, 3), "kind": event.kind, "reason": words}, words
    if not isinstance(event, Call):
        return {"event": "correction", "t": round(known_s, 3), "reason": event.text}, event.text
    hands = [
        [
            {"player": name, "t": round(touch.landed_s, 3), "error": round(touch.error_s, 3)}
            for name, touch in race.hands
        ]
        for race in event.races
    ]
    words = f"{event.headline} {event.reason}"
    line = {"event": "claim", "t": round(event.time_s, 3), "verdict": event.verdict, "player": event.player}
    gaps_ms = [
        f"{(race.rival.landed_s - race.hands[0][1].landed_s) * 1000:.0f} ms" for race in event.races if race.rival
    ]
    return {**line, "reason": words, "hands": hands}, f"{words} Lead: {listed(gaps_ms)}." if gaps_ms else words
