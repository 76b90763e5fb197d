"""`tableref review`: prints the events of `tableref.review`."""

import json
from collections.abc import Generator
from contextlib import closing
from pathlib import Path

import click

from tableref.arguments import SetupError
from tableref.console import print_line
from tableref.events import Event, SlowedEvent, UnreadEvent
from tableref.race_review import OutputError
from vision.sources import SourceError


def print_events(events: Generator[Event, None, None], path: Path, *, json_lines: bool) -> None:
    """Print each event as it comes. What is odd about the file itself goes to standard error too."""
    try:
        with closing(events):
            for event in events:
                print_line(json.dumps(event.as_json()) if json_lines else _timed(event))
                if isinstance(event, SlowedEvent | UnreadEvent):
                    click.echo(f"{path}: {event.reason[0].lower()}{event.reason[1:]}", err=True)
    except SetupError as error:
        raise click.UsageError(str(error)) from error
    except (SourceError, OutputError) as error:
        raise click.ClickException(str(error)) from error


def _timed(event: Event) -> str:
    minutes, seconds = divmod(round(event.t, 1), 60)
    return f"{minutes:.0f}:{seconds:04.1f}  {event}"
