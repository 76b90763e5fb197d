"""The command line. Exit codes: 0 for success, 1 when an input could not be read, 2 for a wrong call.

Each command imports its own work, so that none waits for another's, and Ctrl-C is quiet from the start.
"""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click
import platformdirs

from referee.core.game import Setting
from referee.games.registry import RULEBOOKS
from referee.slaps.observer import ANY_GAME
from samples.art.printing.layout import PAPERS
from tableref.clashes import refuse_clashes
from tableref.console import accept_any_text, shown_progress
from tableref.windows_runtime import missing_runtime

_GAMES = click.Choice(list(RULEBOOKS), case_sensitive=False)
_NAMED_GAMES = click.Choice([name for name, book in RULEBOOKS.items() if book.vocabulary], case_sensitive=False)
_deck_option = click.option(
    "--deck", type=click.Path(path_type=Path), metavar="FILE", help="Name the cards by this deck."
)
_data_option = click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    default=lambda: platformdirs.user_data_path("tableref", appauthor=False),
    help="Folder for the journal, settings, decks, replays and the log.",
)


class _ServeByDefault(click.Group):
    """The group of commands. It runs `serve` when none is named, and explains a damaged installation."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        accept_any_text()
        if not args or (args[0].startswith("-") and args[0] not in ("-h", "--help", "--version")):
            args = ["serve", *args]
        return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (click.ClickException, click.exceptions.Exit):
            raise
        except Exception as error:
            if cure := missing_runtime(error):
                raise click.ClickException(cure) from error
            if isinstance(error, ImportError):
                refuse_clashes("webui")
            from tabletop.decks.deck import DeckError
            from vision.core.network import ModelError

            if isinstance(error, ModelError | DeckError):
                raise click.ClickException(str(error)) from error
            raise


@click.group("tableref", cls=_ServeByDefault, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="tableref")
def main() -> None:
    """Point a camera at a real table, and it referees the card game on it.

    With no command, it runs `serve`.
    """


def _dashboard_options(command: Callable[..., None]) -> Callable[..., None]:
    port = click.option("--port", type=click.IntRange(0, 65535), metavar="N", help="Default: 8642, or the next free.")
    browser = click.option("--no-browser", is_flag=True, help="Only print the dashboard's address.")
    lan = click.option("--lan", is_flag=True, help="Turn phones on: serve HTTPS to those that you pair.")
    return port(_data_option(browser(lan(command))))


@main.command()
@click.option("--source", metavar="CAMERA|FILE|URL", help="camera:NAME or its number, a video, a photo or a stream.")
@_dashboard_options
def serve(source: str | None, port: int | None, data: Path, no_browser: bool, lan: bool) -> None:
    """Open the dashboard on the camera that was set up."""
    from tableref.dashboard import run_dashboard

    run_dashboard(
        lambda sources: sources.show_source(source), port, data, browser=not no_browser, lan=lan, plain=not source
    )


@main.command()
@click.argument("game", type=_GAMES, default="twin-it")
@_dashboard_options
def demo(game: str, port: int | None, data: Path, no_browser: bool, lan: bool) -> None:
    """Open the dashboard on a simulated game."""
    from tableref.dashboard import run_dashboard

    run_dashboard(lambda sources: sources.show_demo(game), port, data, browser=not no_browser, lan=lan)


@main.command()
@click.argument("photos", metavar="PHOTO|FOLDER...", nargs=-1, required=True)
@click.option("--game", type=_GAMES, default="twin-it", help="The game on the table.")
@_deck_option
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each photo.")
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), help="Write annotated pictures here.")
def scan(photos: tuple[str, ...], game: str, deck: Path | None, as_json: bool, out: Path | None) -> None:
    """Find the cards, their matches and their names in photos, or with --game illusion their colours and the row."""
    from tableref.scanning import scan_photos
    from tabletop.decks.file import read_deck

    if not scan_photos(photos, game, read_deck(deck) if deck else None, out, json_lines=as_json):
        sys.exit(1)


@main.command()
@click.argument("video", metavar="VIDEO|REPORT", type=click.Path(path_type=Path))
@click.option(
    "--game",
    type=click.Choice([*RULEBOOKS, ANY_GAME], case_sensitive=False),
    help="The game on the table, or any for races for one place. Default: twin-it with --seats, else any.",
)
@click.option(
    "--seats", multiple=True, metavar="A@6,B@12", help="Each player's name and clock position in the picture."
)
@_deck_option
@click.option("--mode", help="One of the game's ways to play, such as triple. Default: the usual one.")
@click.option("--option", "numbers", multiple=True, metavar="NAME=N", help="Such as cards=39, minutes=5 or cast=1.")
@click.option("--teams", is_flag=True, help="Every second player round the table is in one team.")
@click.option("--forbidden", multiple=True, metavar="NAME", help="A player who has forbidden designs.")
@click.option("--slowed", type=click.IntRange(1, 64), metavar="N", help="It plays N times slower than life.")
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each event.")
@click.option(
    "--out", type=click.Path(file_okay=False, path_type=Path), help="Write each race's picture and clip here."
)
def review(
    video: Path,
    game: str | None,
    seats: tuple[str, ...],
    deck: Path | None,
    mode: str | None,
    numbers: tuple[str, ...],
    teams: bool,
    forbidden: tuple[str, ...],
    slowed: int | None,
    as_json: bool,
    out: Path | None,
) -> None:
    """Referee a recording, or play a report of a wrong ruling again. A report needs no options."""
    from tableref.refereeing import review as review_film
    from tableref.reviewing import print_events
    from tabletop.evidence.reports.file import is_report

    if game in RULEBOOKS and not seats and not is_report(video):
        raise click.UsageError(f"A video of {game} needs --seats, such as Fox@6,Owl@12.")
    seated = ",".join(each.strip().rstrip(",") for each in seats)
    implied = "teams" if teams else "forbidden" if forbidden else None
    mode = mode.lower() if mode else implied
    options: dict[str, Setting] = dict(map(_read_option, numbers))
    if forbidden:
        options["forbidden"] = forbidden
    with shown_progress("Reviewing", "Reviewed {} frames", least_step=100) as show:
        events = review_film(
            video, game, seated, mode=mode, options=options, deck=deck, slowed=slowed, out=out, on_progress=show
        )
        print_events(events, video, json_lines=as_json)


def _read_option(text: str) -> tuple[str, int]:
    name, _, number = text.partition("=")
    try:
        return name.strip().lower(), int(number)
    except ValueError:
        raise click.BadParameter(f'"{text}" is not like cards=39.', param_hint="--option") from None


@main.command()
@click.option("--source", metavar="CAMERA|FILE|URL", help="Try this in place of the computer's cameras.")
@_data_option
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each finding.")
def doctor(source: str | None, data: Path, as_json: bool) -> None:
    """Check the cameras, the models, the data folder and the speed, and say what to change."""
    from tableref.doctor import run_doctor

    if not run_doctor(source, data, json_lines=as_json):
        sys.exit(1)


@main.command()
@click.argument("folder", type=click.Path(path_type=Path))
@click.option("--out", required=True, type=click.Path(dir_okay=False, path_type=Path), help="The deck file to write.")
@click.option("--game", type=_NAMED_GAMES, help="Check the names against this game's. Default: tell by the names.")
@click.option("--name", help="What to call the deck. Default: as its file.")
def teach(folder: Path, out: Path, game: str | None, name: str | None) -> None:
    """Make a deck from FOLDER/LABEL/*: photos of one card each, or pictures cropped to the card."""
    from tableref.teaching import teach_folder

    if not teach_folder(folder, out, game, name):
        sys.exit(1)


@main.command("print")
@click.argument("game", type=_GAMES)
@click.option("--out", type=click.Path(dir_okay=False, path_type=Path), help="Default: tableref-GAME.pdf.")
@click.option("--paper", type=click.Choice(list(PAPERS), case_sensitive=False), default="a4", show_default=True)
def print_(game: str, out: Path | None, paper: str) -> None:
    """Write our own deck for a game as a PDF, to print on both sides."""
    from tableref.printing import print_deck

    print_deck(game, paper, out or Path(f"tableref-{game}.pdf"))


@main.command()
@_data_option
def shortcut(data: Path) -> None:
    """Put tableref on the desktop, to start it by a double click."""
    from tabletop.desktop.shortcut import ShortcutError, make_shortcut

    try:
        click.echo(f"Made {click.format_filename(make_shortcut(data))}.")
    except ShortcutError as error:
        raise click.ClickException(str(error)) from error


@main.command()
@_data_option
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each game.")
def games(data: Path, as_json: bool) -> None:
    """List the games in the journal."""
    from tableref.stored_games import list_games

    list_games(data, json_lines=as_json)


@main.command()
@click.argument("game_id", metavar="ID")
@click.option("--out", type=click.Path(dir_okay=False, path_type=Path), help="A new file. Default: standard output.")
@_data_option
def export(game_id: str, out: Path | None, data: Path) -> None:
    """Write a game as JSON Lines. `tableref games` lists the ids."""
    from tableref.stored_games import export_game

    export_game(data, game_id, out)


@main.command("import")
@click.argument("files", metavar="FILE...", type=click.Path(path_type=Path), nargs=-1, required=True)
@_data_option
def import_(files: tuple[Path, ...], data: Path) -> None:
    """Add exported games, or a ZIP of them, to the journal."""
    from tableref.stored_games import import_games

    if not import_games(data, files):
        sys.exit(1)
