"""`tableref.review` and `tableref.watch`. Each referees on an engine of its own, so the history is not touched."""

import os
from collections.abc import Callable, Generator, Iterator, Mapping
from contextlib import AbstractContextManager, closing, contextmanager
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from referee.core.game import Setting
from referee.slaps.observer import ANY_GAME
from tableref.arguments import Seats, SetupError, read_seats, read_setup
from tableref.event_stream import EventStream
from tableref.events import Event, ReportEvent, SlowedEvent
from tableref.race_review import race_events
from tabletop.decks.deck import Deck, DeckError
from tabletop.decks.file import read_deck
from tabletop.engine.clock import FilmClock
from tabletop.engine.engine import Engine
from tabletop.engine.scratch import scratch_engine
from tabletop.evidence.reports.file import ReportError, is_report, read_report
from tabletop.jobs.races import RaceFilm
from tabletop.jobs.report import restaged
from tabletop.jobs.review import review as review_frames
from tabletop.jobs.watch import watch as watch_live
from vision.core.frame import Frame
from vision.detection.detector import TooManyCards
from vision.sources import Recording, SourceError, open_source, read_ahead

FilePath = str | os.PathLike[str]
OnProgress = Callable[[int, int], None]


def review(
    film: FilePath,
    game: str | None = None,
    seats: Seats | None = None,
    *,
    mode: str | None = None,
    options: Mapping[str, Setting] | None = None,
    deck: FilePath | None = None,
    slowed: float | None = None,
    out: FilePath | None = None,
    on_progress: OnProgress | None = None,
) -> Generator[Event, None, None]:
    """Yield the events of a recording or of a report, and last the result. No frame is skipped for want of time.

    `seats` are clock positions in the picture, such as `{"Fox": 6, "Owl": 12}`, and the first starts. With them the
    game is Twin It! unless another is named, and without them it is "any", in which each race for one place is a claim.
    A report brings its own. `out` is a folder for the picture and the clip of each such race.
    `slowed` is how many times slower than life the film plays. `on_progress` is given the count of frames that are
    done, and that of all or else 0. Iterating raises `SetupError`, `DeckError`, `SourceError` or `OSError`.
    """
    path = Path(film)
    if slowed is not None and not slowed > 0:
        raise SetupError(f"slowed must be more than 0, and is {slowed}.")
    with _as_source_error(path):
        races_only = game == ANY_GAME or not (game or seats or is_report(path))
        if out is not None and not races_only:
            raise SetupError(f'Pictures and clips are written only for the game "{ANY_GAME}".')
        if is_report(path):
            yield from _review_report(path)
            return
        if races_only:
            if mode or options or deck:
                raise SetupError("A mode, an option or a deck needs a game, with seats such as Fox@6,Owl@12.")
            seated = read_seats(seats) if seats else ()
            with closing(RaceFilm(path, on_progress or (lambda done, length: None), slowed)) as races:
                yield from _slowing(races.recording, slowed)
                yield from race_events(races, seated, None if out is None else Path(out))
            return
        clock = FilmClock(datetime.now(UTC))
        with _dealt(game, seats, mode, options, deck, clock) as engine, closing(Recording(path, slowed)) as recording:
            yield from _slowing(recording, slowed)
            stream = EventStream(engine)
            with closing(_frames_of(recording, on_progress)) as frames:
                yield from stream.follow(review_frames(clock.following(frames), engine))
            if recording.unread:
                yield stream.unread(recording)
            yield stream.result()


def watch(
    source: FilePath | int | None = None,
    game: str | None = None,
    seats: Seats | None = None,
    *,
    mode: str | None = None,
    options: Mapping[str, Setting] | None = None,
    deck: FilePath | None = None,
) -> Generator[Event, None, None]:
    """Yield the events of a source as they happen, and the result when the game is over or the source ends.

    `source` is as for `--source`, or None for the first camera that works. A file plays at its own speed. With no seats
    it tells of matches and slaps, or in the game "any" of races. The rest is as for `review`. A camera or stream that
    is lost raises `SourceError`, after the result. It is let go when the generator is closed. On macOS, only the main
    thread may open a camera.
    """
    wanted = str(source) if isinstance(source, int) else None if source is None else os.fspath(source)
    clock = FilmClock(datetime.now(UTC))
    with _dealt(game, seats, mode, options, deck, clock) as engine:
        stream = EventStream(engine)
        opened = open_source(wanted)
        frames = clock.following(opened.frames)
        if opened.live:
            try:
                with closing(watch_live(replace(opened, frames=frames), engine)) as steps:
                    yield from stream.follow(steps)
            except SourceError:
                yield stream.result()
                raise
        else:
            with closing(opened), _as_source_error(opened.name):
                yield from stream.follow(review_frames(frames, engine))
        yield stream.result()


def _slowing(recording: Recording, given: float | None) -> Iterator[SlowedEvent]:
    """Yield what the file itself says of its slow motion."""
    if recording.slowed > 1 and not given:
        yield SlowedEvent(
            0, f"It plays {recording.slowed} times slower than life. Times are as in life.", recording.slowed
        )


def _review_report(path: Path) -> Iterator[Event]:
    report = read_report(path)
    yield ReportEvent(0, report.info.ruling, report.info.note)
    with restaged(report) as (engine, frames):
        stream = EventStream(engine)
        yield from stream.follow(review_frames(frames, engine))
        yield stream.result()


def _dealt(
    game: str | None,
    seats: Seats | None,
    mode: str | None,
    options: Mapping[str, Setting] | None,
    deck: FilePath | None,
    clock: FilmClock,
) -> AbstractContextManager[Engine]:
    """Return an engine with that game, or without seats with none. Nobody can tap, so it answers itself at once."""
    if game == ANY_GAME:
        if seats or mode or options or deck:
            raise SetupError(f'The game "{ANY_GAME}" is watched with no seats, mode, option or deck.')
        return scratch_engine(None, (), 0, now=clock, just_slaps=True)
    if seats:
        setup, seated = read_setup(game or "twin-it", seats, mode, options or {})
        return scratch_engine(setup, seated, 0, _deck_for(setup.game, Path(deck)) if deck else None, clock)
    if game or mode or options or deck:
        raise SetupError('A game needs seats, such as {"Fox": 6, "Owl": 12}.')
    return scratch_engine(None, (), 0, now=clock)


def _deck_for(game: str, path: Path) -> Deck:
    deck = read_deck(path)
    try:
        return deck.for_game(game)
    except DeckError as error:
        raise DeckError(f"{path}: {error}") from error


def _frames_of(recording: Recording, on_progress: OnProgress | None) -> Generator[Frame, None, None]:
    with closing(read_ahead(recording)) as frames:
        for frame in frames:
            if on_progress:
                on_progress(recording.position, recording.length)
            yield frame


@contextmanager
def _as_source_error(name: object) -> Iterator[None]:
    """Raise the other reasons why a file cannot be refereed as `SourceError` too."""
    try:
        yield
    except (ReportError, TooManyCards) as error:
        raise SourceError(f"{name}: {error}") from error
