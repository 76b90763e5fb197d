"""`tableref serve` and `tableref demo`."""

import logging
import tempfile
import threading
import webbrowser
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path

import click

from referee.core.messages import all_of
from tableref.stopping import stop_on_signal
from tabletop.app import App
from tabletop.capture.source_manager import SourceError, SourceManager
from tabletop.storage import data_folder
from tabletop.weights import shipped_hand_detector, shipped_reader
from webui.auth.lan import Lan
from webui.listening import PortError
from webui.server import USUAL_PORT, serving


def run_dashboard(
    start: Callable[[SourceManager], None],
    port: int | None,
    data: Path,
    *,
    browser: bool,
    lan: bool,
    plain: bool = False,
) -> None:
    """Serve until Ctrl-C. `start` says what to show first.

    Where a server has the folder already, a `plain` start, which asks for nothing else, opens that one's page.
    """
    stop = stop_on_signal()
    try:
        with _holding(data):
            app = _loaded_app(data)
            phones = Lan(data)
            start(app.sources)
            with closing(app), app.engine.running(), serving(app, port, phones) as bound:
                if port is None and bound != USUAL_PORT:
                    click.echo(f"Port {USUAL_PORT} is taken, so this one uses {bound}.")
                url = f"http://127.0.0.1:{bound}/"
                data_folder.announce(data, url)
                phones.switch(on=lan or app.pairings.current.on_at_start)
                click.echo(f"tableref is at {url} (Ctrl-C stops it)")
                if phones.on:
                    click.echo(phones.problem or f"Phones are on at {all_of(phones.urls)}. Pair them at {url}phones")
                if browser:  # some browsers do not return until they are closed
                    threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
                app.sources.runner.run(stop)
    except (SourceError, PortError) as error:
        raise click.ClickException(str(error)) from error
    except data_folder.AlreadyRunning as other:
        if lan or not (plain and other.url):
            raise click.ClickException(f"{other} Use its page, stop it, or choose another --data.") from other
        click.echo(f"tableref is already running at {other.url}")
        if browser:
            webbrowser.open(other.url)


def _holding(data: Path) -> ExitStack:
    """Take the data folder for this server, until the result is closed. Raises `AlreadyRunning`."""
    try:
        with ExitStack() as stack:
            data_folder.make_private(data)
            stack.enter_context(data_folder.sole_server(data))
            _keep_files_in(data)
            return stack.pop_all()
    except OSError as error:
        raise click.ClickException(f"cannot write in {data} ({error.strerror}). Choose another with --data.") from error


def _loaded_app(data: Path) -> App:
    """Return the app. A damaged model or journal is reported now, and not by the first camera or move."""
    shipped_reader()
    shipped_hand_detector()
    app = App(data)
    if problem := app.engine.snapshot.journal_problem:
        click.echo(f"Scores cannot be kept. {problem}", err=True)
    return app


def _keep_files_in(folder: Path) -> None:
    """Put the log there, and temporary files: uploads, clips and the demo's game."""
    handler = RotatingFileHandler(folder / "tableref.log", maxBytes=1_000_000, backupCount=1, encoding="utf-8")
    with suppress(OSError):  # a full disk is no reason not to serve
        (scratch := data_folder.scratch_of(folder).absolute()).mkdir(exist_ok=True)
        tempfile.tempdir = str(scratch)
    logging.raiseExceptions = False  # a full disk is told of on the page
    logging.basicConfig(handlers=[handler], format="%(asctime)s %(name)s: %(message)s")
