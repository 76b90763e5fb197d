"""The standard output and error streams."""

import io
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

import click

_PROGRESS_LINES = 10  # where no bar can be drawn


def accept_any_text() -> None:
    """Make every name and symbol printable: files and pipes get UTF-8, and a terminal gets escapes for what it lacks.

    Windows would give a redirected stream its ANSI code page, and raise at the first character outside it.
    """
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="backslashreplace")


def print_line(line: str, *, err: bool = False) -> None:
    """Print over any progress bar, which is drawn again below."""
    if sys.stderr.isatty():
        click.echo("\r\033[K", nl=False, err=True)
    click.echo(line, err=err)


@contextmanager
def shown_progress(label: str, line: str, least_step: int) -> Iterator[Callable[[int, int], None]]:
    """Yield a function that takes how many are done, and of how many or else 0, and shows that on standard error.

    A terminal gets a bar with the `label`. Anything else gets the `line` a few times, at least `least_step` apart.
    """
    before = 0
    advance_bar: Callable[[int], None] | None = None

    def show(done: int, total: int) -> None:
        nonlocal before, advance_bar
        step = max(total // _PROGRESS_LINES, least_step)
        if total > 1 and sys.stderr.isatty():
            if advance_bar is None:
                bar = click.progressbar(length=total, label=label, file=sys.stderr, show_pos=True)
                advance_bar = stack.enter_context(bar).update
            advance_bar(done - before)
        elif done // step > before // step:
            click.echo(line.format(f"{done}/{total or '?'}"), err=True)
        before = done

    with ExitStack() as stack:
        yield show
