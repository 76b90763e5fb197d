"""`tableref serve` and `tableref demo`."""

import logging
import threading
import webbrowser
from collections.abc import Callable
from logging.handlers import RotatingFileHandler
from pathlib import Path

import click

from referee.words import listed
from tableref.stopping import stop_on_signal
from tabletop.eyes import shipped_lookout
from tabletop.games.scorekeeper import Scorekeeper
from tabletop.live import LiveTable, SourceError
from tabletop.refereeing.desk import Desk
from tabletop.room import Room
from webui.server import USUAL_PORT, Lan, PortError, serving


def run_dashboard(
    start: Callable[[LiveTable], None], port: int | None, data: Path, *, browser: bool, lan: bool, guided: bool = False
) -> None:
    """Serve until Ctrl-C. `start` tells the table what to show first. `guided` opens on set-up until that is done."""
    stop = stop_on_signal()
    _log_to(data)
    shipped_lookout()  # a damaged model is reported now, and not by the first camera
    keeper = Scorekeeper(data)
    desk = Desk(keeper, data, shared=True)
    table, phones = LiveTable(shipped_lookout, desk), Lan(data)
    if keeper.problem:
        click.echo(f"Scores cannot be kept. {keeper.problem}", err=True)
    try:
        start(table)
        with keeper.ticking(), serving(Room(table, desk), port, phones) as bound:
            if port is None and bound != USUAL_PORT:
                click.echo(f"Port {USUAL_PORT} is taken, so this one uses {bound}.")
            url = f"http://127.0.0.1:{bound}/"
            phones.switch(on=lan)
            click.echo(f"tableref is at {url} (Ctrl-C stops it)")
            if lan:
                click.echo(phones.problem or f"Phones are on at {listed(phones.urls)}. Pair them at {url}phones")
            if browser:  # some browsers do not return until they are closed
                first = f"{url}setup" if guided and not desk.camera.current.set_up else url
                threading.Thread(target=webbrowser.open, args=(first,), daemon=True).start()
            table.run(stop)
    except (SourceError, PortError) as error:
        raise click.ClickException(str(error)) from error


def _log_to(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        handler = RotatingFileHandler(folder / "tableref.log", maxBytes=1_000_000, backupCount=1, encoding="utf-8")
    except OSError as error:
        raise click.ClickException(
            f"cannot write in {folder} ({error.strerror}). Choose another with --data."
        ) from error
    logging.raiseExceptions = False  # a full disk is told of on the page
    logging.basicConfig(handlers=[handler], format="%(asctime)s %(name)s: %(message)s")
