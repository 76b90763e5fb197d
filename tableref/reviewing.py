"""`tableref review`."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import click

from referee.core.calls import Call
from referee.core.game import Illegal, Setup
from referee.core.messages import all_of
from referee.core.seats import Seat
from referee.games.registry import rulebook
from referee.observation.gaps import Gap, joined
from tabletop.decks.deck import Deck, DeckError
from tabletop.decks.file import read_deck
from tabletop.engine.clock import FilmClock
from tabletop.engine.engine import Engine
from tabletop.engine.events import Event, Match
from tabletop.engine.scratch import scratch_engine
from tabletop.evidence.reports.file import ReportError, read_report
from tabletop.jobs.report import restaged
from tabletop.jobs.review import review
from tabletop.storage.history import Played
from tabletop.wording import counted, to_json
from vision.core.frame import Frame
from vision.detection.detector import TooManyCards
from vision.sources import Recording, SourceError, read_ahead

_PROGRESS_LINES = 10  # where no bar can be drawn


@dataclass
class _Coverage:
    """How long a recording lasted, and what of it could not be refereed."""

    length_s: float = 0.0
    gaps: list[Gap] = field(default_factory=list)
    unnamed: set[int] = field(default_factory=set)


def review_video(
    path: Path, setup: Setup, seats: Sequence[Seat], deck_path: Path | None, slowed: int | None, *, json_lines: bool
) -> None:
    """Print each event as it comes, and then the result."""
    deck = _deck_for(setup.game, deck_path) if deck_path else None
    clock = FilmClock(datetime.now(UTC))
    try:
        players = rulebook(setup.game).deal(setup).players
    except Illegal as error:
        raise click.UsageError(str(error)) from error
    try:
        recording = Recording(path, slowed)
    except SourceError as error:
        raise click.ClickException(str(error)) from error
    seats = [Seat(name, seat.clock) for name, seat in zip(players, seats, strict=True)]
    if recording.slowed > 1 and not slowed:
        click.echo(f"{path} plays {recording.slowed} times slower than life. Times are as in life.", err=True)
    ahead = read_ahead(recording)
    with closing(recording), closing(ahead), scratch_engine(setup, seats, 0, deck, clock) as engine:
        frames = _with_progress(clock.following(ahead), recording.length, lambda: recording.position)
        coverage = _referee(path, frames, engine, json_lines)
        if recording.unread:
            _say_unread(path, recording, json_lines)
            coverage.gaps += recording.unread
        _say_result(engine, coverage, json_lines)


def review_report(path: Path, *, json_lines: bool) -> None:
    """Print what was reported, and then review the report's frames."""
    try:
        report = read_report(path)
        ruling = report.info.ruling
        note = report.info.note
        words = f"Reported: {_quoted(ruling) if ruling else 'nothing was ruled.'}"
        words += f" The note: {_quoted(note)}" if note else ""
        _say({"event": "report", "t": 0, "ruling": ruling, "note": note}, words, json_lines)
        with restaged(report) as (engine, frames):
            _say_result(engine, _referee(path, frames, engine, json_lines), json_lines)
    except ReportError as error:
        raise click.ClickException(f"{path}: {error}") from error


def _quoted(text: str) -> str:
    """Return a stranger's text in quotes, without anything that could steer the terminal."""
    return '"' + "".join(letter if letter.isprintable() else " " for letter in text) + '"'


def _deck_for(game: str, path: Path) -> Deck:
    deck = read_deck(path)
    try:
        return deck.for_game(game)
    except DeckError as error:
        raise DeckError(f"{path}: {error}") from error


def _referee(path: Path, frames: Iterable[Frame], engine: Engine, json_lines: bool) -> _Coverage:
    """Print each event."""
    coverage = _Coverage()
    try:
        for time_s, events in review(frames, engine):
            coverage.length_s = time_s
            for event in events:
                _say(*_described(event, time_s), json_lines)
            coverage.gaps += [event for event in events if isinstance(event, Gap)]
            coverage.unnamed.update(engine.snapshot.unnamed)
            coverage.unnamed -= {card.id for card in engine.snapshot.layout.cards if card.label}
    except TooManyCards as error:
        raise click.ClickException(f"{path}: {error}") from error
    return coverage


def _say_unread(path: Path, recording: Recording, json_lines: bool) -> None:
    unread = recording.unread_frames
    total = max(recording.length, recording.position)
    words = f"Only {total - unread} of its {total} frames could be read."
    line = {"event": "unread", "t": round(recording.unread[0].start_s, 3), "frames": unread, "of": total}
    _say({**line, "spans": _spans(recording.unread), "reason": words}, words, json_lines)
    click.echo(f"{path}: {words[0].lower()}{words[1:]}", err=True)


def _say_result(engine: Engine, coverage: _Coverage, json_lines: bool) -> None:
    game = engine.snapshot.scoresheet or {"scores": {}, "outcome": None}
    scores = ", ".join(f"{name} has {counted(score, game['scored_in'])}" for name, score in game["scores"].items())
    winners = game["outcome"].winners if game["outcome"] else []
    result = {"event": "result", "t": round(coverage.length_s, 3), "scores": game["scores"], "winners": winners}
    words = f"At the end, {scores or 'no score was kept'}."
    if gaps := coverage.gaps:
        words += f" That leaves out whatever happened in the {sum(gap.length_s for gap in joined(gaps)):.1f} s"
        words += " that I could not see."
    if unnamed := len(coverage.unnamed):
        words += f" That leaves out {counted(unnamed, 'card')} that I could not name."
        words += " Give your cards' deck with --deck."
    unanswered = [str(each.headline) for each in engine.snapshot.waiting if not each.is_call]
    words += "".join(f" Nobody could answer: {question}" for question in unanswered)
    _say({**result, "unseen": _spans(gaps), "unnamed": unnamed, "unanswered": unanswered}, words, json_lines)


def _spans(gaps: Iterable[Gap]) -> list[tuple[float, float]]:
    return [(round(gap.start_s, 3), round(gap.end_s, 3)) for gap in joined(gaps)]


def _say(line: dict[str, Any], words: str, json_lines: bool) -> None:
    if sys.stderr.isatty():
        click.echo("\r\033[K", nl=False, err=True)  # wipe the bar, which is drawn again below
    click.echo(to_json(line) if json_lines else f"{line['t'] // 60:.0f}:{line['t'] % 60:04.1f}  {words}")


def _with_progress(frames: Iterable[Frame], length: int, position: Callable[[], int]) -> Iterator[Frame]:
    terminal = sys.stderr.isatty()
    every = max(length // _PROGRESS_LINES, 100)
    done = 0
    with click.progressbar(length=length, label="Reviewing", file=sys.stderr, hidden=not (terminal and length)) as bar:
        for frame in frames:
            before = done
            done = position()
            bar.update(done - before)
            if not (terminal and length) and done // every > before // every:
                click.echo(f"Reviewed {done}/{length or '?'} frames", err=True)
            yield frame


def _described(event: Event, known_s: float) -> tuple[dict[str, Any], str]:
    if isinstance(event, Match):
        line = {"event": "match", "t": round(event.time_s, 3), "size": len(event.cards), "cards": event.cards}
        return line, f"{len(event.cards)} cards match."
    if isinstance(event, Played):
        words = f"{event.ruling.event} {event.ruling.reason}"
        return {"event": "move", "t": round(known_s, 3), "kind": event.move["kind"], "reason": words}, words
    if isinstance(event, Gap):
        words = f"I could not see for {event.length_s:.1f} s, and rule on nothing that happened then."
        return {"event": "gap", "t": round(event.start_s, 3), "until": round(event.end_s, 3), "reason": words}, words
    if not isinstance(event, Call):
        answer = str(event.choices[0].label)
        line = {"event": "correction", "t": round(known_s, 3), "reason": str(event.text), "answer": answer}
        return line, f"{event.text} (Answer taken: {answer}.)"
    hands = [
        [
            {"player": name, "t": round(contact.landed_s, 3), "error": round(contact.error_s, 3)}
            for name, contact in race.hands
        ]
        for race in event.races
    ]
    words = f"{event.headline} {event.reason}"
    line = {"event": "claim", "t": round(event.time_s, 3), "verdict": event.verdict, "player": event.player}
    gaps_ms = [
        f"{(race.rival.landed_s - race.hands[0][1].landed_s) * 1000:.0f} ms" for race in event.races if race.rival
    ]
    return {**line, "reason": words, "hands": hands}, f"{words} Lead: {all_of(gaps_ms)}." if gaps_ms else words
