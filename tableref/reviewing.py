"""`tableref review`: prints the events of `tableref.review`."""

import json
import sys
from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import click

from tableref.arguments import SetupError
from tableref.events import Event, SlowedEvent, UnreadEvent
from tableref.race_review import OutputError
from tableref.refereeing import OnProgress
from vision.sources import SourceError

_PROGRESS_LINES = 10  # where no bar can be drawn


def print_events(events: Generator[Event, None, None], path: Path, *, json_lines: bool) -> None:
    """Print each event as it comes. What is odd about the file itself goes to standard error too."""
    try:
        with closing(events):
            for event in events:
                if sys.stderr.isatty():
                    click.echo("\r\033[K", nl=False, err=True)  # wipe the bar, which is drawn again below
                click.echo(json.dumps(event.as_json()) if json_lines else _timed(event))
                if isinstance(event, SlowedEvent | UnreadEvent):
                    click.echo(f"{path}: {event.reason[0].lower()}{event.reason[1:]}", err=True)
    except SetupError as error:
        raise click.UsageError(str(error)) from error
    except (SourceError, OutputError) as error:
        raise click.ClickException(str(error)) from error


def _timed(event: Event) -> str:
    return f"{event.t // 60:.0f}:{event.t % 60:04.1f}  {event}"


@contextmanager
def shown_progress() -> Iterator[OnProgress]:
    """Yield a function that shows progress on standard error: as a bar on a terminal, and else as a few lines."""
    before = 0
    advance_bar: Callable[[int], None] | None = None

    def show(done: int, length: int) -> None:
        nonlocal before, advance_bar
        every = max(length // _PROGRESS_LINES, 100)
        if length and sys.stderr.isatty():
            if advance_bar is None:
                bar = click.progressbar(length=length, label="Reviewing", file=sys.stderr)
                advance_bar = stack.enter_context(bar).update
            advance_bar(done - before)
        elif done // every > before // every:
            click.echo(f"Reviewed {done}/{length or '?'} frames", err=True)
        before = done

    with ExitStack() as stack:
        yield show
